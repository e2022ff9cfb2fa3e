//! Builds one link: finds its way over the whole map, sharing the roads that are there, and builds the rest.

use super::gate::{Gate, Junction, gate_at, gate_on};
use super::lone_roads::{LoneRoad, LoneRoads};
use super::network::{Neighbours, Network, NodeId, OnRoad};
use super::stretch::{AFTER_FAILING, Plan, Stretch, build};
use super::survey::{Errand, Survey};
use super::worksite::{Barrier, Obstruction, Worksite};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::shapes::Polyline;
use crate::terrain::Road;

/// Cells along the longer side of the coarse lattice, at most and at least, and their least size in metres.
const MOST_CELLS: f64 = 256.0;
const FEWEST_CELLS: f64 = 32.0;
const COARSE_CELL: f64 = 24.0;
/// The same for the lattice that guides the steering.
const MOST_FINE_CELLS: f64 = 2048.0;
const FINE_CELL: f64 = 12.0;
/// What a metre of a road that is there costs, as a share of a new one: for a link, and for a short cut.
const SHARING: f32 = 0.5;
const SHARING_A_SHORT_CUT: f32 = 0.85;
/// To each side of the coarse way, a corridor is this many metres wide, or this many coarse cells.
const CORRIDOR: f64 = 200.0;
const CORRIDOR_CELLS: f64 = 2.5;
/// How often a link may fail and look for another way.
const MOST_FAILURES: usize = 3;
/// Metres that a new junction keeps from any other node.
const JUNCTIONS_APART: f64 = 18.0;

pub(super) type Outcome = Result<Result<(), Obstruction>, Cancelled>;

pub(super) struct Linker<'a> {
    pub site: &'a Worksite<'a>,
    pub network: Network,
    cancel: &'a Cancel,
    coarse: Survey<'a>,
    fine: Survey<'a>,
    /// For each coarse node, one more than the position of a road through it that may be shared, or 0.
    roads: Vec<u32>,
    /// How many of the network's roads are marked there.
    marked: usize,
    parts: Vec<usize>,
    pub laid_ahead: Option<&'a LoneRoads>,
}

/// A node of a coarse way.
#[derive(Clone, Copy)]
struct Waypoint {
    at: Point,
    /// The part of the network whose road it is on.
    part: Option<usize>,
}

struct Crossing<'a> {
    lattice: Lattice,
    roads: &'a [u32],
    /// What a metre of road costs, and the least that any metre does.
    by_road: f32,
    least: f32,
    goal: Point,
    ends: Vec<usize>,
    shunned: Vec<usize>,
}

impl Errand for Crossing<'_> {
    fn toll(&self, node: usize) -> Option<f32> {
        Some(if self.shunned.binary_search(&node).is_ok() { AFTER_FAILING } else { 1.0 })
    }

    fn by_road(&self, from: usize, to: usize) -> Option<f32> {
        (self.roads[from] > 0 && self.roads[to] > 0).then_some(self.by_road)
    }

    fn least_left(&self, node: usize) -> f32 {
        self.least * self.lattice.distance(self.lattice.point_of(node), self.goal) as f32
    }

    fn is_the_end(&self, node: usize) -> bool {
        self.ends.contains(&node)
    }
}

impl<'a> Linker<'a> {
    pub fn new(site: &'a Worksite<'a>, network: Network, cancel: &'a Cancel) -> Self {
        let side = site.map.longer_side();
        let coarse_cell = (side / MOST_CELLS).max(COARSE_CELL).min(side / FEWEST_CELLS);
        let fine_cell =
            (coarse_cell / 2.0).min(site.map.cell.max(FINE_CELL)).max(side / MOST_FINE_CELLS);
        let coarse = Survey::new(site, coarse_cell);
        let roads = vec![0; coarse.lattice.shape.len()];
        let fine = Survey::new(site, fine_cell);
        let mut linker = Self {
            site,
            network,
            cancel,
            coarse,
            fine,
            roads,
            marked: 0,
            parts: Vec::new(),
            laid_ahead: None,
        };
        linker.catch_up();
        linker
    }

