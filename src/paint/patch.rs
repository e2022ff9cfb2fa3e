//! One square of the ground as it is seen in 3D: its heights, its natural colours, its slopes and its water.

use super::line_cover::LineCover;
use super::palette::Palette;
use super::water::{depths, river_cover};
use crate::base::color::Color;
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::base::math::smoothstep;
use crate::terrain::{Ground, Surface, Tile, Window};

/// Samples along each side.
pub(crate) const PATCH_SAMPLES: usize = 65;
/// Metres of water that the deepest code stands for.
pub(crate) const DEEPEST_WATER: f32 = 24.0;
/// Samples more than this many metres apart would miss roads and streams, which are then drawn as lines.
const LINES_FROM: f64 = 1.5;

/// A map's colours are chosen to be told apart. These are what the built-in ones look like from close by.
const NATURAL: [(Color, Color); 13] = [
    (Color::hex(0x2f6496), Color::hex(0xc4b588)), // sea
    (Color::hex(0x4f93c0), Color::hex(0x958a68)), // lake
    (Color::hex(0x5d4a4c), Color::hex(0x4e4644)), // volcanic
    (Color::hex(0xb9b3c4), Color::hex(0x98977e)), // alpine
    (Color::hex(0x4f9e93), Color::hex(0x5f7848)), // wetland
    (Color::hex(0xe2c899), Color::hex(0x96a463)), // coastal_lowland
    (Color::hex(0xc9d6da), Color::hex(0xa3a785)), // tundra
    (Color::hex(0x33685a), Color::hex(0x566f3e)), // boreal_forest
    (Color::hex(0x2f8a4e), Color::hex(0x468438)), // tropical_wet
    (Color::hex(0xc9bf56), Color::hex(0xb5ab5e)), // savanna
    (Color::hex(0xe3a06e), Color::hex(0xd3a06a)), // desert
    (Color::hex(0x4d8345), Color::hex(0x5e8243)), // temperate_forest
    (Color::hex(0xa6bf66), Color::hex(0x7f9a50)), // temperate_grassland
];

pub(crate) struct Patch {
    /// The north-west sample.
    pub corner: Point,
    pub spacing: f64,
    /// The ground, or the water over it.
    pub heights: Grid<f32>,
    /// The lowest and the highest of those.
    pub extent: (f32, f32),
    /// Red, green, blue, and how much of it is rock.
    pub colors: Grid<[u8; 4]>,
    /// The normal's east and south parts, with 128 for none; how wet it is, with 128 on the shoreline; and the
    /// root of the water's depth.
    pub shapes: Grid<[u8; 4]>,
}

/// Makes the patches of one ground.
pub(crate) struct PatchMaker {
    ground: Ground,
    palette: Palette,
    smoothed: Option<Surface>,
    /// The depth of standing water in edition 1, which has no surface to ask.
    depths: Option<Grid<f32>>,
    /// Each road's width, and its line with few points.
    roads: Vec<(f64, Vec<Point>)>,
}

/// The colour that a material has from close by.
pub(crate) fn natural(color: Color) -> Color {
    NATURAL.iter().find(|(on_a_map, _)| *on_a_map == color).map_or(color, |&(_, natural)| natural)
}

fn byte(share: f32) -> u8 {
    (255.0 * share + 0.5) as u8
}

impl PatchMaker {
    pub fn new(ground: &Ground, palette: &Palette) -> Self {
        let roads = ground.earthworks().into_iter().flat_map(|works| &works.roads);
        Self {
            smoothed: ground.surface.as_ref().map(|surface| surface.smoothed()),
            depths: ground.surface.is_none().then(|| depths(ground)),
            roads: roads
                .map(|road| (road.width, road.line().simplified(0.3).points().to_vec()))
                .collect(),
            ground: ground.clone(),
            palette: palette.clone(),
        }
    }

