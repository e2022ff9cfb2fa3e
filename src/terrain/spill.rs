//! The level to which each hollow fills before it spills.
//!
//! Every sample is labelled with the pit that it runs down to. Only the passes between those basins
//! are then sorted and joined, lowest first, until each basin reaches an outlet (after Cordonnier,
//! Bovy and Braun 2019). That gives a priority flood's exact result without a queue of samples.

use rayon::prelude::*;

use crate::base::grid::Grid;
use crate::base::math::sort_key;

/// The basin of the sea, the map's edge and all that runs down to them.
const DRAINED: u32 = 0;
/// Marks a label, as against the index of the next sample down.
const LABELLED: u32 = 1 << 31;

/// The lowest surface, never under the ground or `sea_level`, from which every sample drains.
pub(super) fn water_level(height: &Grid<f32>, sea_level: f32) -> Grid<f32> {
    let (basins, count) = basins(height, sea_level);
    let levels = spill_levels(passes(height, &basins), count);
    Grid::from_index(height.shape(), |index| {
        height[index].max(levels[basins[index] as usize]).max(sea_level)
    })
}

fn basins(height: &Grid<f32>, sea_level: f32) -> (Grid<u32>, usize) {
    let shape = height.shape();
    let mut next = height.map_around(
        #[inline(always)]
        |around| {
            // Equal heights are ordered by index, so that a flat is not a field of pits.
            let (mut lowest, mut next) = (around.value, around.index);
            for (height, near) in around.values.into_iter().zip(around.indices) {
                let is_lower = (height < lowest) | (height == lowest) & (near < next);
                (lowest, next) = if is_lower { (height, near) } else { (lowest, next) };
            }
            if (around.value <= sea_level) | around.is_edge() { LABELLED | DRAINED } else { next }
        },
    );
    let (mut count, mut trail) = (1, Vec::new());
    for start in 0..shape.len() {
        let mut sample = start;
        while next[sample] & LABELLED == 0 {
            if next[sample] as usize == sample {
                next[sample] = LABELLED | count;
                count += 1;
            } else {
                trail.push(sample);
                sample = next[sample] as usize;
            }
        }
        let label = next[sample];
        trail.drain(..).for_each(|passed| next[passed] = label);
    }
    next.update(|_, label| label & !LABELLED);
    (next, count as usize)
}

struct Pass {
    between: (u32, u32),
    height: f32,
}

/// The lowest crossing between each pair of touching basins, at least once.
fn passes(height: &Grid<f32>, basins: &Grid<u32>) -> Vec<Pass> {
    const BAND: usize = 32;
    let shape = height.shape();
    let borders_a_lower = basins.map_around(
        #[inline(always)]
        |around| around.values.into_iter().fold(around.value, u32::min) < around.value,
    );
    let band = |number: usize| {
        let mut found: Vec<Pass> = Vec::new();
        for row in number * BAND..shape.rows.min((number + 1) * BAND) {
            for (column, &own) in basins
                .row(row)
                .iter()
                .enumerate()
                .filter(|&(column, _)| borders_a_lower.row(row)[column])
            {
                let here = height[shape.index(column, row)];
                for neighbour in shape.around(column, row).into_iter().filter(|&n| basins[n] < own)
                {
                    let pass = Pass {
                        between: (basins[neighbour], own),
                        height: here.max(height[neighbour]),
                    };
                    match found.last_mut() {
                        Some(last) if last.between == pass.between => {
                            last.height = last.height.min(pass.height)
                        }
                        _ => found.push(pass),
                    }
                }
            }
        }
        found.sort_unstable_by_key(|pass| (pass.between, sort_key(pass.height)));
        found.dedup_by_key(|pass| pass.between);
        found.shrink_to_fit();
        found
    };
    (0..shape.rows.div_ceil(BAND)).into_par_iter().flat_map_iter(band).collect()
}

/// A basin spills at the pass that first joins its group to the drained one.
fn spill_levels(mut passes: Vec<Pass>, basins: usize) -> Vec<f32> {
    passes.sort_unstable_by_key(|pass| sort_key(pass.height));
    let mut levels = vec![f32::NEG_INFINITY; basins];
    let mut group: Vec<usize> = (0..basins).collect();
    let mut members: Vec<Vec<usize>> = (0..basins).map(|basin| vec![basin]).collect();
    for Pass { between: (a, b), height } in passes {
        let (a, b) = (group[a as usize], group[b as usize]);
        let keeps_a = a == 0 || (b != 0 && members[a].len() >= members[b].len());
        let (kept, absorbed) = if keeps_a { (a, b) } else { (b, a) };
        if kept == absorbed {
            continue;
        }
        for basin in std::mem::take(&mut members[absorbed]) {
            group[basin] = kept;
            match kept {
                0 => levels[basin] = height,
                _ => members[kept].push(basin),
            }
        }
    }
    levels
}
