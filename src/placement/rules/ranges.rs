//! Rules that a field's value at the centre lies in a range.

use super::{Cell, Condition, DROPPING, Rule, Spot, effort, extremes, removal};
use crate::base::content::Keyed;
use crate::base::lattice::Lattice;
use crate::base::math::{round_down, round_up};
use crate::placement::scene::Scene;
use crate::spec::{Edit, Interval};
use crate::terrain::Field;

struct InRange {
    field: Keyed<Field>,
    interval: Interval,
    ends: (f32, f32),
}

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (name, key, interval) in scene.pattern.rules.ranges() {
        let field = scene.ground.fields.named(&name).clone();
        let test = InRange { field, interval, ends: interval.inclusive() };
        let label = format!("with {name} {interval}");
        rules.push(Rule::new(label, &scene.pattern, &format!("where.{key}"), test));
    }
    rules
}

impl InRange {
    #[inline(always)]
    fn admits(&self, value: f32) -> bool {
        (self.ends.0 <= value) & (value <= self.ends.1)
    }
}

impl Condition for InRange {
    fn holds(&self, spot: Spot) -> bool {
        self.admits(self.field.at(spot.sample))
    }

    fn filter_row(&self, _lattice: Lattice, row: usize, cells: &mut Vec<Cell>) {
        keep_cells(&self.field, row, cells, |value| self.admits(value));
    }

    fn reading(&self, spot: Spot) -> String {
        let value = self.field.show(self.field.at(spot.sample));
        format!("{} is {value}, needs {}", self.field.name, self.interval)
    }

    fn miss(&self, spot: Spot) -> f64 {
        miss_of_range(&self.field, self.interval, spot)
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        widened(key, self.interval, extremes(spots, |spot| self.field.at(spot.sample).into()))
    }
}

/// [`Condition::filter_row`] for a rule that reads one field and nothing else.
#[inline(always)]
pub(super) fn keep_cells(
    field: &Field,
    row: usize,
    cells: &mut Vec<Cell>,
    admits: impl Fn(f32) -> bool,
) {
    if cells.is_empty() {
        return;
    }
    let values = field.row(row);
    // Each cell is written whether it is kept or not, since a branch here could not be predicted.
    let mut kept = 0;
    for position in 0..cells.len() {
        let cell = cells[position];
        cells[kept] = cell;
        kept += usize::from(admits(values[cell.column as usize]));
    }
    cells.truncate(kept);
}

/// [`Condition::miss`] for a range. Missing by a quarter of the field's usual span counts as a half.
pub(super) fn miss_of_range(field: &Field, interval: Interval, spot: Spot) -> f64 {
    let value = field.at(spot.sample);
    if !value.is_finite() {
        return DROPPING;
    }
    let (low, high) = interval.inclusive();
    let (from, to) = field.number().usual;
    effort((low - value).max(value - high).into(), (to - from) / 4.0)
}

/// Moves whichever ends of an interval keep it from holding `low` to `high`.
pub(super) fn widened(key: &str, interval: Interval, (low, high): (f64, f64)) -> Vec<Edit> {
    // No number admits a place that no walk reaches.
    if !low.is_finite() || !high.is_finite() {
        return removal(key);
    }
    let ends = [
        ("min", interval.min.filter(|&min| low < min), round_down(low)),
        ("max", interval.max.filter(|&max| high > max), round_up(high)),
        ("above", interval.above.filter(|&above| low <= above), round_down(low - 1e-6 * low.abs())),
        (
            "below",
            interval.below.filter(|&below| high >= below),
            round_up(high + 1e-6 * high.abs()),
        ),
    ];
    ends.into_iter()
        .filter(|(_, stated, _)| stated.is_some())
        .map(|(end, _, value)| Edit::set(&format!("{key}.{end}"), value))
        .collect()
}
