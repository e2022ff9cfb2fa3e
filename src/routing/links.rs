//! Joins a route's places: a tree of the shortest links first, and then the short cuts that save most.

use std::collections::{BTreeMap, BTreeSet};

use super::brief::Place;
use super::laid::Laid;
use super::linker::Linker;
use super::network::NodeId;
use super::worksite::{Barrier, Obstruction, Worksite};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::geometry::{Footprint, Point};
use crate::base::limits::ROUTE_LENGTH;

/// A part of the network that has failed this many links tries no more.
const MOST_FAILURES: usize = 3;
/// A road is about this many times as long as the straight line between its ends.
const USUAL_DETOUR: f32 = 1.25;
/// A short cut is kept if it brings the way by road down to this share.
const WORTH_BUILDING: f32 = 0.85;

/// Two nodes, and those that the road between them must pass.
struct Link {
    ends: [usize; 2],
    /// Each with its position in the route's `via`.
    via: Vec<(usize, usize)>,
}

pub(super) fn lay(site: &Worksite, laid: &mut Laid, cancel: &Cancel) -> Result<(), Cancelled> {
    let brief = site.brief;
    let mut places = Vec::new();
    for place in &brief.places {
        match site.node_of(place, &mut laid.network) {
            Ok(node) => places.push(node),
            Err(found) => laid.cut(Some(place.id.clone()), place.id.to_string(), found, brief),
        }
    }
    let mut via = Vec::new();
    let name_of_via = |position: usize| format!("`via` point {}", position + 1);
    for (position, &at) in brief.route.via.iter().enumerate() {
        let place = Place {
            id: NodeId::Junction(at.x.round() as i64, at.z.round() as i64),
            shape: Footprint::point(at),
        };
        match site.node_of(&place, &mut laid.network) {
            Ok(node) => via.push((node, position)),
            Err(found) => laid.cut(None, name_of_via(position), found, brief),
        }
    }
    let mut linker = Linker::new(site, laid.network.clone(), cancel);
    let pairs = pairs(&places, &linker);
    let mut failures = BTreeMap::new();
    for link in links_with_via(&places, &pairs, via, &linker) {
        let mut from = link.ends[0];
        let mut has_passed_one = false;
        for (node, position) in link.via {
            match linker.join(from, node, has_passed_one)? {
                Ok(()) => (from, has_passed_one) = (node, true),
                Err(found) => laid.cut(None, name_of_via(position), found, brief),
            }
        }
        // One that fails is tried again with the rest, and without its `via`.
        let _ = linker.join(from, link.ends[1], has_passed_one)?;
    }
    join_all(&pairs, &mut linker, &mut failures)?;
    add_short_cuts(&places, &mut linker)?;
    for (node, found) in cut_off(&places, &failures, &linker) {
        let id = linker.network.nodes[node].id.clone();
        laid.cut(Some(id.clone()), id.to_string(), found, brief);
    }
    laid.network = linker.network;
    Ok(())
}

