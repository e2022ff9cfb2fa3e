//! How the views are arranged, which is kept from one start to the next.

use eframe::egui::Id;
use egui_tiles::{Container, Linear, LinearDir, Tile, TileId, Tiles, Tree};

use super::pane::{Panes, Place};
use crate::ui::settings::PaneId;

const KEY: &str = "layout";
/// The shares of the height that the upper and the lower row start with.
const ROW_SHARES: [f32; 2] = [1.14, 0.86];

pub(in crate::ui) struct Layout {
    pub tree: Tree<PaneId>,
    pub maximised: Option<PaneId>,
    /// The pane that the pointer was last over.
    pub pointed: Option<PaneId>,
}

fn line(tiles: &mut Tiles<PaneId>, direction: LinearDir, children: &[(TileId, f32)]) -> TileId {
    let mut line = Linear::new(direction, children.iter().map(|(child, _)| *child).collect());
    for &(child, share) in children {
        line.shares.set_share(child, share);
    }
    tiles.insert_container(Container::Linear(line))
}

impl Layout {
    pub fn usual(panes: &Panes) -> Self {
        let mut tiles = Tiles::default();
        let mut above = Vec::new();
        let mut below = Vec::new();
        for info in panes.infos() {
            match info.place {
                Place::Above(share) => above.push((tiles.insert_pane(info.id), share)),
                Place::Below(share) => below.push((tiles.insert_pane(info.id), share)),
                Place::Beside | Place::Study => {}
            }
        }
        // Until the pointer has been anywhere, the widest view counts as under it.
        let widest = above.iter().chain(&below).max_by(|a, b| a.1.total_cmp(&b.1));
        let pointed = widest.and_then(|(tile, _)| tiles.get_pane(tile)).copied();
        let above = line(&mut tiles, LinearDir::Horizontal, &above);
        let below = line(&mut tiles, LinearDir::Horizontal, &below);
        let root = line(
            &mut tiles,
            LinearDir::Vertical,
            &[(above, ROW_SHARES[0]), (below, ROW_SHARES[1])],
        );
        Self { tree: Tree::new(Id::unique("views"), root, tiles), maximised: None, pointed }
    }

    /// The stored layout, unless it has a pane that this version lacks.
    pub fn load(storage: Option<&dyn eframe::Storage>, panes: &Panes) -> Self {
        let mut layout = Self::usual(panes);
        let is_known = |tile: &Tile<PaneId>| match tile {
            Tile::Pane(id) => panes.info(*id).is_some(),
            Tile::Container(_) => true,
        };
        let stored: Option<Tree<PaneId>> =
            storage.and_then(|storage| eframe::get_value(storage, KEY));
        if let Some(tree) = stored
            && tree.tiles.tiles().all(is_known)
        {
            layout.tree = tree;
        }
        layout
    }

    pub fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, KEY, &self.tree);
    }

    /// Maximises a pane or, with none, the one under the pointer. Asked again, it brings the others back.
    pub fn switch_maximised(&mut self, pane: Option<PaneId>) {
        let restores = self.maximised.is_some() && (pane.is_none() || pane == self.maximised);
        self.maximised = if restores { None } else { pane.or(self.pointed) };
    }
}
