//! Where the surface is sampled for an export: how finely, which part, and in what tiles.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::limits::{EXPORT_SAMPLES, EXPORT_SIDE, TILES};
use crate::base::words::grouped;
use crate::terrain::Window;

/// A share of a step that is forgiven, so that a rounding error loses no sample.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sampling {
    /// Metres. With none, the grid's own.
    pub spacing: Option<f64>,
    pub crop: Option<Crop>,
    /// Samples along a tile's side.
    pub tile: Option<usize>,
}

/// A part of the map, in metres from its north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crop {
    pub x: f64,
    pub z: f64,
    pub width: f64,
    pub depth: f64,
}

impl FromStr for Crop {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Result<Vec<f64>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(all @ &[x, z, width, depth]) if all.iter().all(|number| number.is_finite()) => {
                Ok(Self { x, z, width, depth })
            }
            _ => Err("write four numbers in metres, as in 1000,2000,400,400".to_owned()),
        }
    }
}

impl fmt::Display for Crop {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{},{},{}", self.x, self.z, self.width, self.depth)
    }
}

impl Crop {
    pub fn whole(map: Lattice) -> Self {
        Self { x: 0.0, z: 0.0, width: map.width(), depth: map.depth() }
    }

    /// On a wrapped map it may run on across the seam.
    fn lies_on(self, map: Lattice) -> bool {
        let slack = ROUNDING * map.cell;
        let east = if map.shape.wrap { self.x.max(self.width) } else { self.x + self.width };
        self.x.min(self.z) >= 0.0
            && east <= map.width() + slack
            && self.z + self.depth <= map.depth() + slack
    }
}

/// The samples that a [`Sampling`] comes to on one map.
pub(crate) struct Layout {
    pub whole: Window,
    pub tile: Option<usize>,
}

impl Sampling {
    /// `size` is the samples along the longer side, if a target names them. The error says what to change.
    pub fn layout(self, map: Lattice, size: Option<usize>) -> Result<Layout, String> {
        let crop = self.crop.unwrap_or(Crop::whole(map));
        if crop.width <= 0.0 || crop.depth <= 0.0 {
            return Err(format!(
                "the crop {crop} is empty; its last two numbers are a width and a depth"
            ));
        }
        if !crop.lies_on(map) {
            return Err(format!(
                "the crop {crop} passes the edge of the map, which is {} by {} m",
                map.width() as f32,
                map.depth() as f32
            ));
        }
        let spacing = match (self.spacing, size) {
            (Some(_), Some(_)) => {
                return Err("give `raw` a size or a spacing, and not both".to_owned());
            }
            (None, Some(size)) => crop.width.max(crop.depth) / (size - 1) as f64,
            (spacing, None) => spacing.unwrap_or(map.cell),
        };
        let shorter_side = crop.width.min(crop.depth);
        if !(spacing > 0.0 && spacing <= shorter_side * (1.0 + ROUNDING)) {
            return Err(format!(
                "a spacing of {} m does not fit; give a spacing above 0, and at most the shorter side of {shorter_side} m",
                spacing as f32
            ));
        }
        let samples = |metres: f64| ((metres / spacing + ROUNDING) as usize).saturating_add(1);
        let columns = samples(crop.width);
        let rows = samples(crop.depth);
        let whole = Window {
            origin: Point::new(crop.x, crop.z),
            spacing,
            columns: 0..columns,
            rows: 0..rows,
        };
        let layout = Layout { whole, tile: self.tile };
        layout.check_limits()?;
        Ok(layout)
    }
}

impl Layout {
    fn check_limits(&self) -> Result<(), String> {
        let shape = self.whole.shape();
        if shape.columns.max(shape.rows) > EXPORT_SIDE || shape.len() > EXPORT_SAMPLES {
            return Err(format!(
                "that is over {} samples on a side or {} in all; use a wider spacing, or a crop",
                grouped(EXPORT_SIDE),
                grouped(EXPORT_SAMPLES)
            ));
        }
        let Some(side) = self.tile else { return Ok(()) };
        if !(2..=super::LARGEST_SIZE).contains(&side) {
            return Err(format!(
                "a tile has from 2 to {} samples on a side",
                grouped(super::LARGEST_SIZE)
            ));
        }
        let [across, down] = self.tile_counts();
        if across * down > TILES {
            return Err(format!(
                "that is {} tiles, and the most is {}; use larger ones",
                grouped(across * down),
                grouped(TILES)
            ));
        }
        Ok(())
    }

    /// From west to east, and from north to south.
    pub fn tile_counts(&self) -> [usize; 2] {
        let shape = self.whole.shape();
        [shape.columns, shape.rows]
            .map(|samples| self.tile.map_or(1, |side| (samples - 1).div_ceil(side - 1)))
    }

    /// Each window to write, with the ending of its files' names. Tiles share their edges, and all have the
    /// same size, so the last ones may pass the end of the whole.
    pub(super) fn pieces(&self) -> Vec<(String, Window)> {
        let Some(side) = self.tile else { return vec![(String::new(), self.whole.clone())] };
        let span = |number: usize| number * (side - 1)..number * (side - 1) + side;
        let [across, down] = self.tile_counts();
        let mut pieces = Vec::new();
        for y in 0..down {
            for x in 0..across {
                let window = Window { columns: span(x), rows: span(y), ..self.whole.clone() };
                pieces.push((format!("_x{x}_y{y}"), window));
            }
        }
        pieces
    }
}
