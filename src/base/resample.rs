//! Reading a grid between its samples, and at another size.

use super::grid::{Grid, Shape};
use super::math::{ROUNDER, lerp};

/// The whole part and the fraction. `f32::floor` is a library call on baseline x86-64.
#[inline(always)]
fn split(position: f32) -> (isize, f32) {
    let truncated = position as i32;
    let whole = truncated.wrapping_sub(i32::from(position < truncated as f32));
    (whole as isize, position - whole as f32)
}

/// Catmull-Rom weights of the four samples around a position `t` past the second.
#[inline(always)]
fn cubic_weights(t: f32) -> [f32; 4] {
    [
        ((2.0 - t) * t - 1.0) * t * 0.5,
        ((3.0 * t - 5.0) * t * t + 2.0) * 0.5,
        ((4.0 - 3.0 * t) * t + 1.0) * t * 0.5,
        (t - 1.0) * t * t * 0.5,
    ]
}

/// The sample before each position, and the weights of the four around it.
#[inline(always)]
fn cubic_taps(positions: &[f32]) -> (Vec<i32>, Vec<[f32; 4]>) {
    let mut wholes = vec![0; positions.len()];
    let mut weights = vec![[0.0; 4]; positions.len()];
    for ((whole, weights), position) in wholes.iter_mut().zip(&mut weights).zip(positions) {
        let rounded = position - 0.5 + ROUNDER;
        *whole = rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
        *weights = cubic_weights(position - (rounded - ROUNDER));
    }
    (wholes, weights)
}

/// The first source sample and the weights that make one output sample. The kernel is a cubic when
/// enlarging, and a tent as wide as the output's cells when shrinking, so that nothing aliases.
fn taps(position: usize, ratio: f64) -> (isize, Vec<f32>) {
    let centre = position as f64 * ratio;
    if ratio <= 1.0 {
        return (centre.floor() as isize - 1, cubic_weights(centre.fract() as f32).to_vec());
    }
    let (first, last) = ((centre - ratio).ceil() as isize, (centre + ratio).floor() as isize);
    let tent = |source: isize| (1.0 - (source as f64 - centre).abs() / ratio) as f32;
    let total: f32 = (first..=last).map(tent).sum();
    (first, (first..=last).map(|source| tent(source) / total).collect())
}

impl Grid<f32> {
    /// The value at a fractional column and row.
    #[inline(always)]
    pub fn bilinear(&self, column: f32, row: f32) -> f32 {
        let (west, across) = split(column);
        let (north, down) = split(row);
        let shape = self.shape();
        let east = west + 1;
        let south = north + 1;
        let is_inside = (0..shape.columns as isize - 1).contains(&west)
            && (0..shape.rows as isize - 1).contains(&north);
        let [a, b, c, d] = if is_inside {
            let first = shape.index(west as usize, north as usize);
            [
                self[first],
                self[first + 1],
                self[first + shape.columns],
                self[first + shape.columns + 1],
            ]
        } else {
            [self.at(west, north), self.at(east, north), self.at(west, south), self.at(east, south)]
        };
        lerp(lerp(a, b, across), lerp(c, d, across), down)
    }

    /// As [`Self::bilinear`] at each of these columns and rows, but with no creases along the cell borders.
    #[inline(always)]
    pub fn bicubic(&self, columns: &[f32], rows: &[f32]) -> Vec<f32> {
        let shape = self.shape();
        let (wests, across) = cubic_taps(columns);
        let (norths, down) = cubic_taps(rows);
        let mut found = vec![0.0; columns.len()];
        for ((((slot, west), across), north), down) in
            found.iter_mut().zip(wests).zip(across).zip(norths).zip(down)
        {
            let (west, north) = (west as isize, north as isize);
            let is_inside = (1..shape.columns as isize - 2).contains(&west)
                && (1..shape.rows as isize - 2).contains(&north);
            let mut sums = [0.0; 4];
            for (step, weight) in (-1..).zip(down) {
                let values: [f32; 4] = if is_inside {
                    *self.values()[shape.index(west as usize - 1, (north + step) as usize)..]
                        .first_chunk()
                        .unwrap_or(&[0.0; 4])
                } else {
                    self.four_at(west - 1, north + step)
                };
                for tap in 0..4 {
                    sums[tap] += values[tap] * weight;
                }
            }
            *slot = (sums[0] * across[0] + sums[2] * across[2])
                + (sums[1] * across[1] + sums[3] * across[3]);
        }
        found
    }

    #[cold]
    fn four_at(&self, column: isize, row: isize) -> [f32; 4] {
        [0, 1, 2, 3].map(|step| self.at(column + step, row))
    }

    /// A raster laid over a map, corner to corner, and kept within its own extremes.
    pub fn stretched(&self, to: Shape) -> Self {
        let (low, high) = self.extent();
        let open = self.resampled(to.unwrapped());
        Self::from_fn(to, |column, row| open.row(row)[column].clamp(low, high))
    }

