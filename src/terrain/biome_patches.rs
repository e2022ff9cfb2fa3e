//! Gives the smallest patches of a biome to the biome around them, so that a map has no speckle.

use crate::base::grid::Grid;
use crate::base::patches::Patches;
use crate::spec::Biomes;

/// A patch of fewer than `least` samples takes the biome of the largest patch of land that it touches.
pub(super) fn absorb_small_patches(biomes: &mut Grid<u8>, least: usize) {
    let patches = Patches::new(biomes);
    let sizes = patches.totals(ExactSizeIterator::len);
    let biome_of = Vec::from_iter(patches.runs.iter().map(|run| biomes[run.start]));

    // A patch only ever goes to a larger one, so following these always ends.
    let mut absorbed_by = Vec::from_iter(0..patches.runs.len());
    for &[a, b] in &patches.borders {
        let [a, b] = [a, b].map(|run| patches.patch_of[run as usize]);
        if biome_of[a].min(biome_of[b]) <= Biomes::LAKE {
            continue;
        }
        for (own, other) in [(a, b), (b, a)] {
            let best = absorbed_by[own];
            if sizes[own] < least && (sizes[other], other) > (sizes[best], best) {
                absorbed_by[own] = other;
            }
        }
    }
    for (run, &patch) in patches.runs.iter().zip(&patches.patch_of) {
        let mut owner = patch;
        while absorbed_by[owner] != owner {
            owner = absorbed_by[owner];
        }
        biomes.values_mut()[run.clone()].fill(biome_of[owner]);
    }
}
