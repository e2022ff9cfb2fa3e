//! The ground between the grid's samples: it passes through each, and its slope is continuous.

use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{greater, lesser};

/// The rise for each metre by which a sample's slope may pass the limit that rules out overshoot. With
/// none, every crest would be flattened along the grid's axes.
const LEEWAY: f32 = 0.08;

/// A cell of the grid, by the sample at its north-west corner, and a place within it.
#[derive(Clone, Copy, Default)]
pub(super) struct InCell {
    pub column: isize,
    pub row: isize,
    /// From 0 to 1.
    pub across: f32,
    pub down: f32,
}

impl InCell {
    /// The point must be on the map.
    #[inline(always)]
    pub fn of(point: Point, map: Lattice) -> Self {
        let x = point.x / map.cell;
        let z = point.z / map.cell;
        let column = (x as i32 as isize).min(map.shape.cells_across() as isize - 1);
        let row = (z as i32 as isize).min(map.shape.rows as isize - 2);
        Self { column, row, across: (x - column as f64) as f32, down: (z - row as f64) as f32 }
    }
}

/// A height, and the rise for each metre to the east and to the south.
#[derive(Clone, Copy)]
pub(super) struct Tangent {
    pub height: f32,
    pub east: f32,
    pub south: f32,
}

/// The bicubic over one cell. Along each axis it holds two heights and then their two slopes.
pub(super) struct Patch {
    values: [[f32; 4]; 4],
    per_metre: f32,
}

/// Beyond an edge the ground goes on as it came, so that the edge keeps its slope.
#[cold]
fn continued(height: &Grid<f32>, column: isize, row: isize) -> f32 {
    let shape = height.shape();
    let edge_column = if shape.wrap { column } else { column.clamp(0, shape.columns as isize - 1) };
    let edge_row = row.clamp(0, shape.rows as isize - 1);
    let edge = height.at(edge_column, edge_row);
    edge + (edge - height.at(2 * edge_column - column, 2 * edge_row - row))
}

/// The rise across a cell at the middle of five samples. It is held to three times the lesser step beside
/// it (Hyman 1983), so that a cliff has no lip and no moat.
#[inline(always)]
fn rise([far_before, before, own, after, far_after]: [f32; 5], leeway: f32) -> f32 {
    let smooth = (8.0 * (after - before) - (far_after - far_before)) / 12.0;
    let most = 3.0 * lesser((own - before).abs(), (after - own).abs()) + leeway;
    greater(-most, lesser(most, smooth))
}

/// Hermite's weights at a share of the way through a cell, and how fast each changes.
#[inline(always)]
fn weights(share: f32) -> ([f32; 4], [f32; 4]) {
    let rest = 1.0 - share;
    let far = share * share * (3.0 - 2.0 * share);
    let change = 6.0 * share * rest;
    (
        [1.0 - far, far, share * rest * rest, -share * share * rest],
        [-change, change, rest * (1.0 - 3.0 * share), share * (3.0 * share - 2.0)],
    )
}

#[inline(always)]
fn dot(a: [f32; 4], b: [f32; 4]) -> f32 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

impl Patch {
    #[inline]
    pub fn new(height: &Grid<f32>, map: Lattice, cell: InCell) -> Self {
        let shape = map.shape;
        let is_inside = (2..shape.columns as isize - 3).contains(&cell.column);
        let mut near = [[0.0; 6]; 6];
        for (line, row) in near.iter_mut().zip(cell.row - 2..) {
            if is_inside && (0..shape.rows as isize).contains(&row) {
                line.copy_from_slice(&height.row(row as usize)[cell.column as usize - 2..][..6]);
            } else {
                for (value, column) in line.iter_mut().zip(cell.column - 2..) {
                    *value = continued(height, column, row);
                }
            }
        }
        let leeway = LEEWAY * map.cell as f32;
        let mut values = [[0.0; 4]; 4];
        for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let z = down + 2;
            let x = across + 2;
            let east = rise(
                [near[z][x - 2], near[z][x - 1], near[z][x], near[z][x + 1], near[z][x + 2]],
                leeway,
            );
            let south = rise(
                [near[z - 2][x], near[z - 1][x], near[z][x], near[z + 1][x], near[z + 2][x]],
                leeway,
            );
            let twist = (near[z + 1][x + 1] - near[z + 1][x - 1])
                - (near[z - 1][x + 1] - near[z - 1][x - 1]);
            let most_twist = 3.0 * lesser(east.abs(), south.abs()) + 4.0 * leeway;
            values[down][across] = near[z][x];
            values[down][across + 2] = east;
            values[down + 2][across] = south;
            values[down + 2][across + 2] = greater(-most_twist, lesser(most_twist, 0.25 * twist));
        }
        Self { values, per_metre: 1.0 / map.cell as f32 }
    }

    #[inline(always)]
    fn blend_of_rows(&self, weights: [f32; 4]) -> [f32; 4] {
        let [a, b, c, d] = &self.values;
        let column = |x: usize| dot([a[x], b[x], c[x], d[x]], weights);
        [column(0), column(1), column(2), column(3)]
    }

    #[inline(always)]
    pub fn at(&self, place: InCell) -> Tangent {
        let (across, across_change) = weights(place.across);
        let (down, down_change) = weights(place.down);
        let line = self.blend_of_rows(down);
        Tangent {
            height: dot(line, across),
            east: dot(line, across_change) * self.per_metre,
            south: dot(self.blend_of_rows(down_change), across) * self.per_metre,
        }
    }
}

/// The height at any point. Off the map it is that of the nearest edge.
pub(super) fn height_at(height: &Grid<f32>, map: Lattice, point: Point) -> f32 {
    let place = InCell::of(map.confine(point), map);
    Patch::new(height, map, place).at(place).height
}
