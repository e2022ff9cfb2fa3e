//! What can be measured from a landmark to every sample: the distance, the walk, and whether it can be seen.

mod coarse_walks;
mod shares;
mod sight;
mod sight_line;
mod walk;

pub(super) use coarse_walks::CoarseWalks;
pub(crate) use shares::Territories;
pub(crate) use sight::Outlook;
pub(crate) use walk::Walk;

use super::landmarks::Landmarks;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::shapes::{MapShape, ShapeIndex};
use crate::terrain::Drainage;

/// Looking at this many footprints is quicker than searching for the nearest.
const FEW: usize = 24;

/// Metres to the edge of a landmark, as `near` measures them. They are infinite if there is none of it.
pub(crate) fn distances(
    name: &str,
    landmarks: &Landmarks,
    drainage: Option<&Drainage>,
    map: Lattice,
) -> Grid<f32> {
    if let Some((water, drainage)) = landmarks.water(name).zip(drainage) {
        return drainage.cells_to(water).map(|cells| (f64::from(cells) * map.cell) as f32);
    }
    let shapes = landmarks.shapes(name).unwrap_or_default();
    let footprints: Option<Vec<_>> = shapes.iter().map(MapShape::footprint).collect();
    if let Some(few) = footprints.filter(|footprints| footprints.len() <= FEW) {
        return Grid::from_fn(map.shape, |column, row| {
            let gaps =
                few.iter().map(|one| one.gap(map.offset(one.centre, map.point(column, row))));
            gaps.fold(f64::INFINITY, f64::min) as f32
        });
    }
    let index = ShapeIndex::new(map, shapes);
    Grid::from_fn(map.shape, |column, row| {
        index.nearest(map.point(column, row)).map_or(f32::INFINITY, |(_, gap)| gap as f32)
    })
}
