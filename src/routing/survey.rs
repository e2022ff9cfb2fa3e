//! The ground as a lattice of costs, over which the cheapest ways are found in sixteen directions.
//!
//! It does not find switchbacks. It knows what they cost, so a step that is too steep is priced as the longer
//! road that would gain the same height.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::worksite::{BRIDGE_COST, Barrier, Obstruction, Worksite};
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::math::{floor, greater, ranked, ranked_index};
use crate::spec::Water;

/// Each step in columns and rows. The second half are the first half backwards.
const STEPS: [(isize, isize); 16] = [
    (1, 0),
    (2, 1),
    (1, 1),
    (1, 2),
    (0, 1),
    (-1, 2),
    (-1, 1),
    (-2, 1),
    (-1, 0),
    (-2, -1),
    (-1, -1),
    (-1, -2),
    (0, -1),
    (1, -2),
    (1, -1),
    (2, -1),
];
/// What a bridge costs besides its length, and the metres by which it is longer than its river is wide.
pub(super) const ABUTMENTS: f32 = 60.0;
const BRIDGE_ENDS: f32 = 10.0;
/// When a way is forced through whatever blocks it, each metre of that costs this.
const FORCING: f32 = 500.0;

pub(super) struct Survey<'a> {
    site: &'a Worksite<'a>,
    pub lattice: Lattice,
    /// The metres of river at each node, rounded up.
    rivers: Vec<u8>,
    /// The height and the cost of each node. A cost of 0 is not known yet, and one that is infinite blocks the way.
    nodes: Vec<[f32; 2]>,
    /// Whether a search goes through what blocks it, as a last resort.
    pub is_forcing: bool,
}

/// What one search makes of the lattice.
pub(super) trait Errand {
    /// What the cost at a node is multiplied by. None keeps the search out of it.
    fn toll(&self, node: usize) -> Option<f32>;

    /// The cost of each metre from one node to another, if both are on a road.
    fn by_road(&self, _from: usize, _to: usize) -> Option<f32> {
        None
    }

    /// No way from a node to the end costs less than this.
    fn least_left(&self, _node: usize) -> f32 {
        0.0
    }

    fn is_the_end(&self, _node: usize) -> bool {
        false
    }
}

/// What a search has found.
pub(super) struct Flood {
    pub lattice: Lattice,
    /// One more than the cost of the way to each node, so that 0 is a node that was not reached.
    costs: Vec<f32>,
    /// One more than the step by which each was reached, or 0 for a start.
    steps: Vec<u8>,
    pub end: Option<usize>,
}

impl<'a> Survey<'a> {
    pub fn new(site: &'a Worksite<'a>, cell: f64) -> Self {
        let lattice = site.map.with_cells((site.map.longer_side() / cell).round() as usize);
        let mut rivers = vec![0; lattice.shape.len()];
        for ends in site.brief.drainage.rivers.iter().flat_map(|river| river.course.windows(2)) {
            let width = ends[0].width.ceil().min(255.0) as u8;
            let way = ends[1].at - ends[0].at;
            let count = (3.0 * way.length() / lattice.cell).ceil().max(1.0);
            for step in 0..count as usize {
                let node = &mut rivers[lattice.nearest(ends[0].at + way * (step as f64 / count))];
                *node = width.max(*node);
            }
        }
        Self {
            site,
            lattice,
            rivers,
            nodes: vec![[0.0; 2]; lattice.shape.len()],
            is_forcing: false,
        }
    }

    /// The height of a node, and what a metre costs there.
    #[inline(always)]
    pub fn node(&mut self, node: usize) -> [f32; 2] {
        if self.nodes[node][1] == 0.0 {
            self.nodes[node] = self.measure(node);
        }
        let [height, unit] = self.nodes[node];
        [height, if self.is_forcing { unit.min(FORCING) } else { unit }]
    }

