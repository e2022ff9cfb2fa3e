//! One chunk's triangles.

use super::{ChunkId, Heightfield, Tiling};

/// Metres, with X east, Y up and Z south. Triangles wind anticlockwise seen from above.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mesh {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Level 0 has a vertex for every sample, and each level above for every second one of the last.
    /// The surface's vertices come first, row by row; the rest are the skirt.
    pub fn new(field: &impl Heightfield, tiling: Tiling, id: ChunkId, level: u32) -> Self {
        let mut mesh = Self::surface(field, tiling, id, level);
        let [across, down] =
            tiling.samples(id).map(|(first, last)| (last - first).div_ceil(1 << level) as u32 + 1);
        let [(west, east), (north, south)] =
            tiling.samples(id).map(|(first, last)| (first as isize, last as isize));
        let border = (west..=east)
            .flat_map(|x| [(x, north), (x, south)])
            .chain((north..=south).flat_map(|z| [(west, z), (east, z)]));
        mesh.hang_skirt(
            across,
            down,
            border.map(|(x, z)| field.at(x, z)).fold(f32::INFINITY, f32::min),
        );
        mesh
    }

    /// With no skirt, which is enough where every chunk is at one level.
    pub fn surface(field: &impl Heightfield, tiling: Tiling, id: ChunkId, level: u32) -> Self {
        let cell = tiling.lattice.cell;
        let [columns, rows] = tiling.samples(id).map(|(first, last)| {
            (first..last).step_by(1 << level).chain([last]).collect::<Vec<_>>()
        });
        let (vertices, indices) = tiling.mesh_size(id, level);
        let mut mesh = Self {
            positions: Vec::with_capacity(vertices),
            normals: Vec::with_capacity(vertices),
            indices: Vec::with_capacity(indices),
        };
        for (&row, &column) in
            rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)))
        {
            let height = field.at(column as isize, row as isize);
            mesh.positions.push([
                (column as f64 * cell) as f32,
                height,
                (row as f64 * cell) as f32,
            ]);
            mesh.normals.push(field.normal(column as isize, row as isize));
        }
        let (across, down) = (columns.len() as u32, rows.len() as u32);
        for corner in
            (0..down - 1).flat_map(|row| (0..across - 1).map(move |column| row * across + column))
        {
            mesh.indices.extend([
                corner,
                corner + across,
                corner + 1,
                corner + 1,
                corner + across,
                corner + across + 1,
            ]);
        }
        mesh
    }

    pub fn bytes(&self) -> usize {
        size_of::<[f32; 3]>() * (self.positions.capacity() + self.normals.capacity())
            + size_of::<u32>() * self.indices.capacity()
    }

    /// Hangs a wall from the border down to the border's lowest sample. A neighbour's edge, at any
    /// level, lies no lower than that, so no crack can show between them.
    fn hang_skirt(&mut self, across: u32, down: u32, bottom: f32) {
        let last = across * down - 1;
        let north = 0..across - 1;
        let east = (0..down - 1).map(|row| row * across + across - 1);
        let half: Vec<u32> = north.chain(east).collect();
        let ring: Vec<u32> =
            half.iter().copied().chain(half.iter().map(|vertex| last - vertex)).collect();
        let first = self.positions.len() as u32;
        for (step, &top) in ring.iter().enumerate() {
            let [x, _, z] = self.positions[top as usize];
            self.positions.push([x, bottom, z]);
            self.normals.push(self.normals[top as usize]);
            let next = (step + 1) % ring.len();
            let below = first + step as u32;
            let next_below = first + next as u32;
            self.indices.extend([top, ring[next], below, below, ring[next], next_below]);
        }
    }
}
