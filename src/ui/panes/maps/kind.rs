//! What differs between the two maps.

use crate::paint::MapLayer;
use crate::spec::Stage;
use crate::terrain::Ground;
use crate::ui::settings::PaneId;
use crate::ui::state::{PaneInfo, Place};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) enum MapKind {
    /// It is tinted where the selected pattern may go, and shows what the studies find.
    Heightmap,
    /// It can also show traits.
    Biomes,
}

impl MapKind {
    pub(super) fn info(self) -> PaneInfo {
        let name = match self {
            Self::Heightmap => "Heightmap",
            Self::Biomes => "Biomes",
        };
        PaneInfo { roomy_width: 290.0, ..PaneInfo::new(PaneId(name), name, Place::Above(1.0)) }
    }

    /// What the names of its controls begin with.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Heightmap => "Heightmap",
            Self::Biomes => "Biome map",
        }
    }

    /// The layers that it offers, each with its title. Signals that follow from the biomes are on the biome map.
    pub(super) fn layers(self, ground: &Ground) -> Vec<(&'static str, MapLayer)> {
        let mut layers = vec![match self {
            Self::Heightmap => ("Relief", MapLayer::Relief),
            Self::Biomes => ("Biomes", MapLayer::Biomes),
        }];
        if self == Self::Biomes && ground.materials.is_some() {
            layers.push(("Materials", MapLayer::Materials));
        }
        for (signal, field) in ground.fields.signals() {
            let home = if field.stage() < Stage::Biomes { Self::Heightmap } else { Self::Biomes };
            if home == self {
                layers.extend(MapLayer::of_signal(signal));
            }
        }
        if self == Self::Heightmap {
            layers.push(("Plain grey", MapLayer::Grey));
        }
        layers
    }
}
