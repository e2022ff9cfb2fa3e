//! One step of river incision.
//!
//! The stream-power law, `dh/dt = -K √A S`, is solved implicitly from the outlets upstream (Braun and
//! Willett 2013): `h' = (h + F h_receiver) / (1 + F)` with `F = K √A dt / length`. The step is stable at
//! any size, and `F` has no unit, so it means the same on every level.

use std::f32::consts::SQRT_2;

use super::lakes::LakeProtection;
use super::landscape::Character;
use super::routing::{Routes, breach};
use super::setting::Setting;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{greater, lerp, lesser, smoothstep};

// Falls are in units of `Datum::unit` across one cell.

/// The least fall from one sample to the next, so that silted ground still drains.
const LEAST_FALL: f32 = 0.01;
/// The fall along a channel that is cut out of a hollow.
const BREACH_FALL: f32 = 0.1;
/// The same once the valleys are made, when only small hollows are left.
const LAST_BREACH_FALL: f32 = 0.02;
/// A river that leaves the map is taken to reach the base level within one over this of the map's length.
const OUTLET_NEARNESS: f32 = 4.0;
/// A stream between steep hillsides is choked by what slides off them, and cuts at these shares of its
/// rate on lattices with these cells in metres. The streams of a coarse lattice are large, and clear more.
const CHOKED: [f32; 2] = [0.22, 0.8];
const CHOKED_CELLS: [f32; 2] = [16.0, 50.0];
/// That begins on hillsides of this share of the landscape's steepness.
const CHOKING_BEGINS: f32 = 0.4;
/// A small stream cuts down to this share of the relief above the sea. Only a river that drains these shares
/// of the map begins to cut under the sea, and cuts to the base level, or every coast would be a comb.
const SHORE: f32 = 0.002;
const DROWNED_SHARES: [f32; 2] = [0.001, 0.012];
/// No lattice can show a channel that drains fewer samples than this.
const FEWEST_DRAINED: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Cutting<'a> {
    /// Of the hillsides around each sample, across one cell.
    pub falls: &'a Grid<f32>,
    /// `K dt`.
    pub rate: f32,
    /// A stream that drains more samples than this cuts no faster: a coarser level made its valley.
    pub largest: f32,
}

/// The fewest samples that a channel drains.
pub(super) fn least_drained(lattice: Lattice, character: &Character) -> f32 {
    (character.least_catchment() / (lattice.cell * lattice.cell) as f32).max(FEWEST_DRAINED)
}

/// 0 on a hillside, rising to 1 where enough ground drains through a sample to make a channel.
pub(super) fn channels(routes: &Routes, lattice: Lattice, character: &Character) -> Grid<f32> {
    let least = least_drained(lattice, character);
    routes.network.samples.map(
        #[inline(always)]
        |samples| smoothstep(0.3 * least, 2.0 * least, samples as i32 as f32),
    )
}

pub(super) fn cut(
    before: &Grid<f32>,
    routes: &Routes,
    channels: &Grid<f32>,
    lakes: &LakeProtection,
    cutting: Cutting,
    setting: &Setting,
    lattice: Lattice,
) -> Grid<f32> {
    let base_level = setting.datum.base_level;
    let unit = setting.datum.unit(lattice);
    let least_fall = LEAST_FALL * unit;
    let beyond_the_edge = OUTLET_NEARNESS / lattice.cells() as f32;
    let falls = cutting.falls;
    let steep = setting.character.steepness * setting.talus() * lattice.cell as f32;
    let is_coarse = smoothstep(CHOKED_CELLS[0], CHOKED_CELLS[1], lattice.cell as f32);
    let choked = lerp(CHOKED[0], CHOKED[1], is_coarse * setting.character.ruggedness);
    let powers = Grid::from_index(
        lattice.shape,
        #[inline(always)]
        |index| {
            let drained = lesser(routes.network.samples[index] as i32 as f32, cutting.largest);
            let free = lerp(choked, 1.0, smoothstep(steep, CHOKING_BEGINS * steep, falls[index]));
            cutting.rate * channels[index] * free * drained.sqrt()
        },
    );

    let shore = setting.datum.foot() + SHORE * setting.datum.relief;
    let [first_drowned, all_drowned] =
        DROWNED_SHARES.map(|share| share * lattice.shape.len() as f32);
    let floors = Grid::from_index(
        lattice.shape,
        #[inline(always)]
        |index| {
            let drowned =
                smoothstep(first_drowned, all_drowned, routes.network.samples[index] as i32 as f32);
            greater(lakes.floor(index), lerp(shore, base_level, drowned))
        },
    );

    let mut height = before.clone();
    breach(&mut height, routes, lakes, base_level, BREACH_FALL * unit);
    // The surface that rivers run on, which is a lake's and not its bed's.
    let mut surface = height.clone();
    for index in routes.network.order.iter().rev().map(|&index| index as usize) {
        let receiver = routes.receivers[index] as usize;
        let old = height[index];
        let floor = floors[index];
        if receiver == index {
            let pull = powers[index] * beyond_the_edge;
            height[index] = old.min(((old + pull * base_level) / (1.0 + pull)).max(floor));
            surface[index] = height[index].max(base_level);
            continue;
        }
        let below = surface[receiver];
        let is_straight = routes.is_straight(index);
        let pull = powers[index] * if is_straight { 1.0 } else { 1.0 / SQRT_2 };
        let worn = (old + pull * below) / (1.0 + pull);
        let worn = greater(greater(worn, lesser(floor, old)), below + least_fall);
        if lakes.is_lake(index) && old < worn {
            surface[index] = greater(below, old);
        } else {
            surface[index] = worn;
            height[index] = worn;
        }
    }
    height
}

/// Cuts the way out of each hollow that smoothing has closed, with a notch that is a few cells wide.
pub(super) fn open_hollows(
    height: &mut Grid<f32>,
    routes: &Routes,
    lakes: &LakeProtection,
    setting: &Setting,
    lattice: Lattice,
) {
    let fall = LAST_BREACH_FALL * setting.datum.unit(lattice);
    let mut cut = height.clone();
    breach(&mut cut, routes, lakes, setting.datum.base_level, fall);
    cut.update(|index, breached| height[index] - breached);
    let cut = cut.dilated(1).blurred(1.0);
    height.update(|index, height| height - cut[index]);
}
