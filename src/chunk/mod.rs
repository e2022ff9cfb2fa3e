//! The ground cut into chunks: their meshes at any level of detail, and which to have loaded.

mod mesh;
mod window;

pub(crate) use mesh::Mesh;
pub(crate) use window::Window;

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;

/// A chunk's column and row among the chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ChunkId {
    pub column: usize,
    pub row: usize,
}

/// How a lattice is cut up. Neighbours share their edge samples, and the last chunks may be partial.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tiling {
    pub lattice: Lattice,
    /// Cells along a chunk's side.
    pub size: usize,
}

impl Tiling {
    pub fn chunks(self) -> impl Iterator<Item = ChunkId> {
        let (across, down) = (self.lattice.shape.cells_across(), self.lattice.shape.rows - 1);
        (0..down.div_ceil(self.size)).flat_map(move |row| {
            (0..across.div_ceil(self.size)).map(move |column| ChunkId { column, row })
        })
    }

    /// The first and last sample column of a chunk, and its first and last row.
    fn samples(self, id: ChunkId) -> [(usize, usize); 2] {
        let span =
            |number: usize, cells: usize| (number * self.size, cells.min((number + 1) * self.size));
        [
            span(id.column, self.lattice.shape.cells_across()),
            span(id.row, self.lattice.shape.rows - 1),
        ]
    }

    /// Metres over the ground from a point to the nearest part of a chunk.
    fn distance(self, id: ChunkId, from: Point) -> f64 {
        let [across, down] = self.samples(id);
        let gap = |at: f64, (first, last): (usize, usize)| {
            at - at.clamp(first as f64 * self.lattice.cell, last as f64 * self.lattice.cell)
        };
        Point::new(gap(from.x, across), gap(from.z, down)).length()
    }
}

#[cfg(test)]
mod tests;
