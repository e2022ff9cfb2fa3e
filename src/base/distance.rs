//! Exact straight-line distance to the nearest marked sample.
//!
//! Distances down each column first, then the lower envelope of the parabolas that they define
//! along each row (Felzenszwalb and Huttenlocher 2012).

use super::grid::{Grid, Shape};

/// No marked sample in this column.
const NONE: u32 = u32::MAX;

/// Cells from each sample to the nearest one that is `marked`; infinite if none is.
pub(crate) fn distance_to(shape: Shape, marked: impl Fn(usize) -> bool + Sync) -> Grid<f32> {
    let mut vertical = Grid::from_index(shape, |index| if marked(index) { 0 } else { NONE });
    let (columns, values) = (shape.columns, vertical.values_mut());
    for index in columns..shape.len() {
        values[index] = values[index].min(values[index - columns].saturating_add(1));
    }
    for index in (0..shape.len() - columns).rev() {
        values[index] = values[index].min(values[index + columns].saturating_add(1));
    }
    Grid::from_rows(shape, |row, out| along_row(shape, vertical.row(row), out))
}

/// The squared distance from a row to one marked sample, as a function of the column.
struct Parabola {
    column: f64,
    floor: f64,
    /// The column from which this is the lowest so far.
    lowest_from: f64,
}

fn along_row(shape: Shape, vertical: &[u32], out: &mut [f32]) {
    // Half a turn on each side holds the nearest copy of every column.
    let margin = if shape.wrap { shape.columns as isize / 2 + 1 } else { 0 };
    let mut envelope: Vec<Parabola> = Vec::with_capacity(shape.columns);
    for column in -margin..shape.columns as isize + margin {
        let cells = vertical[shape.clamp_column(column)];
        if cells == NONE {
            continue;
        }
        let (column, floor) = (column as f64, f64::from(cells) * f64::from(cells));
        let mut lowest_from = f64::NEG_INFINITY;
        while let Some(last) = envelope.last() {
            let rise = floor + column * column - last.floor - last.column * last.column;
            lowest_from = rise / (2.0 * (column - last.column));
            if lowest_from > last.lowest_from {
                break;
            }
            envelope.pop();
        }
        envelope.push(Parabola { column, floor, lowest_from });
    }
    let mut lowest = 0;
    for (column, slot) in out.iter_mut().enumerate() {
        let column = column as f64;
        while envelope.get(lowest + 1).is_some_and(|next| next.lowest_from < column) {
            lowest += 1;
        }
        *slot = envelope.get(lowest).map_or(f32::INFINITY, |nearest| {
            let across = column - nearest.column;
            (across * across + nearest.floor).sqrt() as f32
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::genome::Genome;
    use crate::base::lattice::Lattice;

    #[test]
    fn distances_match_brute_force() {
        for (seed, wrap, share) in
            [(1, false, 0.01), (2, true, 0.004), (3, true, 0.3), (4, true, 0.0)]
        {
            let lattice = Lattice { shape: Shape { columns: 37, rows: 23, wrap }, cell: 1.0 };
            let marked = |i: usize| Genome::from_name("d").at(seed).at(i as u64).unit() < share;
            let found = distance_to(lattice.shape, marked);
            for from in 0..lattice.shape.len() {
                let nearest = (0..lattice.shape.len())
                    .filter(|&to| marked(to))
                    .map(|to| lattice.distance(lattice.point_of(from), lattice.point_of(to)))
                    .fold(f64::INFINITY, f64::min);
                assert_eq!(found[from], nearest as f32);
            }
        }
    }
}
