//! The rules that the centre lies where the pattern's mask is not black, and where `thin` keeps any.

use super::ranges::keep_cells;
use super::{Cell, Condition, Rule, Spot};
use crate::base::content::Keyed;
use crate::base::lattice::Lattice;
use crate::base::words::percent;
use crate::placement::scene::Scene;
use crate::terrain::{Field, Quantity};

struct InMask(Keyed<Field>);

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let pattern = &scene.pattern;
    let mut rules = Vec::new();
    if let Some(mask) = &scene.mask {
        rules.push(Rule::new("inside the mask", pattern, "where.mask", InMask(mask.clone())));
    }
    if let Some(name) = &pattern.thin {
        let field = scene.ground.fields.named(name).clone();
        rules.push(Rule::new(format!("with some {name}"), pattern, "thin", InMask(field)));
    }
    rules
}

impl Condition for InMask {
    fn holds(&self, spot: Spot) -> bool {
        self.0.at(spot.sample) > 0.0
    }

    fn filter_row(&self, _lattice: Lattice, row: usize, cells: &mut Vec<Cell>) {
        keep_cells(&self.0, row, cells, |white| white > 0.0);
    }

    fn reading(&self, spot: Spot) -> String {
        let value = self.0.at(spot.sample);
        match self.0.quantity {
            Quantity::Mask => format!("mask is {}", self.0.show(value)),
            _ => format!("{} keeps {}", self.0.name, percent(value.clamp(0.0, 1.0))),
        }
    }
}
