//! Shortest walks over the open samples of a grid, in steps to the eight neighbours.

use std::collections::VecDeque;

use super::grid::{Grid, step_length};
use super::math::ranked;

/// Zero wherever a walk leads. A diagonal step needs an open sample beside it, so it reaches nothing
/// that two straight steps do not.
pub(crate) fn any_walks(open: &Grid<bool>, starts: &[usize]) -> Grid<f32> {
    let shape = open.shape();
    let mut walked = Grid::filled(open.shape(), f32::INFINITY);
    let mut front: Vec<_> = starts.iter().map(|&start| shape.column_row(start)).collect();
    // A whole stretch of a row at a time.
    while let Some((column, row)) = front.pop() {
        if walked[shape.index(column, row)] == 0.0 {
            continue;
        }
        let line = open.row(row);
        let west = column - line[..column].iter().rev().take_while(|&&open| open).count();
        let east = column + line[column + 1..].iter().take_while(|&&open| open).count();
        walked.values_mut()[shape.index(west, row)..=shape.index(east, row)].fill(0.0);
        // A stretch that reaches the seam of a wrapped map goes on at the other edge.
        let last = shape.columns - 1;
        if shape.wrap && west == 0 && line[last] {
            front.push((last, row));
        }
        if shape.wrap && east == last && line[0] {
            front.push((0, row));
        }
        for beside in [row.wrapping_sub(1), row + 1].into_iter().filter(|&row| row < shape.rows) {
            let line = open.row(beside);
            for column in west..east + 1 {
                let starts_a_stretch = line[column] && (column == west || !line[column - 1]);
                if starts_a_stretch {
                    front.push((column, beside));
                }
            }
        }
    }
    walked
}

/// The cells walked to each sample, which are infinite where there is no way.
pub(crate) fn shortest_walks(open: &Grid<bool>, starts: &[usize]) -> Grid<f32> {
    walks_until(open, starts, |_, _| false)
}

/// Walks until it comes to a sample that `is_the_end`. That is asked of each sample once, the nearest first,
/// with the walks so far.
#[inline(always)]
pub(crate) fn walks_until(
    open: &Grid<bool>,
    starts: &[usize],
    mut is_the_end: impl FnMut(usize, &Grid<f32>) -> bool,
) -> Grid<f32> {
    let mut walked = Grid::filled(open.shape(), f32::INFINITY);
    let mut front = Front::default();
    for &start in starts {
        if std::mem::replace(&mut walked[start], 0.0) > 0.0 {
            front.push(0, 0.0, start);
        }
    }
    while let Some((cells, sample)) = front.pop() {
        if cells > walked[sample] {
            continue;
        }
        if is_the_end(sample, &walked) {
            break;
        }
        let around = open.shape().around_index(sample);
        // Most steps shorten nothing. They are sorted out first, with no branch to be guessed wrong.
        let mut promising = 0_u8;
        for (direction, &near) in around.iter().enumerate() {
            let is_shorter = cells + step_length(direction) < walked[near];
            promising |= u8::from(is_shorter & open[near]) << direction;
        }
        while promising != 0 {
            let direction = promising.trailing_zeros() as usize;
            promising &= promising - 1;
            let near = around[direction];
            let length = cells + step_length(direction);
            if length < walked[near] && !is_squeezed(open, around, direction) {
                walked[near] = length;
                front.push(direction, length, near);
            }
        }
    }
    walked
}

/// The sample before this one on its shortest walk. A start has none.
pub(crate) fn came_from(open: &Grid<bool>, walked: &Grid<f32>, sample: usize) -> Option<usize> {
    let around = open.shape().around_index(sample);
    let leads_here = |&direction: &usize| {
        walked[around[direction]] + step_length(direction) == walked[sample]
            && !is_squeezed(open, around, direction)
    };
    let before = (0..8).filter(leads_here).map(|direction| around[direction]);
    before.min_by_key(|&near| ranked(walked[near], near))
}

/// A diagonal step may not slip between two blocked samples, or it would cross any river.
#[inline(always)]
fn is_squeezed(open: &Grid<bool>, around: [usize; 8], direction: usize) -> bool {
    direction % 2 == 1 && !open[around[direction - 1]] && !open[around[(direction + 1) % 8]]
}

