//! How edition 2 chooses a pattern's sites and numbers its instances.
//!
//! Every site is drawn in metres and belongs to one index, whatever the rules say. So an instance that stays
//! in its place keeps its id, and another resolution offers the same sites.

mod along;
mod ceilings;
mod counted;
mod judge;
mod scatter;
mod site_stream;
mod together;

use super::filter_samples::{Keeping, filter_samples};
use super::pins::place_pins;
use super::placed::Placed;
use super::remarks::{absence, blame};
use super::rules::rules_of;
use super::scene::Scene;
use crate::base::cancel::{Cancel, Cancelled};
use judge::Judge;

pub(super) fn place(scene: &Scene, cancel: &Cancel) -> Result<Placed, Cancelled> {
    let pattern = &scene.pattern;
    let rules = rules_of(scene);
    let (candidates, funnel) = filter_samples(&rules, scene.ground.lattice(), Keeping::Cells);
    cancel.check()?;
    let mut placed = Placed { absence: absence(scene), funnel, ..Placed::default() };
    place_pins(scene, &rules, &mut placed);
    if placed.absence.is_none() {
        let mut judge = Judge::new(scene, &rules, &candidates, &placed);
        match (&pattern.along, pattern.density) {
            (Some(along), _) => along::place(along, &rules, &mut judge, &mut placed, cancel)?,
            (_, Some(density)) => {
                scatter::place(density, &mut judge, &mut placed, cancel)?;
                together::even_out_scatter(&judge, &mut placed);
            }
            _ if pattern.arrange.is_some()
                || pattern.balance.is_some()
                || scene.symmetry.is_some() =>
            {
                together::place(&mut judge, &mut placed, cancel)?;
            }
            _ => counted::place(&mut judge, &mut placed, cancel)?,
        }
        let asks_for_scatter = pattern.density.is_some_and(|density| density > 0.0);
        let asks_for_slots = pattern.along.is_some() && pattern.instances.is_none();
        if pattern.along.is_some() && placed.funnel[0].0 == 0 {
            placed.absence = pattern
                .along
                .as_ref()
                .map(|along| format!("there is no slot along `{}`", along.of));
        } else if placed.shortfall > 0
            || (asks_for_scatter || asks_for_slots) && placed.instances.is_empty()
        {
            placed.remarks.push(blame(pattern, &rules, &placed, judge.was_crowded));
        }
    }
    placed.instances.sort_by_key(|instance| instance.index);
    Ok(placed)
}
