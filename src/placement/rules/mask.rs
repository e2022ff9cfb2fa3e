//! The rule that the centre lies where the pattern's mask is not black.

use super::ranges::keep_cells;
use super::{Cell, Condition, Rule, Spot};
use crate::base::content::Keyed;
use crate::base::lattice::Lattice;
use crate::placement::scene::Scene;
use crate::terrain::Field;

struct InMask(Keyed<Field>);

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let Some(mask) = &scene.mask else { return Vec::new() };
    vec![Rule::new("inside the mask", &scene.pattern, "where.mask", InMask(mask.clone()))]
}

impl Condition for InMask {
    fn holds(&self, spot: Spot) -> bool {
        self.0.at(spot.sample) > 0.0
    }

    fn filter_row(&self, _lattice: Lattice, row: usize, cells: &mut Vec<Cell>) {
        keep_cells(&self.0, row, cells, |white| white > 0.0);
    }

    fn reading(&self, spot: Spot) -> String {
        format!("mask is {}", self.0.show(self.0.at(spot.sample)))
    }
}
