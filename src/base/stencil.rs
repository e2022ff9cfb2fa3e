//! Computes each sample from its eight neighbours, in a loop that the compiler can vectorise.

use super::grid::Grid;
use super::simd::vectorised;

/// A sample and its neighbours, in the order of the flow codes. Beyond an edge the sample stands in
/// for its missing neighbour.
#[derive(Clone, Copy)]
pub(crate) struct Around<T> {
    pub index: u32,
    pub value: T,
    pub indices: [u32; 8],
    pub values: [T; 8],
}

impl<T> Around<T> {
    #[inline(always)]
    pub fn is_edge(&self) -> bool {
        let [west, _, north, _, east, _, south, _] = self.indices;
        (west == self.index) | (north == self.index) | (east == self.index) | (south == self.index)
    }
}

impl<T: Copy + Default + Send + Sync> Grid<T> {
    /// `compute` should be `#[inline(always)]`, and should select rather than branch.
    pub fn map_around<U: Copy + Default + Send + Sync>(
        &self,
        compute: impl Fn(Around<T>) -> U + Sync,
    ) -> Grid<U> {
        let shape = self.shape();
        let at_border = |column: usize, row: usize| {
            let (index, around) = (shape.index(column, row), shape.around(column, row));
            compute(Around {
                index: index as u32,
                value: self[index],
                indices: around.map(|near| near as u32),
                values: around.map(|near| self[near]),
            })
        };
        Grid::from_rows(shape, |row, out| {
            let last = shape.columns - 1;
            if row == 0 || row + 1 == shape.rows || last < 2 {
                return out
                    .iter_mut()
                    .enumerate()
                    .for_each(|(column, slot)| *slot = at_border(column, row));
            }
            (out[0], out[last]) = (at_border(0, row), at_border(last, row));
            let (out, w, first) =
                (&mut out[1..last], shape.columns as u32, shape.index(1, row) as u32);
            vectorised(
                #[inline(always)]
                || {
                    // Slices of one length need no bounds checks.
                    let shifted = |row: usize, by: usize| &self.row(row)[by..][..out.len()];
                    let (nw, n, ne) =
                        (shifted(row - 1, 0), shifted(row - 1, 1), shifted(row - 1, 2));
                    let (west, own, east) = (shifted(row, 0), shifted(row, 1), shifted(row, 2));
                    let (sw, s, se) =
                        (shifted(row + 1, 0), shifted(row + 1, 1), shifted(row + 1, 2));
                    for x in 0..out.len() {
                        let i = first.wrapping_add(x as u32);
                        let (up, down) = (i.wrapping_sub(w), i.wrapping_add(w));
                        let (left, right) =
                            (|of: u32| of.wrapping_sub(1), |of: u32| of.wrapping_add(1));
                        out[x] = compute(Around {
                            index: i,
                            value: own[x],
                            indices: [
                                left(i),
                                left(up),
                                up,
                                right(up),
                                right(i),
                                right(down),
                                down,
                                left(down),
                            ],
                            values: [west[x], nw[x], n[x], ne[x], east[x], se[x], s[x], sw[x]],
                        });
                    }
                },
            );
        })
    }
}
