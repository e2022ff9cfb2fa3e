//! Keeps summits near the heights that they were drawn with.

use super::datum::Datum;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{floor, greater};

/// Cells along the longer side of the lattice that envelopes are found on.
const CELLS: usize = 64;
/// Added to the height from floor to summit, as a share of the relief, so that level ground is not stretched.
const LEAST_SPAN: f32 = 0.03;
/// The most that the land is lowered, and raised, in one go, as shares of its height above the floors.
const MOST_LOWERED: f32 = 0.2;
const MOST_RAISED: f32 = 0.5;
/// In those cells: how far a summit's height spreads, and how much that is then blurred.
const SUMMIT_REACH: usize = 3;
const ENVELOPE_BLUR: f32 = 1.5;

/// Stretches the land between its valley floors and its summits, until the summits' envelope is near
/// the one `wanted`. The floors stay, so no river is dammed.
pub(in crate::terrain) fn restore(
    height: &mut Grid<f32>,
    wanted: &Grid<f32>,
    datum: Datum,
    lattice: Lattice,
) {
    let (found, depths) =
        rayon::join(|| envelope(height, lattice, 1.0), || envelope(height, lattice, -1.0));
    let floors = depths.map(|depth| (-depth).max(datum.sea_level));
    let gain = Grid::from_index(wanted.shape(), |index| {
        let span = (found[index] - floors[index]).max(0.0) + LEAST_SPAN * datum.relief;
        ((wanted[index] - found[index]) / span).clamp(-MOST_LOWERED, MOST_RAISED)
    });
    let gain = gain.resampled(lattice.shape);
    let floors = floors.resampled(lattice.shape);
    height.update(
        #[inline(always)]
        |index, value| value + gain[index] * greater(value - floors[index], 0.0),
    );
}

/// A smooth surface over the summits of the heights times `sign`, on a coarse lattice.
pub(in crate::terrain) fn envelope(height: &Grid<f32>, lattice: Lattice, sign: f32) -> Grid<f32> {
    let coarse = lattice.with_cells(CELLS);
    let shape = lattice.shape;
    let ratio = coarse.cell / lattice.cell;
    // The samples that one of the coarse lattice stands for, which are never none.
    let within = |step: usize| {
        let middle = step as f64 * ratio;
        let reach = 0.51 * ratio.max(1.0);
        -floor(reach - middle)..=floor(middle + reach)
    };
    let highest = Grid::from_rows(
        coarse.shape,
        #[inline(always)]
        |row, out| {
            let mut line = vec![f32::NEG_INFINITY; shape.columns];
            for source in within(row) {
                for (highest, &value) in line
                    .iter_mut()
                    .zip(height.row(source.clamp(0, shape.rows as isize - 1) as usize))
                {
                    *highest = greater(*highest, sign * value);
                }
            }
            for (column, slot) in out.iter_mut().enumerate() {
                *slot = within(column)
                    .map(|source| line[shape.clamp_column(source)])
                    .fold(f32::NEG_INFINITY, greater);
            }
        },
    );
    highest.dilated(SUMMIT_REACH).blurred(ENVELOPE_BLUR)
}
