//! One step of river incision and hillside creep.
//!
//! The stream-power law, `dh/dt = U - K √A S`, is solved implicitly from the outlets upstream (Braun
//! and Willett 2013): `h' = (h + U + F h_receiver) / (1 + F)` with `F = K √A dt / length`. The step
//! is stable at any size, and `F` has no unit, so it means the same on every level.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use super::Setting;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{greater, lerp, lesser, smoothstep};
use crate::terrain::erosion::lakes::LakeProtection;
use crate::terrain::erosion::routing::{Routes, breach};

// Falls are in units of `Datum::unit` across one cell.

/// The least fall from one sample to the next, so that silted ground still drains.
const LEAST_FALL: f32 = 0.01;
/// The fall along a channel that is cut out of a hollow.
const BREACH_FALL: f32 = 0.1;
/// Ground this steep is bare rock, and has no soil to creep.
const ROCK_FALL: f32 = 8.0;
/// The share of the way to its neighbours' mean that rock moves in one step, and what soil adds to that.
const ROCK_CREEP: f32 = 0.1;
const SOIL_CREEP: f32 = 0.3;
/// A river that leaves the map is taken to reach the base level within one over this of the map's length.
const OUTLET_NEARNESS: f32 = 4.0;

pub(super) struct Cutting {
    /// `K dt`.
    pub rate: f32,
    /// A stream that drains more samples than this cuts no faster: a coarser level made its valley.
    pub largest: f32,
    /// The share of the way back to the target that the ground rises in one step.
    pub uplift: f32,
    /// Whether slopes steeper than the talus angle collapse.
    pub slides: bool,
}

pub(super) fn cut(
    height: &mut Grid<f32>,
    target: &Grid<f32>,
    routes: &Routes,
    protection: &LakeProtection,
    cutting: &Cutting,
    setting: &Setting,
    lattice: Lattice,
) {
    let shape = lattice.shape;
    let talus = libm::tanf(setting.keys.talus.to_radians()) * lattice.cell as f32;
    let talus = if cutting.slides { talus } else { f32::INFINITY };
    let unit = setting.datum.unit(lattice);
    let least_fall = LEAST_FALL * unit;
    let beyond_the_edge = OUTLET_NEARNESS / lattice.cells() as f32;

    let mut ground = height.map_around(
        #[inline(always)]
        |around| {
            let mut sum = 0.0;
            let mut steepness = 0.0;
            for direction in 0..8 {
                let near = around.values[direction];
                sum += near;
                steepness = greater(steepness, (near - around.value).abs());
            }
            // Soil creeps on gentle ground and rounds it; steep ground is rock, and stays sharp.
            let soil = smoothstep(ROCK_FALL * unit, 0.0, steepness);
            lerp(around.value, sum / 8.0, ROCK_CREEP + SOIL_CREEP * soil)
        },
    );
    ground.update(
        #[inline(always)]
        |index, crept| {
            let risen = lerp(crept, target[index], cutting.uplift);
            match protection.is_near(index) {
                false => risen,
                true if protection.is_lake(index) && height[index] < protection.floor(index) => {
                    protection.held(index, height[index], target[index])
                }
                true => protection.held(index, risen, target[index]),
            }
        },
    );
    breach(&mut ground, routes, protection, setting.datum.base_level, BREACH_FALL * unit);
    // From here `height` holds the surface that rivers run on, which is a lake's and not its bed's.
    let surface = height;
    for index in routes.network.order.iter().rev().map(|&index| index as usize) {
        let receiver = routes.receivers[index] as usize;
        let old = ground[index];
        let power = cutting.rate
            * lesser(routes.network.samples[index] as i32 as f32, cutting.largest).sqrt();
        let floor = protection.floor(index);
        if receiver == index {
            let pull = power * beyond_the_edge;
            ground[index] =
                old.min(((old + pull * setting.datum.base_level) / (1.0 + pull)).max(floor));
            surface[index] = ground[index].max(setting.datum.base_level);
            continue;
        }
        let apart = index.abs_diff(receiver);
        let is_straight = (apart == 1) | (apart == shape.columns);
        let (length, per_length) = [(SQRT_2, FRAC_1_SQRT_2), (1.0, 1.0)][usize::from(is_straight)];
        let below = surface[receiver];
        let pull = power * per_length;
        let worn = lesser((old + pull * below) / (1.0 + pull), below + talus * length);
        let worn = greater(greater(worn, lesser(floor, old)), below + least_fall);
        (surface[index], ground[index]) = if protection.is_lake(index) && old < worn {
            (greater(below, old), old)
        } else {
            (worn, worn)
        };
    }
    trim_edges(&mut ground);
    *surface = ground;
}

/// No stream crosses an edge sample, so nothing else would keep it from standing up as a wall.
fn trim_edges(ground: &mut Grid<f32>) {
    let shape = ground.shape();
    let (east, south) = (shape.columns as isize - 1, shape.rows as isize - 1);
    let across = (0..=east).flat_map(|column| [(column, 0, 0, 1), (column, south, 0, -1)]);
    let down = (0..=south).flat_map(|row| [(0, row, 1, 0), (east, row, -1, 0)]);
    for (column, row, dx, dz) in across.chain(down.filter(|_| !shape.wrap)) {
        let inner = ground.at(column + dx, row + dz);
        let next = ground.at(column + 2 * dx, row + 2 * dz);
        let edge = &mut ground[shape.clamped(column, row)];
        *edge = edge.min(inner + (inner - next).max(0.0));
    }
}