    #[cold]
    fn measure(&self, node: usize) -> [f32; 2] {
        let site = self.site;
        let at = site.map.confine(self.lattice.point_of(node));
        let water = site.brief.drainage.standing_level(at);
        let height = water.or(site.map.bilinear(&site.brief.relief.height, at)).unwrap_or_default();
        let unit = match (self.barrier(node), water, self.rivers[node]) {
            (Some(_), ..) => f32::INFINITY,
            (_, Some(_), _) => BRIDGE_COST,
            (_, _, 0) => site.unit_cost(at) * site.trespass(at),
            (_, _, width) => {
                let bridge = ABUTMENTS + BRIDGE_COST * (f32::from(width) + BRIDGE_ENDS);
                site.unit_cost(at) + bridge / self.lattice.cell as f32
            }
        };
        [height, unit]
    }

    fn barrier(&self, node: usize) -> Option<Barrier> {
        let site = self.site;
        let at = site.map.confine(self.lattice.point_of(node));
        let width = self.rivers[node];
        match site.pad_height(at, 0.0) {
            // A pad that is smaller than a cell is for the steering to go round.
            Err(Barrier::Pad(pad))
                if site.brief.pads[pad].shape.outline.outer_radius() < self.lattice.cell =>
            {
                None
            }
            Err(barrier) => Some(barrier),
            _ if self.is_wet(at) && !self.can_be_spanned(at) => Some(site.water_near(at)),
            _ if width > 0 && f64::from(f32::from(width) + BRIDGE_ENDS) > site.gauge.max_span => {
                Some(Barrier::Water(Water::River))
            }
            _ => None,
        }
    }

    fn is_wet(&self, at: Point) -> bool {
        self.site.brief.drainage.standing_level(at).is_some()
    }

    /// Whether a bridge through a place in the water would have land at both ends.
    fn can_be_spanned(&self, at: Point) -> bool {
        const STRIDES: u32 = 6;
        let stride = self.site.gauge.max_span / f64::from(STRIDES);
        let to_land = |way: Point| {
            (1..STRIDES).find(|&count| !self.is_wet(at + way * (stride * f64::from(count))))
        };
        STEPS[..8].iter().any(|&(east, south)| {
            let way = Point::new(east as f64, south as f64).unit();
            to_land(way).is_some_and(|ahead| {
                to_land(way * -1.0).is_some_and(|behind| ahead + behind <= STRIDES + 1)
            })
        })
    }

    /// The first thing that blocks a way.
    pub fn obstruction(&self, way: &[usize]) -> Option<Obstruction> {
        way.iter().find_map(|&node| {
            Some(Obstruction { barrier: self.barrier(node)?, at: self.lattice.point_of(node) })
        })
    }

    /// The open nodes around a place, each with what it costs to go there from that height.
    pub fn nodes_around(&mut self, at: Point, height: f32) -> Vec<(usize, f32)> {
        let lattice = self.lattice;
        let mut found = Vec::new();
        for reach in [1.0, 2.0] {
            for node in lattice.square(at, reach * lattice.cell) {
                let [own_height, unit] = self.node(node);
                if unit.is_finite() {
                    let metres = lattice.distance(at, lattice.point_of(node)) as f32;
                    found.push((node, self.site.gauge.price(metres, own_height - height, unit)));
                }
            }
            if !found.is_empty() {
                break;
            }
        }
        found
    }

