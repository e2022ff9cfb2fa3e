//! The keys by which a pattern's sites are chosen together, and the board that they may snap to.

use serde::{Deserialize, Serialize};

use super::Reach;
use crate::base::board::Board;
use crate::base::lattice::Lattice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Arrangement {
    Spread,
    Ring(Ring),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ring {
    pub around: Option<String>,
    pub radius: f64,
}

impl Ring {
    /// Whether a name that the region gives to nothing stands for the middle of the map.
    pub fn means_the_centre(name: &str) -> bool {
        matches!(name, "centre" | "center")
    }
}

/// Walks from each instance of something, of which `balance` and `territory` are made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Walks {
    pub of: String,
    max_slope: f32,
    blocked_by: Vec<String>,
}

impl Walks {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.of).chain(&self.blocked_by)
    }

    pub fn as_reach(&self) -> Reach {
        Reach {
            from: self.of.clone(),
            max_slope: self.max_slope,
            within: None,
            blocked_by: self.blocked_by.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Balance {
    #[serde(flatten)]
    pub walks: Walks,
    pub spread: f64,
}

/// (largest - smallest) / smallest. It is infinite if a figure is, or if there is none.
pub(crate) fn spread_of(figures: impl IntoIterator<Item = f64>) -> f64 {
    let widen = |(least, most): (f64, f64), figure: f64| (least.min(figure), most.max(figure));
    match figures.into_iter().fold((f64::INFINITY, 0.0), widen) {
        (least, most) if least.is_infinite() || most.is_infinite() => f64::INFINITY,
        (least, most) if least == most => 0.0,
        (least, most) => (most - least) / least,
    }
}

words! {
    BoardKind { Hex = "hex", Square = "square" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BoardKeys {
    pub kind: BoardKind,
    pub columns: usize,
    pub max_slope: f64,
}

impl BoardKeys {
    pub fn on(self, map: Lattice) -> Board {
        Board::new(self.kind == BoardKind::Hex, self.columns, map)
    }
}
