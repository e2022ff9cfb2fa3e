//! The surface over a rectangle of evenly spaced samples.

use std::ops::Range;

use rayon::prelude::*;

use super::batch::{Batch, LANES, corners};
use super::materials::Materials;
use super::{Found, Surface};
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};

/// Samples along each side of the square that is worked out together.
const SIDE: usize = LANES.isqrt();
/// About how many samples a band of a large window holds.
const BAND_SAMPLES: usize = 1 << 19;

/// Some of the samples that lie at `origin + (column, row) * spacing`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Window {
    pub origin: Point,
    pub spacing: f64,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Window {
    pub fn shape(&self) -> Shape {
        Shape::flat(self.columns.len(), self.rows.len())
    }

    pub fn point(&self, column: usize, row: usize) -> Point {
        self.origin + Point::new(column as f64, row as f64) * self.spacing
    }

    /// Its rows, a few at a time, so that a large window need not be held at once.
    pub fn bands(&self) -> impl Iterator<Item = Self> {
        let step = (BAND_SAMPLES / self.columns.len().max(1)).next_multiple_of(SIDE).max(4 * SIDE);
        let tops = self.rows.clone().step_by(step);
        tops.map(move |top| self.with_rows(top..self.rows.end.min(top + step)))
    }

    fn with_rows(&self, rows: Range<usize>) -> Self {
        Self { rows, ..self.clone() }
    }
}

pub(crate) struct Tile {
    pub height: Grid<f32>,
    /// The level of the sea, lake or river that is at or beside each sample, or minus infinity.
    pub water_level: Grid<f32>,
    /// One grid for each material in use, if they were asked for. At each sample they add up to 255.
    pub weights: Vec<Grid<u8>>,
}

/// The rows of a tile that one task fills.
struct Strip {
    height: Vec<f32>,
    water_level: Vec<f32>,
    weights: Vec<Vec<u8>>,
}

impl Surface {
    pub fn tile(&self, window: &Window, materials: Option<&Materials>) -> Tile {
        let tops = Vec::from_iter(window.rows.clone().step_by(SIDE));
        let strip = |top: usize| {
            self.strip(&window.with_rows(top..window.rows.end.min(top + SIDE)), materials)
        };
        let strips: Vec<Strip> = tops.into_par_iter().map(strip).collect();
        let shape = window.shape();
        let count = materials.map_or(0, |materials| materials.in_use.len());
        Tile {
            height: joined(shape, strips.iter().map(|strip| &strip.height)),
            water_level: joined(shape, strips.iter().map(|strip| &strip.water_level)),
            weights: (0..count)
                .map(|material| joined(shape, strips.iter().map(|strip| &strip.weights[material])))
                .collect(),
        }
    }

    fn strip(&self, window: &Window, materials: Option<&Materials>) -> Strip {
        let shape = window.shape();
        let count = materials.map_or(0, |materials| materials.in_use.len());
        let mut strip = Strip {
            height: vec![0.0; shape.len()],
            water_level: vec![0.0; shape.len()],
            weights: vec![vec![0; shape.len()]; count],
        };
        for west in (0..shape.columns).step_by(SIDE) {
            // A square that passes the window's edge repeats its last sample.
            let mut points = [Point::default(); LANES];
            for (lane, point) in points.iter_mut().enumerate() {
                let column = (west + lane % SIDE).min(shape.columns - 1);
                let row = (lane / SIDE).min(shape.rows - 1);
                *point = window.point(window.columns.start + column, window.rows.start + row);
            }
            let batch = Batch::new(points, self.map());
            let found = self.find(&batch);
            put_square(&mut strip.height, shape, west, &found.height);
            put_square(&mut strip.water_level, shape, west, &self.water_levels(&batch, &found));
            if let Some(materials) = materials {
                let weights = materials.weights(self, &batch, &found);
                for (plane, weights) in strip.weights.iter_mut().zip(&weights) {
                    put_square(plane, shape, west, weights);
                }
            }
        }
        strip
    }

    /// It is negative on dry ground.
    pub fn water_depth_at(&self, point: Point) -> f32 {
        let batch = Batch::new([point], self.map());
        let found = self.find(&batch);
        self.water_levels(&batch, &found)[0] - found.height[0]
    }

    fn water_levels<const N: usize>(&self, batch: &Batch<N>, found: &Found<N>) -> [f32; N] {
        let mut levels = found.river_level;
        batch.for_each_cell(|cell, lanes| {
            let covers = corners(&self.drainage.cover, cell);
            for (cover, level) in covers.into_iter().zip(corners(&self.drainage.water_level, cell))
            {
                for &lane in lanes.iter().filter(|_| cover.is_standing()) {
                    levels[lane] = levels[lane].max(level);
                }
            }
        });
        levels
    }
}

/// Copies a square's values into a strip, from its column `west`, as far as the strip goes.
#[inline(always)]
fn put_square<T: Copy>(strip: &mut [T], shape: Shape, west: usize, square: &[T; LANES]) {
    for (row, values) in strip.chunks_exact_mut(shape.columns).zip(square.as_chunks::<SIDE>().0) {
        match row[west..].first_chunk_mut() {
            Some(whole) => *whole = *values,
            None => row[west..].copy_from_slice(&values[..shape.columns - west]),
        }
    }
}

fn joined<'a, T: Copy + Default + Send + Sync + 'a>(
    shape: Shape,
    strips: impl Iterator<Item = &'a Vec<T>>,
) -> Grid<T> {
    let mut values = Vec::with_capacity(shape.len());
    for strip in strips {
        values.extend_from_slice(strip);
    }
    Grid::from_values(shape, values)
}
