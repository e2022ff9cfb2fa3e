//! The pictures that go with a heightmap: material weights, normals, colours and masks.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::bilinear::Between;
use super::engine_terrain::{biome_weight, heights_on};
use super::{EngineFolder, Picture};
use crate::base::color::Color;
use crate::base::file_names::portable_name;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::lerp;
use crate::bundle::png_stream::{self, Pixels};
use crate::compile::World;
use crate::paint::natural;
use crate::terrain::{Tile, Window};

/// A piece of more samples than this is worked out several times over, so that less waits in memory.
const LARGEST_AT_ONCE: usize = 70_000_000;
/// The textures that Terrain3D can choose between.
pub(super) const CONTROL_TEXTURES: usize = 32;
/// Half-way, which leaves a texture's own roughness as it is in Terrain3D.
pub(super) const NEUTRAL_ROUGHNESS: u8 = 128;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Map {
    /// That of the material at this position.
    Weight(usize),
    /// Those of four materials, from this position.
    Splat(usize),
    /// Terrain3D's choice of two textures and their blend.
    Control,
    Normal,
    Color,
    /// The same, with Terrain3D's roughness as its alpha.
    ColorAndRoughness,
}

/// A few rows of a piece, with one more sample on each side that has any.
pub(super) struct Band<'a> {
    pub tile: Tile,
    window: Window,
    around: Window,
    colors: &'a [Color],
}

/// What becomes of the heights from which some maps are made.
pub(super) enum Heights<'a> {
    Unwanted,
    Kept(&'a mut Vec<f32>),
    /// The file's name, and what adds one band to it.
    Streamed(&'a str, &'a mut dyn FnMut(&Band, &mut dyn Write) -> io::Result<()>),
}

/// The id and the colour of each material or, in edition 1, of each biome.
pub(super) fn materials(world: &World) -> Vec<(&str, Color)> {
    let biomes = &world.ground.biomes;
    match &world.ground.materials {
        Some(materials) => {
            materials.in_use.iter().map(|material| (material.id.as_str(), material.color)).collect()
        }
        None => {
            let present =
                biomes.present().into_iter().map(|biome| &biomes.table.types[usize::from(biome)]);
            present.map(|biome| (biome.id.as_str(), biome.color)).collect()
        }
    }
}

/// Each material's weight, the normals and the colours.
pub(super) fn usual(world: &World) -> Vec<Map> {
    (0..materials(world).len()).map(Map::Weight).chain([Map::Normal, Map::Color]).collect()
}

impl Map {
    pub fn file(self, world: &World, ending: &str) -> String {
        match self {
            Self::Weight(material) => {
                format!("material_{}{ending}.png", materials(world)[material].0)
            }
            Self::Splat(first) => format!("layers_{}{ending}.png", first / 4),
            Self::Control => format!("control{ending}.raw"),
            Self::Normal => format!("normal{ending}.png"),
            Self::Color | Self::ColorAndRoughness => format!("color{ending}.png"),
        }
    }

    /// None for plain bytes.
    fn pixels(self) -> Option<Pixels> {
        match self {
            Self::Weight(_) => Some(Pixels::Grey8),
            Self::Splat(_) | Self::ColorAndRoughness => Some(Pixels::Rgba),
            Self::Normal | Self::Color => Some(Pixels::Rgb),
            Self::Control => None,
        }
    }

    fn bytes(self, band: &Band) -> Vec<u8> {
        let weights = &band.tile.weights;
        match self {
            Self::Weight(material) => band.each(|sample| [weights[material][sample]]),
            Self::Splat(first) => band.each(|sample| {
                [0, 1, 2, 3].map(|next| weights.get(first + next).map_or(0, |plane| plane[sample]))
            }),
            Self::Control => band.each(|sample| control(weights, sample).to_le_bytes()),
            Self::Normal => band.each(|sample| band.normal(sample)),
            Self::Color | Self::ColorAndRoughness => {
                let [red, green, blue] = [0, 1, 2].map(|channel| band.channel(channel));
                if self == Self::Color {
                    band.each(|sample| [red[sample], green[sample], blue[sample]])
                } else {
                    band.each(|sample| {
                        [red[sample], green[sample], blue[sample], NEUTRAL_ROUGHNESS]
                    })
                }
            }
        }
    }
}

/// The heaviest material is the base, and the next is laid over it by its share of the two.
fn control(weights: &[Grid<u8>], sample: usize) -> u32 {
    let mut heaviest = [(0, 0); 2];
    for (plane, material) in weights.iter().take(CONTROL_TEXTURES).zip(0..) {
        let found = (u32::from(plane[sample]), material);
        if found.0 > heaviest[0].0 {
            heaviest = [found, heaviest[0]];
        } else if found.0 > heaviest[1].0 {
            heaviest[1] = found;
        }
    }
    let [(most, base), (next, overlay)] = heaviest;
    base << 27 | overlay << 22 | (255 * next / (most + next).max(1)) << 14
}

