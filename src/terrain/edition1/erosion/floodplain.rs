//! Wide valley floors along the larger rivers.

use super::Setting;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};
use crate::terrain::erosion::lakes::LakeProtection;
use crate::terrain::erosion::routing::Routes;

/// The spread, in samples, of a river's effect on its banks.
const REACH: f32 = 2.2;
/// A river starts to make a plain when it drains this many samples, and makes a full one at that many.
const SMALLEST_RIVER: u32 = 20;
const FULL_RIVER: f32 = 200.0;
/// In units of `Datum::unit`: a river that falls this steeply has no plain, and one this gently a full one.
const STEEP_FALL: f32 = 8.0;
const GENTLE_FALL: f32 = 2.0;
/// In the same units at a `floodplains` of 1: ground this far above the river is the valley's side, and stays.
const HIGHEST_BANK: f32 = 70.0;
/// The share of its height that the lowest ground keeps, so that a plain still drains to its river.
const LEAST_KEPT: f32 = 0.15;
/// The blurred share of river around a sample from which it is planed in full.
const FULL_NEARNESS: f32 = 0.15;

/// Planes the ground beside gentle rivers down toward their level. "Large" and "beside" are counted
/// in samples, so each level widens the rivers of its own size, and the largest are widened most.
pub(super) fn widen(
    height: &mut Grid<f32>,
    routes: &Routes,
    protection: &LakeProtection,
    setting: &Setting,
    lattice: Lattice,
) {
    let width = setting.keys.floodplains;
    if width == 0.0 {
        return;
    }
    let unit = setting.datum.unit(lattice);
    let rivers = Grid::from_index(
        lattice.shape,
        #[inline(always)]
        |index| {
            if routes.network.samples[index] <= SMALLEST_RIVER {
                return 0.0;
            }
            let fall = height[index] - height[routes.receivers[index] as usize];
            smoothstep(SMALLEST_RIVER as f32, FULL_RIVER, routes.network.samples[index] as f32)
                * smoothstep(STEEP_FALL * unit, GENTLE_FALL * unit, fall)
        },
    );
    let nearness = rivers.blurred(REACH);
    let levels =
        Grid::from_index(lattice.shape, |index| rivers[index] * height[index]).blurred(REACH);
    drop(rivers);
    height.update(
        #[inline(always)]
        |index, ground| {
            if nearness[index] < 1e-4 {
                return ground;
            }
            let level = levels[index] / nearness[index];
            let above = (ground - level).max(0.0);
            let kept = lerp(LEAST_KEPT, 1.0, smoothstep(0.0, HIGHEST_BANK * width * unit, above));
            let planed = above
                * (1.0 - kept)
                * smoothstep(0.0, FULL_NEARNESS, nearness[index])
                * width.sqrt();
            (ground - planed).max(protection.floor(index).min(ground))
        },
    );
}
