//! Mends what a file could not store: missing samples, and slopes between coarse steps.

use super::RasterError;
use crate::base::grid::{Grid, Shape};

/// How often each gap is set to the mean of its neighbours, at each size of the grid.
const RELAXING_PASSES: usize = 6;

/// Programs that do not say what their no-data value is use a huge one.
pub(super) fn is_known(value: f32) -> bool {
    value.abs() < 1e9
}

/// Fills missing samples with a smooth surface that meets the known ones. Returns their number.
pub(super) fn fill_gaps(grid: &mut Grid<f32>) -> Result<usize, RasterError> {
    let missing = grid.values().iter().filter(|&&value| !is_known(value)).count();
    if missing == grid.shape().len() {
        return Err(RasterError::damaged("none of its samples has data"));
    }
    fill(grid);
    Ok(missing)
}

/// Takes a first guess from the same grid at half the size, then relaxes it.
fn fill(grid: &mut Grid<f32>) {
    let shape = grid.shape();
    let gaps: Vec<usize> = (0..shape.len()).filter(|&index| !is_known(grid[index])).collect();
    if gaps.is_empty() {
        return;
    }
    let half = Shape::flat(shape.columns.div_ceil(2), shape.rows.div_ceil(2));
    let mut coarse = Grid::from_fn(half, |column, row| {
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(x, z)| grid.at(2 * column as isize + x, 2 * row as isize + z));
        let known = block.into_iter().filter(|&value| is_known(value));
        known.clone().sum::<f32>() / known.count() as f32
    });
    fill(&mut coarse);
    for &gap in &gaps {
        let (column, row) = shape.column_row(gap);
        grid[gap] = coarse.bilinear(column as f32 / 2.0 - 0.25, row as f32 / 2.0 - 0.25);
    }
    for _ in 0..RELAXING_PASSES {
        for &gap in &gaps {
            grid[gap] = shape.around_index(gap).iter().map(|&near| grid[near] / 8.0).sum();
        }
    }
}

/// The smoothest surface that stays within half a `step` of every sample, roughly.
pub(crate) fn without_steps(grid: &Grid<f32>, step: f32) -> Grid<f32> {
    let mut smooth = grid.clone();
    for sigma in [12.0, 8.0, 5.0, 3.0, 2.0, 1.5, 1.0, 1.0, 0.7] {
        smooth = smooth.blurred(sigma);
        smooth
            .update(|index, value| value.clamp(grid[index] - step / 2.0, grid[index] + step / 2.0));
    }
    smooth
}
