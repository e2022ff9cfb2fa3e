//! Anchors, feature patterns and the influence that they spread.

mod anchors;
mod excess;
mod filter_samples;
mod influence;
mod inquiry;
mod instance;
mod nearby;
mod overlap;
mod pattern;
mod rules;
mod shape_index;
mod sites;

use std::sync::Arc;

pub(crate) use anchors::{Located, Site, candidate_sites, locate};
pub(crate) use excess::{excess, too_many_snapshots};
pub(crate) use influence::trait_field;
pub(crate) use inquiry::{Check, Inquiry, Loosening};
pub(crate) use instance::Instance;
pub(crate) use overlap::overlaps;
pub(crate) use pattern::{Placed, place};

use crate::base::geometry::Footprint;
use crate::base::grid::Grid;
use crate::spec::{Landmark, Region};
use crate::terrain::Ground;

/// All that placing one pattern may look at.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub region: &'a Region,
    pub ground: &'a Ground,
    /// One for each of the region's anchors.
    pub anchors: &'a [Located],
    /// One for each of the region's patterns; empty until it is placed.
    pub placed: &'a [Arc<Placed>],
    /// The image that `where.mask` names.
    pub mask: Option<&'a Arc<Grid<f32>>>,
}

impl Scene<'_> {
    /// The shapes that a landmark other than a water stands for. An anchor is its point.
    fn footprints(&self, landmark: &Landmark) -> Vec<Footprint> {
        match landmark {
            Landmark::Water(_) => Vec::new(),
            Landmark::Anchor(anchor) => {
                self.anchors[*anchor].iter().map(|site| Footprint::point(site.at)).collect()
            }
            Landmark::Patterns(patterns) => patterns
                .iter()
                .flat_map(|&pattern| &self.placed[pattern].instances)
                .map(|one| one.footprint)
                .collect(),
        }
    }
}
