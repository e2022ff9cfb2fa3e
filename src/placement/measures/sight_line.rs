//! Whether the ground stands between an eye and a sample, or between an eye and a whole block of samples.

use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::base::lattice::Lattice;
use crate::base::math::{floor, greater, lerp, lesser};

/// Metres by which ground may rise into a line of sight, so that a plane does not hide itself by rounding.
const GRAZING: f32 = 1e-3;
/// A line of sight passes over this many samples at once, where it is above them all.
pub(super) const STRIDE: usize = 8;
/// A block with fewer hidden samples than this has each tested by itself.
const FEWEST_TOGETHER: usize = 5;

/// A column and a row.
pub(super) type Sample = (usize, usize);

#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub at: Point,
    pub height: f32,
}

pub(super) struct Land<'a> {
    pub map: Lattice,
    /// The ground, or the water over it.
    pub surface: &'a Grid<f32>,
    pub ceilings: &'a Grid<f32>,
    /// Metres above that of what is looked for.
    pub target: f32,
}

/// For each block of samples, the highest that a stride whose middle is in the block can pass over.
pub(super) fn ceilings(surface: &Grid<f32>) -> Grid<f32> {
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

/// A box around some samples, as high as the highest of them.
struct Bounds {
    corners: [Sample; 4],
    highest: Sample,
}

impl Land<'_> {
    /// Those of some neighbouring samples that no eye sees. One hill mostly hides them all, and from the next eye too.
    pub fn hidden_among(&self, mut samples: Vec<Sample>, eyes: &[Eye]) -> Vec<Sample> {
        let mut bounds = self.bounds_of(&samples);
        let mut wall = 0;
        for &eye in eyes {
            let Some(around) = &bounds else { break };
            if samples.len() >= FEWEST_TOGETHER {
                if self.is_walled_off(around, eye, wall) {
                    continue;
                }
                let line = self.line(around.highest, self.height_of(around.highest), eye);
                if let Some(step) = line.first_obstacle(self.ceilings) {
                    wall = line.steps - line.deepest_from(step, self.ceilings);
                    if self.is_walled_off(around, eye, wall) {
                        continue;
                    }
                }
            }
            let count = samples.len();
            let mut likely = wall;
            samples.retain(|&sample| {
                let line = self.line(sample, self.height_of(sample), eye);
                if line.is_blocked_before_the_eye(likely) || line.is_blocked_before_the_eye(wall) {
                    return true;
                }
                let obstacle = line.first_obstacle(self.ceilings);
                likely = obstacle.map_or(likely, |step| line.steps - step);
                obstacle.is_some()
            });
            if samples.len() < count {
                bounds = self.bounds_of(&samples);
            }
        }
        samples
    }

    fn height_of(&self, (column, row): Sample) -> f32 {
        self.surface.row(row)[column] + self.target
    }

    fn bounds_of(&self, samples: &[Sample]) -> Option<Bounds> {
        let highest =
            *samples.iter().max_by(|a, b| self.height_of(**a).total_cmp(&self.height_of(**b)))?;
        let columns = samples.iter().map(|sample| sample.0);
        let (west, east) = (columns.clone().min()?, columns.max()?);
        let (north, south) = (samples.first()?.1, samples.last()?.1);
        Some(Bounds {
            corners: [(west, north), (east, north), (west, south), (east, south)],
            highest,
        })
    }

    /// Whether the ground on one column or row, `wall` steps before the eye, is over every line from a box to it.
    fn is_walled_off(&self, bounds: &Bounds, eye: Eye, wall: usize) -> bool {
        let top = self.height_of(bounds.highest);
        let first = self.line(bounds.corners[0], top, eye);
        let mut span = [f64::INFINITY, f64::NEG_INFINITY];
        let mut sight = f32::NEG_INFINITY;
        let mut along = 0;
        for &corner in &bounds.corners {
            let line = self.line(corner, top, eye);
            // On a wrapped map, lines from one box may go round opposite ways.
            let is_alike = line.crosses_columns == first.crosses_columns
                && line.step.dot(first.step) > 0.0
                && (line.end - first.end).length() < 1.0;
            if !is_alike || wall >= line.steps {
                return false;
            }
            let step = line.steps - wall;
            let (own, across) = line.crossing(step);
            if corner != bounds.corners[0] && own != along {
                return false;
            }
            along = own;
            span = [span[0].min(across), span[1].max(across)];
            sight = greater(sight, line.height_at(step));
        }
        // Far more than rounding can move a line, so that no sample is hidden that its own test would show.
        let margin = 10.0 * GRAZING + 1e-5 * (top.abs() + eye.height.abs());
        (floor(span[0] - 1e-6)..floor(span[1] + 1e-6) + 2)
            .all(|across| first.ground_at(along, across) > sight + margin)
    }

    #[inline(always)]
    fn line(&self, (column, row): Sample, height: f32, eye: Eye) -> SightLine<'_> {
        let way = self.map.offset(self.map.point(column, row), eye.at) * (1.0 / self.map.cell);
        let length = way.x.abs().max(way.z.abs()).max(1e-9);
        let start = Point::new(column as f64, row as f64);
        SightLine {
            surface: self.surface,
            start,
            end: start + way,
            step: way * (1.0 / length),
            crosses_columns: way.x.abs() >= way.z.abs(),
            height,
            rise: (eye.height - height) / length as f32,
            steps: floor(length - 1e-6).max(0) as usize,
        }
    }
}

