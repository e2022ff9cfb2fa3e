//! Straight-line distance to the nearest marked sample, exact up to 4096 cells and to a float's
//! precision beyond.
//!
//! Distances down each column come first. Along a row, the column that holds the nearest mark never
//! moves west as the sample moves east. So it is found for a few samples by halving, and those between
//! try only the columns between, many samples at once.

use super::grid::{Grid, Shape};
use super::math::lesser;
use super::simd::vectorised;

/// Samples that try the same columns together.
const BLOCK: usize = 32;
/// Columns that one sample tries together.
const LANES: usize = 8;

/// Cells from each sample to the nearest one that is `marked`; infinite if none is.
pub(crate) fn distance_to(shape: Shape, marked: impl Fn(usize) -> bool + Sync) -> Grid<f32> {
    let mut cells = Grid::from_index(
        shape,
        #[inline(always)]
        |index| if marked(index) { 0.0 } else { f32::INFINITY },
    );
    finish(&mut cells);
    cells
}

fn finish(cells: &mut Grid<f32>) {
    let shape = cells.shape();
    vectorised(
        #[inline(always)]
        || {
            carry(cells.values_mut().chunks_mut(shape.columns));
            carry(cells.values_mut().chunks_mut(shape.columns).rev());
        },
    );
    cells.update_rows(
        #[inline(always)]
        |_, row| along_row(row, shape.wrap),
    );
}

/// No sample is more than one cell farther than the one in the row before.
#[inline(always)]
fn carry<'a>(rows: impl Iterator<Item = &'a mut [f32]>) {
    let mut before: &[f32] = &[];
    for row in rows {
        for (cells, &near) in row.iter_mut().zip(before) {
            *cells = lesser(*cells, near + 1.0);
        }
        before = row;
    }
}

#[inline(always)]
fn along_row(row: &mut [f32], wrap: bool) {
    // Half a turn on each side holds the nearest copy of every column.
    let margin = if wrap { row.len() / 2 + 1 } else { 0 };
    let mut squares =
        [&row[row.len() - margin..], row, &row[..margin], &[f32::INFINITY; LANES]].concat();
    for cells in &mut squares {
        *cells *= *cells;
    }
    // The nearest column for the first sample of each block. The two ends are only bounds.
    let blocks = row.len().div_ceil(BLOCK);
    let last = row.len() + 2 * margin - 1;
    let mut nearest = vec![0; blocks + 1];
    nearest[blocks] = last;
    let mut stride = blocks.next_power_of_two() / 2;
    while stride > 0 {
        for block in (stride..blocks).step_by(2 * stride) {
            let (west, east) = (nearest[block - stride], nearest[blocks.min(block + stride)]);
            nearest[block] = nearest_column(&squares, west, east, margin + block * BLOCK);
        }
        stride /= 2;
    }
    for (block, out) in row.chunks_mut(BLOCK).enumerate() {
        let (west, east) = (nearest[block], nearest[block + 1]);
        let mut across = steps_from::<BLOCK>(west, margin + block * BLOCK, 1.0);
        let mut least = [f32::INFINITY; BLOCK];
        for &square in &squares[west..=east] {
            for lane in 0..BLOCK {
                least[lane] = lesser(least[lane], across[lane] * across[lane] + square);
                across[lane] -= 1.0;
            }
        }
        for (slot, least) in out.iter_mut().zip(least) {
            *slot = least.sqrt();
        }
    }
}

/// The columns from `from` to `to`, and then `step` more in each lane.
#[inline(always)]
fn steps_from<const N: usize>(from: usize, to: usize, step: f32) -> [f32; N] {
    let mut steps = [(to as i32 - from as i32) as f32; N];
    for (lane, slot) in (0_i32..).zip(&mut steps) {
        *slot += step * lane as f32;
    }
    steps
}

/// Of the columns `west..=east`, one that holds the nearest mark to the sample in column `from`.
#[inline(always)]
fn nearest_column(squares: &[f32], west: usize, east: usize, from: usize) -> usize {
    let mut across = steps_from::<LANES>(west, from, -1.0);
    let mut least = [f32::INFINITY; LANES];
    let mut found = [across[0]; LANES];
    for squares in squares[west..east + LANES].as_chunks::<LANES>().0 {
        for lane in 0..LANES {
            let square = across[lane] * across[lane] + squares[lane];
            found[lane] = if square < least[lane] { across[lane] } else { found[lane] };
            least[lane] = lesser(least[lane], square);
            across[lane] -= LANES as f32;
        }
    }
    // Floats that are not negative sort as their bits do.
    let mut best = u64::MAX;
    for lane in 0..LANES {
        best = best.min(
            u64::from(least[lane].to_bits()) << 32 | (from as i32 - found[lane] as i32) as u64,
        );
    }
    (best as u32 as usize).min(east)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::genome::Genome;
    use crate::base::lattice::Lattice;

    #[test]
    fn distances_match_brute_force() {
        for (seed, wrap, share) in [
            (1, false, 0.01),
            (2, true, 0.004),
            (3, true, 0.3),
            (4, true, 0.0),
            (5, false, 0.001),
            (6, true, 0.0006),
        ] {
            let lattice = Lattice { shape: Shape { columns: 170, rows: 23, wrap }, cell: 1.0 };
            let marked = |i: usize| Genome::from_name("d").at(seed).at(i as u64).unit() < share;
            let found = distance_to(lattice.shape, marked);
            let marks: Vec<_> = (0..lattice.shape.len()).filter(|&to| marked(to)).collect();
            for from in 0..lattice.shape.len() {
                let nearest = marks
                    .iter()
                    .map(|&to| lattice.distance(lattice.point_of(from), lattice.point_of(to)))
                    .fold(f64::INFINITY, f64::min);
                assert_eq!(found[from], nearest as f32);
            }
        }
    }
}
