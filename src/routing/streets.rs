//! Gives a place streets of its own. Each is the best of many gently curving lanes that could leave its
//! centre, or a road that is already inside it.

use std::f64::consts::TAU;

use super::brief::Place;
use super::gate::{Gate, Junction, gate_at, gate_on};
use super::laid::Laid;
use super::network::{Network, NodeId, OnRoad};
use super::profile::{Alignment, fit};
use super::stretch::Stretch;
use super::walker::{Footing, Head, Walker};
use super::worksite::{Barrier, Obstruction, Worksite};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::genome::Genome;
use crate::base::geometry::{Outline, Point};
use crate::spec::Route;
use crate::terrain::Road;

/// The directions in which a street may leave the centre.
const SPOKES: u64 = 20;
/// Metres between the places on a road where one may branch off, and from those to any other junction.
const BRANCHING: f64 = 14.0;
const BLOCK: f64 = 30.0;
/// The most degrees by which a street leans from square to the road that it leaves, and by which it winds.
const LEANING: f64 = 20.0;
const WINDING: f64 = 18.0;
/// Metres from any other road at which a street ends, which leaves room for a row of houses on each.
const BACK_TO_BACK: f64 = 34.0;
/// How much better a street from the centre is thought than one that branches off.
const FROM_THE_CENTRE: f32 = 1.25;
/// A street is at least this share of its place's radius long.
const SHORTEST: f64 = 0.3;
/// The numbers of one place's streets start at this many times its index.
const NUMBERS: usize = 32;

struct Lane {
    gate: Gate,
    points: Vec<Point>,
    merit: f32,
}

pub(super) fn lay(site: &Worksite, laid: &mut Laid, cancel: &Cancel) -> Result<(), Cancelled> {
    let brief = site.brief;
    if brief.places.iter().any(|place| place.shape.outline == Outline::Point) {
        let warning =
            Diagnostic::warning(format!("`{}` has no room for streets in a point", brief.route.id));
        laid.remarks.push(
            warning
                .with_hint("give that pattern a `geometry`")
                .about(format!("{}.per", brief.route.key())),
        );
    }
    for place in brief.places.iter().filter(|place| place.shape.outline != Outline::Point) {
        cancel.check()?;
        if let Err(found) = streets_of(place, site, &mut laid.network) {
            laid.cut(Some(place.id.clone()), place.id.to_string(), found, brief);
        }
    }
    Ok(())
}

/// It fails only if there is room for none.
fn streets_of(place: &Place, site: &Worksite, network: &mut Network) -> Result<(), Obstruction> {
    let centre = site.node_of(place, network)?;
    site.put_on_a_road(centre, network);
    let genome = site.brief.genome.derive(&match &place.seeded_id {
        NodeId::Anchor(seed) => seed.clone(),
        NodeId::Instance(seed, index) => format!("{seed} {index}"),
        NodeId::Junction(..) => String::new(),
    });
    let index = if let NodeId::Instance(_, index) = place.id { index } else { 0 };
    for branch in 0..site.brief.route.branches.unwrap_or(Route::USUAL_BRANCHES) {
        let (lanes, barrier) = lanes(place, centre, genome.at(branch as u64), site, network);
        let built = lanes.into_iter().find_map(|Lane { gate, points, .. }| {
            let ends = [
                (gate.height - gate.leeway, gate.height + gate.leeway),
                (f32::NEG_INFINITY, f32::INFINITY),
            ];
            let line = Alignment { may_span: vec![false; points.len()], points, ends };
            Some((gate, fit(&line, site, network).ok()?))
        });
        let Some((gate, road)) = built else {
            let at = place.shape.centre;
            let barrier =
                if let Barrier::Water(_) = barrier { site.water_near(at) } else { barrier };
            return if branch == 0 { Err(Obstruction { barrier, at }) } else { Ok(()) };
        };
        let last = road.points[road.points.len() - 1];
        let end = Junction::Node(network.junction(last.at, last.height));
        let road = Road { number: index % (1 << 24) * NUMBERS + branch, ..road };
        Stretch { road, junctions: [gate.junction, end] }.add_to(network, site);
    }
    Ok(())
}

