//! Routes, and the keys by which patterns follow a line or level the ground.

use serde::{Deserialize, Serialize};

use super::{EntryKind, EntryRef, Within};
use crate::base::geometry::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Route {
    pub id: String,
    seed: Option<String>,
    pub enabled: bool,
    pub connect: Vec<String>,
    pub via: Vec<Point>,
    pub path: Vec<Point>,
    /// What it gives streets to.
    pub per: Option<String>,
    pub branches: Option<usize>,
    pub width: f64,
    pub max_slope: f32,
    pub max_cut: f32,
    pub loops: f64,
    pub avoid: Vec<Within>,
    pub bridges: Bridges,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bridges {
    pub enabled: bool,
    pub max_span: f64,
}

impl Route {
    /// What its `use` can name.
    pub const PRESETS: [&'static str; 3] = ["highway", "lane", "footpath"];
    pub const USUAL_BRANCHES: usize = 3;

    pub fn seed(&self) -> &str {
        self.seed.as_deref().unwrap_or(&self.id)
    }

    pub fn entry(&self) -> EntryRef {
        EntryRef::new(EntryKind::Route, &self.id)
    }

    pub fn key(&self) -> String {
        self.entry().to_string()
    }

    /// Whether its line is searched for, so that it can be given `via` points.
    pub fn is_searched(&self) -> bool {
        self.path.is_empty() && self.per.is_none()
    }

    /// What it joins, or gives streets to.
    pub fn place_names(&self) -> impl Iterator<Item = &String> {
        self.connect.iter().chain(&self.per)
    }

    pub fn landmark_names(&self) -> impl Iterator<Item = &String> {
        self.place_names().chain(self.avoid.iter().map(|avoided| &avoided.of))
    }

    /// The longest bridge that it may have, which is 0 if it may have none.
    pub fn max_span(&self) -> f64 {
        if self.bridges.enabled { self.bridges.max_span } else { 0.0 }
    }
}

/// A pattern's `level`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Levelling {
    pub enabled: bool,
    pub margin: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Along {
    pub of: String,
    pub every: Option<f64>,
    pub offset: Option<f64>,
    pub side: Side,
    pub jitter: f64,
}

words! {
    Side { Both = "both", Left = "left", Right = "right" }
}

words! {
    /// The lines that `along` can follow in any region.
    CommonLine { River = "river", Shore = "shore", Bridges = "bridges" }
}

/// What `along.of` stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Followed {
    Route(usize),
    Course(usize),
    Common(CommonLine),
}

words! {
    /// What a material's rule may be confined to.
    Earthwork { Road = "road", Pad = "pad" }
}
