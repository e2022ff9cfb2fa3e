//! How much neighbouring samples differ, which tells ground from the noise of a wrong reading.

use crate::base::grid::Shape;

/// About this many samples are looked at, whatever the size of the raster.
const PROBES: usize = 1 << 14;

/// The indices of samples spread over a raster.
pub(super) fn probes(shape: Shape) -> impl Iterator<Item = usize> + Clone {
    // An odd step does not fall into one column of the usual widths.
    (0..shape.len()).step_by((shape.len() / PROBES) | 1)
}

/// The mean of the finite numbers, or zero if there are none.
pub(super) fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut sum = 0.0;
    let mut count = 0_u32;
    for number in numbers.filter(|number| number.is_finite()) {
        sum += number;
        count += 1;
    }
    sum / f64::from(count.max(1))
}

/// The mean step from a sample to the next one east or south.
pub(super) fn roughness(shape: Shape, value: impl Fn(usize) -> f64) -> f64 {
    let steps = probes(shape).flat_map(|index| {
        let (column, row) = shape.column_row(index);
        let (column, row) = (column as isize, row as isize);
        let neighbours = [shape.checked(column + 1, row), shape.checked(column, row + 1)];
        neighbours.into_iter().flatten().map(move |next| (index, next))
    });
    mean(steps.map(|(from, to)| (value(to) - value(from)).abs()))
}

/// Roughness divided by the spread of the values: near 0 for ground, and over 1 for noise.
pub(super) fn noisiness(shape: Shape, value: impl Fn(usize) -> f64) -> f64 {
    let middle = mean(probes(shape).map(&value));
    let spread = mean(probes(shape).map(|index| (value(index) - middle).abs()));
    if spread > 0.0 { roughness(shape, value) / spread } else { 0.0 }
}
