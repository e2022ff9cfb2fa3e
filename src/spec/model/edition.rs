//! Editions. Each fixes what a file's keys mean and which world they make.
//!
//! Code that differs between editions matches on [`Edition`], and what only one needs is kept in a
//! folder named after it.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{FeatureType, Number};
use crate::spec::{edition1, edition2};
use crate::yaml::{self, Entry, Node};

/// The default is what a file that names no edition means, and so it never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) enum Edition {
    #[default]
    First = 1,
    Second = 2,
}

/// What an edition supplies where a file is silent.
pub(crate) struct Defaults {
    presets: Vec<Node>,
    pub feature_types: Vec<FeatureType>,
    pub profile: Node,
    pub width: f64,
    pub resolution: usize,
    pub elevation: (f64, f64),
}

fn presets_in(text: &str) -> Vec<Node> {
    yaml::built_in(text).get("patterns").map_or(&[][..], Node::items).to_vec()
}

fn first_defaults() -> Defaults {
    Defaults {
        presets: presets_in(edition1::PRESETS),
        feature_types: FeatureType::table(edition1::FEATURE_TYPES),
        profile: yaml::built_in(edition1::PROFILE),
        width: edition1::WIDTH,
        resolution: edition1::RESOLUTION,
        elevation: edition1::ELEVATION,
    }
}

static FIRST: LazyLock<Defaults> = LazyLock::new(first_defaults);

static SECOND: LazyLock<Defaults> = LazyLock::new(|| {
    let mut defaults = first_defaults();
    defaults.presets.extend(presets_in(edition2::PRESETS));
    FeatureType::add_to(&mut defaults.feature_types, edition2::FEATURE_TYPES);
    defaults
});

impl Edition {
    pub const NEWEST: Self = Self::Second;

    /// What a region's tree says. One that says nothing that is known counts as the first.
    pub fn of(tree: &Node) -> Self {
        let written = tree.get("edition").and_then(Node::text).unwrap_or_default();
        let number = Number::count(1, u32::MAX as usize).parse(written).unwrap_or_default();
        Self::try_from(number as u32).unwrap_or_default()
    }

    pub fn defaults(self) -> &'static Defaults {
        match self {
            Self::First => &FIRST,
            Self::Second => &SECOND,
        }
    }

    /// The `where` of the preset whose type ends as this one does.
    pub fn rules_of_type(self, type_name: &str) -> Option<&'static Entry> {
        let is_alike = |preset: &&Node| {
            let own = preset.get("type").and_then(Node::text).unwrap_or_default();
            own.rsplit('.').next() == type_name.rsplit('.').next()
        };
        self.presets().iter().find(is_alike)?.entry("where")
    }

    /// The built-in patterns that `use` can name.
    pub fn presets(self) -> &'static [Node] {
        &self.defaults().presets
    }
}

impl TryFrom<u32> for Edition {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            1 => Ok(Self::First),
            2 => Ok(Self::Second),
            _ => Err(format!(
                "this file is edition {number}, and the newest known is {}",
                Self::NEWEST
            )),
        }
    }
}

impl From<Edition> for u32 {
    fn from(edition: Edition) -> Self {
        edition as Self
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        u32::from(*self).fmt(formatter)
    }
}