    fn catch_up(&mut self) {
        let Self { site, network, .. } = self;
        for road in (self.marked..network.roads.len()).filter(|&road| site.may_share(network, road))
        {
            for point in &network.roads[road].points {
                self.roads[self.coarse.lattice.nearest(point.at)] = road as u32 + 1;
            }
        }
        self.marked = network.roads.len();
        self.parts = network.parts(|road| site.may_share(network, road));
    }

    /// Goes to another state of the network, and gives the one that it had.
    pub fn restore(&mut self, network: Network) -> Network {
        let replaced = std::mem::replace(&mut self.network, network);
        self.roads.fill(0);
        self.marked = 0;
        self.catch_up();
        replaced
    }

    /// The lowest node that this one is joined to.
    pub fn part(&self, node: usize) -> usize {
        self.parts[node]
    }

    pub fn is_alone(&self, node: usize) -> bool {
        !self.network.nodes[node].is_reached
    }

    pub fn neighbours(&self) -> Neighbours {
        self.network.neighbours(|road| self.site.may_share(&self.network, road))
    }

    /// Metres from one node to another.
    pub fn straight(&self, from: usize, to: usize) -> f32 {
        self.site.map.distance(self.network.nodes[from].at, self.network.nodes[to].at) as f32
    }

    /// With `goes_on`, the road sets out from the very node, the way that the last one came to it.
    pub fn join(&mut self, from: usize, to: usize, mut goes_on: bool) -> Outcome {
        let mut failures = Vec::new();
        let mut first_failure = None;
        loop {
            for node in [from, to] {
                self.site.put_on_a_road(node, &mut self.network);
            }
            self.catch_up();
            let own = self.part(from);
            if own == self.part(to) {
                return Ok(Ok(()));
            }
            let way = match self.way(from, to, SHARING, &failures) {
                Ok(way) => way,
                Err(found) => return Ok(Err(found)),
            };
            let onward = self.going_on(from).filter(|_| goes_on);
            // It leaves its own roads once, and ends at the first of any others, so it closes no loop.
            let leaving =
                way.iter().rposition(|point| point.part == Some(own)).filter(|_| onward.is_none());
            let first = leaving.unwrap_or(0).min(way.len() - 2);
            let meeting = (first + 1..way.len())
                .find(|&number| way[number].part.is_some_and(|part| part != own));
            let starts = onward.map_or_else(|| self.gates(way[first], from), |gate| vec![gate]);
            let last = meeting.unwrap_or(way.len() - 1);
            let ends = self.gates(way[last], to);
            let is_first_try =
                failures.is_empty() && onward.is_none() && !self.network.roads.is_empty();
            if let Some((one, other)) =
                self.place_among(&starts).zip(self.place_among(&ends)).filter(|_| is_first_try)
            {
                let places = [one.min(other), one.max(other)];
                let junctions = places.map(Junction::Node);
                match self.lone_road(places)?.map(|road| Stretch { road, junctions }) {
                    Ok(stretch) if stretch.keeps_clear_of(&self.network, self.site) => {
                        stretch.add_to(&mut self.network, self.site);
                        continue;
                    }
                    Err(found) if starts.len() + ends.len() == 2 => return Ok(Err(found)),
                    _ => {}
                }
            }
            if let Err(found) = self.build(&way[first..=last], starts, ends, &failures)? {
                let first_failure = *first_failure.get_or_insert(found);
                if failures.len() == MOST_FAILURES {
                    return Ok(Err(first_failure));
                }
                if onward.is_none() {
                    // The first new try changes only the direction and the corridor.
                    let radius = 0.7 * self.coarse.lattice.cell * failures.len() as f64;
                    failures.push((found.at, radius));
                }
            }
            goes_on = false;
        }
    }

    fn place_among(&self, gates: &[Gate]) -> Option<usize> {
        let is_a_place = |node: usize| !matches!(self.network.nodes[node].id, NodeId::Junction(..));
        gates.iter().find_map(|gate| match gate.junction {
            Junction::Node(node) if is_a_place(node) => Some(node),
            _ => None,
        })
    }