    /// Spreads from some nodes, each with a cost to start from, until it comes to the end or can go no farther.
    pub fn search(&mut self, starts: &[(usize, f32)], errand: &impl Errand) -> Flood {
        let lattice = self.lattice;
        let shape = lattice.shape;
        let gauge = self.site.gauge;
        let lengths = STEPS.map(|(east, south)| {
            (Point::new(east as f64, south as f64).length() * lattice.cell) as f32
        });
        let mut flood = Flood {
            lattice,
            costs: vec![0.0; shape.len()],
            steps: vec![0; shape.len()],
            end: None,
        };
        let mut is_done = vec![false; shape.len()];
        let mut front = BinaryHeap::new();
        for &(node, cost) in starts {
            if flood.costs[node] == 0.0 || cost + 1.0 < flood.costs[node] {
                flood.costs[node] = cost + 1.0;
                front.push(Reverse(ranked(cost + 1.0 + errand.least_left(node), node)));
            }
        }
        while let Some(Reverse(next)) = front.pop() {
            let node = ranked_index(next);
            if std::mem::replace(&mut is_done[node], true) {
                continue;
            }
            if errand.is_the_end(node) {
                flood.end = Some(node);
                break;
            }
            let (column, row) = shape.column_row(node);
            let [height, unit] = self.node(node);
            let mut around = [(node, height, f32::INFINITY); 16];
            for (slot, (east, south)) in around.iter_mut().zip(STEPS) {
                if let Some(near) = shape.checked(column as isize + east, row as isize + south)
                    && let Some(toll) = errand.toll(near)
                {
                    let [height, unit] = self.node(near);
                    *slot = (near, height, unit * toll);
                }
            }
            let unit = unit * errand.toll(node).unwrap_or(1.0);
            for (step, &(near, near_height, near_unit)) in around.iter().enumerate() {
                if is_done[near] {
                    continue;
                }
                let beside = |turn: usize| around[(step + turn) % 16].2;
                // No step may slip between two nodes of a river, or jump one.
                let mean = match step % 4 {
                    0 => 0.5 * (unit + near_unit),
                    2 => (0.5 * (unit + near_unit)).max(0.7 * beside(2).min(beside(14))),
                    _ => (0.25 * (unit + near_unit + beside(1) + beside(15)))
                        .max(0.42 * beside(1).max(beside(15))),
                };
                let price = match errand.by_road(node, near) {
                    Some(unit) => unit * lengths[step],
                    None if mean.is_finite() => {
                        gauge.price(lengths[step], near_height - height, mean)
                    }
                    None => continue,
                };
                let cost = flood.costs[node] + price;
                if flood.costs[near] == 0.0 || cost < flood.costs[near] {
                    flood.costs[near] = cost;
                    flood.steps[near] = step as u8 + 1;
                    front.push(Reverse(ranked(cost + errand.least_left(near), near)));
                }
            }
        }
        flood
    }
}

impl Flood {
    /// The nodes from a start to this one, with those that a long step passes between.
    pub fn way_to(&self, mut node: usize) -> Vec<usize> {
        let shape = self.lattice.shape;
        let mut way = vec![node];
        while let Some(step) = self.steps[node].checked_sub(1).map(usize::from) {
            let (column, row) = shape.column_row(node);
            let back = |step: usize| {
                let (east, south) = STEPS[step % 16];
                shape.clamped(column as isize - east, row as isize - south)
            };
            match step % 4 {
                1 => way.extend([back(step + 15), back(step + 1)]),
                3 => way.extend([back(step + 1), back(step + 15)]),
                _ => {}
            }
            node = back(step);
            way.push(node);
        }
        way.reverse();
        way
    }

    /// The cost between the nodes. None where the search reached none of those around.
    #[inline]
    pub fn cost_at(&self, at: Point) -> Option<f32> {
        let place = at * (1.0 / self.lattice.cell);
        let column = floor(place.x);
        let row = floor(place.z);
        let cost = |east: isize, south: isize| {
            self.costs[self.lattice.shape.clamped(column + east, row + south)]
        };
        let [a, b, c, d] = [cost(0, 0), cost(1, 0), cost(0, 1), cost(1, 1)];
        let highest = greater(greater(a, b), greater(c, d));
        if highest == 0.0 {
            return None;
        }
        let known =
            |cost: f32| if cost == 0.0 { highest + 2.0 * self.lattice.cell as f32 } else { cost };
        let [a, b, c, d] = [known(a), known(b), known(c), known(d)];
        let across = (place.x - column as f64) as f32;
        let north = a + (b - a) * across;
        let south = c + (d - c) * across;
        Some(north + (south - north) * (place.z - row as f64) as f32)
    }
}
