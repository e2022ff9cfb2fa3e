//! The rules of a pattern's `where`. Each can test a spot, say what it found there, and loosen itself.

mod biomes;
mod building_room;
mod distance;
mod dry_shape;
mod mask;
mod ranges;
mod reach;
mod relief;
mod rivals;
mod surface;
mod traits;

use super::scene::Scene;
use crate::base::geometry::{Footprint, Point};
use crate::base::lattice::Lattice;
use crate::spec::{Edit, Pattern};
use crate::yaml::Change;

/// The [`Condition::miss`] of a rule that can only be taken out.
const DROPPING: f64 = 2.0;

/// A place to test: a point, and the sample at which its signals are read.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub sample: usize,
    pub at: Point,
    /// Metres by which distances may be missed, to ask about a sample's whole cell at once.
    pub slack: f64,
}

/// One cell of a row that is being filtered.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub column: u32,
    /// Its sample has failed a rule that some other point in it may pass.
    pub is_doubtful: bool,
}

pub(super) trait Condition: Send + Sync {
    fn holds(&self, spot: Spot) -> bool;

    /// For a rule about more than the centre: the last word, once an instance has its own shape.
    fn holds_under(&self, _shape: Footprint) -> bool {
        true
    }

    /// Whether [`Spot::slack`] can change the answer.
    fn takes_slack(&self) -> bool {
        false
    }

    /// The answer for every spot this far south, give or take `slack`, if there is plainly one.
    fn holds_along(&self, _z: f64, _slack: f64) -> Option<bool> {
        None
    }

    /// Keeps the cells that may hold a passing point. This is here so that a row takes one dynamic call
    /// and not one for each cell.
    fn filter_row(&self, lattice: Lattice, row: usize, cells: &mut Vec<Cell>) {
        let slack = 0.71 * lattice.cell;
        match self.holds_along(lattice.point(0, row).z, slack) {
            Some(true) => return,
            Some(false) => return cells.clear(),
            None => {}
        }
        let mut kept = 0;
        for position in 0..cells.len() {
            let Cell { column, mut is_doubtful } = cells[position];
            let spot = |slack| Spot {
                sample: lattice.shape.index(column as usize, row),
                at: lattice.point(column as usize, row),
                slack,
            };
            let mut passes = self.holds(spot(if is_doubtful { slack } else { 0.0 }));
            if self.takes_slack() && !passes && !is_doubtful {
                passes = self.holds(spot(slack));
                is_doubtful = true;
            }
            cells[kept] = Cell { column, is_doubtful };
            kept += usize::from(passes);
        }
        cells.truncate(kept);
    }

    /// What is there, beside what is asked: "slope 7.2°, needs ≤ 4".
    fn reading(&self, spot: Spot) -> String;

    /// How large a change would let a failing spot pass: under 1 if a number need only move.
    fn miss(&self, _spot: Spot) -> f64 {
        DROPPING
    }

    /// The least edits that let all these failing spots pass. `key` is the rule's own.
    fn loosened(&self, key: &str, _spots: &[Spot]) -> Vec<Edit> {
        removal(key)
    }
}

pub(super) struct Rule {
    /// What the samples that pass are: "in biome", "near river".
    pub label: String,
    /// Where it is written.
    pub key: String,
    pub test: Box<dyn Condition>,
}

impl Rule {
    fn new(
        label: impl Into<String>,
        pattern: &Pattern,
        key: &str,
        test: impl Condition + 'static,
    ) -> Self {
        Self { label: label.into(), key: format!("{}.{key}", pattern.key()), test: Box::new(test) }
    }

    pub fn holds(&self, spot: Spot) -> bool {
        self.test.holds(spot)
    }
}

/// In the order of the funnel, which is also from the cheapest to the dearest.
pub(super) fn rules_of(scene: &Scene) -> Vec<Rule> {
    let kinds = [
        surface::rules,
        distance::domain,
        biomes::rules,
        ranges::rules,
        mask::rules,
        traits::rules,
        dry_shape::rules,
        distance::relations,
        rivals::rules,
        reach::rules,
        relief::rules,
        building_room::rules,
    ];
    kinds.into_iter().flat_map(|rules| rules(scene)).collect()
}

fn removal(key: &str) -> Vec<Edit> {
    vec![Edit::new(key, Change::Remove)]
}

/// From 0 toward 1 as a number moves by `change`, and a half when that equals `scale`.
fn effort(change: f64, scale: f64) -> f64 {
    change.abs() / (change.abs() + scale.max(1e-9))
}

/// The lowest and the highest of a measure over some spots.
fn extremes(spots: &[Spot], measure: impl Fn(Spot) -> f64) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
    spots.iter().map(|&spot| measure(spot)).fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}
