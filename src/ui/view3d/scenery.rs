//! What the 3D view draws, prepared off the UI thread.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;
use rayon::prelude::*;
use three_d::{Vec3, vec3};

use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::smoothstep;
use crate::chunk::{ChunkId, Mesh, Window};
use crate::paint::{self, Layer, Palette, Style};
use crate::terrain::Ground;

/// Each loaded chunk's level and mesh.
pub(super) type Meshes = BTreeMap<ChunkId, (u32, Arc<Mesh>)>;

/// How far the sun's rays fall for each metre that they travel east. It stands in the west.
const SUN_SLOPE: f32 = 0.5;
/// The most cells along the longer side of the lighting texture.
const LIGHT_CELLS: usize = 2047;

pub(super) struct Scenery {
    pub lattice: Lattice,
    /// The ground, with the sea and the lakes lying level on it.
    surface: Grid<f32>,
    pub colors: RgbaImage,
    pub palette: Arc<Palette>,
    /// Direct sun, open sky and dryness, as red, green and blue, one texel for each sample.
    pub light: RgbaImage,
    /// The cut sides of the map.
    pub walls: Mesh,
}

impl PartialEq for Scenery {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Scenery {
    pub fn new(ground: &Ground, layer: Layer, stretch: f32, palette: &Arc<Palette>) -> Self {
        let (lattice, drainage) = (ground.lattice(), ground.drainage());
        let surface =
            Grid::from_index(lattice.shape, |index| match drainage.cover[index].is_standing() {
                true => stretch * drainage.water_level[index],
                false => stretch * ground.relief().height[index],
            });
        let colors = paint::map(
            ground,
            Style { layer, side: (2 * lattice.cells()).clamp(256, 2048), shaded: false },
            palette,
        );
        Self {
            light: light(ground, &surface),
            walls: walls(&surface, lattice),
            lattice,
            surface,
            colors,
            palette: palette.clone(),
        }
    }

    /// A place on the surface; off the map, at the height of the nearest edge.
    pub fn position(&self, at: Point) -> Vec3 {
        let height =
            self.lattice.bilinear(&self.surface, self.lattice.confine(at)).unwrap_or_default();
        vec3(at.x as f32, height, at.z as f32)
    }
}

/// Light is baked from the full field, so distant coarse meshes still show every gully, and shadows
/// cost nothing for each frame.
fn light(ground: &Ground, surface: &Grid<f32>) -> RgbaImage {
    let lattice = ground.lattice().with_cells(ground.lattice().cells().min(LIGHT_CELLS));
    let (surface, cell) = (surface.resampled(lattice.shape), lattice.cell as f32);
    let (depths, surroundings) =
        (paint::depths(ground).resampled(lattice.shape), surface.blurred(5.0));
    let texels = Grid::from_rows(lattice.shape, |row, texels: &mut [[u8; 4]]| {
        let mut shadow_line = f32::NEG_INFINITY;
        for (column, texel) in texels.iter_mut().enumerate() {
            let index = lattice.shape.index(column, row);
            shadow_line -= SUN_SLOPE * cell;
            let unshadowed = smoothstep(0.4 * cell, -0.1 * cell, shadow_line - surface[index]);
            shadow_line = shadow_line.max(surface[index]);
            let (east, south) = surface.gradient(column, row);
            let (east, south) = (east / cell, south / cell);
            let facing = (SUN_SLOPE + east)
                / ((1.0 + SUN_SLOPE * SUN_SLOPE) * (1.0 + east * east + south * south)).sqrt();
            let open = smoothstep(-2.0 * cell, cell, surface[index] - surroundings[index]);
            *texel = [facing * unshadowed, open, f32::from(depths[index] < 0.0), 1.0]
                .map(|share| (255.0 * share) as u8);
        }
    });
    let shape = lattice.shape.unwrapped();
    RgbaImage::from_fn(shape.columns as u32, shape.rows as u32, |x, y| {
        image::Rgba(texels.at(x as isize, y as isize))
    })
}

fn walls(surface: &Grid<f32>, lattice: Lattice) -> Mesh {
    let (east, south) = (lattice.shape.cells_across() as isize, lattice.shape.rows as isize - 1);
    let bottom = surface.extent().0 - 0.015 * lattice.longer_side() as f32;
    let mut mesh = Mesh::default();
    let sides = [
        ((0, 0), (1, 0), east),
        ((east, 0), (0, 1), south),
        ((east, south), (-1, 0), east),
        ((0, south), (0, -1), south),
    ];
    for ((column, row), (dx, dz), length) in sides {
        let outward = [dz as f32, 0.0, -dx as f32];
        for step in 0..=length {
            let (column, row, next) =
                (column + step * dx, row + step * dz, mesh.positions.len() as u32);
            // A little outside, so as not to fight with the chunks' skirts.
            let [x, z] = [(column, outward[0]), (row, outward[2])]
                .map(|(at, out)| (at as f32 + 0.1 * out) * lattice.cell as f32);
            mesh.positions.extend([[x, surface.at(column, row), z], [x, bottom, z]]);
            mesh.normals.extend([outward; 2]);
            if step > 0 {
                mesh.indices.extend([next - 2, next, next - 1, next - 1, next, next + 1]);
            }
        }
    }
    mesh
}

/// Keeps each mesh of `before` that is still at the wanted level.
pub(super) fn meshes(scenery: &Scenery, window: &Window, before: Option<&Meshes>) -> Meshes {
    let mesh = |(&id, &level): (&ChunkId, &u32)| {
        let kept = before.and_then(|before| before.get(&id)).filter(|(held, _)| *held == level);
        (
            id,
            kept.cloned().unwrap_or_else(|| {
                (level, Arc::new(Mesh::new(&scenery.surface, window.tiling, id, level)))
            }),
        )
    };
    window.levels().par_iter().map(mesh).collect()
}
