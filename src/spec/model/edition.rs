//! Editions. Each fixes what a file's keys mean and which world they make.
//!
//! Code that differs between editions matches on [`Edition`], and what only one needs is kept in a
//! folder named after it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::FeatureType;
use crate::spec::edition1;
use crate::yaml::{self, Node};

/// The default is what a file that names no edition means, and so it never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) enum Edition {
    #[default]
    First = 1,
}

/// What an edition supplies where a file is silent.
pub(crate) struct Defaults {
    pub presets: Node,
    pub feature_types: Vec<FeatureType>,
    pub profile: Node,
    pub width: f64,
    pub resolution: usize,
    pub elevation: (f64, f64),
}

static FIRST: LazyLock<Defaults> = LazyLock::new(|| Defaults {
    presets: yaml::built_in(edition1::PRESETS),
    feature_types: FeatureType::table(edition1::FEATURE_TYPES),
    profile: yaml::built_in(edition1::PROFILE),
    width: edition1::WIDTH,
    resolution: edition1::RESOLUTION,
    elevation: edition1::ELEVATION,
});

impl Edition {
    pub fn defaults(self) -> &'static Defaults {
        match self {
            Self::First => &FIRST,
        }
    }

    /// The built-in patterns that `use` can name.
    pub fn presets(self) -> &'static [Node] {
        self.defaults().presets.get("patterns").map_or(&[], Node::items)
    }
}

impl TryFrom<u32> for Edition {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            1 => Ok(Self::First),
            _ => Err(format!("this file is edition {number}, and the newest known is 1")),
        }
    }
}

impl From<Edition> for u32 {
    fn from(edition: Edition) -> Self {
        edition as Self
    }
}
