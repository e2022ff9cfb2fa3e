//! How much of each pixel of a picture some thin lines cover.

use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::base::lattice::Lattice;

pub(super) struct LineCover {
    /// Out of 255.
    pub cover: Grid<u8>,
    map: Lattice,
    corner: Point,
    scale: f64,
}

impl LineCover {
    /// `corner` is the picture's north-west one, and `scale` is pixels for each metre.
    pub fn new(map: Lattice, picture: Shape, corner: Point, scale: f64) -> Self {
        Self { cover: Grid::filled(picture, 0), map, corner, scale }
    }

    /// `width` is in pixels.
    pub fn draw(&mut self, ends: [Point; 2], width: f32) {
        // On a map that wraps, a line across the seam shows at both edges.
        let turns: &[f64] = if self.map.shape.wrap { &[-1.0, 0.0, 1.0] } else { &[0.0] };
        for turn in turns {
            let [from, to] = ends.map(|at| {
                [at.x + turn * self.map.width() - self.corner.x, at.z - self.corner.z]
                    .map(|metres| (metres * self.scale) as f32 - 0.5)
            });
            draw_line(&mut self.cover, from, to, width);
        }
    }
}

/// A general stroker takes many times as long over so many short, thin lines.
fn draw_line(cover: &mut Grid<u8>, from: [f32; 2], to: [f32; 2], width: f32) {
    let shape = cover.shape();
    let reach = 0.5 + width / 2.0;
    let along = [to[0] - from[0], to[1] - from[1]];
    let per_length = 1.0 / (along[0] * along[0] + along[1] * along[1]).max(1e-12);
    let span = |axis: usize, pixels: usize| {
        (from[axis].min(to[axis]) - reach + 1.0) as usize
            ..pixels.min((from[axis].max(to[axis]) + reach + 1.0) as usize)
    };
    for row in span(1, shape.rows) {
        for column in span(0, shape.columns) {
            let (x, y) = (column as f32 - from[0], row as f32 - from[1]);
            let share = ((x * along[0] + y * along[1]) * per_length).clamp(0.0, 1.0);
            let (x, y) = (x - share * along[0], y - share * along[1]);
            let distance = (x * x + y * y).sqrt();
            let coverage = (255.0 * (reach - distance).min(width)) as u8;
            let covered = &mut cover[shape.index(column, row)];
            *covered = (*covered).max(coverage);
        }
    }
}
