//! Row-major sample grids that know whether their west and east edges join.

use std::ops::{Index, IndexMut};

use rayon::prelude::*;

use super::math::{greater, lesser};
use super::simd::vectorised;

/// Column and row steps to the eight neighbours, in the order of the flow codes: W, NW, N, NE, E,
/// SE, S, SW.
pub(crate) const STEPS: [(isize, isize); 8] =
    [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)];

/// The length of the step in `direction`, in cells.
#[inline(always)]
pub(crate) fn step_length(direction: usize) -> f32 {
    if direction % 2 == 1 { std::f32::consts::SQRT_2 } else { 1.0 }
}

/// The size and topology of a grid.
///
/// A wrapped grid stores each column once. Files and pictures repeat the first column at the east
/// edge, which [`Grid::unwrapped`] provides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Shape {
    pub columns: usize,
    pub rows: usize,
    pub wrap: bool,
}

impl Shape {
    /// A grid with four edges.
    pub fn flat(columns: usize, rows: usize) -> Self {
        Self { columns, rows, wrap: false }
    }

    pub fn len(self) -> usize {
        self.columns * self.rows
    }

    /// Cells from the west edge to the east edge.
    pub fn cells_across(self) -> usize {
        self.columns - usize::from(!self.wrap)
    }

    /// The shape with the repeated column of a wrapped grid written out.
    pub fn unwrapped(self) -> Self {
        Self::flat(self.cells_across() + 1, self.rows)
    }

    #[inline(always)]
    pub fn index(self, column: usize, row: usize) -> usize {
        row * self.columns + column
    }

    #[inline(always)]
    pub fn column_row(self, index: usize) -> (usize, usize) {
        // No grid has 2³² samples, and the narrower division is quicker.
        let index = index as u32;
        let columns = self.columns as u32;
        ((index % columns) as usize, (index / columns) as usize)
    }

    /// The index of a sample that may lie beyond an edge, where there is none.
    #[inline(always)]
    pub fn checked(self, column: isize, row: isize) -> Option<usize> {
        let inside = self.wrap || (0..self.columns as isize).contains(&column);
        (inside && (0..self.rows as isize).contains(&row)).then(|| self.clamped(column, row))
    }

    /// The index of a sample, with positions beyond an edge moved onto it.
    #[inline(always)]
    pub fn clamped(self, column: isize, row: isize) -> usize {
        self.index(self.clamp_column(column), row.clamp(0, self.rows as isize - 1) as usize)
    }

    #[inline(always)]
    pub fn clamp_column(self, column: isize) -> usize {
        let columns = self.columns as isize;
        if (0..columns).contains(&column) {
            column as usize
        } else if self.wrap {
            column.rem_euclid(columns) as usize
        } else {
            column.clamp(0, columns - 1) as usize
        }
    }

    #[inline(always)]
    pub fn is_edge(self, column: usize, row: usize) -> bool {
        row == 0 || row + 1 == self.rows || (!self.wrap && self.is_side(column))
    }

    fn is_side(self, column: usize) -> bool {
        column == 0 || column + 1 == self.columns
    }

    /// The eight neighbours in the order of [`STEPS`]. Beyond an edge the sample stands in for its
    /// missing neighbour, so that callers looking for a lower or different one need no test.
    #[inline(always)]
    pub fn around(self, column: usize, row: usize) -> [usize; 8] {
        let i = self.index(column, row);
        let w = self.columns;
        if row == 0 || row + 1 == self.rows || self.is_side(column) {
            return self.around_border(column, row);
        }
        [i - 1, i - w - 1, i - w, i - w + 1, i + 1, i + w + 1, i + w, i + w - 1]
    }

    #[cold]
    fn around_border(self, column: usize, row: usize) -> [usize; 8] {
        let mut around = [self.index(column, row); 8];
        for (near, (dx, dz)) in around.iter_mut().zip(STEPS) {
            *near = self.checked(column as isize + dx, row as isize + dz).unwrap_or(*near);
        }
        around
    }

    /// [`Self::around`] for a sample given by its index.
    #[inline(always)]
    pub fn around_index(self, index: usize) -> [usize; 8] {
        let (column, row) = self.column_row(index);
        self.around(column, row)
    }
}

/// One value for each sample, north row first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid<T> {
    shape: Shape,
    values: Vec<T>,
}

impl<T: Copy + Default + Send + Sync> Grid<T> {
    pub fn filled(shape: Shape, value: T) -> Self {
        Self { shape, values: vec![value; shape.len()] }
    }

    pub fn from_values(shape: Shape, values: Vec<T>) -> Self {
        assert_eq!(values.len(), shape.len(), "a grid needs one value for each sample");
        Self { shape, values }
    }