impl<'a> Band<'a> {
    fn new(world: &World, window: Window, colors: &'a [Color]) -> Self {
        let wider = |span: &Range<usize>| span.start.saturating_sub(1)..span.end + 1;
        let around =
            Window { columns: wider(&window.columns), rows: wider(&window.rows), ..window.clone() };
        let ground = &world.ground;
        let tile = match &ground.surface {
            Some(surface) => surface.tile(&around, ground.materials.as_deref()),
            None => {
                let at = |column: usize, row: usize| {
                    around.point(around.columns.start + column, around.rows.start + row)
                };
                let plane = |biome: u8| {
                    Grid::from_fn(around.shape(), |column, row| {
                        biome_weight(ground, biome, at(column, row))
                    })
                };
                let water_level = Grid::filled(around.shape(), f32::NEG_INFINITY);
                Tile {
                    height: heights_on(&around, ground),
                    water_level,
                    weights: ground.biomes.present().into_iter().map(plane).collect(),
                }
            }
        };
        Self { tile, window, around, colors }
    }

    /// Where in the tile each of its own rows is.
    fn own_rows(&self) -> impl Iterator<Item = Range<usize>> {
        let Self { window, around, .. } = self;
        window.rows.clone().map(|row| {
            let first = around
                .shape()
                .index(window.columns.start - around.columns.start, row - around.rows.start);
            first..first + window.columns.len()
        })
    }

    /// The bytes of each of its own samples, in rows.
    pub fn each<const N: usize>(&self, bytes: impl Fn(usize) -> [u8; N]) -> Vec<u8> {
        let mut all = Vec::with_capacity(self.window.shape().len());
        for row in self.own_rows() {
            all.extend(row.map(&bytes));
        }
        all.into_flattened()
    }

    /// East, north and up, as OpenGL's normal maps have them.
    fn normal(&self, sample: usize) -> [u8; 3] {
        let heights = &self.tile.height;
        let (column, row) = heights.shape().column_row(sample);
        let slope = |step: usize, has_one_before: bool| {
            let before = if has_one_before { sample - step } else { sample };
            (heights[sample + step] - heights[before])
                / (self.window.spacing as f32 * (1.0 + f32::from(has_one_before)))
        };
        let normal =
            glam::vec3(-slope(1, column > 0), slope(heights.shape().columns, row > 0), 1.0)
                .normalize();
        normal.to_array().map(|part| (127.5 * part + 128.0) as u8)
    }

    /// The red, the green or the blue of each sample of the tile.
    fn channel(&self, channel: usize) -> Vec<u8> {
        let mut sums = vec![0_u16; self.around.shape().len()];
        for (color, plane) in self.colors.iter().zip(&self.tile.weights) {
            for (sum, &weight) in sums.iter_mut().zip(plane.values()) {
                *sum += u16::from(color.0[channel]) * u16::from(weight);
            }
        }
        sums.iter().map(|sum| (sum / 255) as u8).collect()
    }
}

/// Works each band out once, and adds its rows to every map's file. `take` sees it too.
fn paint(
    world: &World,
    window: &Window,
    maps: &[Map],
    files: Vec<&mut (dyn Write + Send)>,
    mut take: impl FnMut(&Band) -> io::Result<()>,
) -> io::Result<()> {
    let colors = Vec::from_iter(materials(world).into_iter().map(|(_, color)| natural(color)));
    let mut pictures = Vec::new();
    let mut outputs: Vec<(Map, &mut (dyn Write + Send))> = Vec::new();
    for (&map, file) in maps.iter().zip(files) {
        match map.pixels() {
            Some(pixels) => pictures.push((map, png_stream::begin(file, window.shape(), pixels)?)),
            None => outputs.push((map, file)),
        }
    }
    let streams = pictures.iter_mut().map(|(map, picture)| Ok((*map, png_stream::rows(picture)?)));
    let mut streams = streams.collect::<io::Result<Vec<_>>>()?;
    for rows in window.bands() {
        let band = Band::new(world, rows, &colors);
        take(&band)?;
        streams
            .par_iter_mut()
            .with_max_len(1)
            .try_for_each(|(map, stream)| stream.write_all(&map.bytes(&band)))?;
        outputs.iter_mut().try_for_each(|(map, file)| file.write_all(&map.bytes(&band)))?;
    }
    streams.into_iter().try_for_each(|(_, stream)| stream.finish())?;
    pictures.into_iter().try_for_each(|(_, picture)| Ok(picture.finish()?))
}

