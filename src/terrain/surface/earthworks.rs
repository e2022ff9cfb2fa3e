//! Cuts and fills the ground for roads and pads.
//!
//! Each work has a level core. Around it the ground must lie under a cone that rises from the core's edge, and
//! over one that falls. Where two works ask for what cannot both be, the nearer has more say.

use std::sync::Arc;

use super::batch::{Batch, Smooth};
use crate::base::geometry::{Footprint, Outline, Point};
use crate::base::lattice::Lattice;
use crate::base::math::{greater, lesser, smoothstep};
use crate::base::shapes::{Segment, ShapeIndex};
use crate::terrain::works::{Pad, Road, RoadPoint, SHOULDER};

/// Metres from a core within which cut and fill end, and from which they give way to a wall if they must.
const REACH: f32 = 28.0;
const WALL: f32 = 22.0;
/// The rise for each metre of a cut in soil and of loose fill, which are 32° and 29°.
const CUT_SLOPE: f32 = 0.62;
const FILL_SLOPE: f32 = 0.55;
/// On a hillside they are this much steeper than the hill, or they would never meet it.
const CUT_OVER_HILL: f32 = 0.45;
const FILL_OVER_HILL: f32 = 0.2;
/// Metres over which the edge of a core is rounded.
const ROUNDING: f32 = 0.5;
/// Steps of a road that share one entry in the index.
const RUN: usize = 6;
/// On a pad, a road has as much say as it would this many metres from its middle.
const PAD_AWAY: f32 = 0.003;
const ROAD_AWAY: f32 = 0.3;

/// All the roads and pads of a world.
pub(crate) struct Earthworks {
    map: Lattice,
    pub roads: Vec<Arc<Road>>,
    pub pads: Vec<Pad>,
    works: Vec<Work>,
    /// The core of each of `works`, or a circle around it.
    index: ShapeIndex,
}

enum Work {
    Pad(usize),
    /// A road, and the first of a run of its steps.
    Road(usize, usize),
}

/// One work, as it is at one point.
struct Demand {
    height: f32,
    /// Whether the point is on the bed or the pad itself, and not on its shoulder or beyond.
    is_on_it: bool,
    /// Metres beyond the core.
    out: f32,
    /// How little say it has inside its core.
    away: f32,
    /// The most that it may cut, and fill, beyond its own edge.
    most_cut: f32,
    most_fill: f32,
}

/// What the earthworks mean for each point of a batch.
pub(super) struct Shaping<const N: usize> {
    natural: [f32; N],
    hill: [f32; N],
    floor: [f32; N],
    ceiling: [f32; N],
    /// The sum of each work's say, and of that times the change that it wants.
    say: [f32; N],
    wanted: [f32; N],
    /// How far each point is a road's bed, and a pad, from 0 to 1.
    pub road: [f32; N],
    pub pad: [f32; N],
}

impl Earthworks {
    pub fn new(roads: Vec<Arc<Road>>, pads: Vec<Pad>, map: Lattice) -> Self {
        let mut works = Vec::from_iter((0..pads.len()).map(Work::Pad));
        let mut cores = Vec::from_iter(pads.iter().map(|pad| pad.shape));
        for (number, road) in roads.iter().enumerate() {
            for first in (0..road.points.len() - 1).step_by(RUN) {
                let points = run_of(road, first);
                let centre = points[points.len() / 2].at;
                let farthest =
                    points.iter().map(|point| (point.at - centre).length()).fold(0.0, f64::max);
                let outline = Outline::Circle { radius: farthest + road.width / 2.0 };
                cores.push(Footprint { outline, ..Footprint::point(centre) });
                works.push(Work::Road(number, first));
            }
        }
        Self { map, roads, pads, works, index: ShapeIndex::new(map, cores) }
    }

    /// Whether any work may change the ground within this many metres of a point.
    pub fn may_reach(&self, point: Point, metres: f64) -> bool {
        self.index.is_any_within(point, metres + f64::from(REACH) + SHOULDER)
    }

    /// Whether a road or a pad is within this many metres of a point.
    pub fn is_within(&self, point: Point, metres: f64) -> bool {
        let mut is_found = false;
        self.index.for_each_near(point, metres, |number| {
            is_found |= match self.works[number] {
                Work::Pad(pad) => {
                    let shape = &self.pads[pad].shape;
                    shape.gap(self.map.offset(shape.centre, point)) <= metres
                }
                Work::Road(road, first) => {
                    let road = &self.roads[road];
                    let mut steps = run_of(road, first)
                        .windows(2)
                        .map(|ends| Segment::new(ends[0].at, ends[1].at));
                    steps.any(|step| step.gap(self.map, point) <= metres + road.width / 2.0)
                }
            };
        });
        is_found
    }

