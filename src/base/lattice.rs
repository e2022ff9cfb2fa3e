//! A grid laid on the ground: the bridge between samples and metres.

use std::ops::Range;

use super::geometry::Point;
use super::grid::{Grid, Shape};
use super::math::floor;

/// Square cells of `cell` metres. Sample (column, row) lies at `(column * cell, row * cell)`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Lattice {
    pub shape: Shape,
    pub cell: f64,
}

impl Lattice {
    /// `resolution` samples across `width`, with as many rows as come closest to `depth`.
    pub fn covering(width: f64, depth: f64, resolution: usize, wrap: bool) -> Self {
        let cell = width / (resolution - 1) as f64;
        let rows = ((depth / cell).round() as usize).max(1).saturating_add(1);
        Self { shape: Shape { columns: resolution - usize::from(wrap), rows, wrap }, cell }
    }

    /// The same ground with about `cells` cells along its longer side.
    pub fn with_cells(self, cells: usize) -> Self {
        let across = (cells as f64 * self.width() / self.longer_side()).round().max(2.0);
        Self::covering(self.width(), self.depth(), across as usize + 1, self.shape.wrap)
    }

    /// Cells along the longer side.
    pub fn cells(self) -> usize {
        self.shape.cells_across().max(self.shape.rows - 1)
    }

    #[inline(always)]
    pub fn width(self) -> f64 {
        self.shape.cells_across() as f64 * self.cell
    }

    #[inline(always)]
    pub fn depth(self) -> f64 {
        (self.shape.rows - 1) as f64 * self.cell
    }

    pub fn longer_side(self) -> f64 {
        self.width().max(self.depth())
    }

    pub fn centre(self) -> Point {
        Point::new(self.width() / 2.0, self.depth() / 2.0)
    }

    #[inline(always)]
    pub fn point(self, column: usize, row: usize) -> Point {
        Point::new(f64::from(column as i32) * self.cell, f64::from(row as i32) * self.cell)
    }

    #[inline(always)]
    pub fn point_of(self, index: usize) -> Point {
        let (column, row) = self.shape.column_row(index);
        self.point(column, row)
    }

    #[inline(always)]
    pub fn nearest(self, point: Point) -> usize {
        let steps = |metres: f64| floor(metres / self.cell + 0.5);
        self.shape.clamped(steps(point.x), steps(point.z))
    }

    #[inline(always)]
    pub fn contains(self, point: Point) -> bool {
        (0.0..=self.width()).contains(&point.x) && (0.0..=self.depth()).contains(&point.z)
    }

    /// The point itself, or the nearest place on the map that stands for it.
    #[inline]
    pub fn confine(self, point: Point) -> Point {
        Point::new(self.wrapped(point).x.clamp(0.0, self.width()), point.z.clamp(0.0, self.depth()))
    }

    /// The point, brought back across the seam if it has passed it.
    #[inline(always)]
    pub fn wrapped(self, point: Point) -> Point {
        if self.shape.wrap { Point::new(point.x.rem_euclid(self.width()), point.z) } else { point }
    }

    /// The shortest way from one point to another, which may cross the seam.
    #[inline(always)]
    pub fn offset(self, from: Point, to: Point) -> Point {
        let mut offset = to - from;
        if self.shape.wrap {
            offset.x -= self.width() * (offset.x / self.width()).round();
        }
        offset
    }

    #[inline(always)]
    pub fn distance(self, from: Point, to: Point) -> f64 {
        self.offset(from, to).length()
    }

    /// The value between samples, or none off the map.
    #[inline(always)]
    pub fn bilinear(self, grid: &Grid<f32>, point: Point) -> Option<f32> {
        let inside = self.contains(point);
        inside.then(|| grid.bilinear((point.x / self.cell) as f32, (point.z / self.cell) as f32))
    }

    /// Each sample in the square that reaches `reach` metres from `centre`, once.
    pub fn square(self, centre: Point, reach: f64) -> impl Iterator<Item = usize> + Clone {
        let [columns, rows] = self.spans_of_a_square(centre, reach);
        rows.flat_map(move |row| columns.clone().map(move |column| self.shape.clamped(column, row)))
    }

    /// The columns and the rows of that square. On a wrapped map the columns may pass the seam.
    #[inline(always)]
    pub fn spans_of_a_square(self, centre: Point, reach: f64) -> [Range<isize>; 2] {
        let Self { shape, cell } = self;
        let span = |middle: f64| {
            (floor((reach - middle) / cell).saturating_neg(), floor((middle + reach) / cell))
        };
        let (west, east) = span(centre.x);
        let (north, south) = span(centre.z);
        let last = shape.columns as isize - 1;
        let (west, east) =
            if shape.wrap { (west, east.min(west + last)) } else { (west.max(0), east.min(last)) };
        [west..east + 1, north.max(0)..south.min(shape.rows as isize - 1) + 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn depth_snaps_to_whole_cells() {
        let lattice = Lattice::covering(1000.0, 333.0, 101, false);
        assert_eq!((lattice.shape.rows, lattice.depth()), (34, 330.0));
    }

    #[test]
    fn distances_take_the_short_way_round() {
        let (west, east) = (Point::new(10.0, 0.0), Point::new(980.0, 0.0));
        assert_eq!(Lattice::covering(1000.0, 500.0, 101, true).distance(west, east), 30.0);
        assert_eq!(Lattice::covering(1000.0, 500.0, 101, false).distance(west, east), 970.0);
    }

    #[test]
    fn a_square_wider_than_a_planet_visits_each_sample_once() {
        let lattice = Lattice::covering(100.0, 50.0, 11, true);
        let mut visited: Vec<_> = lattice.square(Point::new(5.0, 5.0), 1000.0).collect();
        visited.sort_unstable();
        assert_eq!(visited, (0..lattice.shape.len()).collect::<Vec<_>>());
    }
}