    pub fn patch(&self, corner: Point, side: f64) -> Patch {
        let spacing = side / (PATCH_SAMPLES - 1) as f64;
        // There is one more sample all round, so that slopes agree across its border.
        let span = 0..PATCH_SAMPLES + 2;
        let window = Window {
            origin: corner - Point::new(spacing, spacing),
            spacing,
            columns: span.clone(),
            rows: span,
        };
        let is_close = spacing < 0.9 * self.ground.lattice().cell;
        let surface =
            self.ground.surface.as_deref().filter(|_| is_close).or(self.smoothed.as_ref());
        let tile = match surface {
            Some(surface) => surface.tile(&window, self.ground.materials.as_deref()),
            None => self.tile_of_the_grid(&window),
        };
        let needs_lines = !is_close || surface.is_none() || spacing > LINES_FROM;
        let lines = needs_lines.then(|| self.lines(&window));

        let mut patch = Patch {
            corner,
            extent: (0.0, 0.0),
            spacing,
            heights: Grid::filled(Shape::flat(PATCH_SAMPLES, PATCH_SAMPLES), 0.0),
            colors: Grid::filled(Shape::flat(PATCH_SAMPLES, PATCH_SAMPLES), [0; 4]),
            shapes: Grid::filled(Shape::flat(PATCH_SAMPLES, PATCH_SAMPLES), [0; 4]),
        };
        let paints = self.paints();
        let road = paints
            .iter()
            .find(|(id, _)| *id == "road")
            .map_or(self.palette.road, |&(_, color)| color);
        for own in 0..PATCH_SAMPLES * PATCH_SAMPLES {
            let (column, row) = (own % PATCH_SAMPLES + 1, own / PATCH_SAMPLES + 1);
            let sample = window.shape().index(column, row);
            let [east, south] = [1, window.columns.len()].map(|step| {
                (tile.height[sample + step] - tile.height[sample - step]) / (2.0 * spacing as f32)
            });
            let level = 1.0 / (1.0 + east * east + south * south).sqrt();
            let (mut color, rock) = match surface {
                Some(_) => mixed(&paints, &tile, sample),
                None => self.color_of_the_grid(window.point(column, row), level),
            };
            let (mut wet, mut depth) = water_at(&tile, sample);
            patch.heights[own] = tile.height[sample] + depth;
            if let Some([rivers, roads]) = &lines {
                let [river, paved] = [rivers, roads].map(|cover| f32::from(cover[sample]) / 255.0);
                color = color.mix(road, paved).mix(self.palette.river, 0.8 * river);
                wet = wet.max(river);
                depth = depth.max(river);
            }
            let [red, green, blue] = color.0;
            patch.colors[own] = [red, green, blue, byte(rock)];
            patch.shapes[own] = [
                0.5 - 0.5 * east * level,
                0.5 - 0.5 * south * level,
                wet,
                (depth / DEEPEST_WATER).sqrt(),
            ]
            .map(byte);
        }
        patch.extent = patch.heights.extent();
        patch
    }

    /// The id and the colour of each material in use.
    fn paints(&self) -> Vec<(&str, Color)> {
        let in_use = self.ground.materials.iter().flat_map(|materials| &materials.in_use);
        in_use
            .map(|material| (material.id.as_str(), natural(self.palette.of_material(material))))
            .collect()
    }

    /// What the rivers and the roads cover of each sample, out of 255.
    fn lines(&self, window: &Window) -> [Grid<u8>; 2] {
        let corner = window.origin - Point::new(0.5, 0.5) * window.spacing;
        let scale = 1.0 / window.spacing;
        let mut roads = LineCover::new(self.ground.lattice(), window.shape(), corner, scale);
        for (width, points) in &self.roads {
            for ends in points.windows(2) {
                roads.draw([ends[0], ends[1]], (width * scale).max(0.6) as f32);
            }
        }
        [
            river_cover(&self.ground, window.shape(), corner, scale, |width| width.max(0.45)),
            roads.cover,
        ]
    }

    fn tile_of_the_grid(&self, window: &Window) -> Tile {
        let map = self.ground.lattice();
        let read = |grid: &Grid<f32>| {
            Grid::from_fn(window.shape(), |column, row| {
                map.bilinear(grid, map.confine(window.point(column, row))).unwrap_or_default()
            })
        };
        let height = read(&self.ground.relief().height);
        let mut water_level = self.depths.as_ref().map_or_else(|| height.clone(), read);
        water_level.update(|sample, depth| height[sample] + depth);
        Tile { height, water_level, weights: Vec::new() }
    }

