//! The ground cut into chunks: their meshes at any level of detail, and which to have loaded.

mod heightfield;
mod in_range;
mod mesh;
mod quadtree;

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;

pub(crate) use heightfield::{Heightfield, Resampled, Sampled};
pub(crate) use in_range::{Reach, Viewer, Window};
pub(crate) use mesh::Mesh;
pub(crate) use quadtree::{Quad, Quadtree};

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
    /// How many chunks there are from west to east, and from north to south.
    pub fn counts(self) -> [usize; 2] {
        [self.lattice.shape.cells_across(), self.lattice.shape.rows - 1]
            .map(|cells| cells.div_ceil(self.size))
    }

    /// The one chunk that a point belongs to.
    pub fn chunk_at(self, point: Point) -> ChunkId {
        let side = self.size as f64 * self.lattice.cell;
        let [across, down] = self.counts();
        let number = |metres: f64, count: usize| ((metres / side) as usize).min(count - 1);
        ChunkId { column: number(point.x, across), row: number(point.z, down) }
    }

    /// The level at which a chunk is one cell.
    pub fn coarsest(self) -> u32 {
        self.size.next_power_of_two().ilog2()
    }

    /// The chunks in the square that reaches `reach` metres from a point.
    fn around(self, centre: Point, reach: f64) -> impl Iterator<Item = ChunkId> {
        let side = self.size as f64 * self.lattice.cell;
        let span = |middle: f64, count: usize| {
            let first = ((middle - reach) / side - 1.0) as usize;
            let end = ((middle + reach) / side + 1.0) as usize;
            first..end.min(count)
        };
        let [across, down] = self.counts();
        let columns = span(centre.x, across);
        let rows = span(centre.z, down);
        rows.flat_map(move |row| columns.clone().map(move |column| ChunkId { column, row }))
    }

    /// How many vertices and how many indices a chunk's mesh has.
    pub fn mesh_size(self, id: ChunkId, level: u32) -> (usize, usize) {
        let [across, down] =
            self.samples(id).map(|(first, last)| (last - first).div_ceil(1 << level));
        let border = 2 * (across + down);
        // The skirt adds a vertex and a quad for each cell edge of the border.
        let vertices = (across + 1) * (down + 1) + border;
        let quads = across * down + border;
        (vertices, 6 * quads)
    }

    pub fn mesh_bytes(self, id: ChunkId, level: u32) -> usize {
        let (vertices, indices) = self.mesh_size(id, level);
        // Each vertex has a position and a normal.
        2 * size_of::<[f32; 3]>() * vertices + size_of::<u32>() * indices
    }

    /// The first and last sample column of a chunk, and its first and last row.
    pub fn samples(self, id: ChunkId) -> [(usize, usize); 2] {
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
