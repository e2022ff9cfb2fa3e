//! What the studio is shown while a compile goes on. What takes longest is not waited for: erosion, roads, scatter
//! and lines of sight.

use std::cell::Cell;
use std::sync::Arc;

use serde::Serialize;

use super::world::World;
use crate::base::content::{ContentKey, Keyed};
use crate::placement::Placed;
use crate::routing::Laid;
use crate::spec::{CustomField, Pattern, Region};
use crate::terrain::{Field, Ground};

pub(crate) enum Preview {
    /// At a lower resolution while it is eroded, and at the full one while roads are laid on it.
    Ground(Ground),
    /// The new features, with some slow parts of the world before.
    World(Arc<World>),
}

pub(crate) type Previews<'a> = Option<&'a mut (dyn FnMut(Preview) + Send)>;

/// Who is shown the previews, and the world that they have now.
pub(super) struct Audience<'a, 'p> {
    pub previews: Previews<'p>,
    pub last: Option<&'a World>,
}

/// The slow parts of an earlier world, which stand in for those that are still to be made.
pub(super) struct StandIns<'a> {
    world: &'a World,
    /// Scatter and lines of sight always do.
    includes_roads: bool,
    pub has_old_roads: Cell<bool>,
    pub is_any_used: Cell<bool>,
}

impl<'a> StandIns<'a> {
    /// None unless the region has the same routes as that world.
    pub fn of(world: &'a World, region: &Region, includes_roads: bool) -> Option<Self> {
        let stand_ins = Self {
            world,
            includes_roads,
            has_old_roads: Cell::new(false),
            is_any_used: Cell::new(false),
        };
        is_same(&world.region().routes, &region.routes).then_some(stand_ins)
    }

    pub fn route(&self, position: usize) -> Option<Keyed<Laid>> {
        self.has_old_roads.set(self.includes_roads);
        self.used(self.includes_roads.then(|| self.world.laid(position))?)
    }

    /// None for a pattern that has been edited, since that is what its designer waits to see.
    pub fn scatter(&self, pattern: &Pattern) -> Option<Keyed<Placed>> {
        let region = self.world.region();
        let position = region.pattern_index(&pattern.id)?;
        let is_unchanged = pattern.is_scatter() && is_same(&region.patterns[position], pattern);
        self.used(is_unchanged.then(|| &self.world.unsettled[position])?)
    }

    /// The same for a field.
    pub fn field(&self, keys: &CustomField) -> Option<Keyed<Field>> {
        self.world.region().field(&keys.id).filter(|old| is_same(*old, keys))?;
        self.used(self.world.fields.find_named(&keys.id)?)
    }

    fn used<T>(&self, part: &Keyed<T>) -> Option<Keyed<T>> {
        self.is_any_used.set(true);
        Some(part.clone())
    }
}

fn is_same<T: Serialize>(one: &T, other: &T) -> bool {
    ContentKey::of(one) == ContentKey::of(other)
}
