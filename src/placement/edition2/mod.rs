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
mod spacing;
mod together;

use super::filter_samples::{Keeping, filter_samples};
use super::pins::place_pins;
use super::placed::Placed;
use super::remarks::{absence, blame};
use super::rules::rules_of;
use super::scene::Scene;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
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
            (_, Some(density)) => scatter::place(density, &mut judge, &mut placed, cancel)?,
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
            let usual =
                || blame(pattern, &rules, &placed, judge.was_crowded && pattern.spacing() > 0.0);
            let remark = blame_the_arrangement(scene, &placed).unwrap_or_else(usual);
            placed.remarks.push(remark);
        }
    }
    placed.instances.sort_by_key(|instance| instance.index);
    Ok(placed)
}

/// Where some ground passes every rule, a ring, the board or a symmetry may be what leaves no site on it.
fn blame_the_arrangement(scene: &Scene, placed: &Placed) -> Option<Diagnostic> {
    let pattern = &scene.pattern;
    placed.funnel.last().filter(|(left, _)| *left > 0 && placed.shortfall > 0)?;
    let (key, cause, hint) = if let Some(ring) = pattern.ring() {
        let cause = format!("too little of its ring, {} m out, passes its rules", ring.radius);
        ("arrange", cause, "change the ring's `radius`, or loosen the rules or the `spacing`")
    } else if pattern.snaps() && pattern.spacing() < scene.tiles.as_ref()?.board.pitch.x {
        let cause = "too few free tiles have a middle that passes its rules".to_owned();
        ("snap", cause, "loosen its rules or its `per.within`, or give the board more `columns`")
    } else if scene.symmetry.is_some() && placed.instances.is_empty() {
        let cause = format!(
            "no site has copies that all pass its rules and are {:.0} m apart",
            pattern.spacing()
        );
        ("symmetric", cause, "lower its `spacing`, loosen its rules, or set `symmetric: false`")
    } else {
        return None;
    };
    let count = placed.instances.len();
    let message = format!(
        "`{}` placed {count} of at least {}: {cause}",
        pattern.id,
        count + placed.shortfall
    );
    Some(Diagnostic::warning(message).with_hint(hint).about(format!("{}.{key}", pattern.key())))
}
