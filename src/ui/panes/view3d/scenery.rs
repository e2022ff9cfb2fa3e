//! What the 3D view draws, prepared off the UI thread.

use std::ops::Deref;
use std::sync::Arc;

use image::RgbaImage;
use three_d::{InnerSpace, Vec3, vec3};

use crate::base::content::{ContentKey, Keyed};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{greater, smoothstep};
use crate::chunk::{Heightfield, Mesh, Sampled};
use crate::paint::{self, MapLayer, Palette, Style};
use crate::terrain::{Cover, Ground};

/// How far the sun's rays fall for each metre that they travel east. It stands in the west.
const SUN_SLOPE: f32 = 0.5;
/// The most cells along the longer side of the lighting texture.
const LIGHT_CELLS: usize = 2047;

/// All that a scenery is made from.
#[derive(Clone)]
pub(super) struct Setting {
    pub ground: Ground,
    pub layer: MapLayer,
    /// The factor by which heights are stretched.
    pub stretch: f32,
    pub palette: Arc<Palette>,
}

impl Setting {
    fn geometry_key(&self) -> ContentKey {
        MapLayer::Plain.content_key(&self.ground).and(&self.stretch)
    }

    fn key(&self) -> ContentKey {
        let colors = (self.layer.name(), self.layer.content_key(&self.ground), &*self.palette);
        self.geometry_key().and(&colors)
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

/// The ground's geometry, with its colours.
pub(super) struct Scenery {
    pub geometry: Keyed<SceneryGeometry>,
    pub colors: RgbaImage,
    pub palette: Arc<Palette>,
}

/// All that follows from the heights and the water alone.
pub(super) struct SceneryGeometry {
    pub lattice: Lattice,
    /// The ground, with the sea and the lakes lying level on it.
    pub surface: Sampled,
    /// Whether any of the map is sea, which then goes on to the horizon.
    pub has_sea: bool,
    /// The lowest and the highest of the surface.
    pub extent: (f32, f32),
    /// Direct sun, open sky and height over the water, as red, green and blue, one texel for each sample.
    pub light: RgbaImage,
    /// The cut sides of the map.
    pub walls: Mesh,
    pub rivers: Mesh,
}

impl Deref for Scenery {
    type Target = SceneryGeometry;

    fn deref(&self) -> &SceneryGeometry {
        &self.geometry
    }
}

impl Scenery {
    /// The geometry of an `earlier` scenery is used again if it is the same.
    pub fn new(setting: &Setting, earlier: Option<&Self>) -> Keyed<Self> {
        let Setting { ground, layer, stretch, palette } = setting;
        let side = (2 * ground.lattice().cells()).clamp(256, 2048);
        let geometry_key = setting.geometry_key();
        let (geometry, colors) = rayon::join(
            || match earlier {
                Some(earlier) if Keyed::key_of(&earlier.geometry) == geometry_key => {
                    earlier.geometry.clone()
                }
                _ => Keyed::new(geometry_key, SceneryGeometry::new(ground, *stretch)),
            },
            || paint::map(ground, Style { layer: *layer, side, shaded: false }, palette),
        );
        Keyed::new(setting.key(), Self { geometry, colors, palette: palette.clone() })
    }
}

impl SceneryGeometry {
    fn new(ground: &Ground, stretch: f32) -> Self {
        let lattice = ground.lattice();
        let drainage = ground.drainage();
        let heights = Grid::from_index(lattice.shape, |index| {
            if drainage.cover[index].is_standing() {
                stretch * drainage.water_level[index]
            } else {
                stretch * ground.relief().height[index]
            }
        });
        let surface = Sampled { heights, cell: lattice.cell };
        Self {
            light: light(ground, &surface.heights),
            walls: walls(&surface.heights, lattice),
            rivers: rivers(ground, &surface),
            extent: surface.heights.extent(),
            has_sea: ground.drainage().cover.values().contains(&Cover::Sea),
            lattice,
            surface,
        }
    }

    /// A place on the surface; off the map, at the height of the nearest edge.
    pub fn position(&self, at: Point) -> Vec3 {
        let height = self
            .lattice
            .bilinear(&self.surface.heights, self.lattice.confine(at))
            .unwrap_or_default();
        vec3(at.x as f32, height, at.z as f32)
    }

    /// Where a ray first meets the surface.
    pub fn hit(&self, from: Vec3, toward: Vec3) -> Option<Point> {
        let toward = toward.normalize();
        let cell = self.lattice.cell as f32;
        let furthest = 8.0 * self.lattice.longer_side() as f32;
        let mut along = 0.0;
        while along < furthest {
            let at = from + toward * along;
            let under = Point::new(at.x.into(), at.z.into());
            if self.lattice.contains(under) && self.position(under).y >= at.y {
                return Some(under);
            }
            // The steps lengthen with distance, where a pixel covers more ground.
            along = along * 1.004 + 0.1 * cell;
        }
        None
    }
}

/// Light is baked from the full field, so distant coarse meshes still show every gully, and shadows
/// cost nothing for each frame.
fn light(ground: &Ground, surface: &Grid<f32>) -> RgbaImage {
    let lattice = ground.lattice().with_cells(ground.lattice().cells().min(LIGHT_CELLS));
    let surface = surface.resampled(lattice.shape);
    let cell = lattice.cell as f32;
    let surroundings = surface.blurred(5.0);
    let facing = surface.map_around(
        #[inline(always)]
        |around| {
            let (east, south) = around.gradient();
            let (east, south) = (east / cell, south / cell);
            (SUN_SLOPE + east)
                / ((1.0 + SUN_SLOPE * SUN_SLOPE) * (1.0 + east * east + south * south)).sqrt()
        },
    );
    // A half on the shoreline. Measured against the steepest step nearby, so that it is true on any shore.
    let dry = paint::depths(ground).resampled(lattice.shape).map_around(
        #[inline(always)]
        |around| {
            let steepest = around
                .values
                .into_iter()
                .fold(1e-9, |most, near| greater(most, (near - around.value).abs()));
            (0.5 - 0.5 * around.value / steepest).clamp(0.0, 1.0)
        },
    );
    paint::to_picture(Grid::from_rows(
        lattice.shape,
        #[inline(always)]
        |row, texels: &mut [[u8; 4]]| {
            let mut shadow_line = f32::NEG_INFINITY;
            let first = lattice.shape.index(0, row);
            for (index, texel) in (first..).zip(texels) {
                shadow_line -= SUN_SLOPE * cell;
                let unshadowed = smoothstep(0.4 * cell, -0.1 * cell, shadow_line - surface[index]);
                shadow_line = greater(shadow_line, surface[index]);
                let open = smoothstep(-2.0 * cell, cell, surface[index] - surroundings[index]);
                let byte = |share: f32| (255.0 * share) as u8;
                *texel = [byte(facing[index] * unshadowed), byte(open), byte(dry[index]), 255];
            }
        },
    ))
}

fn walls(surface: &Grid<f32>, lattice: Lattice) -> Mesh {
    let east = lattice.shape.cells_across() as isize;
    let south = lattice.shape.rows as isize - 1;
    let bottom = surface.extent().0 - 0.015 * lattice.longer_side() as f32;
    let mut mesh = Mesh::default();
    // Each side's first sample, the step to its next, and how many steps it has.
    let sides = [
        ((0, 0), (1, 0), east),
        ((east, 0), (0, 1), south),
        ((east, south), (-1, 0), east),
        ((0, south), (0, -1), south),
    ];
    for ((column, row), (dx, dz), length) in sides {
        let outward = [dz as f32, 0.0, -dx as f32];
        for step in 0..=length {
            let column = column + step * dx;
            let row = row + step * dz;
            let next = mesh.positions.len() as u32;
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

/// Each river as a strip that lies on the ground.
fn rivers(ground: &Ground, surface: &Sampled) -> Mesh {
    let lattice = ground.lattice();
    let mut mesh = Mesh::default();
    for course in ground.drainage().rivers.iter().map(|river| &river.course) {
        let mut previous: Option<Point> = None;
        for (step, station) in course.iter().enumerate() {
            let along =
                course[(step + 1).min(course.len() - 1)].at - course[step.saturating_sub(1)].at;
            let at = lattice.confine(station.at);
            let across =
                along.right() * (0.5 * f64::from(station.width) / along.length().max(1e-9));
            let height = surface.height_at(at).unwrap_or_default();
            let next = mesh.positions.len() as u32;
            mesh.positions.extend(
                [at - across, at + across].map(|bank| [bank.x as f32, height, bank.z as f32]),
            );
            mesh.normals.extend([[0.0, 1.0, 0.0]; 2]);
            // A strip is broken where it crosses the seam.
            if let Some(previous) = previous
                && (previous - at).length() < lattice.width() / 2.0
            {
                mesh.indices.extend([next - 2, next - 1, next, next, next - 1, next + 1]);
            }
            previous = Some(at);
        }
    }
    mesh
}