    /// As [`Self::resampled`], with no copy if it has that shape already.
    pub fn into_shape(self, to: Shape) -> Self {
        if self.shape() == to { self } else { self.resampled(to) }
    }

    /// The same field over another grid, corner to corner. On a matching grid nothing changes.
    pub fn resampled(&self, to: Shape) -> Self {
        let from = self.shape();
        if from == to {
            return self.clone();
        }
        // The pass along the rows cannot be vectorised, so it gets whichever rows are fewer.
        if to.rows > from.rows {
            self.with_columns(Shape { rows: from.rows, ..to }).with_rows(to.rows)
        } else {
            self.with_rows(to.rows).with_columns(to)
        }
    }

    fn with_rows(&self, rows: usize) -> Self {
        let from = self.shape();
        Self::from_rows(
            Shape { rows, ..from },
            #[inline(always)]
            |row, out| {
                let (first, weights) = taps(row, (from.rows - 1) as f64 / (rows - 1).max(1) as f64);
                for (source, weight) in (first..).zip(weights) {
                    let values = self.row(source.clamp(0, from.rows as isize - 1) as usize);
                    for (sum, value) in out.iter_mut().zip(values) {
                        *sum += value * weight;
                    }
                }
            },
        )
    }

    fn with_columns(&self, to: Shape) -> Self {
        let from = self.shape();
        let ratio = from.cells_across() as f64 / to.cells_across().max(1) as f64;
        // Every column gets as many weights, in fours, and the row a margin that they cannot pass.
        let fours = (2.0 * ratio) as usize / 4 + 1;
        let margin = 4 * fours + 1;
        let mut firsts = Vec::new();
        let mut weights = Vec::new();
        for (first, own) in (0..to.columns).map(|column| taps(column, ratio)) {
            firsts.push((first + margin as isize) as usize);
            weights.extend(own.into_iter().chain(std::iter::repeat(0.0)).take(4 * fours));
        }
        Self::from_rows(
            to,
            #[inline(always)]
            |row, out| {
                let line = self.padded_row(row, margin);
                for ((slot, &first), weights) in
                    out.iter_mut().zip(&firsts).zip(weights.as_chunks::<4>().0.chunks_exact(fours))
                {
                    let mut sums = [0.0; 4];
                    for (values, weights) in line[first..].as_chunks::<4>().0.iter().zip(weights) {
                        for tap in 0..4 {
                            sums[tap] += values[tap] * weights[tap];
                        }
                    }
                    *slot = (sums[0] + sums[2]) + (sums[1] + sums[3]);
                }
            },
        )
    }
}

impl<T: Copy + Default + Send + Sync> Grid<T> {
    /// A row with `margin` more samples at each end, which repeat its edge or wrap.
    pub fn padded_row(&self, row: usize, margin: usize) -> Vec<T> {
        let columns = self.shape().columns as isize;
        let margin = margin as isize;
        let beyond = |column| self.at(column, row as isize);
        (-margin..0)
            .map(beyond)
            .chain(self.row(row).iter().copied())
            .chain((columns..columns + margin).map(beyond))
            .collect()
    }

    /// The nearest sample's value over another grid, for fields that cannot be averaged.
    pub fn nearest_resampled(&self, to: Shape) -> Self {
        let from = self.shape();
        let nearest = |at: usize, from: usize, to: usize| (2 * at * from + to) / (2 * to).max(1);
        Self::from_fn(to, |column, row| {
            let column = nearest(column, from.cells_across(), to.cells_across());
            self.at(column as isize, nearest(row, from.rows - 1, to.rows - 1) as isize)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ramp(side: usize) -> Grid<f32> {
        Grid::from_fn(Shape::flat(side, side), |x, z| (x + 2 * z) as f32 / (side - 1) as f32)
    }

    #[test]
    fn a_ramp_stays_a_ramp_at_any_size() {
        for side in [9, 33] {
            let resampled = ramp(17).resampled(Shape::flat(side, side));
            let middle = side / 2 + 1;
            let middle = middle as isize;
            assert!((resampled.at(middle, 3) - ramp(side).at(middle, 3)).abs() < 1e-5, "{side}");
        }
    }

    #[test]
    fn shrinking_averages_rather_than_aliases() {
        let stripes = Grid::from_fn(Shape::flat(65, 65), |column, _| (column % 2) as f32);
        assert!((stripes.resampled(Shape::flat(17, 17)).at(8, 8) - 0.5).abs() < 1e-5);
    }

    #[test]
    fn both_interpolations_are_exact_on_a_plane() {
        let expected = (3.25 + 2.0 * 4.5) / 8.0;
        assert!((ramp(9).bilinear(3.25, 4.5) - expected).abs() < 1e-5);
        assert!((ramp(9).bicubic(&[3.25], &[4.5])[0] - expected).abs() < 1e-5);
    }
}
