//! The roads that have been laid, and the places and junctions on them.
//!
//! A road is never split. A junction is a stop on each of its roads, so a later route changes no earlier line.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::base::geometry::{Footprint, Point};
use crate::base::lattice::Lattice;
use crate::base::math::{ranked, ranked_index};
use crate::base::shapes::Segment;
use crate::terrain::{Road, RoadPoint};

/// The side in metres of the squares by which roads are found.
const BUCKET: f64 = 24.0;
/// Metres. No step of a road is longer than this.
pub(super) const LONGEST_STEP: f64 = 5.0;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) enum NodeId {
    Anchor(String),
    /// Its pattern's id, and its index.
    Instance(String, usize),
    /// By its place in whole metres, so that one which stays keeps its id.
    Junction(i64, i64),
}

impl fmt::Display for NodeId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anchor(id) => formatter.write_str(id),
            Self::Instance(pattern, index) => write!(formatter, "{pattern} {index}"),
            Self::Junction(x, z) => write!(formatter, "the junction at [{x}, {z}]"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub id: NodeId,
    /// Where its roads end, which for a place in the water is on the shore.
    pub at: Point,
    pub height: f32,
    /// Whether any road does.
    pub is_reached: bool,
}

/// A node on a road.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    /// Counted in the road's points.
    pub along: f64,
    pub node: usize,
}

/// A place on a road.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OnRoad {
    pub road: usize,
    pub along: f64,
}

#[derive(Clone)]
pub(crate) struct Network {
    pub map: Lattice,
    pub roads: Vec<Arc<Road>>,
    /// For each road, the id of its route.
    pub routes: Vec<String>,
    /// For each road, in order along it.
    pub(super) stops: Vec<Vec<Stop>>,
    pub nodes: Vec<Node>,
    by_id: BTreeMap<NodeId, usize>,
    buckets: Lattice,
    /// The road and the position of each step that starts in a bucket.
    steps: FxHashMap<usize, Vec<(u32, u32)>>,
    widest: f64,
}

impl Network {
    pub fn new(map: Lattice) -> Self {
        Self {
            map,
            roads: Vec::new(),
            routes: Vec::new(),
            stops: Vec::new(),
            nodes: Vec::new(),
            by_id: BTreeMap::new(),
            buckets: map.with_cells((map.longer_side() / BUCKET).clamp(2.0, 1e6) as usize),
            steps: FxHashMap::default(),
            widest: 0.0,
        }
    }

    /// Its nodes alone, at the same positions.
    pub(super) fn without_roads(&self) -> Self {
        let nodes = self.nodes.iter().map(|node| Node { is_reached: false, ..node.clone() });
        Self { nodes: nodes.collect(), by_id: self.by_id.clone(), ..Self::new(self.map) }
    }

    pub fn find(&self, id: &NodeId) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn point(&self, on: OnRoad) -> RoadPoint {
        self.roads[on.road].point_at(on.along)
    }

    /// The node of this id, which is made if there is none.
    pub(super) fn node(&mut self, id: NodeId, at: Point, height: f32) -> usize {
        *self.by_id.entry(id.clone()).or_insert_with(|| {
            self.nodes.push(Node { id, at: self.map.confine(at), height, is_reached: false });
            self.nodes.len() - 1
        })
    }

    pub(super) fn junction(&mut self, at: Point, height: f32) -> usize {
        let at = self.map.confine(at);
        self.node(NodeId::Junction(at.x.round() as i64, at.z.round() as i64), at, height)
    }

    pub(super) fn junction_on(&mut self, on: OnRoad) -> usize {
        let RoadPoint { at, height, .. } = self.point(on);
        let node = self.junction(at, height);
        self.add_stop(on, node);
        node
    }

