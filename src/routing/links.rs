//! Joins a route's places: a tree of the shortest links first, and then the short cuts that save most.

use std::collections::{BTreeMap, BTreeSet};

use super::brief::Place;
use super::laid::Laid;
use super::linker::{Linker, Outcome};
use super::lone_roads::LoneRoads;
use super::network::NodeId;
use super::worksite::{Barrier, Obstruction, Worksite};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::geometry::{Footprint, Point};
use crate::base::limits::ROUTE_LENGTH;
use std::ops::Range;

/// A part of the network that has failed this many links tries no more.
const MOST_FAILURES: usize = 3;
/// A road is about this many times as long as the straight line between its ends.
const USUAL_DETOUR: f32 = 1.25;
/// A short cut is kept if it brings the way by road down to this share.
const WORTH_BUILDING: f32 = 0.85;

/// A link that has been tried, and the positions of the roads that it added.
struct Tried {
    ends: [usize; 2],
    roads: Range<usize>,
}

/// For some links, the nodes that they must pass, each with its position in the route's `via`.
type Detours = BTreeMap<[usize; 2], Vec<(usize, usize)>>;

/// What became of a route's links.
#[derive(Default)]
struct Joining {
    tried: Vec<Tried>,
    /// What stopped each link that could not be built.
    failures: BTreeMap<[usize; 2], Obstruction>,
    /// The same for each `via` point that could not be passed, by its position.
    missed: BTreeMap<usize, Obstruction>,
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
        let id = NodeId::Junction(at.x.round() as i64, at.z.round() as i64);
        let place = Place { seeded_id: id.clone(), id, shape: Footprint::point(at) };
        match site.node_of(&place, &mut laid.network) {
            Ok(node) => via.push((node, position)),
            Err(found) => laid.cut(None, name_of_via(position), found, brief),
        }
    }
    let mut linker = Linker::new(site, laid.network.clone(), cancel);
    let pairs = pairs(&places, &linker);
    let parts = (0..laid.network.nodes.len()).map(|node| linker.part(node)).collect();
    let lone_roads = LoneRoads::new(&pairs, parts, &laid.network);
    linker.laid_ahead = Some(&lone_roads);
    let are_all_joined = Cancel::default();
    let joining = rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(places.len()) {
            scope.spawn(|_| lay_ahead(&lone_roads, site, &are_all_joined));
        }
        let joining = join_places(&places, &pairs, via, &mut linker);
        are_all_joined.cancel();
        joining
    })?;
    for (&position, &found) in &joining.missed {
        laid.cut(None, name_of_via(position), found, brief);
    }
    add_short_cuts(&places, &mut linker)?;
    for (node, found) in cut_off(&places, &joining.failures, &linker) {
        let id = linker.network.nodes[node].id.clone();
        laid.cut(Some(id.clone()), id.to_string(), found, brief);
    }
    laid.network = linker.network;
    Ok(())
}

fn lay_ahead(lone_roads: &LoneRoads, site: &Worksite, cancel: &Cancel) {
    let mut linker = None;
    while cancel.check().is_ok()
        && let Some(link) = lone_roads.begin_another()
    {
        let linker =
            linker.get_or_insert_with(|| Linker::new(site, lone_roads.places.clone(), cancel));
        if let Ok(road) = linker.lone_road(link.ends) {
            link.road.get_or_init(|| road);
        }
    }
}