/// Where a street may start, each with the yaw at which it would set out.
fn starts(
    place: &Place,
    centre: usize,
    genome: Genome,
    site: &Worksite,
    network: &Network,
) -> Vec<(Gate, f64)> {
    let spoke = |number: u64| 360.0 * (number as f64 + genome.unit()) / SPOKES as f64;
    let mut starts =
        Vec::from_iter((0..SPOKES).map(|number| (gate_at(centre, network, site), spoke(number))));
    let shape = place.shape;
    let stride = (BRANCHING.max(0.1 * shape.outline.outer_radius()) / site.gauge.spacing) as usize;
    network.for_each_step_near(
        shape.centre,
        shape.outline.outer_radius(),
        |road, step, [at, next]| {
            let is_crowded = || {
                network.stops[road]
                    .iter()
                    .any(|stop| site.map.distance(network.nodes[stop.node].at, at) < BLOCK)
            };
            let is_inside = shape.gap(site.map.offset(shape.centre, at) * 1.3) == 0.0;
            if step % stride == 0
                && is_inside
                && !is_crowded()
                && !network.roads[road].is_bridged(step)
            {
                let gate = gate_on(OnRoad { road, along: step as f64 }, network);
                let lean = genome.at(at.x.to_bits()).between(-LEANING, LEANING);
                starts.extend([-90.0, 90.0].map(|turn| (gate, (next - at).yaw() + turn + lean)));
            }
        },
    );
    starts
}

/// Those that are long enough, the best first, and what stopped the last of the others.
fn lanes(
    place: &Place,
    centre: usize,
    genome: Genome,
    site: &Worksite,
    network: &Network,
) -> (Vec<Lane>, Barrier) {
    let shape = place.shape;
    let radius = shape.outline.inner_radius();
    let apart = BACK_TO_BACK.min(0.4 * radius);
    let step = site.gauge.spacing;
    let mut walker = Walker::new(site, network);
    let mut lanes = Vec::new();
    let mut barrier = Barrier::Road;
    for (gate, yaw) in starts(place, centre, genome, site, network) {
        let chance = genome.at(yaw.to_bits());
        let phase = TAU * chance.at(0).unit();
        let winding = WINDING * chance.at(1).between(0.4, 1.0);
        let bend = |metres: f64| {
            winding
                * (libm::sin(phase + TAU * metres / (1.8 * radius).max(120.0)) - libm::sin(phase))
        };
        let mut head = Head::new(gate.at, Point::toward(yaw), gate.height, gate.leeway);
        let mut points = vec![gate.at];
        loop {
            let travelled = f64::from(head.travelled);
            let mut next = Head { forward: Point::toward(yaw + bend(travelled)), ..head };
            if let Err(found) = walker.step(&mut next, step, Footing::Ground) {
                barrier = found;
                break;
            }
            let offset = site.map.offset(shape.centre, next.at);
            let is_inside = shape.gap(offset + offset.unit() * site.gauge.core) == 0.0;
            let room = apart.min(0.8 * travelled - site.gauge.radius);
            if !is_inside
                || room > 0.0 && network.nearest(next.at, room).is_some()
                || travelled > 4.0 * shape.outline.outer_radius()
            {
                break;
            }
            head = next;
            points.push(head.at);
        }
        if points.len() > 2 && f64::from(head.travelled) >= SHORTEST * radius {
            let favour =
                if matches!(gate.junction, Junction::Node(_)) { FROM_THE_CENTRE } else { 1.0 };
            let ease = (head.travelled / head.cost).sqrt();
            lanes.push(Lane {
                gate,
                points,
                merit: head.travelled * ease * favour * chance.at(2).between(0.75, 1.0) as f32,
            });
        }
    }
    lanes.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    (lanes, barrier)
}
