//! Which neighbour each sample drains to.

use crate::base::genome::Genome;
use crate::base::grid::{Grid, step_length};
use crate::base::math::sort_key;

const OUTLET: u8 = 0;
/// No neighbour is lower, and the way out has not been found yet.
const FLAT: u8 = 9;
/// A flat sample in the ring that is being resolved.
const QUEUED: u8 = 10;

#[inline]
pub(super) fn receiver(flow: &Grid<u8>, index: usize) -> usize {
    match flow[index] {
        OUTLET => index,
        code => flow.shape().around_index(index)[usize::from(code - 1)],
    }
}

/// Steepest descent on `level`. Sea and edge samples are outlets.
pub(super) fn directions(height: &Grid<f32>, level: &Grid<f32>, sea_level: f32) -> Grid<u8> {
    let mut flow = level.map_around(
        #[inline(always)]
        |around| {
            let (mut code, mut steepest) = (u32::from(FLAT), 0.0);
            for direction in 0..8 {
                let fall = (around.value - around.values[direction]) / step_length(direction);
                (code, steepest) =
                    if fall > steepest { (direction as u32 + 1, fall) } else { (code, steepest) };
            }
            if (around.value <= sea_level) | around.is_edge() { OUTLET } else { code as u8 }
        },
    );
    cross_flats(&mut flow, height, level);
    flow
}

/// Resolves flats ring by ring from their exits, so that each sample takes the fewest steps out.
/// Among equally short ways it follows the lowest bed, and then chance, so as not to run straight.
fn cross_flats(flow: &mut Grid<u8>, height: &Grid<f32>, level: &Grid<f32>) {
    let (shape, chance) = (flow.shape(), Genome::from_name("flats"));
    let way_out = |flow: &Grid<u8>, index: usize| {
        let around = (1_u8..).zip(shape.around_index(index));
        let resolved = around.filter(|&(_, near)| flow[near] < FLAT && level[near] == level[index]);
        let preference =
            |&(_, near): &(u8, usize)| (sort_key(height[near]), chance.at(near as u64).bits());
        resolved.min_by_key(preference).map(|(code, _)| code)
    };
    let mut ring: Vec<usize> = (0..shape.len()).filter(|&index| flow[index] == FLAT).collect();
    while !ring.is_empty() {
        let found: Vec<_> =
            ring.drain(..).filter_map(|index| Some((index, way_out(flow, index)?))).collect();
        found.iter().for_each(|&(index, code)| flow[index] = code);
        for near in found.into_iter().flat_map(|(index, _)| shape.around_index(index)) {
            if flow[near] == FLAT {
                flow[near] = QUEUED;
                ring.push(near);
            }
        }
    }
}
