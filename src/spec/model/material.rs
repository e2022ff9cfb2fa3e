//! Materials and the rules that lay them on the surface.

use serde::{Deserialize, Serialize};

use super::{Biomes, Earthwork, Interval, by_field};
use crate::base::color::Color;

/// The built-in tables with the region's changes merged in. Each biome has a soil of its own name besides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MaterialTable {
    pub types: Vec<Material>,
    pub rules: Vec<MaterialRule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Material {
    pub id: String,
    pub color: Color,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MaterialRule {
    pub id: String,
    material: Option<String>,
    /// By the name of a field.
    #[serde(deserialize_with = "by_field")]
    pub when: Vec<(String, Interval)>,
    pub biomes: Option<Vec<String>>,
    pub riverbed: bool,
    pub earthwork: Option<Earthwork>,
    pub feather: f32,
    pub before: Option<String>,
    pub enabled: bool,
}

impl MaterialRule {
    pub fn material(&self) -> &str {
        self.material.as_deref().unwrap_or(&self.id)
    }
}

impl MaterialTable {
    /// A soil has its biome's colour, unless the table gives it another.
    pub fn color_of(&self, id: &str, biomes: &Biomes) -> Option<Color> {
        match self.types.iter().find(|material| material.id == id) {
            Some(material) => Some(material.color),
            None => Some(biomes.types[usize::from(biomes.index(id)?)].color),
        }
    }
}
