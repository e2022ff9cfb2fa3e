//! Chooses a pattern's sites together: under `arrange`, `balance` and `symmetric`.
//!
//! Each draws a bounded pool of candidates in the order of the pattern's preferences, and chooses among those.

mod balance;
mod candidate;
mod ring;
mod spread;

use std::collections::{BTreeMap, BTreeSet};

use super::counted::child_index;
use super::judge::Judge;
use super::spacing::Offer;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::INSTANCES;
use crate::base::point_grid::PointGrid;
use crate::placement::instance::Instance;
use crate::placement::placed::Placed;
use crate::spec::Arrangement;
use crate::spec::Symmetry;
use candidate::{Candidate, Drawer, Family};

/// A pin within this many metres of a site stands for the instance there.
const SAME_SITE: f64 = 0.5;

pub(super) fn place(
    judge: &mut Judge,
    placed: &mut Placed,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let pattern = &judge.scene.pattern;
    let pins = std::mem::take(&mut placed.instances);
    // Pinning or dragging one of them leaves the rest as they were. Any other pin is a site to choose around.
    let mut chosen = choose(judge, &[], cancel)?;
    let was_among_them = |pin: &crate::spec::Pin| {
        let site = pin.from.unwrap_or(pin.at);
        chosen
            .instances
            .iter()
            .any(|one| one.index == pin.index && (one.at() - site).length() <= SAME_SITE)
    };
    if let Some(symmetry) = judge.scene.symmetry {
        copy_pins(&mut chosen.instances, &pins, symmetry, judge);
    } else if !pattern.pins.iter().all(was_among_them) {
        chosen = choose(judge, &pins, cancel)?;
    }
    let pinned = PointGrid::of(judge.map, &Vec::from_iter(pins.iter().map(Instance::at)));
    let gives_way = |one: &Instance| {
        judge.is_pinned(one.index)
            || judge.is_dropped(one.at())
            || pinned.is_any_nearer(one.at(), SAME_SITE)
    };
    placed.instances =
        chosen.instances.into_iter().filter(|one| !gives_way(one)).chain(pins).collect();
    placed.shortfall = chosen.shortfall;
    placed.remarks.extend(chosen.remarks);
    judge.was_crowded = !placed.instances.is_empty();
    Ok(())
}

/// Each pin takes the place of one instance, and that one's copies move to the copies of the pin's place.
fn copy_pins(chosen: &mut Vec<Instance>, pins: &[Instance], symmetry: Symmetry, judge: &Judge) {
    let parents = judge.scene.parents().unwrap_or_default();
    let mut sets = Vec::from_iter(chosen.chunks(symmetry.sectors()).map(<[_]>::to_vec));
    for pin in pins {
        let is_free = |set: &Vec<Instance>| set.iter().all(|one| !judge.is_pinned(one.index));
        let has_its_parent = |set: &Vec<Instance>| set.iter().any(|one| one.parent == pin.parent);
        let own = sets.iter().position(|set| set.iter().any(|one| one.index == pin.index));
        let free = || sets.iter().rposition(|set| is_free(set) && has_its_parent(set));
        let Some(set) = own.or_else(free).map(|position| &mut sets[position]) else { continue };
        let by_index = set.iter().position(|one| one.index == pin.index);
        let sector =
            by_index.or(set.iter().position(|one| one.parent == pin.parent)).unwrap_or_default();
        if set[sector].index == pin.index && (set[sector].at() - pin.at()).length() <= SAME_SITE {
            continue;
        }
        set[sector] = *pin;
        for (turns, at) in symmetry.copies(pin.at(), judge.map).enumerate().skip(1) {
            let copy = &mut set[(sector + turns) % symmetry.sectors()];
            let Some(site) = judge.spot(judge.map.confine(at)) else { continue };
            let parent = parents.iter().find(|parent| Some(parent.index) == copy.parent);
            let mut moved = Instance {
                index: copy.index,
                scale: pin.scale,
                ..judge.builder.build(site.at, site.at, parent)
            };
            moved.footprint.outline = pin.footprint.outline;
            *copy = moved.turned(symmetry.turned(pin.footprint.forward, turns).yaw());
        }
    }
    *chosen = sets.concat();
}

