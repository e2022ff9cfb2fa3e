//! Points that are worked out together. Each has a lane of its own in every array, and no lane reads
//! another, so a result does not depend on which batch its point is in.

use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::lerp;
use crate::terrain::noise::Octave;
use crate::terrain::relief::Relief;
use crate::terrain::spline::{InCell, Patch};

pub(super) struct Batch<const N: usize> {
    /// On the map.
    pub points: [Point; N],
    pub east: [f32; N],
    pub south: [f32; N],
    pub cells: [InCell; N],
    /// A circle around all the points.
    pub centre: Point,
    pub radius: f64,
}

impl<const N: usize> Batch<N> {
    #[inline(always)]
    pub fn new(points: [Point; N], map: Lattice) -> Self {
        let points = points.map(|point| map.confine(point));
        let centre = points[0] + map.offset(points[0], points[N - 1]) * 0.5;
        let mut squared_radius = 0.0_f64;
        for point in points {
            let offset = map.offset(centre, point);
            squared_radius = squared_radius.max(offset.dot(offset));
        }
        Self {
            east: points.map(|point| point.x as f32),
            south: points.map(|point| point.z as f32),
            cells: points.map(|point| InCell::of(point, map)),
            radius: squared_radius.sqrt(),
            points,
            centre,
        }
    }

    /// From about -1 to 1.
    #[inline(always)]
    pub fn noise(&self, octave: &Octave) -> [f32; N] {
        let mut values = [0.0; N];
        octave.sample(&self.east, &self.south, &mut values);
        values
    }

    /// Calls `visit` once for each cell that has points, with the lanes of those points.
    #[inline(always)]
    pub fn for_each_cell(&self, mut visit: impl FnMut(InCell, &[usize])) {
        let mut is_done = [false; N];
        let mut lanes = [0; N];
        for first in 0..N {
            if is_done[first] {
                continue;
            }
            let cell = self.cells[first];
            let mut count = 0;
            for (lane, other) in self.cells.iter().enumerate().skip(first) {
                let is_here = (other.column == cell.column) & (other.row == cell.row);
                lanes[count.min(N - 1)] = lane;
                count += usize::from(is_here);
                is_done[lane] |= is_here;
            }
            visit(cell, &lanes[..count]);
        }
    }
}

/// A field's values at a cell's corners: north-west, north-east, south-west and south-east.
#[inline(always)]
pub(super) fn corners<T: Copy + Default + Send + Sync>(grid: &Grid<T>, cell: InCell) -> [T; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)]
        .map(|(east, south)| grid.at(cell.column + east, cell.row + south))
}

#[inline(always)]
pub(super) fn between(corners: [f32; 4], place: InCell) -> f32 {
    let north = lerp(corners[0], corners[1], place.across);
    let south = lerp(corners[2], corners[3], place.across);
    lerp(north, south, place.down)
}

/// The grid, read between its samples.
pub(super) struct Smooth<const N: usize> {
    pub height: [f32; N],
    /// The rise for each metre to the east and to the south, and up the slope.
    pub east: [f32; N],
    pub south: [f32; N],
    pub slope: [f32; N],
    pub rock: [f32; N],
    pub sediment: [f32; N],
}

impl<const N: usize> Smooth<N> {
    #[inline(always)]
    pub fn new(batch: &Batch<N>, relief: &Relief) -> Self {
        let zero = [0.0; N];
        let mut smooth =
            Self { height: zero, east: zero, south: zero, slope: zero, rock: zero, sediment: zero };
        batch.for_each_cell(
            #[inline(always)]
            |cell, lanes| {
                let patch = Patch::new(&relief.height, relief.lattice, cell);
                let [rock, sediment] = [&relief.rock, &relief.sediment]
                    .map(|field| field.as_ref().map_or([0.0; 4], |field| corners(field, cell)));
                for &lane in lanes {
                    let place = batch.cells[lane];
                    let tangent = patch.at(place);
                    smooth.height[lane] = tangent.height;
                    smooth.east[lane] = tangent.east;
                    smooth.south[lane] = tangent.south;
                    smooth.rock[lane] = between(rock, place);
                    smooth.sediment[lane] = between(sediment, place);
                }
            },
        );
        for lane in 0..N {
            let east = smooth.east[lane];
            let south = smooth.south[lane];
            smooth.slope[lane] = (east * east + south * south).sqrt();
        }
        smooth
    }
}
