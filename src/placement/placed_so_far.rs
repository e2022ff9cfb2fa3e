//! The world while its patterns are being placed, from which each stage picks what it reads.

use super::anchors::Located;
use super::landmarks::{Landmarks, Whereabouts};
use super::placed::Placed;
use crate::base::content::Keyed;
use crate::routing::Laid;
use crate::spec::{Dependency, Pattern, Region};
use crate::terrain::Ground;

/// What has been put on the ground so far.
#[derive(Clone, Copy)]
pub(crate) struct PlacedSoFar<'a> {
    pub region: &'a Region,
    /// Before any pattern has repainted it, and with no materials.
    pub ground: &'a Ground,
    /// The same without what is drawn after erosion or painted, so that drawing shifts no ranks.
    pub usual: &'a Ground,
    /// One for each of the region's anchors.
    pub anchors: &'a [Located],
    /// One for each of the region's patterns, which is empty until that pattern is placed.
    pub placed: &'a [Keyed<Placed>],
    /// One for each of the region's routes, once that is laid.
    pub routes: &'a [Option<Keyed<Laid>>],
}

impl<'a> PlacedSoFar<'a> {
    pub fn landmarks<'n>(
        self,
        names: impl IntoIterator<Item = &'n String>,
        asker: Option<&Pattern>,
    ) -> Landmarks {
        let Self { region, ground, anchors, placed, routes, .. } = self;
        let anchor = &|position: usize| Some(anchors[position].as_ref().ok()?.at);
        Landmarks::find(
            names,
            asker,
            Whereabouts { region, drainage: Some(ground.drainage()), anchor, placed, routes },
        )
    }

    /// The route that is laid last, which holds all the roads. None until then.
    pub fn last_route(self) -> Option<&'a Keyed<Laid>> {
        self.routes[self.region.placing_order.iter().rev().find_map(|part| part.route())?].as_ref()
    }

    /// The last route that is laid before a pattern or a route. It holds the roads of all those before it.
    pub fn route_before(self, part: Dependency) -> Option<&'a Keyed<Laid>> {
        let last = self.region.made_before(part).filter_map(Dependency::route).last()?;
        self.routes[last].as_ref()
    }
}
