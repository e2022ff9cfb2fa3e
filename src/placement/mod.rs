//! Anchors, feature patterns and the influence that they spread.

mod anchors;
mod edition1;
mod excess;
mod filter_samples;
mod influence;
mod inquiry;
mod instance;
mod instance_builder;
mod overlap;
mod placed;
mod rules;
mod scene;
mod so_far;
mod weights;

pub(crate) use anchors::{Located, Site, candidate_sites, locate};
pub(crate) use excess::{excess, too_many_snapshots};
pub(crate) use influence::Influence;
pub(crate) use inquiry::{Check, Inquiry, Loosening};
pub(crate) use instance::Instance;
pub(crate) use overlap::Occupancy;
pub(crate) use placed::Placed;
pub(crate) use scene::Scene;
pub(crate) use so_far::PlacedSoFar;

use crate::base::cancel::{Cancel, Cancelled};
use crate::spec::Edition;

/// Places the pattern of a scene.
pub(crate) fn place(scene: &Scene, cancel: &Cancel) -> Result<Placed, Cancelled> {
    let placed = match scene.pattern.edition {
        Edition::First => edition1::place(scene, cancel)?,
    };
    Ok(placed.sealed())
}
