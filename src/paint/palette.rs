//! The colours of maps, other than the biomes' own.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::base::color::Color;
use crate::spec::{Biome, Material};

/// The palette of every export.
pub(crate) static ATLAS: LazyLock<Palette> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("../../themes/atlas.yml"))
        .expect("the built-in palette is valid")
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Palette {
    /// In the place of the region's own colours, by id.
    biomes: BTreeMap<String, Color>,
    pub land: Ramp,
    pub sea: Ramp,
    pub signal: Ramp,
    pub allowed: Ramp,
    categories: [Color; 8],
    pub plain: Color,
    pub lake: Color,
    pub river: Color,
    #[serde(default = "usual_road")]
    pub road: Color,
    #[serde(default = "usual_road_edge")]
    pub road_edge: Color,
    pub contour: Color,
    pub shadow: Color,
    pub sunlight: Color,
    pub rock: Color,
    pub sky: Color,
    pub haze: Color,
}

// A palette that was written whole before there were roads still opens.
fn usual_road() -> Color {
    ATLAS.road
}

fn usual_road_edge() -> Color {
    ATLAS.road_edge
}

impl Palette {
    pub fn category(&self, number: usize) -> Color {
        self.categories[number % self.categories.len()]
    }

    /// A soil follows its biome.
    pub fn of_material(&self, material: &Material) -> Color {
        self.biomes.get(&material.id).copied().unwrap_or(material.color)
    }

    pub fn of_biome(&self, biome: &Biome) -> Color {
        self.biomes.get(&biome.id).copied().unwrap_or(biome.color)
    }
}

/// Colours at rising positions from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(f32, Color)>")]
pub(crate) struct Ramp(Vec<(f32, Color)>);

impl Ramp {
    pub fn grey() -> Self {
        Self(vec![(0.0, Color::BLACK), (1.0, Color::WHITE)])
    }

    pub fn at(&self, position: f32) -> Color {
        let next = self.0.partition_point(|stop| stop.0 < position).clamp(1, self.0.len() - 1);
        let (from, low) = self.0[next - 1];
        let (to, high) = self.0[next];
        low.mix(high, ((position - from) / (to - from)).clamp(0.0, 1.0))
    }
}

impl TryFrom<Vec<(f32, Color)>> for Ramp {
    type Error = &'static str;

    fn try_from(stops: Vec<(f32, Color)>) -> Result<Self, Self::Error> {
        let is_ramp = stops.len() >= 2 && stops.is_sorted_by(|a, b| a.0 < b.0);
        is_ramp.then_some(Self(stops)).ok_or("a ramp needs two or more stops, at rising positions")
    }
}
