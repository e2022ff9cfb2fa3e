//! The cones of gravel that steep streams drop where they come out onto a larger valley's floor.

use super::routing::Routes;
use super::setting::Setting;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::greater;

/// A stream's fan lies on the floor of a river that drains this many times as much.
const LARGER: u32 = 5;
/// A fan reaches this share of the way to that river, so that it does not dam it.
const REACH: f32 = 0.9;
/// The widest fan's radius, as a share of the root of its stream's catchment.
const WIDEST: f32 = 0.8;
/// No stream is looked at further than this many cells from its mouth.
const MOST_CELLS: f32 = 40.0;
/// A sample whose stream has no fan still to place.
const SETTLED: u32 = u32::MAX;

/// Raises the fill. A fan's apex is where its stream's bed climbs above the cone that would end at the
/// stream's mouth. Each of the `streams` comes before the one that it drains to.
pub(super) fn add(
    fill: &mut Grid<f32>,
    rock: &Grid<f32>,
    streams: &[usize],
    routes: &Routes,
    lattice: Lattice,
    setting: &Setting,
) {
    let slope = setting.character.fan_slope;
    let drained = &routes.network.samples;
    let floors = fill.clone();
    let mut mouths = Grid::filled(lattice.shape, SETTLED);
    for &index in streams.iter().rev() {
        let receiver = routes.receivers[index] as usize;
        let is_on_a_floor = floors[receiver] > greater(rock[receiver], setting.datum.sea_level);
        let joins = drained[receiver] / LARGER > drained[index] && is_on_a_floor;
        let mouth = if joins { receiver as u32 } else { mouths[receiver] };
        if mouth == SETTLED {
            continue;
        }
        let apex = lattice.point_of(index);
        let radius = REACH * lattice.distance(apex, lattice.point_of(mouth as usize)) as f32;
        let top = floors[mouth as usize] + slope * radius;
        let widest =
            (WIDEST * (drained[index] as f32).sqrt()).min(MOST_CELLS) * lattice.cell as f32;
        if radius > widest {
            continue;
        }
        if rock[index] < top {
            mouths[index] = mouth;
            continue;
        }
        for sample in lattice.square(apex, radius.into()) {
            let away = lattice.distance(apex, lattice.point_of(sample)) as f32;
            if away < radius {
                fill[sample] = greater(fill[sample], top - slope * away);
            }
        }
    }
}