/// A bundle takes one file at a time, so the maps wait, compressed, until all of them are whole.
pub(super) fn in_memory(
    world: &World,
    window: &Window,
    maps: &[Map],
    take: impl FnMut(&Band) -> io::Result<()>,
) -> io::Result<Vec<Vec<u8>>> {
    let mut files = vec![Vec::new(); maps.len()];
    paint(world, window, maps, files.iter_mut().map(|file| file as _).collect(), take)?;
    Ok(files)
}

/// Writes some maps, and the masks.
pub(super) fn write(
    world: &World,
    window: &Window,
    ending: &str,
    maps: &[Map],
    heights: Heights,
    folder: &mut EngineFolder,
) -> io::Result<()> {
    let cancel = folder.writer.cancel;
    let go_on = |_: &Band| cancel.check().map_err(io::Error::other);
    let is_light = |map: &Map| {
        window.shape().len() <= LARGEST_AT_ONCE || matches!(map, Map::Weight(_) | Map::Splat(_))
    };
    let (together, alone): (Vec<Map>, Vec<Map>) = maps.iter().copied().partition(is_light);
    let mut files = Vec::new();
    match heights {
        Heights::Streamed(name, fill) => folder.stream(name, |file| {
            files = in_memory(world, window, &together, |band| {
                go_on(band).and_then(|()| fill(band, file))
            })?;
            Ok(())
        })?,
        Heights::Kept(heights) => {
            files = in_memory(world, window, &together, |band| {
                for row in band.own_rows() {
                    heights.extend_from_slice(&band.tile.height.values()[row]);
                }
                go_on(band)
            })?;
        }
        Heights::Unwanted => files = in_memory(world, window, &together, go_on)?,
    }
    for (map, bytes) in together.iter().zip(files) {
        folder.write(&map.file(world, ending), &bytes)?;
    }
    for map in alone {
        folder.write(&map.file(world, ending), &in_memory(world, window, &[map], go_on)?[0])?;
    }
    let map = world.ground.lattice();
    let masks =
        Vec::from_iter(masks(world).into_iter().map(|mask| mask.picture(map, window, ending)));
    folder.pngs(window.shape(), &masks)
}

/// A field of the grid, as shares of white.
pub(super) struct Mask {
    name: String,
    shares: Grid<f32>,
    /// What black and white stand for.
    range: [f32; 2],
}

pub(super) fn masks(world: &World) -> Vec<Mask> {
    /// The powers of ten of the square metres that drain through a place, and metres of sediment.
    const FLOW: [f32; 2] = [3.0, 8.0];
    const SEDIMENT: [f32; 2] = [0.0, 5.0];
    let mask = |name: String, values: Grid<f32>, [black, white]: [f32; 2]| Mask {
        shares: values.map(|value| ((value - black) / (white - black)).clamp(0.0, 1.0)),
        range: [black, white],
        name,
    };
    let signal = |name: &str| world.fields.find_signal(name).map(|field| field.to_grid());
    let mut masks = Vec::from_iter(
        signal("catchment").map(|areas| mask("flow".into(), areas.map(libm::log10f), FLOW)),
    );
    masks.extend(signal("sediment").map(|metres| mask("sediment".into(), metres, SEDIMENT)));
    for field in world.fields.customs() {
        let values = field.to_grid();
        let finite = values.values().iter().filter(|value| value.is_finite());
        let range = finite
            .fold([0.0_f32, 1.0], |[least, most], &value| [least.min(value), most.max(value)]);
        masks.push(mask(portable_name(&format!("field_{}", field.name)), values, range));
    }
    masks
}

impl Mask {
    fn picture<'a>(self, map: Lattice, window: &'a Window, ending: &str) -> Picture<'a> {
        let place = move |column: usize, row: usize| map.confine(window.point(column, row));
        let around = |column| Between::columns(place(column, 0).x, map);
        let columns = Vec::from_iter(window.columns.clone().map(around));
        Picture::new(format!("mask_{}{ending}.png", self.name), Pixels::Grey8, move |row| {
            let rows = Between::rows(place(0, window.rows.start + row).z, map);
            let sides = self.shares.row(rows.first).iter().zip(self.shares.row(rows.second));
            let line =
                Vec::from_iter(sides.map(|(&north, &south)| lerp(north, south, rows.share as f32)));
            let byte = |&Between { first, second, share }: &Between| {
                (255.0 * lerp(line[first], line[second], share as f32) + 0.5) as u8
            };
            columns.iter().map(byte).collect()
        })
    }
}

/// What `import.json` says of the maps.
pub(super) fn listed(world: &World) -> Value {
    let masks = masks(world)
        .into_iter()
        .map(|mask| json!({"name": mask.name, "black": mask.range[0], "white": mask.range[1]}));
    let (ids, colors): (Vec<&str>, Vec<Color>) = materials(world).into_iter().unzip();
    json!({"materials": ids, "material_colors": colors, "masks": Value::from_iter(masks)})
}