/// Says so if some parent is not where the symmetry has its copy.
fn lopsided(families: &[Family], judge: &Judge) -> Option<Diagnostic> {
    let pattern = &judge.scene.pattern;
    let symmetry = judge.scene.symmetry?;
    let per = pattern.per.as_ref()?;
    let is_lopsided = |family: &Family| {
        let places = symmetry.copies(family.parents[0].at(), judge.map);
        places
            .zip(&family.parents)
            .any(|(at, parent)| judge.map.distance(at, parent.at()) > per.within)
    };
    let message = format!(
        "`{}` cannot be copied to every sector, since the pins of `{}` are not symmetric",
        pattern.id, per.of
    );
    let hint = "pin only one of each set of copies, or give this pattern `symmetric: false`";
    families.iter().any(is_lopsided).then(|| {
        Diagnostic::warning(message).with_hint(hint).about(format!("{}.per", pattern.key()))
    })
}

/// The instances that chance adds to some pins.
fn choose(judge: &Judge, pins: &[Instance], cancel: &Cancel) -> Result<Placed, Cancelled> {
    let pattern = &judge.scene.pattern;
    let parents = judge.scene.parents();
    let mut drawer = Drawer::new(judge, parents.as_deref(), pins, cancel);
    let families = drawer.families();
    let mut placed = Placed::default();
    placed.remarks.extend(lopsided(&families, judge));
    let chosen = if let Some(keys) = &pattern.balance {
        balance::choose(keys, &families, &mut drawer, &mut placed.remarks)?
    } else {
        let mut chosen = Vec::new();
        for family in &families {
            chosen.extend(match &pattern.arrange {
                Some(Arrangement::Spread) => spread::choose(family, &mut drawer)?,
                Some(Arrangement::Ring(keys)) => ring::choose(keys, family, &mut drawer)?,
                None => drawer.take_first(family)?,
            });
        }
        chosen
    };
    let has = |family: &Family| chosen.iter().filter(|one| one.family == family.number).count();
    placed.shortfall = families
        .iter()
        .map(|family| family.least.saturating_sub(has(family)) * drawer.copies())
        .sum();
    placed.instances = numbered(chosen, pins);
    Ok(placed)
}

/// Gives each the next index that its parent has free.
fn numbered(chosen: Vec<Candidate>, pins: &[Instance]) -> Vec<Instance> {
    let pinned = BTreeSet::from_iter(pins.iter().map(|pin| pin.index));
    let mut numbers = BTreeMap::new();
    let mut instances = Vec::from_iter(chosen.into_iter().flat_map(|candidate| candidate.members));
    for instance in &mut instances {
        let numbers = numbers.entry(instance.parent).or_insert(0..);
        let mut indices = numbers
            .map(|number| instance.parent.map_or(number, |parent| child_index(parent, number)));
        instance.index = indices.find(|index| !pinned.contains(index)).unwrap_or_default();
    }
    instances
}

/// Scatter as copies of the home sector's, with no more than one on a tile. Each is numbered by its original's site,
/// so that a pin or a drop moves no other.
pub(super) fn evened_out(mut sites: Vec<Offer>, pins: &[Instance], judge: &Judge) -> Vec<Instance> {
    let cancel = Cancel::default();
    let mut drawer = Drawer::new(judge, None, &[], &cancel);
    let copies = drawer.copies();
    if let Some(symmetry) = judge.scene.symmetry {
        sites.retain(|site| (symmetry.original(site.at, judge.map) - site.at).length() < SAME_SITE);
    }
    sites.sort_unstable_by(Offer::turn);
    sites.truncate(INSTANCES.saturating_sub(pins.len()) / copies);
    let mut instances = Vec::new();
    for site in sites {
        if let Some(candidate) = drawer.candidate(site.at, &Family::default()) {
            drawer.take(&candidate);
            let members = candidate.members.into_iter().zip(site.index * copies..);
            instances.extend(members.map(|(one, index)| Instance { index, ..one }));
        }
    }
    // The judge knows only of the pins.
    instances.retain(|one| {
        !judge.is_pinned(one.index)
            && !judge.is_dropped(one.at())
            && !judge.is_crowded(one.at(), 0.0)
    });
    instances
}
