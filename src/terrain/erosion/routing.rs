//! Where water runs during one round of erosion.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::lakes::LakeProtection;
use crate::base::genome::{Genome, quick_unit};
use crate::base::grid::{Grid, step_length};
use crate::base::math::{greater, ranked, ranked_index};
use crate::terrain::drainage_tree::Network;
use crate::terrain::spill::water_level;

pub(in crate::terrain) struct Routes {
    /// The sample that each drains to; an outlet names itself.
    pub receivers: Grid<u32>,
    pub network: Network,
}

impl Routes {
    /// Whether a sample drains along a row or a column, across a wrapped map's seam too.
    #[inline(always)]
    pub fn is_straight(&self, sample: usize) -> bool {
        let shape = self.receivers.shape();
        let apart = sample.abs_diff(self.receivers[sample] as usize);
        let is_by_the_seam = shape.wrap && (apart == 1 || apart + 1 == shape.columns);
        if is_by_the_seam {
            return sample / shape.columns == self.receivers[sample] as usize / shape.columns;
        }
        (apart == 1) | (apart == shape.columns)
    }
}

/// Near the base level, a breach falls by at most this share of the height that is left.
const BREACH_EASING: f32 = 0.02;
/// No neighbour is lower.
const FLOODED: u32 = u32::MAX;

/// Each sample picks one of its lower neighbours by a hash, weighted by the slope toward it. Always
/// taking the steepest would line every gully up with the grid.
pub(in crate::terrain) fn route(height: &Grid<f32>, base_level: f32, genome: Genome) -> Routes {
    let level = water_level(height, base_level);
    let seed = genome.bits() as u32;
    let mut receivers = level.map_around(
        #[inline(always)]
        |around| {
            let mut running = [0.0; 8];
            let mut total = 0.0;
            for (direction, sum) in running.iter_mut().enumerate() {
                let fall = greater(
                    0.0,
                    (around.value - around.values[direction]) * (1.0 / step_length(direction)),
                );
                total += fall * fall * fall;
                *sum = total;
            }
            let drawn = quick_unit(around.index, seed) * 0.999 * total;
            let mut receiver = FLOODED;
            for direction in (0..8).rev() {
                receiver = select_unpredictable(
                    running[direction] > drawn,
                    around.indices[direction],
                    receiver,
                );
            }
            if (around.value <= base_level) | around.is_edge() { around.index } else { receiver }
        },
    );
    cross_hollows(&mut receivers, height, &level);
    Routes { network: Network::new(&receivers), receivers }
}

/// Floods each hollow from its outlet, lowest ground first, so that water follows the hollow's bed.
fn cross_hollows(receivers: &mut Grid<u32>, height: &Grid<f32>, level: &Grid<f32>) {
    let shape = height.shape();
    let mut front = BinaryHeap::new();
    for index in (0..shape.len()).filter(|&index| receivers[index] == FLOODED) {
        let exits = shape.around_index(index).into_iter();
        let exits = exits.filter(|&near| receivers[near] != FLOODED && level[near] <= level[index]);
        front.extend(exits.map(|exit| Reverse(ranked(height[exit], exit))));
    }
    while let Some(Reverse(next)) = front.pop() {
        let index = ranked_index(next);
        for near in shape.around_index(index) {
            if receivers[near] == FLOODED && level[near] >= level[index] {
                receivers[near] = index as u32;
                front.push(Reverse(ranked(height[near], near)));
            }
        }
    }
}

/// Cuts the way out of every hollow, falling by `fall` with each sample: down to the level of a lake
/// that is kept, and to the bottom of any other. Filling them instead would leave dead flats.
pub(in crate::terrain) fn breach(
    ground: &mut Grid<f32>,
    routes: &Routes,
    protection: &LakeProtection,
    base_level: f32,
    fall: f32,
) {
    for index in routes.network.order.iter().map(|&index| index as usize) {
        let receiver = routes.receivers[index] as usize;
        let water = if protection.is_lake(index) {
            ground[index].max(protection.floor(index))
        } else {
            ground[index]
        };
        if receiver != index && ground[receiver] > water - fall {
            // The fall eases off toward the base level, which it must never reach inland.
            let limit = water - fall.min(BREACH_EASING * (water - base_level));
            ground[receiver] = ground[receiver].min(limit.max(protection.floor(receiver)));
        }
    }
}