    /// With how much of it is rock. `level` is the cosine of its slope.
    fn color_of_the_grid(&self, at: Point, level: f32) -> (Color, f32) {
        let biomes = &self.ground.biomes;
        let cells = at * (1.0 / self.ground.lattice().cell);
        let [west, north] = [cells.x.floor(), cells.z.floor()];
        let soil = |east: isize, south: isize| {
            let biome = biomes.index.at(west as isize + east, north as isize + south);
            natural(self.palette.of_biome(&biomes.table.types[usize::from(biome)]))
        };
        let along = |south| soil(0, south).mix(soil(1, south), (cells.x - west) as f32);
        let rock = smoothstep(0.84, 0.75, level);
        (along(0).mix(along(1), (cells.z - north) as f32).mix(self.palette.rock, rock), rock)
    }
}

/// With how much of it is rock.
fn mixed(paints: &[(&str, Color)], tile: &Tile, sample: usize) -> (Color, f32) {
    let mut sums = [0_u16; 3];
    let mut rock = 0.0;
    for (&(id, color), weights) in
        paints.iter().zip(&tile.weights).filter(|(_, weights)| weights[sample] > 0)
    {
        let weight = weights[sample];
        for (sum, channel) in sums.iter_mut().zip(color.0) {
            *sum += u16::from(channel) * u16::from(weight);
        }
        rock += f32::from(weight)
            * if id == "rock" {
                1.0
            } else if id == "scree" {
                0.5
            } else {
                0.0
            };
    }
    (Color(sums.map(|sum| (sum / 255) as u8)), rock / 255.0)
}

/// How wet a sample is, which passes a half on the shoreline, and the depth of its water.
fn water_at(tile: &Tile, sample: usize) -> (f32, f32) {
    // A sea that is stored as exactly its own level has no depth.
    let depth = |sample: usize, level: f32| level - tile.height[sample] + 1e-4;
    let is_wet = |sample: usize| depth(sample, tile.water_level[sample]) > 0.0;
    let columns = tile.height.shape().columns;
    let across = [sample - 1, sample + 1, sample - columns, sample + columns]
        .into_iter()
        .filter(|&other| is_wet(other) != is_wet(sample));
    // The share of the way to a neighbour on the other side at which the ground meets the water's level.
    let to_the_shore = across.map(|other| {
        let level = tile.water_level[if is_wet(sample) { sample } else { other }];
        let [here, there] = [sample, other].map(|sample| depth(sample, level).abs());
        (here / (here + there + 1e-9)).clamp(0.05, 0.95)
    });
    let nearest = to_the_shore.fold(1.0, f32::min);
    if is_wet(sample) {
        (0.5 + 0.5 * nearest, depth(sample, tile.water_level[sample]))
    } else {
        (0.5 - 0.5 * nearest, 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compile::Compiler;
    use crate::compile::tests::ISLAND;

    #[test]
    fn every_built_in_biome_has_a_natural_colour() {
        for biome in &Compiler::default().world(ISLAND).region().biomes.types {
            assert_ne!(natural(biome.color), biome.color, "{}", biome.id);
        }
    }

    #[test]
    fn close_patches_are_the_surface_itself_and_agree_along_their_border() {
        let ground = Compiler::default().world(&format!("edition: 2\n{ISLAND}")).ground.clone();
        let maker = PatchMaker::new(&ground, &crate::paint::ATLAS);
        let [west, east] = [6000.0, 6064.0].map(|x| maker.patch(Point::new(x, 5000.0), 64.0));
        for row in 0..65 {
            assert_eq!(west.heights.at(64, row), east.heights.at(0, row));
            assert_eq!(west.shapes.at(64, row), east.shapes.at(0, row));
        }
        assert_eq!(west.heights.at(7, 9), ground.standing_height(Point::new(6007.0, 5009.0)));
    }
}
