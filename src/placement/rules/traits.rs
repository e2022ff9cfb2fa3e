//! Rules about what other patterns have written.

use super::ranges::{keep_cells, miss_of_range, widened};
use super::{Cell, Condition, DROPPING, Rule, Spot, extremes, removal};
use crate::base::lattice::Lattice;
use crate::placement::scene::Scene;
use crate::spec::{Edit, Scale, TraitTest};
use crate::terrain::Field;
use crate::yaml::flow;

struct HasTrait {
    /// The test as the file has it.
    written: String,
    scale: Scale,
    test: TraitTest,
    field: Field,
}

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let mut rules = Vec::new();
    for influence in &scene.traits {
        let name = &influence.name;
        let written = &scene.pattern.rules.traits[name];
        let scale = influence.declared.scale.clone();
        let Ok(test) = scale.test(written) else { continue };
        let test = HasTrait { written: flow(written), scale, test, field: influence.field() };
        let label = format!("with the right {name}");
        rules.push(Rule::new(label, &scene.pattern, &format!("where.traits.{name}"), test));
    }
    rules
}

impl Condition for HasTrait {
    fn holds(&self, spot: Spot) -> bool {
        self.scale.passes(&self.test, self.field.at(spot.sample))
    }

    fn filter_row(&self, _lattice: Lattice, row: usize, cells: &mut Vec<Cell>) {
        keep_cells(&self.field, row, cells, |value| self.scale.passes(&self.test, value));
    }

    fn reading(&self, spot: Spot) -> String {
        let value = self.field.show(self.field.at(spot.sample));
        format!("{} is {value}, needs {}", self.field.name, self.written)
    }

    fn miss(&self, spot: Spot) -> f64 {
        match self.test {
            TraitTest::Number(interval) => miss_of_range(&self.field, interval, spot),
            TraitTest::Words { .. } => DROPPING,
        }
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        match self.test {
            TraitTest::Number(interval) => {
                widened(key, interval, extremes(spots, |spot| self.field.at(spot.sample).into()))
            }
            TraitTest::Words { .. } => removal(key),
        }
    }
}
