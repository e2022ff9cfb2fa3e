//! Ground that tiles, found as a shift at which the relief matches itself.

use rustfft::num_complex::Complex32;
use rustfft::{FftDirection, FftPlannerScalar};

use super::survey::Survey;
use super::{Evidence, Lack, Measurement, curve};
use crate::base::geometry::Point;
use crate::base::grid::Grid;

const CELLS: usize = 127;
/// Room for every shift without one wrapping onto another.
const SIDE: usize = 256;
/// Any ground matches itself over shifts of less than one part in this many of the map.
const SHORTEST_SHIFT: usize = 16;
/// The share of the land that must overlap itself, since a small part can match by chance.
const LEAST_OVERLAP: f32 = 0.3;
/// A shift that matches this nearly as well as the best is as good.
const AS_GOOD: f32 = 0.95;
/// The score by the highest correlation.
const REPETITION: [(f32, f32); 4] = [(0.15, 1.0), (0.62, 0.6), (0.78, 0.3), (1.0, 0.0)];

/// The highest correlation of the residual with itself, over all the shifts that count.
/// Each sum over an overlap is one product of Fourier transforms.
pub(super) fn measure(survey: &Survey) -> Measurement {
    let lattice = survey.lattice.with_cells(CELLS.min(survey.lattice.cells()));
    let shape = lattice.shape;
    // The blur bends at the map's edge, which would look like a wall running along it.
    let margin = lattice.cells() / 32;
    let mut land = survey.is_land.nearest_resampled(shape).map(f32::from);
    land.update(|index, land| {
        let (column, row) = shape.column_row(index);
        let inner = |at: usize, of: usize| at >= margin && at + margin < of;
        if inner(column, shape.columns) && inner(row, shape.rows) { land } else { 0.0 }
    });
    let mut residual = survey.residual.resampled(shape);
    residual.update(|index, value| 100.0 * value * land[index]);

    let [values, squares, mask] =
        [&residual, &residual.map(|value| value * value), &land].map(spectrum);
    let [products, energy, overlap] =
        [(&values, &values), (&squares, &mask), (&mask, &mask)].map(|(a, b)| {
            transformed(a.iter().zip(b).map(|(a, b)| a * b.conj()).collect(), FftDirection::Inverse)
        });
    let correlation = |index: usize| {
        let (x, z) = (index % SIDE, index / SIDE);
        let opposite = (SIDE - z) % SIDE * SIDE + (SIDE - x) % SIDE;
        let shift = x.min(SIDE - x).pow(2) + z.min(SIDE - z).pow(2);
        let counts = SHORTEST_SHIFT.pow(2) * shift > lattice.cells().pow(2)
            && overlap[index].re >= LEAST_OVERLAP * overlap[0].re;
        // The floor keeps rounding noise on level ground from looking like a match.
        let scale = (energy[index].re.max(0.0) * energy[opposite].re.max(0.0)).sqrt()
            + 1e-5 * overlap[0].re;
        (counts && scale > 0.0).then(|| (products[index].re / scale, shift, index))
    };
    let matches: Vec<_> = (0..SIDE * SIDE).filter_map(correlation).collect();
    let measure = matches.iter().map(|found| found.0).fold(0.0, f32::max).min(1.0);
    // Every multiple of a tile matches about as well, and the shortest is the tile.
    let shortest =
        matches.iter().filter(|found| found.0 >= AS_GOOD * measure).min_by_key(|found| found.1);
    let steps =
        |at: usize| (at as f64 - if at > SIDE / 2 { SIDE as f64 } else { 0.0 }) * lattice.cell;
    let shift = shortest.map(|&(.., index)| Point::new(steps(index % SIDE), steps(index / SIDE)));
    let line: Vec<_> = shift
        .into_iter()
        .flat_map(|shift| [-0.5, 0.5].map(|half| lattice.centre() + shift * half))
        .collect();
    Measurement {
        score: curve(&REPETITION, measure),
        finding: format!("Shifted, the ground matches itself by at most {:.0}%", 100.0 * measure),
        lack: Lack::Irregularity,
        evidence: Evidence {
            caption: "The shift at which it matches best",
            points: line.clone(),
            line,
            ..Evidence::default()
        }
        .into(),
        measure,
    }
}

fn spectrum(grid: &Grid<f32>) -> Vec<Complex32> {
    let mut padded = vec![Complex32::ZERO; SIDE * SIDE];
    for (row, line) in padded.chunks_mut(SIDE).take(grid.shape().rows).enumerate() {
        for (slot, &value) in line.iter_mut().zip(grid.row(row)) {
            slot.re = value;
        }
    }
    transformed(padded, FftDirection::Forward)
}

/// Transposes as it goes, which the inverse undoes.
fn transformed(mut square: Vec<Complex32>, direction: FftDirection) -> Vec<Complex32> {
    let fft = FftPlannerScalar::new().plan_fft(SIDE, direction);
    fft.process(&mut square);
    let mut turned: Vec<_> =
        (0..SIDE * SIDE).map(|index| square[index % SIDE * SIDE + index / SIDE]).collect();
    fft.process(&mut turned);
    turned
}
