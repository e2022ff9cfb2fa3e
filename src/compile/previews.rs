//! What the studio is shown while a compile goes on. Erosion and roads take longest, and neither is waited for.

use std::sync::Arc;

use super::world::World;
use crate::base::content::{ContentKey, Keyed};
use crate::routing::Laid;
use crate::spec::Region;
use crate::terrain::Ground;

pub(crate) enum Preview {
    /// At a lower resolution while it is eroded, and at the full one while roads are laid on it.
    Ground(Ground),
    /// The new features, with the roads of the world before.
    World(Arc<World>),
}

pub(crate) type Previews<'a> = Option<&'a mut (dyn FnMut(Preview) + Send)>;

/// The roads of an earlier world, which stand in for those that are still to be laid.
pub(super) struct OldRoads<'a> {
    world: &'a World,
    pub have_stood_in: bool,
}

impl<'a> OldRoads<'a> {
    /// None unless the region has the same routes as that world.
    pub fn of(world: &'a World, region: &Region) -> Option<Self> {
        let key = |region: &Region| ContentKey::of(&region.routes);
        (key(world.region()) == key(region)).then_some(Self { world, have_stood_in: false })
    }

    pub fn stand_in_for(&mut self, route: usize) -> Keyed<Laid> {
        self.have_stood_in = true;
        self.world.laid(route).clone()
    }
}
