//! The panes of the dock, with one file or folder for each.

pub(super) mod compare;
mod fairness;
pub(super) mod gallery;
mod improve;
pub(super) mod maps;
pub(super) mod radar;
pub(super) mod sweep;
pub(super) mod text;
pub(super) mod view3d;

use super::state::Pane;

/// Every pane, in the order in which layouts and menus list them.
pub(super) fn all(creation: &eframe::CreationContext) -> Vec<Box<dyn Pane>> {
    vec![
        Box::new(maps::MapPane::new(maps::MapKind::Heightmap)),
        Box::new(maps::MapPane::new(maps::MapKind::Biomes)),
        Box::new(view3d::View3d::new(creation.gl.clone())),
        Box::<gallery::Gallery>::default(),
        Box::<radar::Radar>::default(),
        Box::<text::TextPane>::default(),
        Box::<improve::Improve>::default(),
        Box::<sweep::Sweep>::default(),
        Box::<compare::Compare>::default(),
        Box::new(fairness::Fairness),
    ]
}
