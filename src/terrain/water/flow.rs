//! Which neighbour each sample drains to.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use crate::base::genome::quick_unit;
use crate::base::grid::{Grid, step_length};
use crate::base::math::sort_key;
use crate::terrain::drainage_tree::Network;
use crate::terrain::spill::water_level;
use crate::terrain::station::CutCourse;

// The codes 1 to 8 are one more than the direction that a sample drains in. These are the others.
const OUTLET: u8 = 0;
/// No neighbour is lower, and the way out has not been found yet.
const FLAT: u8 = 9;
/// A flat sample in the ring that is being resolved.
const QUEUED: u8 = 10;
/// Fewer samples than this are not worth handing to another thread.
const SAMPLES_A_TASK: usize = 2048;

pub(in crate::terrain) struct Flow {
    pub water_level: Grid<f32>,
    pub directions: Grid<u8>,
    pub drained: Grid<u32>,
}

impl Flow {
    pub fn new(height: &Grid<f32>, sea_level: f32, courses: &[CutCourse]) -> Self {
        let water_level = water_level(height, sea_level);
        let mut directions = directions(height, &water_level, sea_level);
        for course in courses {
            follow(course, &mut directions, &water_level);
        }
        let drained = Network::new(&receivers(&directions)).samples;
        Self { water_level, directions, drained }
    }
}

/// Turns the water along a course. It is turned only downhill, so it can never come round in a loop.
fn follow(course: &CutCourse, flow: &mut Grid<u8>, level: &Grid<f32>) {
    for step in course.samples.windows(2) {
        let around = flow.shape().around_index(step[0]);
        if let Some(direction) = around.iter().position(|&near| near == step[1])
            && flow[step[0]] != OUTLET
            && level[step[1]] < level[step[0]]
        {
            flow[step[0]] = direction as u8 + 1;
        }
    }
}

#[inline]
pub(super) fn receiver(flow: &Grid<u8>, index: usize) -> usize {
    match flow[index] {
        OUTLET => index,
        code => flow.shape().around_index(index)[usize::from(code - 1)],
    }
}

#[inline]
pub(super) fn donors(flow: &Grid<u8>, index: usize) -> impl Iterator<Item = usize> {
    let around = flow.shape().around_index(index);
    // A neighbour drains here if it lies against the direction in which it drains.
    let drains_here = move |&near: &usize| match flow[near] {
        OUTLET => false,
        code => near != index && around[usize::from(code - 1 + 4) % 8] == near,
    };
    around.into_iter().filter(drains_here)
}

fn receivers(flow: &Grid<u8>) -> Grid<u32> {
    flow.map_around(
        #[inline(always)]
        |around| {
            let mut receiver = around.index;
            for direction in 0..8 {
                receiver = select_unpredictable(
                    usize::from(around.value) == direction + 1,
                    around.indices[direction],
                    receiver,
                );
            }
            receiver
        },
    )
}

/// Steepest descent on `level`. Sea and edge samples are outlets.
fn directions(height: &Grid<f32>, level: &Grid<f32>, sea_level: f32) -> Grid<u8> {
    let mut flow = level.map_around(
        #[inline(always)]
        |around| {
            let mut code = u32::from(FLAT);
            let mut steepest = 0.0;
            for direction in 0..8 {
                let fall =
                    (around.value - around.values[direction]) * (1.0 / step_length(direction));
                (code, steepest) =
                    if fall > steepest { (direction as u32 + 1, fall) } else { (code, steepest) };
            }
            let is_outlet = (around.value <= sea_level) | around.is_edge();
            // `OUTLET` is 0, so multiplying chooses it without a branch.
            (code * u32::from(!is_outlet)) as u8
        },
    );
    cross_flats(&mut flow, height, level);
    flow
}

/// Resolves flats ring by ring from their exits, so that each sample takes the fewest steps out.
/// Among equally short ways it follows the lowest bed, and then chance, so as not to run straight.
fn cross_flats(flow: &mut Grid<u8>, height: &Grid<f32>, level: &Grid<f32>) {
    let shape = flow.shape();
    let way_out = |flow: &Grid<u8>, index: usize| {
        let around = shape.around_index(index);
        let chance = (8.0 * quick_unit(index as u32, 0)) as u64;
        let mut best = u64::MAX;
        for (direction, near) in (0..).zip(around) {
            // The least wins: by the bed's height, then by chance. The low four bits hold the code.
            let preference = u64::from(sort_key(height[near])) << 8
                | (direction ^ chance) << 4
                | (direction + 1);
            let leads_out = (flow[near] < FLAT) & (level[near] == level[index]);
            best = best.min(select_unpredictable(leads_out, preference, u64::MAX));
        }
        if best == u64::MAX { FLAT } else { best as u8 & 15 }
    };
    let is_by_an_exit = flow.map_around(
        #[inline(always)]
        |around| (around.value == FLAT) & (around.values.into_iter().fold(FLAT, u8::min) < FLAT),
    );
    let mut ring: Vec<usize> = (0..shape.len()).filter(|&index| is_by_an_exit[index]).collect();
    while !ring.is_empty() {
        let found: Vec<_> = ring
            .par_drain(..)
            .with_min_len(SAMPLES_A_TASK)
            .map(|index| (index, way_out(flow, index)))
            .collect();
        for &(index, code) in &found {
            flow[index] = code;
        }
        for (index, code) in found {
            if code == FLAT {
                continue;
            }
            for near in shape.around_index(index) {
                if flow[near] == FLAT {
                    flow[near] = QUEUED;
                    ring.push(near);
                }
            }
        }
    }
}
