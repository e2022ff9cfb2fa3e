//! The one compiled field, resampled to the size that an engine takes.

use image::RgbImage;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::base::geometry::{Footprint, Point};
use crate::base::grid::{Grid, Shape};
use crate::base::lattice::Lattice;
use crate::chunk::{Heightfield, Sampled};
use crate::compile::World;
use crate::paint::{self, ATLAS, MapLayer, Style};
use crate::spec::{Biome, Pattern, Word};

pub(super) struct EngineTerrain<'a> {
    pub world: &'a World,
    /// Both axes share its spacing. Past the region's south or east edge, that edge is repeated.
    pub lattice: Lattice,
    pub field: Sampled,
    /// The heights that 0 and 65535 stand for.
    pub low: f64,
    pub high: f64,
}

/// An anchor or an instance.
pub(super) struct Entity<'a> {
    pub name: String,
    /// An anchor's kind, or a pattern's type.
    pub type_name: &'a str,
    /// An instance's pattern and its index in that. None for an anchor.
    pub pattern: Option<(&'a Pattern, usize)>,
    pub shape: Footprint,
    /// Read from the resampled heights, so that it sits on what is exported.
    pub height: f64,
    pub yaw: f64,
    pub scale: f64,
}

impl Entity<'_> {
    pub fn identity(&self) -> Value {
        match self.pattern {
            None => json!({"id": self.name, "kind": "anchor", "type": self.type_name}),
            Some((pattern, index)) => {
                json!({
                    "id": self.name, "kind": "feature", "type": self.type_name,
                    "pattern_id": pattern.id, "instance_index": index,
                })
            }
        }
    }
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
        let source = &world.ground.relief().height;
        let heights = Grid::from_fn(lattice.shape, |column, row| {
            let corners = corners(world_lattice, lattice.point(column, row));
            let parts = corners.iter().map(|&(sample, share)| share * f64::from(source[sample]));
            parts.sum::<f64>() as f32
        });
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
        let mut present = [false; 256];
        for &biome in self.world.ground.biomes.index.values() {
            present[usize::from(biome)] = true;
        }
        (0..=u8::MAX)
            .zip(&self.world.region().biomes.types)
            .filter(|(index, _)| present[usize::from(*index)])
            .collect()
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
        let region = &self.world.region().meta.name;
        let height =
            |at: Point| self.field.height_at(self.lattice.confine(at)).unwrap_or_default().into();
        let anchors = self.world.sites().map(move |(anchor, site)| Entity {
            name: format!("{region}.{}", anchor.id),
            type_name: anchor.kind().name(),
            pattern: None,
            shape: Footprint::point(site.at),
            height: height(site.at),
            yaw: 0.0,
            scale: 1.0,
        });
        let instances = self
            .world
            .patterns()
            .flat_map(|(pattern, placed)| placed.instances.iter().map(move |one| (pattern, one)));
        anchors.chain(instances.map(move |(pattern, one)| Entity {
            name: format!("{region}.{}.{}", pattern.id, one.index),
            type_name: &pattern.type_name,
            pattern: Some((pattern, one.index)),
            shape: one.footprint,
            height: height(one.at()),
            yaw: one.yaw,
            scale: one.scale,
        }))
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