/// Each pair of places, the nearest first. Height counts as the road that it takes to gain it.
fn pairs(places: &[usize], linker: &Linker) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    for (position, &from) in places.iter().enumerate() {
        for &to in &places[position + 1..] {
            let rise = linker.network.nodes[from].height - linker.network.nodes[to].height;
            pairs.push((linker.site.gauge.price(linker.straight(from, to), rise, 1.0), [from, to]));
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    pairs.into_iter().map(|(_, ends)| ends).collect()
}

/// Gives each `via` point to the link of the shortest tree that it takes least out of its way. With fewer than
/// two places they are one chain, in the order of the file.
fn links_with_via(
    places: &[usize],
    pairs: &[[usize; 2]],
    via: Vec<(usize, usize)>,
    linker: &Linker,
) -> Vec<Link> {
    let (Some(&(first, _)), Some(&(last, _))) = (via.first(), via.last()) else {
        return Vec::new();
    };
    if places.len() < 2 {
        return vec![Link { ends: [places.first().copied().unwrap_or(first), last], via }];
    }
    let mut parts = BTreeMap::from_iter(places.iter().map(|&node| (node, node)));
    let mut links = Vec::new();
    for &ends in pairs {
        let [kept, merged] = ends.map(|node| parts[&node]);
        if kept != merged {
            for part in parts.values_mut().filter(|part| **part == merged) {
                *part = kept;
            }
            links.push(Link { ends, via: Vec::new() });
        }
    }
    for (node, position) in via {
        let mut best = (f32::INFINITY, 0, 0);
        for (number, link) in links.iter().enumerate() {
            let chain = Vec::from_iter(
                [link.ends[0]]
                    .into_iter()
                    .chain(link.via.iter().map(|&(node, _)| node))
                    .chain([link.ends[1]]),
            );
            for (slot, ends) in chain.windows(2).enumerate() {
                let detour = linker.straight(ends[0], node) + linker.straight(node, ends[1])
                    - linker.straight(ends[0], ends[1]);
                if detour < best.0 {
                    best = (detour, number, slot);
                }
            }
        }
        links[best.1].via.insert(best.2, (node, position));
    }
    links.retain(|link| !link.via.is_empty());
    links
}

/// `failures` gains what stopped each link that could not be built.
fn join_all(
    pairs: &[[usize; 2]],
    linker: &mut Linker,
    failures: &mut BTreeMap<[usize; 2], Obstruction>,
) -> Result<(), Cancelled> {
    let mut metres = 0.0;
    for &[from, to] in pairs {
        if linker.part(from) == linker.part(to) {
            continue;
        }
        let parts = [from, to].map(|node| linker.part(node));
        let failed = Vec::from_iter(failures.keys().map(|ends| ends.map(|node| linker.part(node))));
        let is_hopeless = |part: &usize| {
            let is_alone = linker.is_alone(*part);
            let count = failed
                .iter()
                .filter(|ends| {
                    ends.contains(part)
                        && (is_alone || parts.iter().all(|part| ends.contains(part)))
                })
                .count();
            count >= if is_alone { MOST_FAILURES } else { MOST_FAILURES - 1 }
        };
        if parts.iter().any(is_hopeless) {
            continue;
        }
        let length = f64::from(linker.straight(from, to));
        let joined = if metres + length > ROUTE_LENGTH {
            Err(Obstruction { barrier: Barrier::Distance, at: linker.network.nodes[to].at })
        } else {
            linker.join(from, to, false)?
        };
        match joined {
            Ok(()) => metres += length,
            Err(found) => drop(failures.insert([from, to], found)),
        }
    }
    Ok(())
}

fn add_short_cuts(places: &[usize], linker: &mut Linker) -> Result<(), Cancelled> {
    let mut wanted =
        (linker.site.brief.route.loops * places.len().saturating_sub(1) as f64).ceil() as usize;
    if wanted == 0 {
        return Ok(());
    }
    let mut neighbours = linker.neighbours();
    let mut savings = Vec::new();
    for (position, &from) in places.iter().enumerate() {
        let by_road = neighbours.metres_from(from);
        for &to in &places[position + 1..] {
            let direct = USUAL_DETOUR * linker.straight(from, to);
            if by_road[to].is_finite() && direct < WORTH_BUILDING * by_road[to] {
                savings.push((by_road[to] - direct, direct, [from, to]));
            }
        }
    }
    savings.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut tries = 3 * wanted;
    for (_, direct, [from, to]) in savings {
        let before = neighbours.metres_from(from)[to];
        if direct >= WORTH_BUILDING * before {
            continue;
        }
        let without = linker.network.clone();
        if linker.cut_short(from, to)?
            && linker.neighbours().metres_from(from)[to] < WORTH_BUILDING * before
        {
            neighbours = linker.neighbours();
            wanted -= 1;
        } else {
            linker.restore(without);
        }
        tries -= 1;
        if wanted == 0 || tries == 0 {
            break;
        }
    }
    Ok(())
}

/// The places that are not joined to the part that has most of them, each with what is in its way.
fn cut_off(
    places: &[usize],
    failures: &BTreeMap<[usize; 2], Obstruction>,
    linker: &Linker,
) -> Vec<(usize, Obstruction)> {
    let parts = BTreeSet::from_iter(places.iter().map(|&node| linker.part(node)));
    let size = |part: &&usize| places.iter().filter(|&&node| linker.part(node) == **part).count();
    let from_trouble = |part: &&usize| {
        // Of two lone places, the one by which the link failed is the one that is cut off.
        let at = |node: usize| linker.network.nodes[node].at;
        let gap = |found: &Obstruction| linker.site.map.distance(at(**part), found.at);
        failures.values().map(gap).fold(f64::INFINITY, f64::min) as u64
    };
    let Some(&main) = parts.iter().max_by_key(|part| (size(part), from_trouble(part))) else {
        return Vec::new();
    };
    let reason = |node: usize| {
        let at: Point = linker.network.nodes[node].at;
        let own = failures
            .iter()
            .filter(|(ends, _)| ends.iter().any(|&end| linker.part(end) == linker.part(node)));
        let gap = |found: &Obstruction| linker.site.map.distance(at, found.at);
        let nearest = |a: &Obstruction, b: &Obstruction| gap(a).total_cmp(&gap(b));
        let found = own
            .map(|(_, found)| *found)
            .min_by(nearest)
            .or(failures.values().copied().min_by(nearest));
        (node, found.unwrap_or(Obstruction { barrier: Barrier::Steep, at }))
    };
    places.iter().copied().filter(|&node| linker.part(node) != main).map(reason).collect()
}
