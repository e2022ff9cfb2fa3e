//! Lays routes over the ground, and gives pads their heights.
//!
//! A route joins its places one link at a time. A search over a coarse lattice finds which way a link goes, and
//! which roads it shares. Each stretch that is new is then steered over the surface itself, in arcs that a
//! cart could drive, smoothed, and given a profile within its grade and its depth of cut.

mod brief;
mod drawn;
mod effort;
mod gate;
mod graph;
mod laid;
mod linker;
mod links;
mod lone_roads;
mod moves;
mod network;
mod pads;
mod patches;
mod profile;
mod steering;
mod streets;
mod stretch;
mod survey;
mod trip;
mod walker;
mod worksite;

pub(crate) use brief::{Avoided, AvoidedGround, Brief, Place};
pub(crate) use graph::{Edge, edges};
pub(crate) use laid::Laid;
pub(crate) use network::{Network, NodeId};
pub(crate) use pads::with_pads;
pub(crate) use worksite::Barrier;

use crate::base::cancel::{Cancel, Cancelled};
use worksite::Worksite;

/// Adds one route to those that are there.
pub(crate) fn lay(brief: &Brief, cancel: &Cancel) -> Result<Laid, Cancelled> {
    let route = &brief.route;
    let mut laid = Laid::after(brief);
    if route.enabled {
        let site = Worksite::new(brief);
        if route.per.is_some() {
            streets::lay(&site, &mut laid, cancel)?;
        } else if route.path.is_empty() {
            links::lay(&site, &mut laid, cancel)?;
        } else {
            drawn::lay(&site, &mut laid);
        }
    }
    Ok(laid.sealed(route))
}
