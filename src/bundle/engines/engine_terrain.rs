//! The whole region, at the size that an engine takes.

use std::io;

use image::RgbImage;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::entity::{Entity, write_features};
use super::{EngineFolder, Job};
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::base::lattice::Lattice;
use crate::chunk::{Heightfield, Sampled};
use crate::compile::World;
use crate::paint::{self, ATLAS, MapLayer, Style};
use crate::spec::Biome;
use crate::terrain::{Ground, Window};

pub(super) struct EngineTerrain<'a> {
    pub world: &'a World,
    /// Both axes share its spacing. Past the region's south or east edge, that edge is repeated.
    pub lattice: Lattice,
    pub field: Sampled,
    /// The heights that 0 and 65535 stand for.
    pub low: f64,
    pub high: f64,
}

/// How an engine takes the whole region, on one lattice of its own size.
pub(super) struct Resampling {
    /// Whether a region that is not square is padded until it is.
    pub is_square: bool,
    /// An entity's position, and its turn about the vertical in degrees.
    pub placed: fn(&EngineTerrain, &Entity) -> ([f64; 3], f64),
    /// Writes its own files, and returns the numbers of `import.json` and the text of `IMPORT.md`.
    pub write: fn(&EngineTerrain, &mut EngineFolder) -> io::Result<(Value, String)>,
}

impl Resampling {
    pub fn write(
        &self,
        Job { world, target, .. }: Job,
        folder: &mut EngineFolder,
    ) -> io::Result<()> {
        let terrain = EngineTerrain::new(world, target.side(world), self.is_square);
        let (engine_numbers, instructions) = (self.write)(&terrain, folder)?;
        let shape = terrain.lattice.shape;
        let mut numbers = json!({
            "target": folder.engine.name,
            "columns": shape.columns,
            "rows": shape.rows,
            "spacing": terrain.lattice.cell,
            "height_min": terrain.low,
            "height_max": terrain.high,
            "sea_level": world.ground.relief().sea_level,
        });
        for (key, value) in engine_numbers.as_object().into_iter().flatten() {
            numbers[key] = value.clone();
        }
        folder.write_guides(&numbers, &instructions)?;
        write_features(folder, terrain.entities(), |entity| (self.placed)(&terrain, entity))
    }
}

/// From the surface or, in edition 1, straight between the grid's samples.
fn heights_on(lattice: Lattice, ground: &Ground) -> Grid<f32> {
    let Shape { columns, rows, .. } = lattice.shape;
    if let Some(surface) = &ground.surface {
        let whole = Window {
            origin: Point::default(),
            spacing: lattice.cell,
            columns: 0..columns,
            rows: 0..rows,
        };
        let mut heights = Vec::with_capacity(lattice.shape.len());
        for band in whole.bands() {
            heights.extend_from_slice(surface.tile(&band, None).height.values());
        }
        return Grid::from_values(lattice.shape, heights);
    }
    let source = &ground.relief().height;
    Grid::from_fn(lattice.shape, |column, row| {
        let corners = corners(ground.lattice(), lattice.point(column, row));
        let parts = corners.iter().map(|&(sample, share)| share * f64::from(source[sample]));
        parts.sum::<f64>() as f32
    })
}

impl<'a> EngineTerrain<'a> {
    /// `side` samples along the longer side.
    pub fn new(world: &'a World, side: usize, is_square: bool) -> Self {
        let world_lattice = world.ground.lattice();
        let cell = world_lattice.longer_side() / (side - 1) as f64;
        // A little is taken off, so that a rounding error does not add a sample.
        let covering =
            |metres: f64| if is_square { side } else { (metres / cell - 1e-6).ceil() as usize + 1 };
        let columns = covering(world_lattice.width()).max(2);
        let rows = covering(world_lattice.depth()).max(2);
        let lattice = Lattice { shape: Shape::flat(columns, rows), cell };
        let heights = heights_on(lattice, &world.ground);
        let (low, high) = heights.extent();
        Self {
            world,
            lattice,
            field: Sampled { heights, cell },
            low: low.into(),
            high: if high > low { high.into() } else { f64::from(low) + 1.0 },
        }
    }

    /// The heights of one row, over the whole of 16 bits.
    pub fn steps(&self, row: usize) -> impl Iterator<Item = u16> {
        self.field.heights.row(row).iter().map(|&height| {
            ((f64::from(height) - self.low) / (self.high - self.low) * 65_535.0).round() as u16
        })
    }

    /// Each biome that the map has, with its position in the table.
    pub fn biomes(&self) -> Vec<(u8, &'a Biome)> {
        let types = &self.world.region().biomes.types;
        let present = self.world.ground.biomes.present().into_iter();
        present.map(|biome| (biome, &types[usize::from(biome)])).collect()
    }

    /// One biome's weight along a row. Over all biomes they add up to exactly 255.
    pub fn weights(&self, biome: u8, row: usize) -> Vec<u8> {
        let world_lattice = self.world.ground.lattice();
        let index = &self.world.ground.biomes.index;
        let weight_at = |column| {
            // Rounding the running total, and not each share, loses nothing.
            let mut total = 0.0_f64;
            let mut weight = 0.0;
            for (sample, share) in corners(world_lattice, self.lattice.point(column, row)) {
                let before = total;
                total += share;
                if index[sample] == biome {
                    weight += (255.0 * total).round() - (255.0 * before).round();
                }
            }
            weight as u8
        };
        (0..self.lattice.shape.columns).into_par_iter().with_min_len(256).map(weight_at).collect()
    }

    /// The world's sample that is nearest to this column and row.
    pub fn nearest(&self, column: usize, row: usize) -> usize {
        let world_lattice = self.world.ground.lattice();
        world_lattice.nearest(within(world_lattice, self.lattice.point(column, row)))
    }

    /// The biomes' colours and the water, unlit, from corner to corner of the region.
    pub fn colors(&self, side: usize) -> RgbImage {
        let style = Style { layer: MapLayer::Biomes, side, shaded: false };
        let map = paint::map(&self.world.ground, style, &ATLAS);
        image::DynamicImage::from(map).into_rgb8()
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity<'a>> {
        let height =
            |at: Point| self.field.height_at(self.lattice.confine(at)).unwrap_or_default().into();
        Entity::all(self.world, height)
    }
}

/// Held to the edge, even on a wrapped map.
fn within(lattice: Lattice, at: Point) -> Point {
    Point::new(at.x.min(lattice.width()), at.z.min(lattice.depth()))
}

/// The four samples around a place, each with its bilinear share.
fn corners(lattice: Lattice, at: Point) -> [(usize, f64); 4] {
    let Point { x, z } = within(lattice, at) * (1.0 / lattice.cell);
    let west = x as isize;
    let north = z as isize;
    let across = x - west as f64;
    let down = z - north as f64;
    [
        (0, 0, (1.0 - across) * (1.0 - down)),
        (1, 0, across * (1.0 - down)),
        (0, 1, (1.0 - across) * down),
        (1, 1, across * down),
    ]
    .map(|(east, south, share)| (lattice.shape.clamped(west + east, north + south), share))
}
