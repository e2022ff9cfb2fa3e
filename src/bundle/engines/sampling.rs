//! Where the surface is sampled for an export: how finely, which part, and in what tiles.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::lattice::Lattice;

/// A share of a step that is forgiven, so that a rounding error loses no sample.
pub(super) const ROUNDING: f64 = 1e-6;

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
    pub(super) fn lies_on(self, map: Lattice) -> bool {
        let slack = ROUNDING * map.cell;
        let east = if map.shape.wrap { self.x.max(self.width) } else { self.x + self.width };
        self.x.min(self.z) >= 0.0
            && east <= map.width() + slack
            && self.z + self.depth <= map.depth() + slack
    }
}