    /// Fills the rows in parallel; `fill` gets the row's number and its values.
    pub fn from_rows(shape: Shape, fill: impl Fn(usize, &mut [T]) + Sync) -> Self {
        let mut grid = Self::filled(shape, T::default());
        grid.update_rows(fill);
        grid
    }

    /// Computes each sample from its column and row, in parallel.
    pub fn from_fn(shape: Shape, value: impl Fn(usize, usize) -> T + Sync) -> Self {
        Self::from_rows(
            shape,
            #[inline(always)]
            |row, values| {
                for (column, slot) in values.iter_mut().enumerate() {
                    *slot = value(column, row);
                }
            },
        )
    }

    /// Computes each sample from its index, in parallel.
    pub fn from_index(shape: Shape, value: impl Fn(usize) -> T + Sync) -> Self {
        let mut grid = Self::filled(shape, T::default());
        grid.update(
            #[inline(always)]
            |index, _| value(index),
        );
        grid
    }

    /// `update` runs with the widest vectors as far as it is inlined; see [`vectorised`].
    pub fn update_rows(&mut self, update: impl Fn(usize, &mut [T]) + Sync) {
        let columns = self.shape.columns;
        self.update_bands(
            #[inline(always)]
            |first, band| {
                for (row, values) in (first / columns..).zip(band.chunks_mut(columns)) {
                    update(row, values);
                }
            },
        );
    }

    /// Replaces each value by a function of its index and itself, in parallel.
    pub fn update(&mut self, update: impl Fn(usize, T) -> T + Sync) {
        self.update_bands(
            #[inline(always)]
            |first, band| {
                for (step, value) in band.iter_mut().enumerate() {
                    *value = update(first + step, *value);
                }
            },
        );
    }

    /// Hands out whole rows, enough at a time to be worth a task, with the index of their first sample.
    fn update_bands(&mut self, update: impl Fn(usize, &mut [T]) + Sync) {
        let samples = (8192 / self.shape.columns).max(1) * self.shape.columns;
        self.values.par_chunks_mut(samples).enumerate().for_each(|(number, band)| {
            vectorised(
                #[inline(always)]
                || update(number * samples, band),
            )
        });
    }

    pub fn map<U: Copy + Default + Send + Sync>(&self, map: impl Fn(T) -> U + Sync) -> Grid<U> {
        Grid::from_rows(
            self.shape,
            #[inline(always)]
            |row, values| {
                for (slot, &value) in values.iter_mut().zip(self.row(row)) {
                    *slot = map(value);
                }
            },
        )
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.shape.columns..][..self.shape.columns]
    }

    /// The value at a sample, with positions beyond an edge moved onto it.
    #[inline(always)]
    pub fn at(&self, column: isize, row: isize) -> T {
        self.values[self.shape.clamped(column, row)]
    }

    /// A copy in which a wrapped grid's first column is repeated at the east edge.
    pub fn unwrapped(&self) -> Self {
        Self::from_fn(self.shape.unwrapped(), |column, row| self.at(column as isize, row as isize))
    }
}

impl Grid<f32> {
    /// The lowest and the highest value.
    pub fn extent(&self) -> (f32, f32) {
        let widen =
            |(low, high): (f32, f32), &value: &f32| (lesser(low, value), greater(high, value));
        self.values.iter().fold((f32::INFINITY, f32::NEG_INFINITY), widen)
    }

    /// Rise per cell to the east and to the south: central differences, one-sided at an edge.
    #[inline(always)]
    pub fn gradient(&self, column: usize, row: usize) -> (f32, f32) {
        self.around(column, row).gradient()
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.values[index]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.values[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_cross_the_seam_only_when_wrapped() {
        let flat = Shape::flat(4, 3);
        assert_eq!(flat.around(0, 1), [4, 4, 0, 1, 5, 9, 8, 4]);
        assert_eq!(Shape { wrap: true, ..flat }.around(0, 1), [7, 3, 0, 1, 5, 9, 8, 11]);
    }

    #[test]
    fn unwrapping_repeats_the_first_column() {
        let grid = Grid::from_values(Shape { columns: 2, rows: 2, wrap: true }, vec![1, 2, 3, 4]);
        assert_eq!(grid.unwrapped().values(), [1, 2, 1, 3, 4, 3]);
    }

    #[test]
    fn a_plane_has_one_gradient_up_to_its_edges() {
        let plane = Grid::from_fn(Shape::flat(3, 3), |column, row| (2 * column + 5 * row) as f32);
        for index in 0..9 {
            assert_eq!(plane.gradient(index % 3, index / 3), (2.0, 5.0));
        }
    }
}
