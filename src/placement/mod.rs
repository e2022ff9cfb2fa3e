//! Anchors, feature patterns and the influence that they spread.

mod anchors;
mod edition1;
mod edition2;
mod explain;
mod filter_samples;
mod followed;
mod influence;
mod instance;
mod instance_builder;
mod landmarks;
mod lines;
mod measures;
mod overlap;
mod parents;
mod pins;
mod placed;
mod placed_so_far;
mod properties;
mod remarks;
mod repainter;
mod route_brief;
mod rules;
mod scene;
mod settling;
mod too_many;
mod weights;

pub(crate) use anchors::{Located, Site, candidate_sites, locate, place_of};
pub(crate) use explain::{Check, Inquiry, Loosening};
pub(crate) use followed::followed_place;
pub(crate) use influence::Influence;
pub(crate) use instance::Instance;
pub(crate) use landmarks::{Landmarks, Whereabouts};
pub(crate) use measures::{Outlook, Territories, Walk, distances};
pub(crate) use overlap::Occupancy;
pub(crate) use parents::parent_of;
pub(crate) use placed::Placed;
pub(crate) use placed_so_far::PlacedSoFar;
pub(crate) use properties::{Properties, PropertyKeys};
pub(crate) use repainter::Repainter;
pub(crate) use route_brief::route_brief;
pub(crate) use scene::Scene;
pub(crate) use settling::{Settling, pads_of};
pub(crate) use too_many::{excess, too_many_snapshots, too_many_tiles};

use crate::base::cancel::{Cancel, Cancelled};
use crate::spec::Edition;

/// Places the pattern of a scene.
pub(crate) fn place(scene: &Scene, cancel: &Cancel) -> Result<Placed, Cancelled> {
    let placed = match scene.pattern.edition {
        _ if !scene.pattern.enabled => {
            Placed { absence: Some("it is disabled".to_owned()), ..Placed::default() }
        }
        Edition::First => edition1::place(scene, cancel)?,
        Edition::Second => edition2::place(scene, cancel)?,
    };
    Ok(placed.sealed())
}
