//! Puts every sample through a pattern's rules, a row at a time.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::rules::{Cell, Rule};
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keeping {
    /// Those that pass every rule themselves.
    Samples,
    /// Also those in whose cell some other point may.
    Cells,
}

/// The samples that are kept, and how many pass after each rule.
pub(super) fn filter_samples(
    rules: &[Rule],
    lattice: Lattice,
    keeping: Keeping,
) -> (Grid<bool>, Vec<(usize, String)>) {
    let shape = lattice.shape;
    let left = Vec::from_iter(rules.iter().map(|_| AtomicUsize::new(0)));
    let kept = Grid::from_rows(shape, |row, kept| {
        let mut cells = Vec::from_iter(
            (0..shape.columns as u32).map(|column| Cell { column, is_doubtful: false }),
        );
        for (rule, left) in rules.iter().zip(&left) {
            rule.test.filter_row(lattice, row, &mut cells);
            let passed = cells.iter().filter(|cell| !cell.is_doubtful).count();
            left.fetch_add(passed, Ordering::Relaxed);
        }
        for cell in &cells {
            kept[cell.column as usize] = keeping == Keeping::Cells || !cell.is_doubtful;
        }
    });
    let mut funnel = vec![(shape.len(), "samples".to_owned())];
    for (left, rule) in left.into_iter().zip(rules) {
        funnel.push((left.into_inner(), rule.label.clone()));
    }
    (kept, funnel)
}
