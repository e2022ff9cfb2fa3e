//! The terrain and its layers. An absent length is derived from the size of the map.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Edition, EntryKind, EntryRef, Heightmap, Interval, Reading, Symmetry};
use crate::base::genome::Genome;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terrain {
    pub genome: Option<Genome>,
    #[serde(default)]
    pub size: Vec<f64>,
    pub resolution: Option<usize>,
    pub elevation: Option<Interval>,
    pub sea_level: f32,
    sea: Option<SeaExtent>,
    pub symmetry: Option<Symmetry>,
    pub wrap: bool,
    pub erosion: Option<Erosion>,
    pub layers: Vec<Layer>,
    /// They are a stage of their own, so they are no part of the terrain's content key.
    #[serde(skip_serializing)]
    pub finish: Vec<Layer>,
    /// It shapes only the surface, so it is no part of the terrain's content key.
    #[serde(skip_serializing)]
    pub detail: f32,
}

impl Terrain {
    /// Those before erosion, and then those after it.
    pub fn all_layers(&self) -> impl Iterator<Item = &Layer> + Clone {
        self.layers.iter().chain(&self.finish)
    }

    pub fn sea(&self, edition: Edition) -> SeaExtent {
        let first = self.layers.iter().find(|layer| layer.enabled);
        let is_imported = first.is_some_and(|layer| layer.kind == "heightmap");
        let is_all = is_imported || edition == Edition::First;
        self.sea.unwrap_or(if is_all { SeaExtent::All } else { SeaExtent::Open })
    }
}

words! {
    /// Which of the ground at or below the sea's level is sea.
    SeaExtent { Open = "open", All = "all", None = "none" }
}

words! {
    Landscape { Rolling = "rolling", Mountain = "mountain", Glacial = "glacial", Mesa = "mesa", Badlands = "badlands" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Erosion {
    pub landscape: Landscape,
    pub strength: f32,
    pub talus: f32,
    pub floodplains: f32,
    pub inlets: f32,
    pub lakes: f32,
    pub mask: Option<Mask>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layer {
    pub id: String,
    seed: Option<String>,
    pub enabled: bool,
    /// It is in `finish`.
    #[serde(default)]
    pub is_finish: bool,
    pub blend: Blend,
    pub mask: Option<Mask>,
    keep: Option<f32>,
    /// Of its heightmap and of its mask's image.
    pub reading: Option<Reading>,
    pub kind: String,
    /// The keys that belong to its kind. Each kind in `terrain/layers` has a type for them.
    #[serde(flatten)]
    kind_keys: Map<String, Value>,
}

impl Layer {
    pub fn seed(&self) -> &str {
        self.seed.as_deref().unwrap_or(&self.id)
    }

    /// How much of its drawn shape survives erosion.
    pub fn keep(&self, edition: Edition) -> f32 {
        let is_kept =
            edition > Edition::First && matches!(&*self.kind, "plateau" | "terrace" | "level");
        self.keep.unwrap_or(f32::from(is_kept))
    }

    pub fn entry(&self) -> EntryRef {
        let kind = if self.is_finish { EntryKind::FinishLayer } else { EntryKind::Layer };
        EntryRef::new(kind, &self.id)
    }

    pub fn key(&self) -> String {
        self.entry().to_string()
    }

    /// The keys of its kind. `T` must match what the table of keys says of them.
    pub fn kind_keys<T: DeserializeOwned>(&self) -> T {
        T::deserialize(&self.kind_keys).expect("a kind's type matches its keys")
    }

    /// One key of its kind, if the kind has that key and it has a value.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        T::deserialize(self.kind_keys.get(key)?).ok()
    }

    /// None for a layer of any other kind.
    pub fn heightmap(&self) -> Option<Heightmap> {
        (self.kind == "heightmap").then(|| self.kind_keys())
    }
}

words! {
    Blend { Add = "add", Max = "max", Min = "min", Multiply = "multiply", Replace = "replace" }
}

words! {
    NoiseStyle { Fbm = "fbm", Ridged = "ridged", Billow = "billow" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mask {
    pub height: Option<Interval>,
    pub slope: Option<Interval>,
    pub noise: Option<Patches>,
    pub image: Option<String>,
    pub channel: Option<String>,
    pub field: Option<String>,
    pub feather: f32,
    pub invert: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Patches {
    pub wavelength: Option<f64>,
    pub cover: f32,
}
