//! Points that are worked out together. Each has a lane of its own in every array, and no lane reads
//! another, so a result does not depend on which batch its point is in.

use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::lerp;
use crate::terrain::noise::Octave;
use crate::terrain::relief::Relief;
use crate::terrain::spline::{InCell, Patch};

/// The most lanes that a batch may have, and how many of them one vector holds.
pub(super) const LANES: usize = 64;
pub(super) const VECTOR: usize = 8;

pub(super) struct Batch<const N: usize> {
    /// On the map.
    pub points: [Point; N],
    pub east: [f32; N],
    pub south: [f32; N],
    pub cells: [InCell; N],
    /// The same for all the points of one cell.
    cell_numbers: [u32; N],
    /// A circle around all the points.
    pub centre: Point,
    pub radius: f64,
}

impl<const N: usize> Batch<N> {
    #[inline(always)]
    pub fn new(mut points: [Point; N], map: Lattice) -> Self {
        const { assert!(N <= LANES) };
        for point in &mut points {
            *point = map.confine(*point);
        }
        let centre = points[0] + map.offset(points[0], points[N - 1]) * 0.5;
        let mut east = [0.0; N];
        let mut south = [0.0; N];
        let mut cells = [InCell::default(); N];
        let mut cell_numbers = [0; N];
        let mut squared_radius = 0.0;
        for (lane, &point) in points.iter().enumerate() {
            let cell = InCell::of(point, map);
            east[lane] = point.x as f32;
            south[lane] = point.z as f32;
            cells[lane] = cell;
            cell_numbers[lane] = map.shape.index(cell.column as usize, cell.row as usize) as u32;
            let offset = map.offset(centre, point);
            if offset.dot(offset) > squared_radius {
                squared_radius = offset.dot(offset);
            }
        }
        Self { points, east, south, cells, cell_numbers, centre, radius: f64::sqrt(squared_radius) }
    }

    /// Of up to `N` points. The last is repeated in the lanes that are left.
    pub fn of(some: &[Point], map: Lattice) -> Self {
        let mut points = [some[some.len() - 1]; N];
        points[..some.len()].copy_from_slice(some);
        Self::new(points, map)
    }

    /// Metres east and south from a place to each point.
    #[inline(always)]
    pub fn offsets_from(&self, origin: Point, map: Lattice) -> [[f32; N]; 2] {
        let mut east = [0.0; N];
        let mut south = [0.0; N];
        for (lane, &point) in self.points.iter().enumerate() {
            let offset = map.offset(origin, point);
            east[lane] = offset.x as f32;
            south[lane] = offset.z as f32;
        }
        [east, south]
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
        let mut waiting = u64::MAX >> (LANES - N);
        let mut lanes = [0; N];
        while waiting != 0 {
            let first = waiting.trailing_zeros() as usize;
            let mut here = 0;
            for (lane, &number) in self.cell_numbers.iter().enumerate() {
                here |= u64::from(number == self.cell_numbers[first]) << lane;
            }
            waiting &= !here;
            let count = here.count_ones() as usize;
            for lane in &mut lanes[..count] {
                *lane = here.trailing_zeros() as usize;
                here &= here - 1;
            }
            visit(self.cells[first], &lanes[..count]);
        }
    }
}

/// As `array::from_fn`, which the compiler does not always inline, and then does not vectorise.
#[inline(always)]
pub(super) fn by_lane<const N: usize>(value_of: impl Fn(usize) -> f32) -> [f32; N] {
    let mut values = [0.0; N];
    for (lane, value) in values.iter_mut().enumerate() {
        *value = value_of(lane);
    }
    values
}

/// A value for each of a few lanes, side by side as in a vector.
#[inline(always)]
pub(super) fn gathered(lanes: &[usize], value_of: impl Fn(usize) -> f32) -> [f32; VECTOR] {
    let mut values = [0.0; VECTOR];
    for (value, &lane) in values.iter_mut().zip(lanes) {
        *value = value_of(lane);
    }
    values
}

/// A field's values at a cell's corners: north-west, north-east, south-west and south-east.
#[inline(always)]
pub(super) fn corners<T: Copy + Default + Send + Sync>(grid: &Grid<T>, cell: InCell) -> [T; 4] {
    let InCell { column, row, .. } = cell;
    [
        grid.at(column, row),
        grid.at(column + 1, row),
        grid.at(column, row + 1),
        grid.at(column + 1, row + 1),
    ]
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
    fn zero() -> Self {
        let zero = [0.0; N];
        Self { height: zero, east: zero, south: zero, slope: zero, rock: zero, sediment: zero }
    }

    #[inline(always)]
    pub fn new(batch: &Batch<N>, relief: &Relief) -> Self {
        let mut smooth = Self::zero();
        batch.for_each_cell(
            #[inline(always)]
            |cell, lanes| {
                let patch = Patch::new(&relief.height, relief.lattice, cell);
                let rock = relief.rock.as_ref().map_or([0.0; 4], |rock| corners(rock, cell));
                let sediment =
                    relief.sediment.as_ref().map_or([0.0; 4], |metres| corners(metres, cell));
                for few in lanes.chunks(VECTOR) {
                    let across = gathered(few, |lane| batch.cells[lane].across);
                    let down = gathered(few, |lane| batch.cells[lane].down);
                    let mut found = Smooth::<VECTOR>::zero();
                    for slot in 0..VECTOR.min(N) {
                        let place = InCell { across: across[slot], down: down[slot], ..cell };
                        let tangent = patch.at(place);
                        found.height[slot] = tangent.height;
                        found.east[slot] = tangent.east;
                        found.south[slot] = tangent.south;
                        found.rock[slot] = between(rock, place);
                        found.sediment[slot] = between(sediment, place);
                    }
                    for (slot, &lane) in few.iter().enumerate() {
                        smooth.height[lane] = found.height[slot];
                        smooth.east[lane] = found.east[slot];
                        smooth.south[lane] = found.south[slot];
                        smooth.rock[lane] = found.rock[slot];
                        smooth.sediment[lane] = found.sediment[slot];
                    }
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
