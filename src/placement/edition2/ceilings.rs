//! An upper bound on the weights in any square of the map, found at once.

use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::base::lattice::Lattice;
use crate::base::math::{floor, greater};

pub(super) struct Ceilings {
    cell: f64,
    /// The weights, and then ever coarser grids in which each value is the greatest of four before it.
    levels: Vec<Grid<f32>>,
}

impl Ceilings {
    pub fn new(weights: &Grid<f32>, map: Lattice) -> Self {
        let mut levels = vec![weights.unwrapped()];
        while let [.., finer] = &levels[..]
            && finer.shape().len() > 1
        {
            let Shape { columns, rows, .. } = finer.shape();
            let shape = Shape::flat(columns.div_ceil(2), rows.div_ceil(2));
            let coarser = Grid::from_rows(shape, |row, ceilings| {
                let north = finer.row(2 * row).chunks(2);
                let south = finer.row((2 * row + 1).min(rows - 1)).chunks(2);
                for (ceiling, (north, south)) in ceilings.iter_mut().zip(north.zip(south)) {
                    *ceiling = north.iter().chain(south).copied().fold(0.0, greater);
                }
            });
            levels.push(coarser);
        }
        Self { cell: map.cell, levels }
    }

    /// No point of the square has a nearest sample with more weight than this.
    pub fn over(&self, north_west: Point, side: f64) -> f32 {
        let Shape { columns, rows, .. } = self.levels[0].shape();
        let span = |from: f64, samples: usize| {
            let [first, last] =
                [from, from + side].map(|metres| floor(metres / self.cell + 0.5) as usize);
            (first, last.min(samples - 1))
        };
        let (west, east) = span(north_west.x, columns);
        let (north, south) = span(north_west.z, rows);
        if west > east || north > south {
            return 0.0;
        }
        // The finest level on which it covers at most three values each way.
        let level = ((east - west).max(south - north).next_power_of_two() / 2).max(1).ilog2();
        let grid = &self.levels[level as usize];
        let rows = (north >> level..=south >> level)
            .map(|row| &grid.row(row)[west >> level..=east >> level]);
        rows.flatten().copied().fold(0.0, greater)
    }
}
