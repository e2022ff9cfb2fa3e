//! Patterns that give the ground under them a biome, once everything is placed.

use serde::Serialize;

use super::placed::Placed;
use super::placed_so_far::PlacedSoFar;
use crate::base::content::Keyed;
use crate::base::lattice::Lattice;
use crate::base::shapes::MapShape;
use crate::terrain::Repainting;

#[derive(Serialize)]
pub(crate) struct Repainter {
    pattern: String,
    biome: u8,
    placed: Keyed<Placed>,
}

impl Repainter {
    /// Where two overlap, the seed that sorts first is painted last, so neither the order of the file nor a rename
    /// matters.
    pub fn all(PlacedSoFar { region, placed, .. }: PlacedSoFar) -> Vec<Self> {
        let mut all = Vec::new();
        let mut patterns = Vec::from_iter(region.patterns.iter().zip(placed));
        patterns.sort_by_key(|&(pattern, _)| (pattern.seed(), &pattern.id));
        for (pattern, placed) in patterns.into_iter().rev() {
            if let Some(biome) = pattern.biome.as_ref().and_then(|id| region.biomes.index(id)) {
                all.push(Self {
                    pattern: pattern.id.clone(),
                    biome,
                    placed: Placed::by_instances(placed),
                });
            }
        }
        all
    }

    pub fn repainting(&self, map: Lattice) -> Repainting {
        let on_the_map = self.placed.instances.iter().filter(|one| map.contains(one.at()));
        let mut samples =
            Vec::from_iter(on_the_map.flat_map(|one| MapShape::from(one.footprint).samples(map)));
        samples.sort_unstable();
        samples.dedup();
        Repainting { pattern: self.pattern.clone(), biome: self.biome, samples }
    }
}
