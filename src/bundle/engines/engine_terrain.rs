//! The ground, piece by piece, for an engine that takes a whole heightmap at once.

use std::io;

use image::RgbImage;
use serde_json::Value;

use super::bilinear::{Between, corners};
use super::entity::{Axes, Footing, write_features};
use super::layout::Piece;
use super::maps::{self, Heights, Map};
use super::{ENGINES, EngineFolder, Job};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::chunk::Sampled;
use crate::compile::World;
use crate::paint::{self, ATLAS, MapLayer, Style};
use crate::spec::Biome;
use crate::terrain::{Ground, Window};

/// Metres by which the surface may pass the grid's heights, besides one cell, and the step that a range is rounded to.
const HEADROOM: f64 = 10.0;
const RANGE_STEP: f64 = 25.0;

pub(super) struct EngineTerrain<'a> {
    pub world: &'a World,
    pub job: Job<'a>,
    pub piece: Piece,
    /// The piece's own. Past the region's south or east edge, that edge is repeated.
    pub lattice: Lattice,
    pub field: Sampled,
    /// For each of the piece's columns, those of the grid around it.
    columns: Vec<Between>,
    /// The heights that 0 and 65535 stand for.
    pub low: f64,
    pub high: f64,
}

/// How an engine takes the ground.
pub(super) struct Resampling {
    pub axes: Axes,
    /// The maps that go with each piece, at its own samples. With any, the masks are written too.
    pub maps: fn(&World) -> Vec<Map>,
    /// Writes the other files of one piece.
    pub write_piece: fn(&EngineTerrain, &mut EngineFolder) -> io::Result<()>,
    /// Given the last piece, writes any other files, and returns the numbers of `import.json` and the text of `IMPORT.md`.
    pub finish: fn(&EngineTerrain, &mut EngineFolder) -> io::Result<(Value, String)>,
}

impl Resampling {
    pub fn write(&self, job: Job, folder: &mut EngineFolder) -> io::Result<()> {
        let mut last = None;
        for piece in job.layout.pieces() {
            drop(last.take());
            let heights = self.write_maps(job.world, &piece, folder)?;
            (self.write_piece)(last.insert(EngineTerrain::new(job, piece, heights)), folder)?;
        }
        let last = last.expect("a layout has a piece");
        let (own_numbers, instructions) = (self.finish)(&last, folder)?;
        let numbers = job.numbers(
            folder.engine,
            [last.low, last.high],
            [own_numbers, maps::listed(job.world)],
        );
        folder.write_guides(&numbers, &(instructions + &job.words_on_tiles()))?;
        write_features(folder, &Footing::of(job, self.axes.is_triangulated), &self.axes)
    }

    /// Gives the piece's heights, which the maps are made from.
    fn write_maps(
        &self,
        world: &World,
        piece: &Piece,
        folder: &mut EngineFolder,
    ) -> io::Result<Grid<f32>> {
        let Piece { window, ending, .. } = piece;
        let maps = (self.maps)(world);
        if maps.is_empty() {
            return Ok(heights_on(window, &world.ground));
        }
        let mut heights = Vec::with_capacity(window.shape().len());
        maps::write(world, window, ending, &maps, Heights::Kept(&mut heights), folder)?;
        Ok(Grid::from_values(window.shape(), heights))
    }
}

/// From the surface or, in edition 1, straight between the grid's samples.
pub(super) fn heights_on(window: &Window, ground: &Ground) -> Grid<f32> {
    let Some(surface) = &ground.surface else {
        let at = |column: usize, row: usize| {
            window.point(window.columns.start + column, window.rows.start + row)
        };
        return Grid::from_fn(window.shape(), |column, row| {
            height_of_the_grid(ground, at(column, row))
        });
    };
    let mut heights = Vec::with_capacity(window.shape().len());
    for band in window.bands() {
        heights.extend_from_slice(surface.tile(&band, None).height.values());
    }
    Grid::from_values(window.shape(), heights)
}

pub(super) fn height_of_the_grid(ground: &Ground, at: Point) -> f32 {
    let parts = corners_at(at, ground.lattice())
        .map(|(sample, share)| share * f64::from(ground.relief().height[sample]));
    parts.iter().sum::<f64>() as f32
}

/// Over all biomes, the weights at a place add up to exactly 255.
pub(super) fn biome_weight(ground: &Ground, biome: u8, at: Point) -> u8 {
    weight_among(corners_at(at, ground.lattice()), biome, ground)
}

fn weight_among(corners: [(usize, f64); 4], biome: u8, ground: &Ground) -> u8 {
    // Rounding the running total, and not each share, loses nothing.
    let mut total = 0.0_f64;
    let mut weight = 0.0;
    for (sample, share) in corners {
        let before = total;
        total += share;
        if ground.biomes.index[sample] == biome {
            weight += (255.0 * total).round() - (255.0 * before).round();
        }
    }
    weight as u8
}

