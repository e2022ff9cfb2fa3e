//! How edition 1 chooses a pattern's sites and numbers its instances: presence, pins, count, and then
//! sites in their fixed order. Its worlds are released, so no result in this folder may change.

mod placer;
mod sites;

use super::filter_samples::{Keeping, filter_samples};
use super::instance::Instance;
use super::placed::Placed;
use super::rules::rules_of;
use super::scene::{Domain, Scene};
use super::weights::weights;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::{INSTANCES, PROBLEMS};
use crate::base::shapes::ShapeIndex;
use crate::base::words::grouped;
use crate::spec::Pattern;
use placer::Placer;

pub(super) fn place(scene: &Scene, cancel: &Cancel) -> Result<Placed, Cancelled> {
    let pattern = &scene.pattern;
    if !pattern.enabled {
        return Ok(Placed { absence: Some("it is disabled".to_owned()), ..Placed::default() });
    }
    let rules = rules_of(scene);
    let (candidates, funnel) = filter_samples(&rules, scene.ground.lattice(), Keeping::Cells);
    cancel.check()?;
    let mut placer = Placer::new(scene, &rules);
    let mut placed = Placed { absence: absence(scene), funnel, ..Placed::default() };
    place_pins(scene, &mut placer, &mut placed);

    if placed.absence.is_none() {
        let weights = weights(scene, &candidates);
        let groups = placer.groups(&weights, &placed);
        let asked = placer.count_by_density(&placed);
        let asked = asked.unwrap_or_else(|| groups.iter().map(|group| group.wanted).sum());
        let (chosen, shortfall) = placer.choose(groups, cancel)?;
        if asked > INSTANCES && chosen.len() + pattern.pins.len() >= INSTANCES {
            placed.remarks.push(cut_to_the_limit(pattern, asked));
        }
        placed.shortfall = shortfall;
        placed.instances.extend(numbered(chosen, pattern));
        let asks_for_scatter = pattern.density.is_some_and(|density| density > 0.0);
        if shortfall > 0 || asks_for_scatter && placed.instances.is_empty() {
            placed.remarks.push(placer.blame(&placed, shortfall));
        }
    }
    placed.instances.sort_by_key(|instance| instance.index);
    Ok(placed)
}

/// With `per`, each pin belongs to the parent that it names, or else to the one that is nearest to its site.
fn place_pins(scene: &Scene, placer: &mut Placer, placed: &mut Placed) {
    if scene.pattern.pins.is_empty() {
        return;
    }
    let parents = scene.parents().map_or(&[][..], |parents| &parents.instances);
    let index =
        ShapeIndex::new(scene.ground.lattice(), parents.iter().map(|parent| parent.footprint));
    for (position, pin) in scene.pattern.pins.iter().enumerate() {
        let named = pin
            .parent
            .and_then(|wanted| parents.binary_search_by_key(&wanted, |parent| parent.index).ok());
        let nearest = || index.nearest(pin.from.unwrap_or(pin.at)).map(|(number, _)| number);
        let parent = named.or_else(nearest).map(|number| &parents[number]);
        placed.instances.push(placer.pin(pin, parent, position, &mut placed.remarks));
    }
    placed.remarks.truncate(PROBLEMS);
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

/// Why chance has no turn at all, if it has none.
fn absence(scene: &Scene) -> Option<String> {
    if let Some(Domain { id, site: Err(reason), .. }) = &scene.domain {
        return Some(format!("its anchor `{id}` is absent: {reason}"));
    }
    let presence = scene.pattern.presence;
    if scene.genome.derive("presence").unit() >= presence {
        return Some(format!("this genome fails its presence roll of {:.0}%", 100.0 * presence));
    }
    None
}

fn cut_to_the_limit(pattern: &Pattern, asked: usize) -> Diagnostic {
    let key = if pattern.density.is_some() { "density" } else { "instances" };
    let message = format!(
        "`{}` asks for {} instances, and is cut to the limit of {}",
        pattern.id,
        grouped(asked),
        grouped(INSTANCES)
    );
    Diagnostic::warning(message)
        .with_hint(format!("lower `{key}`, or share the ground between two patterns"))
        .about(format!("{}.{key}", pattern.key()))
}
