//! What rivers lay down: valley floors, and the fans at the feet of small streams.
//!
//! Loose ground cannot lie flatter than the slope that its stream needs to carry it, which is steeper for
//! a smaller stream. Built up from each outlet, that gives a surface of fill. The ground is the higher of
//! that and the rock, so a floor ends in a crisp line where it meets a hillside.

use std::f32::consts::SQRT_2;

use super::fans;
use super::hillsides::falls;
use super::incision::least_drained;
use super::lakes::LakeProtection;
use super::routing::Routes;
use super::setting::Setting;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{greater, lesser, smooth_greater, smoothstep};

/// A river that drains this share of the map has the whole depth of fill.
const LARGEST_SHARE: f32 = 0.1;
/// One that drains this share is never dammed by fill.
const RIVER_SHARE: f32 = 0.01;
/// The `floodplains` at which a landscape has its own depth of fill.
const USUAL_FLOODPLAINS: f32 = 0.6;
/// On gentle land the fill is shallower, so that a floor reaches at most this far to each side. It is a
/// share of the map for each share of the relief that the fill would have.
const WIDEST: f32 = 0.25;

/// Cells along the longer side of the lattice on which the lie of the land is judged, and its blur there.
const LIE_CELLS: usize = 64;
const LIE_REACH: f32 = 1.5;
// These falls are shares of that of the hillsides around.
/// A stream that falls this gently drops all of its load, and one that falls this steeply drops none.
const GENTLE_FALL: f32 = 0.12;
const STEEP_FALL: f32 = 0.5;
/// The fall of a floor toward its river, of a floor along the smallest stream, and along any river.
const CROSS_FALL: f32 = 0.04;
const STREAM_FALL: f32 = 0.25;
const LEAST_FALL: f32 = 0.003;

/// Near the sea, fill is at most this share of the ground's height, so that inlets stay open.
const COASTAL_SHARE: f32 = 0.6;
/// In cells: the blur that takes the streams' own steps out of the fill.
const SMOOTHING: f32 = 1.3;
/// The edge of a floor is rounded over about these metres, within these shares of a cell.
const EDGE_ROUNDING: f32 = 5.0;
const EDGE_CELLS: [f32; 2] = [0.25, 0.6];
/// Fill settles by this share of its depth, so a floor dips toward the streams that lie buried under it.
const SETTLING: f32 = 0.05;

pub(super) struct Floors {
    /// The surface of the fill, which lies under the rock wherever there is none.
    fill: Grid<f32>,
    /// The rise for each metre of the hillsides around.
    lie: Grid<f32>,
}

impl Floors {
    pub fn new(
        rock: &Grid<f32>,
        routes: &Routes,
        lakes: &LakeProtection,
        lattice: Lattice,
        setting: &Setting,
    ) -> Self {
        let coarse = lattice.with_cells(LIE_CELLS);
        let sea_level = setting.datum.sea_level;
        let cell = lattice.cell as f32;
        let lie = falls(&rock.map(|height| greater(height, sea_level))).resampled(coarse.shape);
        let lie = lie.blurred(LIE_REACH).map(|fall| greater(fall, 0.0) / cell);
        let least = least_drained(lattice, setting.character);
        let is_stream = |&sample: &usize| routes.network.samples[sample] as f32 >= least;
        // Each before the one that it drains to.
        let streams = Vec::from_iter(
            routes.network.order.iter().map(|&sample| sample as usize).filter(is_stream),
        );
        let ceilings = ceilings(&streams, routes, lakes);
        let lie = lie.resampled(lattice.shape);
        let levels = levels(rock, routes, lakes, &ceilings, &lie, lattice, setting);
        let mut fill = levels.clone();
        fans::add(&mut fill, rock, &streams, routes, lattice, setting);
        let mut fill = fill.blurred(SMOOTHING);
        open_the_rivers(&mut fill, &levels, routes);
        Self { fill, lie }
    }

    /// Lays the fill on rock that is on the world's own lattice, and gives its depth.
    pub fn lay(self, height: &mut Grid<f32>, map: Lattice, setting: &Setting) -> Grid<f32> {
        let lie = self.lie.into_shape(map.shape);
        let [least, most] = EDGE_CELLS.map(|share| share * map.cell as f32);
        let width = EDGE_ROUNDING.clamp(least, most);
        let sea_level = setting.datum.sea_level;
        let mut depths = self.fill.into_shape(map.shape);
        depths.update(
            #[inline(always)]
            |index, fill| {
                let rock = height[index];
                let rounding = 1e-3 + width * lie[index].abs();
                let depth = (1.0 - SETTLING) * smooth_greater(fill - rock, 0.0, rounding);
                depth * smoothstep(-2.0 * rounding, 0.0, rock - sea_level)
            },
        );
        height.update(|index, rock| rock + depths[index]);
        depths
    }
}

