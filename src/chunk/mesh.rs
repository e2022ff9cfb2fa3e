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
        let lowest = border.map(|(x, z)| field.at(x, z)).fold(f32::INFINITY, f32::min);
        mesh.hang_skirt(across, down, lowest);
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
        for &row in &rows {
            for &column in &columns {
                let x = (column as f64 * cell) as f32;
                let y = field.at(column as isize, row as isize);
                let z = (row as f64 * cell) as f32;
                mesh.positions.push([x, y, z]);
                mesh.normals.push(field.normal(column as isize, row as isize));
            }
        }
        let across = columns.len() as u32;
        let down = rows.len() as u32;
        for row in 0..down - 1 {
            for column in 0..across - 1 {
                let north_west = row * across + column;
                let north_east = north_west + 1;
                let south_west = north_west + across;
                let south_east = south_west + 1;
                mesh.indices.extend([north_west, south_west, north_east]);
                mesh.indices.extend([north_east, south_west, south_east]);
            }
        }
        mesh
    }

    /// Hangs a wall from the border down to the border's lowest sample. A neighbour's edge, at any
    /// level, lies no lower than that, so no crack can show between them.
    fn hang_skirt(&mut self, across: u32, down: u32, bottom: f32) {
        let last = across * down - 1;
        let north = 0..across - 1;
        let east = (0..down - 1).map(|row| row * across + across - 1);
        let half: Vec<u32> = north.chain(east).collect();
        // The south and west sides are the north and east ones, counted back from the last vertex.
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
