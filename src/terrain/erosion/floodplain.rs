//! Wide valley floors along the larger rivers.

use super::Setting;
use super::lakes::Shelter;
use super::routing::Routes;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};

/// The spread, in samples, of a river's effect on its banks.
const REACH: f32 = 2.2;

/// Planes the ground beside gentle rivers down toward their level. "Large" and "beside" are counted
/// in samples, so each level widens the rivers of its own size, and the largest are widened most.
pub(super) fn widen(
    height: &mut Grid<f32>,
    routes: &Routes,
    shelter: &Shelter,
    setting: &Setting,
    lattice: Lattice,
) {
    let width = setting.keys.floodplains;
    if width == 0.0 {
        return;
    }
    let unit = setting.unit(lattice);
    let rivers = Grid::from_index(
        lattice.shape,
        #[inline(always)]
        |index| {
            if routes.network.samples[index] <= 20 {
                return 0.0;
            }
            let fall = height[index] - height[routes.receivers[index] as usize];
            smoothstep(20.0, 200.0, routes.network.samples[index] as f32)
                * smoothstep(8.0 * unit, 2.0 * unit, fall)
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
            let kept = lerp(0.15, 1.0, smoothstep(0.0, 70.0 * width * unit, above));
            let planed =
                above * (1.0 - kept) * smoothstep(0.0, 0.15, nearness[index]) * width.sqrt();
            (ground - planed).max(shelter.floor(index).min(ground))
        },
    );
}
