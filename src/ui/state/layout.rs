//! How the views are arranged, which is kept from one start to the next.

use std::collections::BTreeMap;

use egui_tiles::{Tile, Tree};

use super::arrangement::Arrangement;
use super::pane::Panes;
use crate::ui::settings::PaneId;

/// The five views have a key to themselves, which stored settings rely on.
const KEY: &str = "layout";
const OTHERS_KEY: &str = "other layouts";

type Trees = BTreeMap<Arrangement, Tree<PaneId>>;

pub(in crate::ui) struct Layout {
    pub arrangement: Arrangement,
    pub tree: Tree<PaneId>,
    /// The other arrangements that have been used, as they were left.
    others: Trees,
    pub maximised: Option<PaneId>,
    /// The pane that the pointer was last over.
    pub pointed: Option<PaneId>,
}

impl Layout {
    /// What was stored, but for any arrangement with a pane that this version lacks.
    pub fn load(storage: Option<&dyn eframe::Storage>, panes: &Panes) -> Self {
        let (arrangement, mut others): (Arrangement, Trees) =
            storage.and_then(|storage| eframe::get_value(storage, OTHERS_KEY)).unwrap_or_default();
        let five_views = storage.and_then(|storage| eframe::get_value(storage, KEY));
        others.extend(five_views.map(|tree| (Arrangement::All, tree)));
        let is_known = |tile: &Tile<PaneId>| match tile {
            Tile::Pane(id) => panes.info(*id).is_some(),
            Tile::Container(_) => true,
        };
        others.retain(|_, tree| tree.tiles.tiles().all(is_known));
        let tree = others.remove(&arrangement).unwrap_or_else(|| arrangement.tree(panes));
        // Until the pointer has been anywhere, the 3D view counts as under it.
        Self { arrangement, tree, others, maximised: None, pointed: Some(PaneId("Chunks")) }
    }

    pub fn save(&self, storage: &mut dyn eframe::Storage) {
        let mut trees = self.others.clone();
        trees.insert(self.arrangement, self.tree.clone());
        if let Some(five_views) = trees.remove(&Arrangement::All) {
            eframe::set_value(storage, KEY, &five_views);
        }
        eframe::set_value(storage, OTHERS_KEY, &(self.arrangement, trees));
    }

    pub fn switch_to(&mut self, arrangement: Arrangement, panes: &Panes) {
        self.maximised = None;
        if arrangement != self.arrangement {
            let tree = self.others.remove(&arrangement).unwrap_or_else(|| arrangement.tree(panes));
            self.others.insert(self.arrangement, std::mem::replace(&mut self.tree, tree));
            self.arrangement = arrangement;
        }
    }

    /// Puts the views of the present arrangement back where they started.
    pub fn reset(&mut self, panes: &Panes) {
        self.maximised = None;
        self.tree = self.arrangement.tree(panes);
    }

    /// Maximises a pane or, with none, the one under the pointer. Asked again, it brings the others back.
    pub fn switch_maximised(&mut self, pane: Option<PaneId>) {
        let restores = self.maximised.is_some() && (pane.is_none() || pane == self.maximised);
        self.maximised = if restores { None } else { pane.or(self.pointed) };
    }
}
