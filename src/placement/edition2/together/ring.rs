//! Chooses sites at even angles around a place.

use super::candidate::{Candidate, Drawer, Family};
use crate::base::cancel::Cancelled;
use crate::base::geometry::Point;
use crate::spec::Ring;

/// How many ways of turning the ring are tried.
const TURNS: usize = 48;
/// How many places are tried around a site that fails, and how far out as a share of the radius.
const NUDGES: usize = 40;
const NUDGE_REACH: f64 = 0.25;
/// Degrees between one nudge and the next, which spreads them evenly.
const GOLDEN_ANGLE: f64 = 137.507_764;

/// None if what it is around is absent.
fn centre(keys: &Ring, family: &Family, drawer: &Drawer) -> Option<Point> {
    let scene = drawer.judge.scene;
    let middle = drawer.judge.map.centre();
    let parent = family.parents.first().map(|parent| parent.at());
    let Some(name) = &keys.around else {
        return parent.or(scene.anchor_site().map(|(at, _)| at)).or(Some(middle));
    };
    if scene.pattern.per.as_ref().is_some_and(|per| per.of == *name) {
        return parent;
    }
    match scene.landmarks.shapes(name) {
        Some(shapes) => Some(shapes.first()?.footprint()?.centre),
        None => Some(middle),
    }
}

pub(super) fn choose(
    keys: &Ring,
    family: &Family,
    drawer: &mut Drawer,
) -> Result<Vec<Candidate>, Cancelled> {
    let Some(centre) = centre(keys, family, drawer) else { return Ok(Vec::new()) };
    let map = drawer.judge.map;
    // Copies that go round the map's centre fill the rest of the same ring.
    let copies = if centre == map.centre() { drawer.copies() } else { 1 };
    let slots = family.wanted * copies + family.pins.len();
    let step = 360.0 / slots.max(1) as f64;
    let first = 360.0 * drawer.judge.scene.genome.derive("ring").at(family.number as u64).unit();
    let mut best = (Vec::new(), f64::INFINITY);
    for turn in 0..TURNS {
        drawer.cancel.check()?;
        let by_a_pin = family.pins.first().map(|pin| map.offset(centre, pin.at()).yaw());
        let start = by_a_pin.unwrap_or(first + step * turn as f64 / TURNS as f64);
        let targets =
            (0..slots).map(|slot| centre + Point::toward(start + step * slot as f64) * keys.radius);
        let (chosen, miss) = fill(targets.collect(), keys.radius, family, drawer);
        if chosen.len() > best.0.len() || chosen.len() == best.0.len() && miss < best.1 {
            best = (chosen, miss);
        }
        if by_a_pin.is_some() {
            break;
        }
    }
    for candidate in &best.0 {
        drawer.take(candidate);
    }
    Ok(best.0)
}

/// A candidate at or near each target that no pin or copy stands for, and how far they all are from the targets.
fn fill(
    mut targets: Vec<Point>,
    radius: f64,
    family: &Family,
    drawer: &Drawer,
) -> (Vec<Candidate>, f64) {
    let map = drawer.judge.map;
    let mut miss = 0.0;
    let mut claim = |at: Point, targets: &mut Vec<Point>| {
        let away = |slot: &usize| map.distance(at, targets[*slot]);
        if let Some(slot) = (0..targets.len()).min_by(|a, b| away(a).total_cmp(&away(b))) {
            miss += away(&slot) * away(&slot);
            targets.remove(slot);
        }
    };
    for pin in &family.pins {
        claim(pin.at(), &mut targets);
    }
    let has_own_copies = targets.len() > family.wanted;
    let mut chosen: Vec<Candidate> = Vec::new();
    while let Some(&target) = targets.first()
        && chosen.len() < family.wanted
    {
        let places = (0..NUDGES).map(|nudge| {
            let reach = NUDGE_REACH * radius * nudge as f64 / NUDGES as f64;
            map.wrapped(target + Point::toward(GOLDEN_ANGLE * nudge as f64) * reach)
        });
        let mut candidates = places.filter_map(|at| drawer.candidate(at, family));
        let has_room = |one: &Candidate| {
            chosen.iter().all(|other| one.gap(other, map) >= drawer.judge.spacing)
        };
        let Some(candidate) = candidates.find(has_room) else {
            targets.remove(0);
            continue;
        };
        for member in candidate.members.iter().take(if has_own_copies { usize::MAX } else { 1 }) {
            claim(member.at(), &mut targets);
        }
        chosen.push(candidate);
    }
    (chosen, miss)
}
