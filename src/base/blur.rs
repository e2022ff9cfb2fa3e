//! Separable filters over a grid.

use super::grid::Grid;
use super::math::greater;

impl Grid<f32> {
    /// A Gaussian blur with a standard deviation of `sigma` cells. Edges repeat, or wrap.
    pub fn blurred(&self, sigma: f32) -> Self {
        let reach = (sigma * 2.5).ceil().max(1.0) as isize;
        let bell = |step: isize| libm::expf(-((step * step) as f32) / (2.0 * sigma * sigma));
        let total: f32 = (-reach..=reach).map(bell).sum();
        let weights: Vec<f32> = (-reach..=reach).map(|step| bell(step) / total).collect();
        self.filtered(reach, 0.0, |tap| {
            let weight = weights[tap];
            move |sum, value| sum + value * weight
        })
    }

    /// The highest value within `reach` cells along each axis.
    pub fn dilated(&self, reach: usize) -> Self {
        self.filtered(reach as isize, f32::NEG_INFINITY, |_| greater)
    }

    /// Folds a window down the columns, then along the rows. Each tap runs over a whole row, which
    /// the compiler vectorises.
    fn filtered<F: Fn(f32, f32) -> f32>(
        &self,
        reach: isize,
        start: f32,
        fold: impl Fn(usize) -> F + Sync,
    ) -> Self {
        let shape = self.shape();
        Self::from_rows(
            shape,
            #[inline(always)]
            |row, out| {
                let margin = reach as usize;
                let mut padded = vec![start; shape.columns + 2 * margin];
                for (tap, step) in (-reach..=reach).enumerate() {
                    let from = (row as isize + step).clamp(0, shape.rows as isize - 1);
                    fold_row(&mut padded[margin..], self.row(from as usize), fold(tap));
                }
                for slot in (0..margin).chain(margin + shape.columns..padded.len()) {
                    padded[slot] = padded[margin + shape.clamp_column(slot as isize - reach)];
                }
                out.fill(start);
                for tap in 0..=2 * margin {
                    fold_row(out, &padded[tap..], fold(tap));
                }
            },
        )
    }
}

#[inline(always)]
fn fold_row(into: &mut [f32], from: &[f32], fold: impl Fn(f32, f32) -> f32) {
    for (slot, &value) in into.iter_mut().zip(from) {
        *slot = fold(*slot, value);
    }
}

#[cfg(test)]
mod tests {
    use crate::base::grid::{Grid, Shape};

    #[test]
    fn a_blur_keeps_the_total_and_crosses_the_seam() {
        let shape = Shape { columns: 16, rows: 15, wrap: true };
        let blurred = Grid::from_fn(shape, |x, z| f32::from(x == 0 && z == 7)).blurred(1.5);
        assert!((blurred.values().iter().sum::<f32>() - 1.0).abs() < 1e-5);
        assert!(blurred.at(15, 7) > 0.0);
        assert_eq!(blurred.at(15, 7), blurred.at(1, 7));
    }
}