    /// A node that no road has reached yet moves onto this one.
    pub(super) fn add_stop(&mut self, on: OnRoad, node: usize) {
        let RoadPoint { at, height, .. } = self.point(on);
        if !self.nodes[node].is_reached {
            self.nodes[node] = Node {
                at: self.map.confine(at),
                height,
                is_reached: true,
                ..self.nodes[node].clone()
            };
        }
        let stops = &mut self.stops[on.road];
        if !stops.iter().any(|stop| stop.node == node && (stop.along - on.along).abs() < 1.0) {
            let position = stops.partition_point(|stop| stop.along <= on.along);
            stops.insert(position, Stop { along: on.along, node });
        }
    }

    /// Adds a road between two nodes, with a junction wherever it crosses another.
    pub(super) fn add(&mut self, road: Road, route: &str, [from, to]: [usize; 2]) {
        let number = self.roads.len();
        let last = road.points.len() - 1;
        let crossings = self.crossings(&road);
        for (step, point) in road.points[..last].iter().enumerate() {
            let bucket = self.buckets.nearest(point.at);
            self.steps.entry(bucket).or_default().push((number as u32, step as u32));
        }
        self.widest = self.widest.max(road.width);
        self.roads.push(Arc::new(road));
        self.routes.push(route.to_owned());
        self.stops.push(Vec::new());
        self.add_stop(OnRoad { road: number, along: 0.0 }, from);
        self.add_stop(OnRoad { road: number, along: last as f64 }, to);
        for (along, other) in crossings {
            let at = self.point(other).at;
            let is_here = |stop: &Stop| {
                self.map.distance(self.nodes[stop.node].at, at) < self.widest + LONGEST_STEP
            };
            let is_shared =
                |stop: &Stop| self.stops[other.road].iter().any(|theirs| theirs.node == stop.node);
            if !self.stops[number].iter().any(|stop| is_here(stop) && is_shared(stop)) {
                let node = self.junction_on(other);
                self.add_stop(OnRoad { road: number, along }, node);
            }
        }
    }

    /// How far along a road it crosses each other one, and where on that.
    fn crossings(&self, road: &Road) -> Vec<(f64, OnRoad)> {
        let mut found = Vec::new();
        for (step, ends) in road.points.windows(2).enumerate() {
            let way = ends[1].at - ends[0].at;
            self.for_each_step_near(ends[0].at, LONGEST_STEP, |other, their_step, [from, to]| {
                let start = self.map.offset(ends[0].at, from);
                let across = (to - from).right();
                let own = start.dot(across) / way.dot(across);
                let theirs = -start.dot(way.right()) / (to - from).dot(way.right());
                if (0.0..1.0).contains(&own) && (0.0..=1.0).contains(&theirs) {
                    found.push((
                        step as f64 + own,
                        OnRoad { road: other, along: their_step as f64 + theirs },
                    ));
                }
            });
        }
        found
    }

    /// Visits the road, the position and the ends of each step whose line may be within reach of a point.
    #[inline]
    pub(super) fn for_each_step_near(
        &self,
        point: Point,
        reach: f64,
        mut visit: impl FnMut(usize, usize, [Point; 2]),
    ) {
        if self.roads.is_empty() {
            return;
        }
        // A bucket holds what starts up to half a cell from its sample.
        for bucket in self.buckets.square(point, reach + LONGEST_STEP + 0.51 * self.buckets.cell) {
            for &(road, step) in self.steps.get(&bucket).into_iter().flatten() {
                let points = &self.roads[road as usize].points[step as usize..];
                visit(road as usize, step as usize, [points[0].at, points[1].at]);
            }
        }
    }

    /// False if no road's bed is within reach of a point.
    pub(super) fn may_reach(&self, point: Point, reach: f64) -> bool {
        let mut is_near = false;
        self.for_each_step_near(point, reach + self.widest / 2.0, |_, _, _| is_near = true);
        is_near
    }