/// A range that holds all of the surface. It is round, so that a small edit leaves the other tiles' bytes as they are.
pub(super) fn height_range(ground: &Ground) -> [f64; 2] {
    let (low, high) = ground.relief().extent;
    let margin = HEADROOM + ground.lattice().cell;
    [
        ((f64::from(low) - margin) / RANGE_STEP).floor(),
        ((f64::from(high) + margin) / RANGE_STEP).ceil(),
    ]
    .map(|steps| steps * RANGE_STEP)
}

impl<'a> EngineTerrain<'a> {
    fn new(job: Job<'a>, piece: Piece, heights: Grid<f32>) -> Self {
        let ground = &job.world.ground;
        let lattice = Lattice { shape: piece.window.shape(), cell: piece.window.spacing };
        let (low, high) = heights.extent();
        let own_range = [low.into(), if high > low { high.into() } else { f64::from(low) + 1.0 }];
        let [low, high] = if ground.surface.is_some() { height_range(ground) } else { own_range };
        let mut terrain = Self {
            world: job.world,
            job,
            piece,
            lattice,
            field: Sampled { heights, cell: lattice.cell },
            columns: Vec::new(),
            low,
            high,
        };
        let around = |column| Between::columns(terrain.place(column, 0).x, ground.lattice());
        terrain.columns = (0..lattice.shape.columns).map(around).collect();
        terrain
    }

    /// The heights of one row, over the whole of 16 bits.
    pub fn steps(&self, row: usize) -> impl Iterator<Item = u16> {
        let step = |&height: &f32| {
            ((f64::from(height) - self.low) / (self.high - self.low) * 65_535.0).round() as u16
        };
        self.field.heights.row(row).iter().map(step)
    }

    /// Each biome that the map has, with its position in the table.
    pub fn biomes(&self) -> Vec<(u8, &'a Biome)> {
        let types = &self.world.region().biomes.types;
        let present = self.world.ground.biomes.present().into_iter();
        present.map(|biome| (biome, &types[usize::from(biome)])).collect()
    }

    /// Where on the map one of the piece's samples is. Only a crop goes on across the seam.
    fn place(&self, column: usize, row: usize) -> Point {
        let window = &self.piece.window;
        let at = window.point(window.columns.start + column, window.rows.start + row);
        if self.job.layout.crop.is_some() { self.world.ground.lattice().wrapped(at) } else { at }
    }

    /// One biome's weight along a row.
    pub fn weights(&self, biome: u8, row: usize) -> Vec<u8> {
        let ground = &self.world.ground;
        let map = ground.lattice();
        let rows = Between::rows(self.place(0, row).z, map);
        let sides =
            ground.biomes.index.row(rows.first).iter().zip(ground.biomes.index.row(rows.second));
        let counts = Vec::from_iter(
            sides.map(|(&north, &south)| u8::from(north == biome) + u8::from(south == biome)),
        );
        let weight = |&columns: &Between| match counts[columns.first] + counts[columns.second] {
            0 => 0,
            4 => 255,
            _ => weight_among(corners(columns, rows, map), biome, ground),
        };
        self.columns.iter().map(weight).collect()
    }

    /// The world's sample that is nearest to this column and row.
    pub fn nearest(&self, column: usize, row: usize) -> usize {
        let map = self.world.ground.lattice();
        map.nearest(within(map, self.place(column, row)))
    }

    /// Whether a place in the export is this piece's, and no other's. Its border lies `margin` metres before its first sample.
    pub fn holds(&self, offset: Point, margin: f64) -> bool {
        let layout = self.job.layout;
        let Some(side) = layout.tile else { return true };
        let step = side - usize::from(ENGINES[self.job.target.engine].sizing.shares_edges);
        let tile = |metres: f64, count: usize| {
            (((metres + margin) / self.lattice.cell) as usize / step).min(count - 1) * step
        };
        let [across, down] = layout.tile_counts();
        [tile(offset.x, across), tile(offset.z, down)]
            == [self.piece.window.columns.start, self.piece.window.rows.start]
    }

    /// The biomes' colours and the water, unlit, from corner to corner of the region.
    pub fn colors(&self, side: usize) -> RgbImage {
        let style = Style { layer: MapLayer::Biomes, side, shaded: false };
        image::DynamicImage::from(paint::map(&self.world.ground, style, &ATLAS)).into_rgb8()
    }
}

/// Held to the edge, even on a wrapped map.
fn within(lattice: Lattice, at: Point) -> Point {
    Point::new(at.x.min(lattice.width()), at.z.min(lattice.depth()))
}

fn corners_at(at: Point, map: Lattice) -> [(usize, f64); 4] {
    corners(Between::columns(at.x, map), Between::rows(at.z, map), map)
}
