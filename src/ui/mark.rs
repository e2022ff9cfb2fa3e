//! An anchor or an instance, as the views refer to it.

use super::state::{Selection, StudioState};
use crate::base::geometry::{Footprint, Outline};
use crate::compile::World;
use crate::placement::Instance;
use crate::ui::widgets::icons::Marker;

/// Positions in the world's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::ui) enum Mark {
    Anchor(usize),
    Instance(usize, usize),
}

impl Mark {
    /// The selected instance.
    pub fn selected(state: &StudioState) -> Option<Self> {
        let chosen = state.chosen()?;
        Some(Self::Instance(
            chosen.position,
            chosen.placed.instances.element_offset(chosen.instance?)?,
        ))
    }

    pub fn instance(self, world: &World) -> Option<&Instance> {
        match self {
            Self::Anchor(_) => None,
            Self::Instance(pattern, position) => Some(&world.placed[pattern].instances[position]),
        }
    }

    pub fn footprint(self, world: &World) -> Footprint {
        match self {
            Self::Anchor(anchor) => {
                let (at, radius) = match &world.anchors[anchor] {
                    Ok(site) => (site.at, site.radius),
                    Err(_) => Default::default(),
                };
                Footprint { outline: Outline::Circle { radius }, ..Footprint::point(at) }
            }
            Self::Instance(pattern, position) => {
                world.placed[pattern].instances[position].footprint
            }
        }
    }

    pub fn marker(self) -> Marker {
        match self {
            Self::Anchor(anchor) => Marker::Anchor(anchor),
            Self::Instance(pattern, _) => Marker::Pattern(pattern),
        }
    }

    pub fn label(self, world: &World) -> Option<String> {
        let Self::Instance(pattern, _) = self else { return None };
        world.properties(&world.region().patterns[pattern]).label(self.instance(world)?.index)
    }

    pub fn selection(self, world: &World) -> Selection {
        let entry = match self {
            Self::Anchor(anchor) => world.region().anchors[anchor].entry(),
            Self::Instance(pattern, _) => world.region().patterns[pattern].entry(),
        };
        Selection { entry, instance: self.instance(world).map(|one| one.index) }
    }
}
