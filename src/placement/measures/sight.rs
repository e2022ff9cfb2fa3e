//! What can be seen from some places. Each sample has its own line of sight to each eye.

use serde::Serialize;

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::base::math::{floor, greater, lerp, lesser};
use crate::placement::landmarks::Landmarks;
use crate::terrain::{Drainage, Relief};

/// A line or a water is looked out from at places that are this share of the map apart, and at most this many.
const EYES_APART: f64 = 0.008;
const MOST_EYES: usize = 256;
/// Metres by which ground may rise into a line of sight, so that a plane does not hide itself by rounding.
const GRAZING: f32 = 1e-3;
/// A line of sight passes over this many samples at once, where it is above them all.
const STRIDE: usize = 8;

/// All that a view depends on.
#[derive(Serialize)]
pub(crate) struct Outlook<'a> {
    pub relief: &'a Keyed<Relief>,
    pub drainage: &'a Keyed<Drainage>,
    pub eyes: Vec<Point>,
    /// Metres above the ground or the water: of the eyes, and of what they look for.
    pub eye: f32,
    pub target: f32,
}

impl Outlook<'_> {
    /// The places from which a landmark looks out.
    pub fn eyes_of(name: &str, landmarks: &Landmarks, drainage: &Drainage) -> Vec<Point> {
        let map = drainage.lattice;
        let apart = EYES_APART * map.longer_side();
        let spread = |places: Vec<Point>| {
            let mut kept: Vec<Point> = Vec::new();
            for at in places {
                if kept.last().is_none_or(|&last| map.distance(last, at) >= apart) {
                    kept.push(at);
                }
            }
            Vec::from_iter(kept.iter().copied().step_by(kept.len().div_ceil(MOST_EYES).max(1)))
        };
        if let Some(water) = landmarks.water(name) {
            let wet = (0..map.shape.len()).filter(|&sample| drainage.cover[sample] == water.into());
            return spread(wet.map(|sample| map.point_of(sample)).collect());
        }
        landmarks
            .shapes(name)
            .iter()
            .flatten()
            .flat_map(|shape| spread(shape.points(apart)))
            .collect()
    }

    /// 1 where any of the eyes sees a sample, and 0 elsewhere.
    pub fn seen(&self, cancel: &Cancel) -> Result<Grid<f32>, Cancelled> {
        let map = self.relief.lattice;
        let surface = Grid::from_index(map.shape, |sample| {
            let is_wet = self.drainage.cover[sample].is_standing();
            if is_wet { self.drainage.water_level[sample] } else { self.relief.height[sample] }
        });
        let ceilings = ceilings(&surface);
        let mut seen = Grid::filled(map.shape, 0.0);
        for at in self.eyes.iter().map(|&at| map.confine(at)) {
            cancel.check()?;
            let eye = map.bilinear(&surface, at).unwrap_or_default() + self.eye;
            seen.update_rows(
                #[inline(always)]
                |row, seen| {
                    let mut last_hidden_at = 0;
                    for (column, seen) in
                        seen.iter_mut().enumerate().filter(|(_, seen)| **seen == 0.0)
                    {
                        let way = map.offset(map.point(column, row), at) * (1.0 / map.cell);
                        let from = surface.row(row)[column] + self.target;
                        let line = SightLine::new(&surface, (column, row), way, [from, eye]);
                        match line.obstacle(last_hidden_at, &ceilings) {
                            Some(from_the_eye) => last_hidden_at = from_the_eye,
                            None => *seen = 1.0,
                        }
                    }
                },
            );
        }
        Ok(seen)
    }
}

/// For each block of samples, the highest that a stride whose middle is in the block can pass over.
fn ceilings(surface: &Grid<f32>) -> Grid<f32> {
    let Shape { columns, rows, .. } = surface.shape();
    let blocks = Shape::flat(columns.div_ceil(STRIDE), rows.div_ceil(STRIDE));
    let reach = STRIDE as isize / 2 + 2;
    let around =
        |block: usize| (block * STRIDE) as isize - reach..((block + 1) * STRIDE) as isize + reach;
    Grid::from_fn(blocks, |column, row| {
        let heights =
            around(row).flat_map(|row| around(column).map(move |column| surface.at(column, row)));
        heights.fold(f32::NEG_INFINITY, greater)
    })
}

/// From a sample to an eye, in steps of one column or one row, whichever it crosses more of.
struct SightLine<'a> {
    surface: &'a Grid<f32>,
    start: Point,
    /// In cells.
    step: Point,
    crosses_columns: bool,
    /// Its height at the sample, and how much that rises with each step.
    height: f32,
    rise: f32,
    /// The steps that lie strictly between its ends.
    steps: usize,
}

impl<'a> SightLine<'a> {
    #[inline(always)]
    fn new(
        surface: &'a Grid<f32>,
        (column, row): (usize, usize),
        way: Point,
        [from, to]: [f32; 2],
    ) -> Self {
        let length = way.x.abs().max(way.z.abs()).max(1e-9);
        Self {
            surface,
            start: Point::new(column as f64, row as f64),
            step: way * (1.0 / length),
            crosses_columns: way.x.abs() >= way.z.abs(),
            height: from,
            rise: (to - from) / length as f32,
            steps: floor(length - 1e-6).max(0) as usize,
        }
    }

    /// Metres by which the ground rises into it. Above 0, it is blocked.
    #[inline(always)]
    fn depth_at(&self, step: usize) -> f32 {
        let at = self.start + self.step * step as f64;
        let (along, across) = if self.crosses_columns { (at.x, at.z) } else { (at.z, at.x) };
        let line = floor(along + 0.5);
        let before = floor(across);
        let read = |across| {
            if self.crosses_columns {
                self.surface.at(line, across)
            } else {
                self.surface.at(across, line)
            }
        };
        let ground = lerp(read(before), read(before + 1), (across - before as f64) as f32);
        ground - (self.height + self.rise * step as f32 + GRAZING)
    }

    /// Whether it is above all the ground of the stride that begins at a step.
    #[inline(always)]
    fn clears(&self, first: usize, ceilings: &Grid<f32>) -> bool {
        let middle = self.start + self.step * (first + STRIDE / 2) as f64;
        let column = self.surface.shape().clamp_column(floor(middle.x)) / STRIDE;
        let ceiling = ceilings.at(column as isize, floor(middle.z) / STRIDE as isize);
        let height = |step: usize| self.height + self.rise * step as f32;
        ceiling <= lesser(height(first), height(first + STRIDE - 1))
    }

    /// A step at which the ground is in its way, counted back from the eye. `likely` is tried first, since what
    /// hid the sample beside this one mostly hides this one too.
    #[inline(always)]
    fn obstacle(&self, likely: usize, ceilings: &Grid<f32>) -> Option<usize> {
        if likely < self.steps && self.depth_at(self.steps - likely) > 0.0 {
            return Some(likely);
        }
        for first in (1..self.steps + 1).step_by(STRIDE) {
            if self.clears(first, ceilings) {
                continue;
            }
            for step in first..(first + STRIDE).min(self.steps + 1) {
                if self.depth_at(step) > 0.0 {
                    return Some(self.steps - self.deepest_from(step));
                }
            }
        }
        None
    }

    /// The step, from a blocked one on, at which it lies deepest. That hill will hide the most samples that follow.
    fn deepest_from(&self, first: usize) -> usize {
        let mut deepest = (first, self.depth_at(first));
        for step in (first + 1..self.steps + 1).step_by(STRIDE / 2) {
            let depth = self.depth_at(step);
            if depth > deepest.1 {
                deepest = (step, depth);
            }
        }
        deepest.0
    }
}