    /// The place on the road whose bed is nearest to a point, and the metres to that bed's edge, which are
    /// negative on it. None if that is not within reach.
    pub fn nearest(&self, point: Point, reach: f64) -> Option<(OnRoad, f64)> {
        let mut best = None;
        let mut least = reach;
        self.for_each_step_near(point, reach + self.widest / 2.0, |road, step, [from, to]| {
            let segment = Segment::new(from, to);
            let offset = self.map.offset(segment.middle, point);
            let gap = segment.squared_gap(offset).sqrt() - self.roads[road].width / 2.0;
            if gap < least {
                least = gap;
                best = Some(OnRoad { road, along: step as f64 + segment.share_nearest(offset) });
            }
        });
        Some((best?, least))
    }

    /// Whether a shape is more than some metres from every road's bed.
    pub fn is_clear(&self, shape: Footprint, metres: f64) -> bool {
        let reach = shape.outline.outer_radius() + metres + self.widest / 2.0;
        let mut is_clear = true;
        self.for_each_step_near(shape.centre, reach, |road, _, [from, to]| {
            let start = self.map.offset(shape.centre, from);
            let needed = metres + self.roads[road].width / 2.0;
            is_clear = is_clear
                && (shape.gap(start) > needed + LONGEST_STEP
                    || shape.gap_to_line(start, start + (to - from)) > needed);
        });
        is_clear
    }

    /// For each node, the lowest node that it is joined to by the roads that `counts` takes.
    pub(super) fn parts(&self, counts: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut leaders = Vec::from_iter(0..self.nodes.len());
        let root = |leaders: &mut [usize], mut node: usize| {
            while leaders[node] != node {
                leaders[node] = leaders[leaders[node]];
                node = leaders[node];
            }
            node
        };
        for road in (0..self.roads.len()).filter(|&road| counts(road)) {
            for pair in self.stops[road].windows(2) {
                let roots = [pair[0].node, pair[1].node].map(|node| root(&mut leaders, node));
                leaders[roots[0].max(roots[1])] = roots[0].min(roots[1]);
            }
        }
        (0..self.nodes.len()).map(|node| root(&mut leaders, node)).collect()
    }

    /// For each node, the next along each of the roads that `counts` takes, and the metres to it.
    pub(super) fn neighbours(&self, counts: impl Fn(usize) -> bool) -> Neighbours {
        let mut all = vec![Vec::new(); self.nodes.len()];
        for road in (0..self.roads.len()).filter(|&road| counts(road)) {
            // A road's points are evenly spaced, near enough.
            let step =
                self.roads[road].line().length() / (self.roads[road].points.len() - 1) as f64;
            for pair in self.stops[road].windows(2) {
                let metres = (step * (pair[1].along - pair[0].along)) as f32;
                all[pair[0].node].push((pair[1].node, metres));
                all[pair[1].node].push((pair[0].node, metres));
            }
        }
        Neighbours(all)
    }
}

pub(super) struct Neighbours(Vec<Vec<(usize, f32)>>);

impl Neighbours {
    /// The metres by road from one node to each, which are infinite where there is no way.
    pub fn metres_from(&self, start: usize) -> Vec<f32> {
        shortest_trips(&self.0, start, |&leg| leg, |_| ())
    }
}

/// The metres from one node to each, over the legs that leave each. `leads_to` gives a leg's far node and its
/// length, and `arrived` hears of each leg that is the best way to its far node so far.
pub(super) fn shortest_trips<Leg>(
    legs: &[Vec<Leg>],
    start: usize,
    leads_to: impl Fn(&Leg) -> (usize, f32),
    mut arrived: impl FnMut(&Leg),
) -> Vec<f32> {
    let mut metres = vec![f32::INFINITY; legs.len()];
    metres[start] = 0.0;
    let mut front = BinaryHeap::from([Reverse(ranked(0.0, start))]);
    while let Some(Reverse(next)) = front.pop() {
        let node = ranked_index(next);
        for leg in &legs[node] {
            let (near, step) = leads_to(leg);
            if metres[node] + step < metres[near] {
                metres[near] = metres[node] + step;
                arrived(leg);
                front.push(Reverse(ranked(metres[near], near)));
            }
        }
    }
    metres
}