/// From a sample to an eye, in steps of one column or one row, whichever it crosses more of.
struct SightLine<'a> {
    surface: &'a Grid<f32>,
    /// In cells.
    start: Point,
    end: Point,
    step: Point,
    crosses_columns: bool,
    /// Its height at the sample, and how much that rises with each step.
    height: f32,
    rise: f32,
    /// The steps that lie strictly between its ends.
    steps: usize,
}

impl SightLine<'_> {
    /// The column or the row that a step lies on, and where along that.
    #[inline(always)]
    fn crossing(&self, step: usize) -> (isize, f64) {
        let at = self.start + self.step * step as f64;
        let (along, across) = if self.crosses_columns { (at.x, at.z) } else { (at.z, at.x) };
        (floor(along + 0.5), across)
    }

    #[inline(always)]
    fn ground_at(&self, along: isize, across: isize) -> f32 {
        if self.crosses_columns {
            self.surface.at(along, across)
        } else {
            self.surface.at(across, along)
        }
    }

    #[inline(always)]
    fn height_at(&self, step: usize) -> f32 {
        self.height + self.rise * step as f32
    }

    /// Metres by which the ground rises into it. Above 0, it is blocked.
    #[inline(always)]
    fn depth_at(&self, step: usize) -> f32 {
        let (along, across) = self.crossing(step);
        let before = floor(across);
        let share = (across - before as f64) as f32;
        let ground = lerp(self.ground_at(along, before), self.ground_at(along, before + 1), share);
        ground - (self.height_at(step) + GRAZING)
    }

    #[inline(always)]
    fn is_blocked_before_the_eye(&self, steps: usize) -> bool {
        steps < self.steps && self.depth_at(self.steps - steps) > 0.0
    }

    /// The most that the ground may rise into the stride that begins at a step.
    #[inline(always)]
    fn most_depth(&self, first: usize, ceilings: &Grid<f32>) -> f32 {
        let middle = self.start + self.step * (first + STRIDE / 2) as f64;
        let column = self.surface.shape().clamp_column(floor(middle.x)) / STRIDE;
        let ceiling = ceilings.at(column as isize, floor(middle.z) / STRIDE as isize);
        ceiling - lesser(self.height_at(first), self.height_at(first + STRIDE - 1))
    }

    /// The step nearest to the sample at which the ground is in its way.
    #[inline(always)]
    fn first_obstacle(&self, ceilings: &Grid<f32>) -> Option<usize> {
        for first in (1..self.steps + 1).step_by(STRIDE) {
            if self.most_depth(first, ceilings) <= 0.0 {
                continue;
            }
            for step in first..(first + STRIDE).min(self.steps + 1) {
                if self.depth_at(step) > 0.0 {
                    return Some(step);
                }
            }
        }
        None
    }

    /// About where it lies deepest, from a blocked step on. That hill hides the most beside it.
    fn deepest_from(&self, blocked: usize, ceilings: &Grid<f32>) -> usize {
        let mut deepest = (blocked, self.depth_at(blocked));
        for first in (blocked + 1..self.steps + 1).step_by(STRIDE) {
            if self.most_depth(first, ceilings) <= deepest.1 {
                continue;
            }
            for step in (first..(first + STRIDE).min(self.steps + 1)).step_by(STRIDE / 2) {
                let depth = self.depth_at(step);
                if depth > deepest.1 {
                    deepest = (step, depth);
                }
            }
        }
        deepest.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::genome::Genome;

    #[test]
    fn blocks_hide_just_what_each_sample_s_own_line_does() {
        let mut counts = [0; 2];
        for case in 0..12 {
            let genome = Genome::from_name("hills").at(case);
            let map = Lattice::covering(960.0, 720.0, 97, case % 2 == 1);
            let surface = Grid::from_fn(map.shape, |column, row| {
                let wave =
                    |steps: usize, length: f32| libm::sinf(steps as f32 / length + case as f32);
                let bump = genome.at(map.shape.index(column, row) as u64).unit() as f32;
                40.0 * wave(column, 7.0) * wave(row, 5.0) + 25.0 * wave(column + row, 13.0) + bump
            });
            let eye = |number: u64| {
                let chance = genome.derive("eye").at(number);
                let at =
                    Point::new(chance.at(0).between(0.0, 960.0), chance.at(1).between(0.0, 720.0));
                Eye { at, height: map.bilinear(&surface, at).unwrap() + 2.0 }
            };
            let eyes = Vec::from_iter((0..1 + case / 3).map(eye));
            let land = Land { map, surface: &surface, ceilings: &ceilings(&surface), target: 1.0 };
            for (west, north) in (0..12 * 9).map(|block| (block % 12 * 8, block / 12 * 8)) {
                let mut samples = Vec::from_iter((0..64).map(|at| (west + at % 8, north + at / 8)));
                let hidden = land.hidden_among(samples.clone(), &eyes);
                samples.retain(|&sample| {
                    let mut lines =
                        eyes.iter().map(|&eye| land.line(sample, land.height_of(sample), eye));
                    lines.all(|line| (1..=line.steps).any(|step| line.depth_at(step) > 0.0))
                });
                assert_eq!(hidden, samples);
                counts = [counts[0] + hidden.len(), counts[1] + 64 - hidden.len()];
            }
        }
        assert!(counts.iter().all(|&count| count > 5000), "{counts:?}");
    }
}
