//! The shortest walk between two samples, by jump point search (Harabor and Grastien, 2011).
//!
//! Of all the walks that are equally short, it follows those that take their diagonal steps first. Such a walk turns
//! only at the corner of something, so the search runs along straight lines and keeps nothing but those corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::grid::{Grid, STEPS, step_length};

/// A column and a row. On a wrapped map the column may lie past the seam.
type Place = (isize, isize);

/// How the search came to a corner.
#[derive(Clone, Copy)]
struct Arrival {
    cells: f64,
    /// The direction and the number of the steps from the corner before. The start has none.
    run: Option<(usize, isize)>,
}

struct Search<'a> {
    open: &'a Grid<bool>,
    goal: usize,
}

/// Its samples, from the start to the goal. It keeps to the rules of [`super::walks`].
pub(crate) fn shortest_walk(open: &Grid<bool>, start: usize, goal: usize) -> Option<Vec<usize>> {
    let search = Search { open, goal };
    let mut arrivals = FxHashMap::from_iter([(start, Arrival { cells: 0.0, run: None })]);
    // The bits of a positive float sort as it does.
    let least_total = |cells: f64, sample: usize| (cells + search.least_left(sample)).to_bits();
    let mut front = BinaryHeap::from([Reverse((least_total(0.0, start), start))]);
    while let Some(Reverse((total, sample))) = front.pop() {
        let Arrival { cells, run } = arrivals[&sample];
        if total > least_total(cells, sample) {
            continue;
        }
        if sample == goal {
            return Some(search.way_back(&arrivals));
        }
        let place = search.place_of(sample);
        for direction in 0..STEPS.len() {
            if run.is_some_and(|(came, _)| !search.may_turn(place, came, direction)) {
                continue;
            }
            let Some(steps) = search.run(place, direction) else { continue };
            let corner = search.sample_at(moved(place, direction, steps));
            let cells = cells + steps as f64 * f64::from(step_length(direction));
            if arrivals.get(&corner).is_none_or(|known| cells < known.cells) {
                arrivals.insert(corner, Arrival { cells, run: Some((direction, steps)) });
                front.push(Reverse((least_total(cells, corner), corner)));
            }
        }
    }
    None
}

#[inline(always)]
fn moved((column, row): Place, direction: usize, steps: isize) -> Place {
    let (east, south) = STEPS[direction % 8];
    (column + steps * east, row + steps * south)
}

impl Search<'_> {
    fn place_of(&self, sample: usize) -> Place {
        let (column, row) = self.open.shape().column_row(sample);
        (column as isize, row as isize)
    }

    #[inline(always)]
    fn sample_at(&self, (column, row): Place) -> usize {
        self.open.shape().clamped(column, row)
    }

    #[inline(always)]
    fn is_open_toward(&self, place: Place, direction: usize) -> bool {
        let (column, row) = moved(place, direction, 1);
        self.open.shape().checked(column, row).is_some_and(|sample| self.open[sample])
    }

    /// The cells to the goal if nothing were in the way.
    fn least_left(&self, sample: usize) -> f64 {
        let shape = self.open.shape();
        let (from, to) = (self.place_of(sample), self.place_of(self.goal));
        let columns = from.0.abs_diff(to.0);
        let columns = if shape.wrap { columns.min(shape.columns - columns) } else { columns };
        let rows = from.1.abs_diff(to.1);
        columns.abs_diff(rows) as f64 + columns.min(rows) as f64 * f64::from(step_length(1))
    }

    /// Whether a shortest walk that came to a place in one direction may need to leave in another.
    fn may_turn(&self, place: Place, came: usize, direction: usize) -> bool {
        let is_diagonal = came % 2 == 1;
        // In eighths of a turn to the right.
        match ((direction + 8 - came) % 8, is_diagonal) {
            (0, _) | (1 | 7, true) => true,
            (1, false) | (2, true) => !self.is_open_toward(place, direction + 1),
            (7, false) | (6, true) => !self.is_open_toward(place, direction + 7),
            _ => false,
        }
    }

    /// The steps in one direction to the next place where a walk may turn, if there is one.
    fn run(&self, from: Place, direction: usize) -> Option<isize> {
        if direction.is_multiple_of(2) {
            return self.straight_run(from, direction);
        }
        let mut place = from;
        let mut steps = 0;
        loop {
            let is_open = |turn: usize| self.is_open_toward(place, direction + turn);
            if !is_open(0) || !is_open(1) && !is_open(7) {
                return None;
            }
            place = moved(place, direction, 1);
            steps += 1;
            let is_open = |turn: usize| self.is_open_toward(place, direction + turn);
            let leads_on = |turn: usize| self.straight_run(place, (direction + turn) % 8).is_some();
            let is_a_corner = !is_open(3) && is_open(2) || !is_open(5) && is_open(6);
            if is_a_corner || self.sample_at(place) == self.goal || leads_on(1) || leads_on(7) {
                return Some(steps);
            }
        }
    }

    fn straight_run(&self, from: Place, direction: usize) -> Option<isize> {
        let shape = self.open.shape();
        let mut steps = self.plain_steps(from, direction);
        // A row of a wrapped map may have no end.
        while steps < shape.columns.max(shape.rows) as isize {
            if !self.is_open_toward(moved(from, direction, steps), direction) {
                return None;
            }
            steps += 1;
            let place = moved(from, direction, steps);
            let is_open = |turn: usize| self.is_open_toward(place, direction + turn);
            let is_a_corner = !is_open(2) && is_open(1) || !is_open(6) && is_open(7);
            if is_a_corner || self.sample_at(place) == self.goal {
                return Some(steps);
            }
            steps += self.plain_steps(place, direction);
        }
        None
    }

    /// How many straight steps lead over open ground with open ground to both sides, short of any edge and of the goal.
    #[inline(always)]
    fn plain_steps(&self, from: Place, direction: usize) -> isize {
        let shape = self.open.shape();
        let (column, row) = self.place_of(self.sample_at(from));
        let columns = shape.columns as isize;
        let (east, south) = STEPS[direction];
        let (along, length, across, width) = if south == 0 {
            (column, columns, row, shape.rows as isize)
        } else {
            (row, shape.rows as isize, column, columns)
        };
        if across == 0 || across + 1 == width {
            return 0;
        }
        let room = if east + south > 0 { length - 1 - along } else { along };
        let ahead = east + south * columns;
        let aside = if south == 0 { shape.columns } else { 1 };
        let open = self.open.values();
        let mut sample = shape.index(column as usize, row as usize);
        for steps in 0..room {
            sample = sample.wrapping_add_signed(ahead);
            if !(open[sample] & open[sample - aside] & open[sample + aside]) || sample == self.goal
            {
                return steps;
            }
        }
        room
    }

    fn way_back(&self, arrivals: &FxHashMap<usize, Arrival>) -> Vec<usize> {
        let mut samples = vec![self.goal];
        let mut corner = self.goal;
        while let Some((direction, steps)) = arrivals[&corner].run {
            let place = self.place_of(corner);
            samples.extend((1..=steps).map(|step| self.sample_at(moved(place, direction, -step))));
            corner = samples[samples.len() - 1];
        }
        samples.reverse();
        samples
    }
}
