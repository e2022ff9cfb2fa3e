//! Where each edition draws the lines between crummy, marginal and good, on the axes on which they differ.
//!
//! Each curve is pairs of a measure and its score. A score of 0.3 ends crummy, and 0.6 starts good.

use crate::spec::Edition;

#[derive(Debug)]
pub(super) struct Calibration {
    /// Whether ground with no stated budget is graded over its own range, and not over the default budget.
    pub grades_own_range: bool,
    /// The ground that stands out more than this share of the land does is the typical ground.
    pub typical_share: f32,
    /// By how far typical ground stands out, as a share of the budget.
    pub contrast: [(f32, f32); 4],
    /// By the height of the highest ground, where none of it counts as a peak.
    pub peakless: [(f32, f32); 3],
    /// By the number of distinct hues.
    pub richness: [(f32, f32); 5],
    /// By the standard deviation of the skyline, in degrees.
    pub skyline: [(f32, f32); 4],
}

/// Made for gullied mountains.
const FIRST: Calibration = Calibration {
    grades_own_range: false,
    typical_share: 0.5,
    contrast: [(0.0, 0.0), (0.002, 0.3), (0.0045, 0.6), (0.012, 1.0)],
    peakless: [(0.35, 0.0), (0.5, 0.0), (0.7, 0.0)],
    richness: [(1.0, 0.0), (2.0, 0.2), (4.0, 0.5), (5.0, 0.75), (7.0, 1.0)],
    skyline: [(0.0, 0.0), (0.4, 0.3), (1.0, 0.6), (3.0, 1.0)],
};

/// Made so that no survey of real ground is crummy. Half of a real valley or tableland may be level, one
/// climate shows few hues, and the skyline of low country is low.
const SECOND: Calibration = Calibration {
    grades_own_range: true,
    typical_share: 0.75,
    contrast: [(0.0, 0.0), (0.002, 0.3), (0.005, 0.6), (0.02, 1.0)],
    peakless: [(0.35, 0.0), (0.5, 0.3), (0.7, 0.55)],
    richness: [(1.0, 0.0), (2.0, 0.35), (3.0, 0.6), (5.0, 0.8), (7.0, 1.0)],
    skyline: [(0.0, 0.0), (0.25, 0.3), (0.8, 0.6), (3.0, 1.0)],
};

impl Calibration {
    pub fn of(edition: Edition) -> &'static Self {
        match edition {
            Edition::First => &FIRST,
            Edition::Second => &SECOND,
        }
    }
}
