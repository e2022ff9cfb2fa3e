//! The terrain and its layers. An absent length is derived from the size of the map.

use serde::{Deserialize, Serialize};

use super::{Heightmap, Interval, Reading};
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terrain {
    pub genome: Option<Genome>,
    #[serde(default)]
    pub size: Vec<f64>,
    pub resolution: Option<usize>,
    pub elevation: Option<Interval>,
    pub sea_level: f32,
    pub wrap: bool,
    pub erosion: Option<Erosion>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Erosion {
    pub strength: f32,
    pub talus: f32,
    pub floodplains: f32,
    pub inlets: f32,
    pub lakes: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layer {
    pub id: String,
    seed: Option<String>,
    pub enabled: bool,
    pub blend: Blend,
    pub mask: Option<Mask>,
    /// Of its heightmap and of its mask's image.
    pub reading: Option<Reading>,
    #[serde(flatten)]
    pub form: LayerKind,
}

impl Layer {
    pub fn seed(&self) -> &str {
        self.seed.as_deref().unwrap_or(&self.id)
    }

    pub fn key(&self) -> String {
        format!("terrain.layers.{}", self.id)
    }
}

words! {
    Blend { Add = "add", Max = "max", Min = "min", Multiply = "multiply", Replace = "replace" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum LayerKind {
    Noise(Noise),
    Heightmap(Heightmap),
    Island(Island),
    Coast(Coast),
    Continents(Continents),
    Ridge(Course),
    Valley(Course),
    Peak(Landform),
    Volcano(Volcano),
    Basin(Landform),
    Plateau(Plateau),
    Terrace(Terrace),
    Remap(Remap),
}

words! {
    NoiseStyle { Fbm = "fbm", Ridged = "ridged", Billow = "billow" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Noise {
    pub style: NoiseStyle,
    pub wavelength: Option<f64>,
    pub amplitude: f32,
    pub octaves: usize,
    pub roughness: f32,
    pub warp: f64,
    pub offshore: f32,
}

/// What the layers that part land from sea have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shore {
    pub height: f32,
    pub depth: f32,
    pub ruggedness: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Island {
    #[serde(flatten)]
    pub shore: Shore,
    pub at: Option<Point>,
    pub radius: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Coast {
    #[serde(flatten)]
    pub shore: Shore,
    pub facing: f64,
    pub land: f32,
    pub wavelength: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Continents {
    #[serde(flatten)]
    pub shore: Shore,
    pub land: f32,
    pub wavelength: Option<f64>,
}

/// A landform along a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    #[serde(default)]
    pub path: Vec<Point>,
    pub width: Option<f64>,
    pub height: f32,
    pub ruggedness: f32,
}

/// A landform at a position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Landform {
    pub at: Option<Point>,
    pub radius: Option<f64>,
    pub height: f32,
    pub ruggedness: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Volcano {
    #[serde(flatten)]
    pub cone: Landform,
    pub crater: Option<f64>,
    pub crater_depth: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plateau {
    #[serde(flatten)]
    pub table: Landform,
    pub edge: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terrace {
    pub step: f32,
    pub sharpness: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Remap {
    pub curve: Vec<[f32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mask {
    pub height: Option<Interval>,
    pub slope: Option<Interval>,
    pub noise: Option<Patches>,
    pub image: Option<String>,
    pub channel: Option<String>,
    pub feather: f32,
    pub invert: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Patches {
    pub wavelength: Option<f64>,
    pub cover: f32,
}

impl Island {
    pub fn centre_and_radius(&self, map: Lattice) -> (Point, f64) {
        (
            self.at.unwrap_or(map.centre()),
            self.radius.unwrap_or(0.36 * map.width().min(map.depth())),
        )
    }
}

impl Landform {
    pub fn centre_and_radius(&self, map: Lattice) -> (Point, f64) {
        (self.at.unwrap_or(map.centre()), self.radius.unwrap_or(map.width() / 6.0))
    }
}

impl Volcano {
    pub fn crater_radius(&self, map: Lattice) -> f64 {
        let radius = self.cone.centre_and_radius(map).1;
        self.crater.unwrap_or(radius / 8.0).min(0.9 * radius)
    }
}

impl Course {
    /// There is always at least one point.
    pub fn points_and_width(&self, map: Lattice) -> (Vec<Point>, f64) {
        let across = || {
            [(0.15, 0.6), (0.85, 0.4)]
                .map(|(x, z)| Point::new(x * map.width(), z * map.depth()))
                .to_vec()
        };
        (
            if self.path.is_empty() { across() } else { self.path.clone() },
            self.width.unwrap_or(map.width() / 4.0),
        )
    }
}

impl LayerKind {
    /// None for a form that is not round.
    pub fn centre_and_radius(&self, map: Lattice) -> Option<(Point, f64)> {
        match self {
            Self::Island(island) => Some(island.centre_and_radius(map)),
            Self::Peak(round)
            | Self::Basin(round)
            | Self::Plateau(Plateau { table: round, .. })
            | Self::Volcano(Volcano { cone: round, .. }) => Some(round.centre_and_radius(map)),
            _ => None,
        }
    }
}
