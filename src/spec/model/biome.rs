//! Biomes and the rules that choose among them.

use serde::{Deserialize, Serialize};

use super::{Interval, by_field};
use crate::base::color::Color;

words! {
    BiomePreset { Classic = "classic", Regional = "regional", Climate = "climate" }
}

/// The preset's tables with the region's changes merged in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Biomes {
    pub preset: BiomePreset,
    pub min_patch: Option<f64>,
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
    /// By the name of a field.
    #[serde(deserialize_with = "by_field")]
    pub when: Vec<(String, Interval)>,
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

/// The order in which rules are tried, given each one's id and `before`. A rule comes directly before
/// the one that it names, and otherwise keeps its place. Rules in a loop are left out.
pub(crate) fn trying_order(rules: &[(&str, Option<&str>)]) -> Vec<usize> {
    let naming = |named: Option<&str>| {
        Vec::from_iter((0..rules.len()).filter(|&rule| rules[rule].1 == named))
    };
    let mut order = Vec::new();
    let mut pending = naming(None);
    while let Some(rule) = pending.pop() {
        // While a file is being typed, two rules may share an id.
        if order.contains(&rule) {
            continue;
        }
        order.push(rule);
        pending.extend(naming(Some(rules[rule].0)));
    }
    order.reverse();
    order
}