/// `via` has the node of each point, with its position in the route's list.
fn join_places(
    places: &[usize],
    pairs: &[[usize; 2]],
    via: Vec<(usize, usize)>,
    linker: &mut Linker,
) -> Result<Joining, Cancelled> {
    let ([(first, _), .., (last, _)] | [(first @ last, _)]) = via[..] else {
        return join_all(pairs, Detours::new(), linker);
    };
    if places.len() < 2 {
        let mut joining = Joining::default();
        // They are one chain, in the order of the file.
        let ends = [places.first().copied().unwrap_or(first), last];
        let _ = join_through(ends, &via, linker, &mut joining)?;
        return Ok(joining);
    }
    let before = linker.network.clone();
    let mut tried = join_all(pairs, Detours::new(), linker)?.tried;
    if tried.is_empty() {
        // Earlier roads join all its places, and it must pass its points all the same.
        tried.extend(pairs.first().map(|&ends| Tried { ends, roads: 0..0 }));
    }
    let detours = detours(&tried, via, linker);
    // The same links are laid again in the same order, so those that have no `via` point keep their lines.
    linker.restore(before);
    join_all(pairs, detours, linker)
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

/// Gives each `via` point to the link whose road it is nearest to. A link that failed has no road, and
/// counts by how far the point takes it out of its way.
fn detours(tried: &[Tried], via: Vec<(usize, usize)>, linker: &Linker) -> Detours {
    let Linker { site, network, .. } = linker;
    let out_of_the_way = |ends: [usize; 2], node: usize| {
        linker.straight(ends[0], node) + linker.straight(node, ends[1])
            - linker.straight(ends[0], ends[1])
    };
    let mut detours = Detours::new();
    for (node, position) in via {
        let away = |link: &&Tried| {
            if linker.part(link.ends[0]) != linker.part(link.ends[1]) {
                return f64::from(out_of_the_way(link.ends, node));
            }
            let points = network.roads[link.roads.clone()].iter().flat_map(|road| &road.points);
            points
                .map(|point| site.map.distance(point.at, network.nodes[node].at))
                .fold(f64::INFINITY, f64::min)
        };
        let Some(link) = tried.iter().min_by(|a, b| away(a).total_cmp(&away(b))) else { continue };
        let stops = detours.entry(link.ends).or_default();
        let chain = Vec::from_iter(
            [link.ends[0]]
                .into_iter()
                .chain(stops.iter().map(|&(stop, _)| stop))
                .chain([link.ends[1]]),
        );
        let added = |slot: &usize| out_of_the_way([chain[*slot], chain[slot + 1]], node);
        let slot = (0..=stops.len()).min_by(|a, b| added(a).total_cmp(&added(b)));
        stops.insert(slot.unwrap_or_default(), (node, position));
    }
    detours
}

fn join_through(
    ends: [usize; 2],
    via: &[(usize, usize)],
    linker: &mut Linker,
    joining: &mut Joining,
) -> Outcome {
    let mut from = ends[0];
    for &(node, position) in via {
        match linker.join(from, node, from != ends[0])? {
            Ok(()) => from = node,
            Err(found) => drop(joining.missed.insert(position, found)),
        }
    }
    linker.join(from, ends[1], from != ends[0])
}

fn join_all(
    pairs: &[[usize; 2]],
    mut detours: Detours,
    linker: &mut Linker,
) -> Result<Joining, Cancelled> {
    let mut joining = Joining::default();
    let mut metres = 0.0;
    for &[from, to] in pairs {
        let via = detours.remove(&[from, to]).unwrap_or_default();
        if linker.part(from) == linker.part(to) && via.is_empty() {
            continue;
        }
        let parts = [from, to].map(|node| linker.part(node));
        let failed =
            Vec::from_iter(joining.failures.keys().map(|ends| ends.map(|node| linker.part(node))));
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
        if via.is_empty() && parts.iter().any(is_hopeless) {
            continue;
        }
        let length = f64::from(linker.straight(from, to));
        let first_road = linker.network.roads.len();
        let joined = if metres + length > ROUTE_LENGTH {
            Err(Obstruction { barrier: Barrier::Distance, at: linker.network.nodes[to].at })
        } else {
            join_through([from, to], &via, linker, &mut joining)?
        };
        joining
            .tried
            .push(Tried { ends: [from, to], roads: first_road..linker.network.roads.len() });
        match joined {
            Ok(()) => metres += length,
            Err(found) => drop(joining.failures.insert([from, to], found)),
        }
    }
    Ok(joining)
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
