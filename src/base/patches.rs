//! Parts a whole grid into patches of equal values. It works on runs along the rows, which is much
//! quicker than a flood fill where the patches are large.

use std::ops::Range;

use super::basins::Groups;
use super::grid::Grid;

pub(crate) struct Patches {
    /// Each is the samples of one value that lie side by side in a row.
    pub runs: Vec<Range<usize>>,
    /// For each run, its patch, which is named by the patch's first run.
    pub patch_of: Vec<usize>,
    /// Each two runs of different values that touch.
    pub borders: Vec<[u32; 2]>,
}

impl Patches {
    /// Samples that touch at a corner count as joined.
    pub fn new<T: Copy + Default + PartialEq + Send + Sync>(grid: &Grid<T>) -> Self {
        let shape = grid.shape();
        let mut runs = Vec::new();
        let mut rows = Vec::new();
        for row in 0..shape.rows {
            let first_run = runs.len();
            let mut first = shape.index(0, row);
            for run in grid.row(row).chunk_by(|a, b| a == b) {
                runs.push(first..first + run.len());
                first += run.len();
            }
            rows.push(first_run..runs.len());
        }

        let mut groups = Groups::new(runs.len());
        let mut borders = Vec::new();
        let mut touch = |a: usize, b: usize| {
            if grid[runs[a].start] == grid[runs[b].start] {
                groups.join(a as u32, b as u32);
            } else {
                borders.push([a as u32, b as u32]);
            }
        };
        for row in &rows {
            for run in row.start + 1..row.end {
                touch(run - 1, run);
            }
            if shape.wrap {
                touch(row.end - 1, row.start);
            }
        }
        for pair in rows.windows(2) {
            let [above, below] = [&pair[0], &pair[1]];
            let mut first_above = above.start;
            for run in below.clone() {
                while runs[first_above].end + shape.columns < runs[run].start {
                    first_above += 1;
                }
                let reaches = |&other: &usize| runs[other].start + shape.columns <= runs[run].end;
                for other in (first_above..above.end).take_while(reaches) {
                    touch(other, run);
                }
            }
            if shape.wrap {
                touch(above.start, below.end - 1);
                touch(above.end - 1, below.start);
            }
        }
        let patch_of = (0..runs.len()).map(|run| groups.root(run as u32) as usize).collect();
        Self { runs, patch_of, borders }
    }

    /// For each patch, the sum of `measure` over its runs. Other positions hold 0.
    pub fn totals(&self, measure: impl Fn(&Range<usize>) -> usize) -> Vec<usize> {
        let mut totals = vec![0; self.runs.len()];
        for (run, &patch) in self.runs.iter().zip(&self.patch_of) {
            totals[patch] += measure(run);
        }
        totals
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::components::components;
    use crate::base::genome::quick_unit;
    use crate::base::grid::Shape;

    #[test]
    fn patches_are_those_that_a_flood_fill_finds() {
        for wrap in [false, true] {
            let shape = Shape { columns: 23, rows: 31, wrap };
            let grid = Grid::from_index(shape, |index| quick_unit(index as u32, 7) < 0.35);
            let mut sizes =
                Patches::new(&grid).totals(|run| run.len() * usize::from(grid[run.start]));
            sizes.retain(|&size| size > 0);
            let filled =
                Vec::from_iter(components(shape, |index| grid[index]).map(|patch| patch.len()));
            assert_eq!(sizes, filled);
        }
    }
}
