//! Builds one new stretch of road along the way that the coarse search has found for it.

use super::gate::{Gate, Junction};
use super::network::Network;
use super::profile::{Alignment, fit};
use super::steering::{Steering, Trace};
use super::survey::{Errand, Survey};
use super::walker::{ROADS_APART, Walker};
use super::worksite::{Barrier, Obstruction, Worksite};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::geometry::Point;
use crate::base::shapes::{NearLine, Polyline};
use crate::terrain::{Road, WATER_BERTH};

/// What straying to the edge of its corridor adds to a road's cost, as a share. Without this, switchbacks
/// would run as far as the hillside does.
const STRAYING: f32 = 0.6;
/// How often a line that turns out not to fit is steered again.
const TRIES: usize = 4;
/// The metres over which a line is smoothed, in the order in which they are tried.
const SMOOTHINGS: [f64; 4] = [22.0, 12.0, 5.0, 0.0];
/// Smoothing may move a point by this share of the tightest bend's radius. On gentle, open ground it may move it
/// as far as changes the ground's height by this many metres, up to this many.
const LEASH: f64 = 0.16;
const HEIGHT_LEASH: f64 = 0.4;
const LONGEST_LEASH: f64 = 5.0;
/// Within this many metres of an end the leash is always short, so that no other road there has a say in the line.
const END_REACH: f64 = 30.0;
/// The sine of the least angle between two roads that leave one place, which is 30°.
const PARTING: f64 = 0.5;

/// A stretch that is to be built.
pub(super) struct Plan<'a> {
    pub starts: Vec<Gate>,
    pub ends: Vec<Gate>,
    pub guide: Polyline,
    /// Metres to each side of that within which it stays.
    pub corridor: f64,
    /// The middle and the radius of each place where it has failed before.
    pub failures: &'a [(Point, f64)],
}

pub(super) struct Stretch {
    pub road: Road,
    pub junctions: [Junction; 2],
}

/// The toll at each node of the survey, which is 0 outside the corridor.
struct Corridor(Vec<f32>);

impl Errand for Corridor {
    fn toll(&self, node: usize) -> Option<f32> {
        Some(self.0[node]).filter(|&toll| toll > 0.0)
    }
}

/// What the cost is multiplied by where a stretch has failed before.
pub(super) const AFTER_FAILING: f32 = 8.0;

fn corridor(plan: &Plan, survey: &Survey) -> Corridor {
    let lattice = survey.lattice;
    let mut tolls = vec![0.0; lattice.shape.len()];
    let near = NearLine::new(&plan.guide.simplified(0.15 * plan.corridor), plan.corridor, lattice);
    for (node, gap) in near.iter().flat_map(NearLine::samples) {
        let share = gap / plan.corridor as f32;
        if share < 1.0 {
            tolls[node] = 1.0 + STRAYING * share * share;
        }
    }
    for &(at, radius) in plan.failures {
        for node in lattice.square(at, radius) {
            tolls[node] *= AFTER_FAILING;
        }
    }
    Corridor(tolls)
}

pub(super) fn build(
    plan: &Plan,
    survey: &mut Survey,
    site: &Worksite,
    network: &Network,
    cancel: &Cancel,
) -> Result<Result<Stretch, Obstruction>, Cancelled> {
    let corridor = corridor(plan, survey);
    let mut around_the_ends = Vec::new();
    for end in &plan.ends {
        around_the_ends.extend(
            survey
                .nodes_around(end.at, end.height)
                .into_iter()
                .map(|(node, cost)| (node, cost + end.cost)),
        );
    }
    let to_go = survey.search(&around_the_ends, &corridor);
    let lattice = survey.lattice;
    let toll = &|at: Point| corridor.toll(lattice.nearest(at)).unwrap_or(1.0 + STRAYING);
    let mut walker = Walker::new(site, network);
    let spread =
        plan.ends.iter().map(|end| site.map.distance(end.at, plan.ends[0].at)).fold(0.0, f64::max);
    let mut found = Obstruction { barrier: Barrier::Steep, at: plan.ends[0].at };
    for _ in 0..TRIES {
        let mut steering = Steering {
            walker: &mut walker,
            to_go: &to_go,
            toll,
            starts: &plan.starts,
            ends: &plan.ends,
            spread,
        };
        let trace = match steering.run(cancel)? {
            Ok(trace) => trace,
            Err(obstruction) => return Ok(Err(obstruction)),
        };
        for metres in SMOOTHINGS {
            match fit(&smoothed(&trace, metres, &mut walker), site, network) {
                Ok(road) => {
                    return Ok(Ok(Stretch {
                        road,
                        junctions: trace.gates.map(|gate| gate.junction),
                    }));
                }
                Err(obstruction) => found = obstruction,
            }
        }
        walker.shunned.push(found.at);
    }
    Ok(Err(found))
}