/// The height to which each sample's own stream builds up.
fn levels(
    rock: &Grid<f32>,
    routes: &Routes,
    lakes: &LakeProtection,
    ceilings: &Grid<f32>,
    lie: &Grid<f32>,
    lattice: Lattice,
    setting: &Setting,
) -> Grid<f32> {
    let character = setting.character;
    let sea_level = setting.datum.sea_level;
    let cell = lattice.cell as f32;
    let least = least_drained(lattice, character);
    let largest = LARGEST_SHARE * lattice.shape.len() as f32;
    let share = character.fill * setting.keys.floodplains / USUAL_FLOODPLAINS;
    let deepest = share * setting.datum.relief;
    let widest = WIDEST * share * lattice.longer_side() as f32;
    let drained = |index: usize| routes.network.samples[index] as i32 as f32;

    // How far the fill stands above the sample that is downstream.
    let rises = Grid::from_index(
        lattice.shape,
        #[inline(always)]
        |index| {
            let streams = drained(index) / least;
            let along = lesser(STREAM_FALL * lie[index], character.fan_slope)
                / greater(0.25 * streams, 1.0).sqrt();
            let sloping = greater(CROSS_FALL * lie[index], along * smoothstep(0.5, 3.0, streams));
            let is_small = smoothstep(0.15 * largest, 0.0, drained(index));
            cell * (sloping * is_small + LEAST_FALL * lie[index].abs())
        },
    );
    let mut levels = rock.clone();
    // The floors are built up from the water of a lake or the sea, and not from its bed.
    let mut surface = rock.clone();
    for index in routes.network.order.iter().rev().map(|&index| index as usize) {
        let receiver = routes.receivers[index] as usize;
        let ground = rock[index];
        if ground <= sea_level || lakes.is_lake(index) && ground < lakes.floor(index) {
            surface[index] = greater(greater(ground, surface[receiver]), sea_level);
            continue;
        }
        let length = if routes.is_straight(index) { 1.0 } else { SQRT_2 };
        let mut level = surface[receiver] + length * rises[index];
        if drained(index) > least {
            let size = lesser(drained(index) / largest, 1.0).sqrt().sqrt();
            let size = size * smoothstep(least, 12.0 * least, drained(index));
            let most =
                lesser(lesser(deepest, widest * lie[index]), COASTAL_SHARE * (ground - sea_level));
            let fall = (ground - rock[receiver]) / (length * cell * greater(lie[index], 1e-6));
            let dropped = smoothstep(STEEP_FALL, GENTLE_FALL, fall) * size * most;
            // A stream that drops nothing has its fill just under its bed.
            let own = ground + dropped - CROSS_FALL * lie[index] * cell;
            level = greater(level, lesser(own, ceilings[index]));
        }
        surface[index] = level;
        levels[index] = level;
    }
    levels
}

/// Below a lake, fill stays under the lake's level, so that it does not dam it higher.
fn ceilings(streams: &[usize], routes: &Routes, lakes: &LakeProtection) -> Grid<f32> {
    let mut ceilings = Grid::from_index(routes.receivers.shape(), |index| {
        if lakes.is_lake(index) { lakes.floor(index) } else { f32::INFINITY }
    });
    for &index in streams {
        let receiver = routes.receivers[index] as usize;
        ceilings[receiver] = lesser(ceilings[receiver], ceilings[index]);
    }
    ceilings
}

/// Each river keeps its way open through what its side streams have brought.
fn open_the_rivers(fill: &mut Grid<f32>, levels: &Grid<f32>, routes: &Routes) {
    let shape = fill.shape();
    let least = (RIVER_SHARE * shape.len() as f32) as u32;
    let dams = Grid::from_index(shape, |index| {
        let is_river = routes.network.samples[index] > least;
        if is_river { greater(fill[index] - levels[index], 0.0) } else { 0.0 }
    });
    let dams = dams.dilated(2).blurred(1.0);
    fill.update(|index, fill| fill - dams[index]);
}