    /// None if no work reaches the batch. One that is out of a point's reach adds exactly nothing to it, and the
    /// rest are taken in a fixed order, so a point is the same in any batch.
    #[inline(always)]
    pub(super) fn shape<const N: usize>(
        &self,
        batch: &Batch<N>,
        natural: &[f32; N],
        smooth: &Smooth<N>,
    ) -> Option<Shaping<N>> {
        let reach = batch.radius + f64::from(REACH) + SHOULDER;
        let near = self.index.near_in_order(batch.centre, reach);
        if near.is_empty() {
            return None;
        }
        let mut shaping = Shaping {
            natural: *natural,
            hill: smooth.slope,
            floor: [f32::NEG_INFINITY; N],
            ceiling: [f32::INFINITY; N],
            say: [0.0; N],
            wanted: [0.0; N],
            road: [0.0; N],
            pad: [0.0; N],
        };
        for number in near {
            match self.works[number] {
                Work::Pad(pad) => shaping.add_pad(&self.pads[pad], batch, self.map),
                Work::Road(road, first) => {
                    shaping.add_run(&self.roads[road], first, batch, self.map)
                }
            }
        }
        Some(shaping)
    }
}

fn run_of(road: &Road, first: usize) -> &[RoadPoint] {
    &road.points[first..road.points.len().min(first + RUN + 1)]
}

impl<const N: usize> Shaping<N> {
    #[inline(always)]
    fn add_pad(&mut self, pad: &Pad, batch: &Batch<N>, map: Lattice) {
        // The surface's detail lies within a fifth of a cell of the grid.
        let most = pad.depth + 0.2 * map.cell as f32 + 2.0;
        let mut gaps = [0.0; N];
        for (gap, &point) in gaps.iter_mut().zip(&batch.points) {
            *gap = pad.shape.gap(map.offset(pad.shape.centre, point)) as f32;
        }
        for (lane, &gap) in gaps.iter().enumerate() {
            let out = greater(gap - SHOULDER as f32, 0.0);
            self.pad[lane] = greater(self.pad[lane], smoothstep(1.0, 0.1, gap));
            self.add(
                lane,
                Demand {
                    height: pad.height,
                    is_on_it: out == 0.0,
                    out,
                    away: PAD_AWAY + out,
                    most_cut: most,
                    most_fill: most,
                },
            );
        }
    }

    #[inline(always)]
    fn add_run(&mut self, road: &Road, first: usize, batch: &Batch<N>, map: Lattice) {
        let points = run_of(road, first);
        let origin = points[0].at;
        let [east, south] = batch.offsets_from(origin, map);
        let half_width = 0.5 * road.width as f32;
        let core = half_width + SHOULDER as f32;
        for (step, ends) in (first..).zip(points.windows(2)) {
            let start = ends[0].at - origin;
            let way = ends[1].at - ends[0].at;
            let length = way.length() as f32;
            let [start_x, start_z, way_x, way_z] =
                [start.x, start.z, way.unit().x, way.unit().z].map(|part| part as f32);
            let grade = (ends[1].height - ends[0].height) / length.max(1e-3);
            // A bridge cuts what stands in its way, and fills nothing.
            let on_the_ground = f32::from(!road.is_bridged(step));
            for lane in 0..N {
                let x = east[lane] - start_x;
                let z = south[lane] - start_z;
                let past = x * way_x + z * way_z;
                let along = greater(0.0, lesser(length, past));
                let (x, z) = (x - along * way_x, z - along * way_z);
                let away = (x * x + z * z).sqrt();
                // The bed goes on rising under its own round ends, so that it agrees with the next step's.
                let height = ends[0].height + grade * greater(-core, lesser(length + core, past));
                let bed = on_the_ground * smoothstep(half_width + 0.7, half_width - 0.2, away);
                self.road[lane] = greater(self.road[lane], bed);
                self.add(
                    lane,
                    Demand {
                        height,
                        is_on_it: away <= half_width,
                        out: greater(away - core, 0.0),
                        away: ROAD_AWAY + away,
                        most_cut: road.max_cut,
                        most_fill: road.max_cut * on_the_ground,
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn add(
        &mut self,
        lane: usize,
        Demand { height, is_on_it, out, away, most_cut, most_fill }: Demand,
    ) {
        let run = out * out / (out + ROUNDING);
        let cut = run * greater(CUT_SLOPE, self.hill[lane] + CUT_OVER_HILL);
        let fill = run * greater(FILL_SLOPE, self.hill[lane] + FILL_OVER_HILL);
        let fading = smoothstep(REACH, WALL, out);
        // A bed or a pad is level whatever that takes. The profile has seen to it that a bed takes no more than it may.
        let allowed = if is_on_it { 1e3 } else { 0.98 * fading };
        let change = height - self.natural[lane];
        let floor = lesser(change - fill, allowed * most_fill);
        let ceiling = greater(change + cut, -allowed * most_cut);
        let is_in_reach = out < REACH;
        self.floor[lane] =
            greater(self.floor[lane], if is_in_reach { floor } else { f32::NEG_INFINITY });
        self.ceiling[lane] =
            lesser(self.ceiling[lane], if is_in_reach { ceiling } else { f32::INFINITY });
        let distance = (out + 0.02) * away;
        let say = if most_fill > 0.0 { fading / (distance * distance) } else { 0.0 };
        self.say[lane] += say;
        self.wanted[lane] += say * greater(floor, lesser(ceiling, 0.0));
    }

    /// Metres by which the ground is raised at a point.
    #[inline(always)]
    pub fn change(&self, lane: usize) -> f32 {
        let floor = self.floor[lane];
        let ceiling = self.ceiling[lane];
        let wanted =
            if floor > ceiling { self.wanted[lane] / greater(self.say[lane], 1e-20) } else { 0.0 };
        greater(lesser(floor, ceiling), lesser(greater(floor, ceiling), wanted))
    }
}
