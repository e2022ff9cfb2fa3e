//! Computes each sample from its eight neighbours, in a loop that the compiler can vectorise.

use super::grid::Grid;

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

impl Around<f32> {
    /// Rise per cell to the east and to the south: central differences, one-sided at an edge.
    #[inline(always)]
    pub fn gradient(&self) -> (f32, f32) {
        (self.rise(0, 4), self.rise(2, 6))
    }

    #[inline(always)]
    fn rise(&self, from: usize, to: usize) -> f32 {
        let is_one_sided = (self.indices[from] == self.index) | (self.indices[to] == self.index);
        (self.values[to] - self.values[from]) * if is_one_sided { 1.0 } else { 0.5 }
    }
}

impl<T: Copy + Default + Send + Sync> Grid<T> {
    #[inline(always)]
    pub fn around(&self, column: usize, row: usize) -> Around<T> {
        let index = self.shape().index(column, row);
        let mut around = Around {
            index: index as u32,
            value: self[index],
            indices: [0; 8],
            values: [T::default(); 8],
        };
        for (direction, near) in self.shape().around(column, row).into_iter().enumerate() {
            around.indices[direction] = near as u32;
            around.values[direction] = self[near];
        }
        around
    }

    /// `compute` should be `#[inline(always)]`, and should select rather than branch.
    pub fn map_around<U: Copy + Default + Send + Sync>(
        &self,
        compute: impl Fn(Around<T>) -> U + Sync,
    ) -> Grid<U> {
        self.map_around_with(
            [],
            #[inline(always)]
            |around, []| compute(around),
        )
    }

    /// Also hands over the same sample of `others`. Indexing them in `compute` would stop it vectorising.
    pub fn map_around_with<U: Copy + Default + Send + Sync, const N: usize>(
        &self,
        others: [&Grid<f32>; N],
        compute: impl Fn(Around<T>, [f32; N]) -> U + Sync,
    ) -> Grid<U> {
        let shape = self.shape();
        let last = shape.columns - 1;
        Grid::from_rows(
            shape,
            #[inline(always)]
            |row, out| {
                let others = others.map(|other| other.row(row));
                let is_border = row == 0 || row + 1 == shape.rows || last < 2;
                for column in (0..=last).step_by(if is_border { 1 } else { last }) {
                    let beside = others.map(|other| other[column]);
                    out[column] = compute(self.around(column, row), beside);
                }
                if !is_border {
                    let rows = [self.row(row - 1), self.row(row), self.row(row + 1)];
                    let first = shape.index(1, row) as u32;
                    inner(rows, others, first, &mut out[1..last], &compute);
                }
            },
        )
    }
}

/// All of a row but its ends. `first` is the index of the first sample of `out`.
#[inline(always)]
fn inner<T: Copy, U, const N: usize>(
    [above, level, below]: [&[T]; 3],
    mut others: [&[f32]; N],
    first: u32,
    out: &mut [U],
    compute: &impl Fn(Around<T>, [f32; N]) -> U,
) {
    let count = out.len();
    let stride = level.len() as u32;
    // Slices of one length need no bounds checks.
    let nw = &above[..count];
    let n = &above[1..][..count];
    let ne = &above[2..][..count];
    let w = &level[..count];
    let own = &level[1..][..count];
    let e = &level[2..][..count];
    let sw = &below[..count];
    let s = &below[1..][..count];
    let se = &below[2..][..count];
    for other in &mut others {
        *other = &other[1..][..count];
    }
    let (left, right) = (|of: u32| of.wrapping_sub(1), |of: u32| of.wrapping_add(1));
    for x in 0..count {
        let index = first.wrapping_add(x as u32);
        let up = index.wrapping_sub(stride);
        let down = index.wrapping_add(stride);
        let around = Around {
            index,
            value: own[x],
            indices: [
                left(index),
                left(up),
                up,
                right(up),
                right(index),
                right(down),
                down,
                left(down),
            ],
            values: [w[x], nw[x], n[x], ne[x], e[x], se[x], s[x], sw[x]],
        };
        let mut beside = [0.0; N];
        for (value, other) in beside.iter_mut().zip(others) {
            *value = other[x];
        }
        out[x] = compute(around, beside);
    }
}