    /// The road that two places would get if there were no other. It stays the same when the others change.
    pub fn lone_road(&mut self, [from, to]: [usize; 2]) -> Result<LoneRoad, Cancelled> {
        if let Some(road) = self.laid_ahead.and_then(|roads| roads.claim([from, to], &self.network))
        {
            return Ok(road);
        }
        let alone = self.network.without_roads();
        let network = self.restore(alone);
        let joined = self.join(from, to, false)?;
        let road = self.restore(network).roads.first().map(|road| Road::clone(road));
        let at = self.network.nodes[to].at;
        Ok(joined.and(road.ok_or(Obstruction { barrier: Barrier::Road, at })))
    }

    /// Builds the longest new stretch of a more direct way between two nodes, and says whether it could.
    pub fn cut_short(&mut self, from: usize, to: usize) -> Result<bool, Cancelled> {
        let Ok(way) = self.way(from, to, SHARING_A_SHORT_CUT, &[]) else { return Ok(false) };
        let on_roads = Vec::from_iter((0..way.len()).filter(|&number| way[number].part.is_some()));
        let Some(&[first, last]) = on_roads.windows(2).max_by_key(|ends| ends[1] - ends[0]) else {
            return Ok(false);
        };
        if last - first < 3 {
            return Ok(false);
        }
        let starts = self.gates(way[first], from);
        let ends = self.gates(way[last], to);
        let is_built = self.build(&way[first..=last], starts, ends, &[])?.is_ok();
        self.catch_up();
        Ok(is_built)
    }

    fn build(
        &mut self,
        way: &[Waypoint],
        starts: Vec<Gate>,
        ends: Vec<Gate>,
        failures: &[(Point, f64)],
    ) -> Outcome {
        let map = self.site.map;
        let mut at = starts[0].at;
        let mut guide = vec![at];
        for next in way.iter().map(|point| point.at).chain([ends[0].at]) {
            at = at + map.offset(at, next);
            guide.push(at);
        }
        let usual = CORRIDOR
            .max(CORRIDOR_CELLS * self.coarse.lattice.cell)
            .max(12.0 * self.site.gauge.radius);
        let corridor = usual * (1.0 + failures.len() as f64);
        // A search that runs into a dead end from one side may well get through from the other.
        let is_backward = failures.len() % 2 == 1 && starts[0].heading.is_none();
        let (starts, ends) = if is_backward { (ends, starts) } else { (starts, ends) };
        let plan = Plan { starts, ends, guide: Polyline::new(guide), corridor, failures };
        let stretch = build(&plan, &mut self.fine, self.site, &self.network, self.cancel)?;
        let forward = |stretch: Stretch| if is_backward { stretch.reversed() } else { stretch };
        Ok(stretch.map(|stretch| forward(stretch).add_to(&mut self.network, self.site)))
    }

