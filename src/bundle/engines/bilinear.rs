//! Where an export's samples lie among the grid's. Every row has the same columns, so those are found once.

use crate::base::lattice::Lattice;

/// Two neighbouring columns or rows of the grid, and how far a place lies from the first to the second.
#[derive(Clone, Copy)]
pub(super) struct Between {
    pub first: usize,
    pub second: usize,
    pub share: f64,
}

impl Between {
    /// Past the east edge it is held to that, even on a wrapped map.
    pub fn columns(metres: f64, map: Lattice) -> Self {
        let cells = metres.min(map.width()) * (1.0 / map.cell);
        let west = cells as isize;
        Self {
            first: map.shape.clamp_column(west),
            second: map.shape.clamp_column(west + 1),
            share: cells - west as f64,
        }
    }

    pub fn rows(metres: f64, map: Lattice) -> Self {
        let cells = metres.min(map.depth()) * (1.0 / map.cell);
        let north = cells as usize;
        let last = map.shape.rows - 1;
        Self { first: north.min(last), second: (north + 1).min(last), share: cells - north as f64 }
    }
}

/// The four samples around a place, each with its share.
#[inline(always)]
pub(super) fn corners(columns: Between, rows: Between, map: Lattice) -> [(usize, f64); 4] {
    let across = columns.share;
    let down = rows.share;
    [
        (map.shape.index(columns.first, rows.first), (1.0 - across) * (1.0 - down)),
        (map.shape.index(columns.second, rows.first), across * (1.0 - down)),
        (map.shape.index(columns.first, rows.second), (1.0 - across) * down),
        (map.shape.index(columns.second, rows.second), across * down),
    ]
}
