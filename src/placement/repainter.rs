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
    /// Where two overlap, the id that sorts first is painted last, so the order of the file does not matter.
    pub fn all(PlacedSoFar { region, placed, .. }: PlacedSoFar) -> Vec<Self> {
        let mut all = Vec::new();
        for (pattern, placed) in region.patterns.iter().zip(placed) {
            if let Some(biome) = pattern.biome.as_ref().and_then(|id| region.biomes.index(id)) {
                all.push(Self {
                    pattern: pattern.id.clone(),
                    biome,
                    placed: Placed::by_instances(placed),
                });
            }
        }
        all.sort_by(|a, b| b.pattern.cmp(&a.pattern));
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
