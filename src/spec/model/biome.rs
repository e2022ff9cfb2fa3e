//! Biomes and the rules that choose among them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Interval, Signal};
use crate::base::color::Color;

/// The preset's tables with the region's changes merged in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Biomes {
    pub types: Vec<Biome>,
    pub rules: Vec<BiomeRule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Biome {
    pub id: String,
    pub color: Color,
    pub cost: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BiomeRule {
    pub id: String,
    biome: Option<String>,
    pub when: BTreeMap<Signal, Interval>,
    pub before: Option<String>,
    pub enabled: bool,
}

impl BiomeRule {
    pub fn biome(&self) -> &str {
        self.biome.as_deref().unwrap_or(&self.id)
    }
}

impl Biomes {
    /// The first entries of the built-in table.
    pub const SEA: u8 = 0;
    pub const LAKE: u8 = 1;

    pub fn index(&self, id: &str) -> Option<u8> {
        self.types.iter().position(|biome| biome.id == id).map(|index| index as u8)
    }
}
