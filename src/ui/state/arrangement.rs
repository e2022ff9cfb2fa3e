//! The arrangements of the views, one for each kind of work.

use eframe::egui::Id;
use egui_tiles::LinearDir::{self, Horizontal, Vertical};
use egui_tiles::{Container, Linear, TileId, Tiles, Tree};
use serde::{Deserialize, Serialize};

use super::pane::{Panes, Place};
use crate::ui::settings::PaneId;

/// The shares of the height that the upper and the lower row of the five views start with.
const ROW_SHARES: [f32; 2] = [1.24, 0.76];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(in crate::ui) enum Arrangement {
    /// The five views side by side.
    #[default]
    All,
    Shape,
    Populate,
    Art,
    Review,
}

/// Each part of a line has its share of the length.
enum Part {
    Pane(PaneId),
    Line(LinearDir, Vec<(Part, f32)>),
}

impl Arrangement {
    pub fn name(self) -> &'static str {
        match self {
            Self::All => "All",
            Self::Shape => "Shape",
            Self::Populate => "Populate",
            Self::Art => "Art",
            Self::Review => "Review",
        }
    }

    /// As it is until the designer moves something.
    pub(super) fn tree(self, panes: &Panes) -> Tree<PaneId> {
        let pane = |id| Part::Pane(PaneId(id));
        let two = |direction, first, share: f32, second| {
            Part::Line(direction, vec![(first, share), (second, 1.0 - share)])
        };
        let biomes_over_3d = || two(Vertical, pane("Biomes"), 0.56, pane("Chunks"));
        let root = match self {
            Self::All => five_views(panes),
            Self::Shape => two(Horizontal, pane("Heightmap"), 0.56, pane("Chunks")),
            Self::Populate => two(Horizontal, pane("Heightmap"), 0.65, biomes_over_3d()),
            Self::Art => two(Horizontal, pane("Sprites"), 0.65, biomes_over_3d()),
            Self::Review => two(
                Vertical,
                two(Horizontal, pane("Chunks"), 0.64, pane("Radar")),
                0.54,
                two(Horizontal, pane("Heightmap"), 0.5, pane("Biomes")),
            ),
        };
        let mut tiles = Tiles::default();
        let root = insert(root, &mut tiles);
        let name = if self == Self::All { "views" } else { self.name() };
        Tree::new(Id::unique(name), root, tiles)
    }
}

fn five_views(panes: &Panes) -> Part {
    let mut above = Vec::new();
    let mut below = Vec::new();
    for info in panes.infos() {
        match info.place {
            Place::Above(share) => above.push((Part::Pane(info.id), share)),
            Place::Below(share) => below.push((Part::Pane(info.id), share)),
            Place::Beside | Place::Study => {}
        }
    }
    let rows = [above, below].map(|row| Part::Line(Horizontal, row));
    Part::Line(Vertical, rows.into_iter().zip(ROW_SHARES).collect())
}

fn insert(part: Part, tiles: &mut Tiles<PaneId>) -> TileId {
    let (direction, parts) = match part {
        Part::Pane(id) => return tiles.insert_pane(id),
        Part::Line(direction, parts) => (direction, parts),
    };
    let mut line = Linear::new(direction, Vec::new());
    for (part, share) in parts {
        let child = insert(part, tiles);
        line.add_child(child);
        line.shares.set_share(child, share);
    }
    tiles.insert_container(Container::Linear(line))
}