    /// The cheapest way over the coarse lattice, from the one node to the other.
    fn way(
        &mut self,
        from: usize,
        to: usize,
        sharing: f32,
        failures: &[(Point, f64)],
    ) -> Result<Vec<Waypoint>, Obstruction> {
        let lattice = self.coarse.lattice;
        let [start, goal] = [from, to].map(|node| self.network.nodes[node].clone());
        let biomes = &self.site.brief.biomes;
        let least = biomes
            .table
            .types
            .iter()
            .map(|biome| f32::from(biome.cost) / 100.0)
            .fold(1.0, f32::min);
        let mut shunned =
            Vec::from_iter(failures.iter().flat_map(|&(at, radius)| lattice.square(at, radius)));
        shunned.sort_unstable();
        let usual = 0.5 * (self.site.build_cost(start.at) + self.site.build_cost(goal.at));
        let by_road = sharing * usual.clamp(least, 2.0);
        let least = if self.marked == 0 { least } else { least.min(by_road) };
        let mut errand = Crossing {
            lattice,
            roads: &self.roads,
            by_road,
            least,
            goal: goal.at,
            ends: Vec::new(),
            shunned,
        };
        for is_forcing in [false, true] {
            self.coarse.is_forcing = is_forcing;
            let starts = self.coarse.nodes_around(start.at, start.height);
            let cheapest = self
                .coarse
                .nodes_around(goal.at, goal.height)
                .into_iter()
                .min_by(|a, b| a.1.total_cmp(&b.1));
            errand.ends = Vec::from_iter(cheapest.map(|(node, _)| node));
            let flood = self.coarse.search(&starts, &errand);
            self.coarse.is_forcing = false;
            let Some(nodes) = flood.end.map(|end| flood.way_to(end)) else { continue };
            if is_forcing && let Some(found) = self.coarse.obstruction(&nodes) {
                return Err(found);
            }
            let on_a_road = |node: usize| {
                let road = self.roads[node].checked_sub(1)? as usize;
                Some(self.part(self.network.stops[road][0].node))
            };
            let end = |node: usize| Waypoint {
                at: self.network.nodes[node].at,
                part: Some(self.part(node)),
            };
            let between = nodes
                .into_iter()
                .map(|node| Waypoint { at: lattice.point_of(node), part: on_a_road(node) });
            return Ok([end(from)].into_iter().chain(between).chain([end(to)]).collect());
        }
        Err(Obstruction { barrier: Barrier::Edge, at: goal.at })
    }

    /// The way on from a node at which the last road ended.
    fn going_on(&self, node: usize) -> Option<Gate> {
        let road = self.network.roads.last()?;
        let [.., before, last] = road.points[..] else { return None };
        let ends_here = self.network.stops.last()?.last()?.node == node;
        ends_here.then(|| Gate {
            heading: Some((last.at - before.at).yaw()),
            ..gate_at(node, &self.network, self.site)
        })
    }

    /// The places around a waypoint where a stretch may meet its part of the network, the nearest first. A
    /// part that has no road there is met at `node`.
    fn gates(&self, waypoint: Waypoint, node: usize) -> Vec<Gate> {
        let Self { site, network, .. } = self;
        let reach = (1.5 * self.coarse.lattice.cell).clamp(60.0, 400.0);
        let away = |at: Point| site.map.distance(at, waypoint.at);
        // On a very large map, a waypoint lies far from its road.
        let mut nearest = (f64::INFINITY, waypoint.at);
        let roads = (0..network.roads.len()).filter(|&road| {
            site.may_share(network, road)
                && Some(self.part(network.stops[road][0].node)) == waypoint.part
        });
        let roads = Vec::from_iter(roads);
        for point in roads.iter().flat_map(|&road| network.roads[road].points.iter().step_by(4)) {
            if away(point.at) < nearest.0 {
                nearest = (away(point.at), point.at);
            }
        }
        let away = |at: Point| site.map.distance(at, nearest.1);
        let mut gates = Vec::new();
        for &road in &roads {
            let stops = &network.stops[road];
            let nodes = stops.iter().filter(|stop| away(network.nodes[stop.node].at) <= reach);
            gates.extend(nodes.map(|stop| gate_at(stop.node, network, site)));
            let stride = (reach / 8.0 / site.gauge.spacing).ceil() as usize;
            for (number, point) in network.roads[road].points.iter().enumerate().step_by(stride) {
                let is_crowded = || {
                    stops.iter().any(|stop| {
                        site.map.distance(network.nodes[stop.node].at, point.at) < JUNCTIONS_APART
                    })
                };
                let is_by_a_bridge = || {
                    (number.saturating_sub(3)..number + 3)
                        .any(|step| network.roads[road].is_bridged(step))
                };
                if away(point.at) <= reach && !is_crowded() && !is_by_a_bridge() {
                    gates.push(gate_on(OnRoad { road, along: number as f64 }, network));
                }
            }
        }
        if gates.is_empty() {
            return vec![gate_at(node, network, site)];
        }
        for gate in &mut gates {
            gate.cost = SHARING * away(gate.at) as f32;
        }
        gates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        gates
    }
}
