//! Anchors on the coast.

use rayon::prelude::*;

use super::Scored;
use crate::base::components::components;
use crate::base::distance::distance_to;
use crate::base::geometry::Point;
use crate::terrain::{Cover, Drainage, Relief};

/// A coast is judged at about this many cells across the map, however fine its grid.
const COARSE_CELLS: usize = 128;
/// The directions in which an inlet looks for land.
const RAYS: usize = 24;
/// With more rays than this that meet no land, a place is not sheltered.
const MOST_OPEN_RAYS: usize = RAYS * 3 / 8;
/// Rays are tried this far apart, so that an open side is soon found. It shares no factor with
/// [`RAYS`], so each is tried once.
const RAY_STEP: usize = 7;

/// A gentle shore on the largest land, with as much sea before it as land behind.
pub(super) fn beaches(relief: &Relief, drainage: &Drainage) -> Scored {
    let lattice = relief.lattice;
    let coarse = lattice.with_cells(lattice.cells().min(COARSE_CELLS));
    let sea = drainage
        .cover
        .map(|cover| f32::from(cover == Cover::Sea))
        .resampled(coarse.shape)
        .blurred(4.0);
    let slope = relief.slope.resampled(coarse.shape).blurred(1.0);
    let mainland =
        components(lattice.shape, |index| drainage.cover[index] != Cover::Sea).max_by_key(Vec::len);
    let score = |index: usize| {
        let at = lattice.point_of(index);
        let near = coarse.nearest(at);
        let from_middle = lattice.distance(at, lattice.centre()) / lattice.longer_side();
        (-(sea[near] - 0.5).abs() - slope[near] / 30.0 - 0.5 * from_middle as f32, index)
    };
    mainland.into_iter().flatten().filter(|&index| drainage.is_shore(index)).map(score).collect()
}

/// Open sea that has room for a ship and land on most sides.
pub(super) fn inlets(drainage: &Drainage) -> Scored {
    let lattice = drainage.lattice;
    let is_sea = |index: usize| drainage.cover[index] == Cover::Sea;
    let offshore = distance_to(lattice.shape, |index| !is_sea(index));
    let fetch = 0.2 * lattice.longer_side();
    let berth = 0.006 * lattice.longer_side();
    let room = |index: usize| f64::from(offshore[index]) * lattice.cell;
    let directions: [Point; RAYS] =
        std::array::from_fn(|ray| Point::toward(360.0 * ray as f64 / RAYS as f64));

    // Each ray strides by the distance to the nearest land, so it cannot step over any.
    let shelter_along = |from: Point, direction: Point| {
        let mut travelled = 0.0;
        while travelled < fetch {
            let at = lattice.wrapped(from + direction * travelled);
            if !lattice.contains(at) {
                break;
            }
            let to_land = room(lattice.nearest(at));
            if to_land == 0.0 {
                return 1.0 - 0.3 * travelled / fetch;
            }
            travelled += to_land;
        }
        0.0
    };
    let stride = (lattice.cells() / COARSE_CELLS).max(1);
    let score = |index: usize| {
        let (column, row) = lattice.shape.column_row(index);
        let is_on_coarse_grid = column % stride == 0 && row % stride == 0;
        let suitable_room = berth..=6.0 * berth + lattice.cell;
        if !is_on_coarse_grid || !suitable_room.contains(&room(index)) {
            return None;
        }
        let mut shelter = 0.0;
        let mut open = 0;
        for ray in (0..RAYS).map(|step| step * RAY_STEP % RAYS) {
            let along = shelter_along(lattice.point(column, row), directions[ray]);
            shelter += along;
            open += usize::from(along == 0.0);
            if open > MOST_OPEN_RAYS {
                return None;
            }
        }
        Some(((shelter + (room(index) / berth).min(5.0)) as f32, index))
    };
    let open_sea = components(lattice.shape, is_sea).max_by_key(Vec::len).unwrap_or_default();
    open_sea.into_par_iter().filter_map(score).collect()
}