/// The samples that wait, each with the cells walked to it. Steps have only two lengths, and those of one
/// length come in order, so two queues do the work of a heap.
#[derive(Default)]
struct Front {
    straight: VecDeque<(f32, u32)>,
    diagonal: VecDeque<(f32, u32)>,
}

impl Front {
    #[inline(always)]
    fn push(&mut self, direction: usize, cells: f32, sample: usize) {
        let queue = if direction % 2 == 1 { &mut self.diagonal } else { &mut self.straight };
        queue.push_back((cells, sample as u32));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(f32, usize)> {
        let first = |queue: &VecDeque<(f32, u32)>| queue.front().map_or(f32::INFINITY, |one| one.0);
        let is_diagonal = first(&self.diagonal) < first(&self.straight);
        let queue = if is_diagonal { &mut self.diagonal } else { &mut self.straight };
        queue.pop_front().map(|(cells, sample)| (cells, sample as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::genome::Genome;
    use crate::base::grid::{STEPS, Shape};
    use crate::base::shortest_walk::shortest_walk;

    /// Tries every step again and again, until none shortens a walk.
    fn by_brute_force(open: &Grid<bool>, starts: &[usize]) -> Grid<f32> {
        let shape = open.shape();
        let mut walked = Grid::filled(shape, f32::INFINITY);
        for &start in starts {
            walked[start] = 0.0;
        }
        loop {
            let before = walked.clone();
            for sample in 0..shape.len() {
                let (column, row) = shape.column_row(sample);
                let open_at = |east: isize, south: isize| {
                    let near = shape.checked(column as isize + east, row as isize + south);
                    near.filter(|&near| open[near])
                };
                for (direction, (east, south)) in STEPS.into_iter().enumerate() {
                    let has_room =
                        east * south == 0 || open_at(east, 0).or(open_at(0, south)).is_some();
                    if let Some(near) = open_at(east, south).filter(|_| has_room) {
                        walked[near] = walked[near].min(walked[sample] + step_length(direction));
                    }
                }
            }
            if walked == before {
                return walked;
            }
        }
    }

    /// The lengths of the steps that sum to exactly how far a sample was walked.
    fn steps_back(open: &Grid<bool>, walked: &Grid<f32>, mut sample: usize) -> Vec<f32> {
        let mut steps = Vec::new();
        while walked[sample] > 0.0 {
            let around = open.shape().around_index(sample);
            let leads_here = |&direction: &usize| {
                !is_squeezed(open, around, direction)
                    && walked[around[direction]] + step_length(direction) == walked[sample]
            };
            let direction = (0..STEPS.len()).find(leads_here).unwrap();
            steps.push(step_length(direction));
            sample = around[direction];
        }
        steps
    }

    #[test]
    fn walks_are_the_shortest_through_any_maze() {
        let mut ways = 0;
        for maze in 0..400 {
            let genome = Genome::from_name("maze").at(maze);
            let shape = Shape { columns: 31, rows: 23, wrap: maze % 2 == 1 };
            let open = Grid::from_index(shape, |sample| {
                genome.at(sample as u64).unit() < [0.7, 0.8, 0.95][maze as usize % 3]
            });
            let starts =
                Vec::from_iter((0..shape.len()).filter(|&sample| open[sample]).step_by(199));
            assert_eq!(shortest_walks(&open, &starts), by_brute_force(&open, &starts));

            let walked = by_brute_force(&open, &starts[..1]);
            let way = shortest_walk(&open, starts[0], starts[2]);
            assert_eq!(way.is_some(), walked[starts[2]].is_finite());
            let Some(way) = way else { continue };
            let step = |ends: &[usize]| {
                let direction =
                    shape.around_index(ends[0]).iter().position(|&near| near == ends[1]);
                assert!(!is_squeezed(&open, shape.around_index(ends[0]), direction.unwrap()));
                step_length(direction.unwrap())
            };
            // Equally short ways have the same steps, though in another order.
            let sorted = |mut steps: Vec<f32>| {
                steps.sort_by(f32::total_cmp);
                steps
            };
            assert_eq!(
                sorted(way.windows(2).map(step).collect()),
                sorted(steps_back(&open, &walked, starts[2]))
            );
            assert_eq!(way.last(), Some(&starts[2]));
            assert!(way[0] == starts[0] && way.iter().all(|&sample| open[sample]));
            ways += 1;
        }
        assert!(ways > 300);
    }
}
