//! What must be true of a world.

use serde::Deserialize;

use super::{Axis, Interval, Reach, Walks};

/// It has exactly one subject, and perhaps the range of the measure that goes with that.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Expectation {
    pub pattern: Option<String>,
    pub per: Option<String>,
    pub count: Option<Interval>,
    pub anchor: Option<String>,
    pub biome: Option<String>,
    pub share: Option<Interval>,
    pub axis: Option<Axis>,
    pub score: Option<Interval>,
    pub enclosed: Option<Reach>,
    pub connected: Option<String>,
    pub walk: Option<Journey>,
    pub territory: Option<Walks>,
    pub spread: Option<Interval>,
    pub enabled: bool,
}

/// A walk from each of some places to the nearest of some others.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Journey {
    #[serde(flatten)]
    pub walk: Reach,
    pub to: String,
}
