//! Rock that has broken along its joints: blocks with flat, tilted faces and sharp edges between them.

use super::batch::Batch;
use super::squares::Squares;
use crate::base::genome::Genome;
use crate::base::lattice::Lattice;
use crate::base::math::greater;

/// Blocks, each around one point of a jittered square lattice.
pub(super) struct Facets {
    /// Metres across a block.
    pub size: f32,
    squares: Squares,
}

impl Facets {
    pub fn new(genome: Genome, size: f64, map: Lattice) -> Self {
        Self { size: size as f32, squares: Squares::new(genome, size, map) }
    }

    /// From about -1 in a joint to 1 on the highest block. `shift` moves each point, in metres, so that no
    /// joint follows the lattice.
    #[inline(always)]
    pub fn at<const N: usize>(&self, batch: &Batch<N>, shift: [&[f32; N]; 2]) -> [f32; N] {
        let mut values = [-1.0; N];
        for corner in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
            for lane in 0..N {
                let place = self
                    .squares
                    .locate(batch.east[lane] + shift[0][lane], batch.south[lane] + shift[1][lane]);
                let top = 2.0 * self.squares.draw(place, corner, 0) - 1.0;
                let lean_x = 2.0 * self.squares.draw(place, corner, 1) - 1.0;
                let lean_z = 2.0 * self.squares.draw(place, corner, 2) - 1.0;
                let x = place.across - corner[0];
                let z = place.down - corner[1];
                // A block is a tilted top, cut off by four steep sides that are turned as its top leans.
                let along = x * lean_x + z * lean_z;
                let across = x * lean_z - z * lean_x;
                let out = greater(along.abs(), 1.3 * across.abs())
                    / (lean_x * lean_x + lean_z * lean_z + 1e-3).sqrt();
                let face = 0.25 + 0.65 * top + 0.9 * along;
                let side = 7.0 * (0.68 - out) - 1.0;
                values[lane] = greater(values[lane], if side < face { side } else { face });
            }
        }
        values
    }
}