/// Evens out a line's bends. Its ends and its bridges stay, and so does whatever has no room to move.
fn smoothed(trace: &Trace, metres: f64, walker: &mut Walker) -> Alignment {
    let gauge = walker.site.gauge;
    let line = Polyline::new(trace.points.iter().map(|&(at, _)| at).collect());
    let places = line.even_places(gauge.spacing);
    let last = places.len() - 1;
    let may_span = Vec::from_iter(places.iter().map(|&(_, step)| trace.points[step + 1].1));
    let mut points = Vec::from_iter(places.iter().map(|&(at, _)| at));
    let mut leashes = vec![0.0; points.len()];
    for number in (1..last).filter(|&number| !may_span[number - 1..=number + 1].contains(&true)) {
        let at = points[number];
        let spot = walker.patches.at(at);
        let dry = walker.dry(at, (points[number + 1] - points[number - 1]).unit(), spot);
        let is_hemmed_in =
            spot.is_busy && walker.site.pad_height(at, LEASH * gauge.radius).is_err();
        let room = if is_hemmed_in { 0.5 } else { f64::from(dry - WATER_BERTH - 0.4) };
        let is_by_an_end = number.min(last - number) as f64 * gauge.spacing < END_REACH;
        let is_by_a_road = spot.has_roads
            && walker.network.nearest(at, gauge.core + 2.0 * LONGEST_LEASH).is_some();
        let by_slope = if spot.is_busy || is_by_an_end || is_by_a_road {
            0.0
        } else {
            HEIGHT_LEASH / (spot.gradient.length() + 1e-6)
        };
        leashes[number] = room.clamp(0.0, by_slope.min(LONGEST_LEASH).max(LEASH * gauge.radius));
    }
    // A leash lengthens gradually, or the line would have a kink where it does.
    for number in (1..last).chain((1..last).rev()) {
        leashes[number] = leashes[number]
            .min(leashes[number - 1].min(leashes[number + 1]) + 0.12 * gauge.spacing);
    }
    let reach = metres / gauge.spacing;
    let passes = (2.0 * reach * reach) as usize;
    for pass in 0..passes {
        let mut before = points[0];
        for number in 1..last {
            let home = places[number].0;
            let moved = (before + points[number + 1]) * 0.25 + points[number] * 0.5 - home;
            before = points[number];
            // The leash is let out at the last, which takes out the kinks where it held.
            let leash = leashes[number] * if pass + 2 < passes { 0.75 } else { 1.0 };
            points[number] = home + moved * (leash / moved.length().max(1e-9)).min(1.0);
        }
    }
    let ends = trace.gates.map(|gate| (gate.height - gate.leeway, gate.height + gate.leeway));
    Alignment { points, may_span, ends }
}

impl Stretch {
    /// Whether it comes near other roads only at its ends, and parts from them there at a fair angle.
    pub fn keeps_clear_of(&self, network: &Network, site: &Worksite) -> bool {
        let last = self.road.points.len() - 1;
        self.road.points.iter().enumerate().all(|(number, point)| {
            let from_an_end = number.min(last - number) as f64 * site.gauge.spacing;
            let nearest = network.nearest(point.at, site.gauge.core + ROADS_APART);
            nearest.is_none_or(|(on, gap)| {
                let is_bridged = self.road.is_bridged(number)
                    || network.roads[on.road].is_bridged(on.along as usize);
                let from_its_middle = gap + network.roads[on.road].width / 2.0;
                !is_bridged && from_its_middle + 0.5 >= PARTING * from_an_end
            })
        })
    }

    pub fn reversed(mut self) -> Self {
        let last = self.road.points.len() - 1;
        self.road.points.reverse();
        self.road.bridges = self
            .road
            .bridges
            .iter()
            .rev()
            .map(|bridge| last - bridge.end()..=last - bridge.start())
            .collect();
        self.junctions.reverse();
        self
    }

    pub fn add_to(self, network: &mut Network, site: &Worksite) {
        let nodes = self.junctions.map(|junction| match junction {
            Junction::Node(node) => node,
            Junction::New(on) => network.junction_on(on),
        });
        network.add(self.road, &site.brief.route.id, nodes);
    }
}
