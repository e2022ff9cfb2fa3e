//! The rule that the centre lies in one of some biomes.

use super::{Condition, Rule, Spot};
use crate::placement::scene::Scene;
use crate::spec::Edit;
use crate::terrain::Ground;

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let Some(names) = scene.pattern.rules.get::<Vec<String>>("biomes") else { return Vec::new() };
    let types = &scene.ground.biomes.table.types;
    let allowed = types.iter().map(|biome| names.contains(&biome.id)).collect();
    let test = InBiome { ground: scene.ground.clone(), names, allowed };
    vec![Rule::new("in biome", &scene.pattern, "where.biomes", test)]
}

struct InBiome {
    ground: Ground,
    names: Vec<String>,
    allowed: Vec<bool>,
}

impl Condition for InBiome {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        self.allowed[usize::from(self.ground.biomes.index[spot.sample])]
    }

    fn reading(&self, spot: Spot) -> String {
        format!("biome is {}", self.ground.biomes.at(spot.sample).id)
    }

    // Each biome misses by its own amount, so that they are offered one by one, the largest first.
    fn miss(&self, spot: Spot) -> f64 {
        let biomes = &self.ground.biomes;
        0.9 - 0.1 * f64::from(biomes.shares[usize::from(biomes.index[spot.sample])])
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        let mut names = self.names.clone();
        for id in spots.iter().map(|spot| &self.ground.biomes.at(spot.sample).id) {
            if !names.contains(id) {
                names.push(id.clone());
            }
        }
        vec![Edit::set(key, names)]
    }
}
