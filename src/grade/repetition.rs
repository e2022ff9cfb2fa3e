//! Ground that tiles, found as a shift at which the relief matches itself.

use rustfft::num_complex::Complex32;
use rustfft::{FftDirection, FftPlannerScalar};

use super::survey::Survey;
use super::{Evidence, Lack, Measurement, curve};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;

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

/// How well the ground matches itself at one shift.
struct Match {
    correlation: f32,
    /// The square of the shift's length, in cells.
    length_squared: usize,
    /// The shift, as an index into a square of `SIDE`.
    index: usize,
}

/// The highest correlation of the residual with itself, over all the shifts that count.
pub(super) fn measure(survey: &Survey) -> Measurement {
    let lattice = survey.lattice.with_cells(CELLS.min(survey.lattice.cells()));
    let matches = matches(survey, lattice);
    let measure = matches.iter().map(|found| found.correlation).fold(0.0, f32::max).min(1.0);
    // Every multiple of a tile matches about as well, and the shortest is the tile.
    let shortest = matches
        .iter()
        .filter(|found| found.correlation >= AS_GOOD * measure)
        .min_by_key(|found| found.length_squared);
    let mut line = Vec::new();
    if let Some(found) = shortest {
        let east = signed_cells(found.index % SIDE) * lattice.cell;
        let south = signed_cells(found.index / SIDE) * lattice.cell;
        let shift = Point::new(east, south);
        line.push(lattice.centre() + shift * -0.5);
        line.push(lattice.centre() + shift * 0.5);
    }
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

/// The second half of each side of the square holds the negative shifts.
fn signed_cells(at: usize) -> f64 {
    if at > SIDE / 2 { at as f64 - SIDE as f64 } else { at as f64 }
}

/// 1 on land and 0 elsewhere. A margin is left out, since the blur bends at the map's edge, which would
/// look like a wall running along it.
fn inner_land(survey: &Survey, lattice: Lattice) -> Grid<f32> {
    let shape = lattice.shape;
    let margin = lattice.cells() / 32;
    let is_inner = |at: usize, count: usize| at >= margin && at + margin < count;
    let mut land = survey.is_land.nearest_resampled(shape).map(f32::from);
    land.update(|index, land| {
        let (column, row) = shape.column_row(index);
        if is_inner(column, shape.columns) && is_inner(row, shape.rows) { land } else { 0.0 }
    });
    land
}

/// The correlation at each shift that is long enough, and at which enough of the land overlaps.
fn matches(survey: &Survey, lattice: Lattice) -> Vec<Match> {
    let land = inner_land(survey, lattice);
    let mut residual = survey.residual.resampled(lattice.shape);
    residual.update(|index, value| 100.0 * value * land[index]);

    let values = spectrum(&residual);
    let squares = spectrum(&residual.map(|value| value * value));
    let mask = spectrum(&land);
    let products = cross_correlation(&values, &values);
    let energy = cross_correlation(&squares, &mask);
    let overlap = cross_correlation(&mask, &mask);

    let mut matches = Vec::new();
    for index in 0..SIDE * SIDE {
        let x = index % SIDE;
        let z = index / SIDE;
        let opposite = (SIDE - z) % SIDE * SIDE + (SIDE - x) % SIDE;
        let length_squared = x.min(SIDE - x).pow(2) + z.min(SIDE - z).pow(2);
        let is_long_enough = SHORTEST_SHIFT.pow(2) * length_squared > lattice.cells().pow(2);
        let overlaps_enough = overlap[index].re >= LEAST_OVERLAP * overlap[0].re;
        // The floor keeps rounding noise on level ground from looking like a match.
        let floor = 1e-5 * overlap[0].re;
        let scale = (energy[index].re.max(0.0) * energy[opposite].re.max(0.0)).sqrt() + floor;
        if is_long_enough && overlaps_enough && scale > 0.0 {
            matches.push(Match { correlation: products[index].re / scale, length_squared, index });
        }
    }
    matches
}

/// For every shift, the sum of two grids' products where they overlap, worked out from their spectra.
fn cross_correlation(a: &[Complex32], b: &[Complex32]) -> Vec<Complex32> {
    let products = a.iter().zip(b).map(|(a, b)| a * b.conj()).collect();
    transformed(products, FftDirection::Inverse)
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

/// The Fourier transform in two dimensions. The result is transposed, which the inverse undoes.
fn transformed(mut square: Vec<Complex32>, direction: FftDirection) -> Vec<Complex32> {
    let fft = FftPlannerScalar::new().plan_fft(SIDE, direction);
    fft.process(&mut square);
    let mut turned: Vec<_> =
        (0..SIDE * SIDE).map(|index| square[index % SIDE * SIDE + index / SIDE]).collect();
    fft.process(&mut turned);
    turned
}
