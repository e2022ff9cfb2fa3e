//! Gathers what a route reads of the anchors and the instances, and the pads that it must meet.

use std::collections::BTreeSet;

use super::placed_so_far::PlacedSoFar;
use crate::base::content::Keyed;
use crate::base::geometry::{Footprint, Outline};
use crate::routing::{Avoided, AvoidedGround, Brief, NodeId, Place};
use crate::spec::{Dependency, Landmark, Route};
use crate::terrain::{Pad, Surface};

pub(crate) fn route_brief(
    position: usize,
    surface: Keyed<Surface>,
    pads: Keyed<Vec<Pad>>,
    so_far: PlacedSoFar,
) -> Brief {
    let PlacedSoFar { region, ground, placed, .. } = so_far;
    let route = &region.routes[position];
    let mut places = Vec::new();
    let mut absent = Vec::new();
    for name in route.place_names() {
        let named = places_named(name, route, so_far);
        if named.is_empty() {
            absent.push(name.clone());
        }
        places.extend(named);
    }
    places.sort_by(|a, b| (&a.seeded_id, &a.id).cmp(&(&b.seeded_id, &b.id)));

    places.dedup_by(|a, b| a.id == b.id);
    let landmarks = so_far.landmarks(route.avoid.iter().map(|avoided| &avoided.of), None);
    let avoided = route.avoid.iter().map(|keys| Avoided {
        within: keys.within,
        ground: match landmarks.water(&keys.of) {
            Some(water) => AvoidedGround::Water(water),
            None => AvoidedGround::Shapes(landmarks.shapes(&keys.of).unwrap_or_default()),
        },
    });
    let ids = BTreeSet::from_iter(places.iter().map(|place| place.id.clone()));
    let mut buildings = Vec::new();
    for other in region.made_before(Dependency::Route(position)).filter_map(Dependency::pattern) {
        let pattern = &region.patterns[other];
        let is_a_place = |index| ids.contains(&NodeId::Instance(pattern.id.clone(), index));
        // A round shape is a whole settlement, which a road may well run through.
        let instances = placed[other].instances.iter().filter(|_| pattern.is_built());
        let others = instances.filter(|one| {
            matches!(one.footprint.outline, Outline::Rectangle { .. }) && !is_a_place(one.index)
        });
        buildings.extend(others.map(|one| one.footprint));
    }
    Brief {
        route: route.clone(),
        genome: region.attempted_genome().derive("route").derive(route.seed()),
        relief: ground.relief.clone(),
        drainage: ground.drainage.clone(),
        biomes: ground.biomes.clone(),
        avoided: avoided.collect(),
        earlier: so_far.route_before(Dependency::Route(position)).cloned(),
        surface,
        places,
        absent,
        pads,
        buildings,
    }
}

fn places_named(name: &str, route: &Route, so_far: PlacedSoFar) -> Vec<Place> {
    let region = so_far.region;
    let mut places = Vec::new();
    match region.landmark(name, None) {
        Some(Landmark::Anchor(anchor)) => {
            if let Ok(site) = &so_far.anchors[anchor] {
                let outline = if route.per.is_some() {
                    Outline::Circle { radius: site.radius }
                } else {
                    Outline::Point
                };
                places.push(Place {
                    id: NodeId::Anchor(name.to_owned()),
                    seeded_id: NodeId::Anchor(region.anchors[anchor].seed().to_owned()),
                    shape: Footprint { outline, ..Footprint::point(site.at) },
                });
            }
        }
        Some(Landmark::Patterns(patterns)) => {
            for pattern in
                patterns.into_iter().filter(|&pattern| !region.patterns[pattern].is_scatter())
            {
                for one in &so_far.placed[pattern].instances {
                    let keys = &region.patterns[pattern];
                    places.push(Place {
                        id: NodeId::Instance(keys.id.clone(), one.index),
                        seeded_id: NodeId::Instance(keys.seed().to_owned(), one.index),
                        shape: one.footprint,
                    });
                }
            }
        }
        _ => {}
    }
    places
}
