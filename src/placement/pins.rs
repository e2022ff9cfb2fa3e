//! The instances that a pattern's pins give, whatever chance and the rules say.

use super::instance::Instance;
use super::instance_builder::InstanceBuilder;
use super::placed::Placed;
use super::rules::{Rule, Spot};
use super::scene::Scene;
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Point;
use crate::base::limits::PROBLEMS;
use crate::base::point_grid::PointGrid;
use crate::base::shapes::ShapeIndex;
use std::collections::HashSet;

/// A dropped or pinned position claims the site within this many metres of it.
const SAME_SITE: f64 = 0.5;

pub(super) fn has_site(points: &PointGrid, site: Point) -> bool {
    points.is_any_nearer(site, SAME_SITE.next_up())
}

/// With `per`, each pin belongs to the parent that it names, or else to the one that is nearest to its site.
pub(super) fn place_pins(scene: &Scene, rules: &[Rule], placed: &mut Placed) {
    let pattern = &scene.pattern;
    if pattern.pins.is_empty() {
        return;
    }
    let map = scene.ground.lattice();
    let builder = InstanceBuilder::new(scene);
    let parents = scene.parents().unwrap_or_default();
    let mut tiles = HashSet::new();
    let index = ShapeIndex::new(map, parents.iter().map(|parent| parent.footprint));
    for (position, pin) in pattern.pins.iter().enumerate() {
        let mut warn = |what: String, hint: &str| {
            let warning =
                Diagnostic::warning(format!("`{}` instance {} {what}", pattern.id, pin.index));
            placed
                .remarks
                .push(warning.with_hint(hint).about(format!("{}.pins.{position}", pattern.key())));
        };
        let at = match pin.follows.as_ref().map(|name| (name, &scene.followed[name])) {
            None => pin.at,
            Some((_, Ok(followed))) => map.wrapped(*followed + pin.at),
            Some((name, Err(reason))) => {
                warn(format!("follows `{name}`, which is absent: {reason}"), "it is left out");
                continue;
            }
        };
        let at = scene.snapped(at);
        if scene.tiles.as_ref().is_some_and(|own| !tiles.insert(own.board.tile_at(at))) {
            warn("is pinned to the tile of another pin".to_owned(), "move one of them");
        }
        let named = pin
            .parent
            .and_then(|wanted| parents.binary_search_by_key(&wanted, |parent| parent.index).ok());
        let nearest = || index.nearest(pin.from.unwrap_or(at)).map(|(number, _)| number);
        let parent = named.or_else(nearest).map(|number| &parents[number]);
        // One that follows something takes its looks from its offset, and so keeps them as it moves.
        let instance = builder.build(at, pin.from.unwrap_or(pin.at), parent);
        let instance = Instance {
            index: pin.index,
            pinned: true,
            ..instance.turned(pin.yaw.unwrap_or(instance.yaw))
        };
        if let Some(label) = broken_rule(&instance, scene, rules) {
            warn(
                format!("is pinned against its rule: {label}"),
                "it stays there; move the pin or loosen the rule",
            );
        }
        placed.instances.push(instance);
    }
    placed.remarks.truncate(PROBLEMS);
}

fn broken_rule<'a>(instance: &Instance, scene: &Scene, rules: &'a [Rule]) -> Option<&'a str> {
    let spot = Spot { sample: instance.sample, at: instance.at(), slack: 0.0 };
    let fails = |rule: &&Rule| !rule.holds(spot) || !rule.test.holds_under(instance.footprint);
    if !scene.ground.lattice().contains(instance.at()) {
        Some("on the map")
    } else if let Some(rule) = rules.iter().find(fails) {
        Some(&rule.label)
    } else if !instance.is_clear_of(scene.pattern.rules.clear_of(), &scene.ground) {
        Some("with dry room for the shape")
    } else {
        None
    }
}
