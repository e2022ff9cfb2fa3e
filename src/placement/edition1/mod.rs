//! How edition 1 chooses a pattern's sites and numbers its instances: presence, pins, count, and then
//! sites in their fixed order. Its worlds are released, so no result in this folder may change.

mod placer;
mod sites;

use super::filter_samples::{Keeping, filter_samples};
use super::instance::Instance;
use super::pins::place_pins;
use super::placed::Placed;
use super::remarks::{absence, blame, cut_to_the_limit};
use super::rules::rules_of;
use super::scene::Scene;
use super::weights::weights;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::limits::INSTANCES;
use crate::spec::Pattern;
use placer::Placer;

pub(super) fn place(scene: &Scene, cancel: &Cancel) -> Result<Placed, Cancelled> {
    let pattern = &scene.pattern;
    let rules = rules_of(scene);
    let (candidates, funnel) = filter_samples(&rules, scene.ground.lattice(), Keeping::Cells);
    cancel.check()?;
    let mut placer = Placer::new(scene, &rules);
    let mut placed = Placed { absence: absence(scene), funnel, ..Placed::default() };
    place_pins(scene, &rules, &mut placed);

    if placed.absence.is_none() {
        let weights = weights(scene, &candidates);
        let parents = scene.parents();
        let groups = placer.groups(&weights, parents.as_deref(), &placed);
        let asked = placer.count_by_density(&placed);
        let asked = asked.unwrap_or_else(|| groups.iter().map(|group| group.wanted).sum());
        let (chosen, shortfall) = placer.choose(groups, cancel)?;
        if asked > INSTANCES && chosen.len() + pattern.pins.len() >= INSTANCES {
            placed.remarks.push(cut_to_the_limit(pattern, asked));
        }
        placed.shortfall = shortfall;
        placed.is_unfilled = chosen.len() < asked;
        placed.instances.extend(numbered(chosen, pattern));
        let asks_for_scatter = pattern.density.is_some_and(|density| density > 0.0);
        if shortfall > 0 || asks_for_scatter && placed.instances.is_empty() {
            placed.remarks.push(blame(pattern, &rules, &placed, placer.refused_for_spacing > 0));
        }
    }
    placed.instances.sort_by_key(|instance| instance.index);
    Ok(placed)
}

/// Gives the chosen instances the indices that no pin has. A dropped one uses up its index.
fn numbered(chosen: Vec<Option<Instance>>, pattern: &Pattern) -> impl Iterator<Item = Instance> {
    let mut pinned = Vec::from_iter(pattern.pins.iter().map(|pin| pin.index));
    pinned.sort_unstable();
    let free = (0..).filter(move |index| pinned.binary_search(index).is_err());
    chosen
        .into_iter()
        .zip(free)
        .filter_map(|(instance, index)| Some(Instance { index, ..instance? }))
}
