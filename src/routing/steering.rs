//! Steers one stretch of road over the surface, in arcs, from any of its starts to any of its ends.
//!
//! It is a beam search whose heads have real positions and headings, so no line follows a lattice. All heads
//! take a move at a time, and the best few of each direction go on. Keeping every direction is what lets a
//! hairpin, which costs much at first, win in the end.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::effort::{EFFORTS, Effort};
use super::gate::Gate;
use super::moves::{HIGHEST_APPROACH, Move, STEP, STRIDE};

use super::survey::Flood;
use super::walker::{Footing, Head, ROADS_APART, Walker};
use super::worksite::{Barrier, Obstruction};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::geometry::Point;
use crate::base::math::{floor, lerp, ranked, ranked_index, smoothstep};
use crate::base::shapes::Segment;

/// What a metre of the tightest bend adds to the cost. Any bend also costs this many times that bend's radius for
/// each radian, or a road would rather wriggle than turn once. The first few degrees of a move are free.
const BENDING: f64 = 3.0;
const TURNING: f64 = 3.0;
const FREE_TURN: f64 = 4.0;
/// Metres for which a wrong heading is thought to be held.
const FORESIGHT: f32 = 60.0;
const SECTORS: usize = 8;
/// Heads that are in one square of this many metres, and within this many degrees, count as the same.
const SAME_PLACE: f64 = 5.0;
const SAME_HEADING: f64 = 12.0;
/// The cosine of the most that a head may turn to make straight for an end, which is 30°.
const LAST_TURN: f64 = 0.866;

/// A line that has been steered.
pub(super) struct Trace {
    /// Each point, and whether the step to it may be a bridge.
    pub points: Vec<(Point, bool)>,
    pub gates: [Gate; 2],
}

#[derive(Clone, Copy)]
struct State {
    head: Head,
    yaw: f64,
    /// The cost that is thought to be left.
    left: f32,
    /// The state before, or for a start its gate.
    parent: usize,
    /// It has no steps for a start.
    last_move: Move,
}

pub(super) struct Steering<'a, 'w> {
    pub walker: &'a mut Walker<'w>,
    /// The cost from each place near the stretch to its ends.
    pub to_go: &'a Flood,
    /// What the cost at a place is multiplied by.
    pub toll: &'a dyn Fn(Point) -> f32,
    pub starts: &'a [Gate],
    /// The first is the one that was planned, and the rest lie around it.
    pub ends: &'a [Gate],
    /// Metres from the first to the farthest.
    pub spread: f64,
}

/// The best that the search has done since it last went back.
struct Progress {
    left: f32,
    layer: usize,
    at: Point,
    /// What has turned heads back since.
    barriers: BTreeMap<Barrier, usize>,
}

impl Steering<'_, '_> {
    pub fn run(&mut self, cancel: &Cancel) -> Result<Result<Trace, Obstruction>, Cancelled> {
        let moves = self.walker.moves();
        let mut states = self.first_states();
        let mut layers: Vec<Range<usize>> = Vec::new();
        layers.push(0..states.len());
        let mut visited = FxHashSet::default();
        let mut progress = Progress {
            left: f32::INFINITY,
            layer: 0,
            at: self.starts[0].at,
            barriers: BTreeMap::new(),
        };
        // How hard it is trying, and how little must be left for it to ease off again.
        let mut effort = 0;
        let mut hard_until = f32::INFINITY;
        let mut best: Option<(f32, usize, usize)> = None;
        let mut next = Vec::new();
        loop {
            cancel.check()?;
            for number in layers[layers.len() - 1].clone() {
                if let Some((cost, end)) = self.arrival(&states[number])
                    && best.is_none_or(|(least, ..)| cost < least)
                {
                    best = Some((cost, number, end));
                }
                self.expand(
                    &states[number],
                    number,
                    &moves,
                    &EFFORTS[effort],
                    &mut next,
                    &mut progress,
                );
            }
            let first = states.len();
            self.select(&mut next, &EFFORTS[effort], &mut states, &mut visited);
            layers.push(first..states.len());
            for state in &states[first..] {
                if state.left < progress.left - 1.0 {
                    progress = Progress {
                        left: state.left,
                        layer: layers.len(),
                        at: state.head.at,
                        barriers: BTreeMap::new(),
                    };
                }
            }
            let is_stuck =
                first == states.len() || layers.len() > progress.layer + EFFORTS[effort].patience;
            if let Some((cost, state, end)) = best
                && (is_stuck || cost <= states[first].head.cost + states[first].left)
            {
                return Ok(Ok(self.trace(&states, state, end)));
            }
            if is_stuck {
                effort += 1;
                if effort == EFFORTS.len() {
                    return Ok(Err(self.blame(progress)));
                }
                hard_until = hard_until.min(progress.left - 20.0 * STRIDE as f32);
                layers.truncate(progress.layer.saturating_sub(EFFORTS[effort].retreat).max(1));
                states.truncate(layers[layers.len() - 1].end);
                visited.clear();
                progress.left = f32::INFINITY;
                progress.layer = layers.len();
            } else if effort > 0 && progress.left < hard_until {
                effort -= 1;
                hard_until = progress.left - 10.0 * STRIDE as f32;
            }
        }
    }

    fn first_states(&self) -> Vec<State> {
        let mut states = Vec::new();
        for (number, gate) in self.starts.iter().enumerate() {
            let count = if self.starts.len() > 4 { 12 } else { 36 };
            let any = (0..count).map(|turn| 7.0 + 360.0 * f64::from(turn) / f64::from(count));
            for yaw in gate.heading.map_or(any.collect(), |yaw| vec![yaw]) {
                let head = Head {
                    cost: gate.cost,
                    ..Head::new(gate.at, Point::toward(yaw), gate.height, gate.leeway)
                };
                states.push(State {
                    head,
                    yaw,
                    left: f32::INFINITY,
                    parent: number,
                    last_move: Move::default(),
                });
            }
        }
        states
    }

    fn is_far_from_the_ends(&self, head: &Head, metres: f64) -> bool {
        let offset = self.walker.site.map.offset(head.at, self.ends[0].at);
        offset.dot(offset) > (self.spread + metres) * (self.spread + metres)
    }

    /// None for a head that has strayed too far.
    fn left(&mut self, head: &Head, effort: &Effort) -> Option<f32> {
        let site = self.walker.site;
        let cell = self.to_go.lattice.cell;
        let by_the_survey =
            self.to_go.cost_at(head.at).map(|cost| cost + effort.thrift * head.debt);
        if self.is_far_from_the_ends(head, 3.0 * cell) {
            let is_at_ease = effort.width == 1 && self.walker.shunned.is_empty();
            let drift = if is_at_ease { self.drift(head) } else { None };
            return Some(by_the_survey? + drift.unwrap_or_default());
        }
        // The survey's nodes lie beside an end and not on it, so it cannot lead all the way.
        let unit = self.walker.patches.at(head.at).unit;
        let mut nearest = f32::INFINITY;
        let mut direct = f32::INFINITY;
        for end in self.ends {
            let metres = site.map.distance(head.at, end.at) as f32;
            let rise = (end.height - end.leeway - head.highest)
                .max(head.lowest - end.height - end.leeway)
                .max(0.0);
            nearest = nearest.min(metres);
            direct = direct.min(end.cost + site.gauge.price(metres, rise, unit));
        }
        let far = smoothstep(cell as f32, 3.0 * cell as f32, nearest);
        if far < 1.0 {
            Some(lerp(direct, by_the_survey.unwrap_or(direct), far))
        } else {
            by_the_survey
        }
    }

    /// On gentle ground, what it costs that a head does not point the way that is cheapest. One move gains too
    /// little to pay for a bend, so without this a road would hold a wrong heading for far too long.
    fn drift(&mut self, head: &Head) -> Option<f32> {
        let spot = self.walker.patches.at(head.at);
        let steepness = spot.gradient.length() as f32 / self.walker.site.gauge.grade;
        if steepness >= 1.0 {
            return None;
        }
        let gain = |way: Point| {
            let [behind, ahead] =
                [-1.0, 1.0].map(|sign| self.to_go.cost_at(head.at + way * (sign * 2.0 * STRIDE)));
            Some(behind? - ahead?)
        };
        let cheapest = Point::new(gain(head.forward)?.into(), gain(head.forward.right())?.into());
        // Any further off, it is on its way round something, which costs no more for that.
        let astray = 1.0 - cheapest.unit().x.max(LAST_TURN) as f32;
        Some(FORESIGHT * spot.unit * astray * smoothstep(1.0, 0.5, steepness))
    }

    fn expand(
        &mut self,
        state: &State,
        number: usize,
        moves: &[Move],
        effort: &Effort,
        next: &mut Vec<State>,
        progress: &mut Progress,
    ) {
        let radius = self.walker.site.gauge.radius;
        let toll = (self.toll)(state.head.at);
        let is_in_the_open = effort.is_hasty
            && self.walker.shunned.is_empty()
            && self.walker.patches.at(state.head.at).is_open();
        for &arc in moves {
            let mut head = state.head;
            let taken = self.walker.take(&mut head, arc, is_in_the_open);
            let length = arc.metres * arc.steps as f64;
            let tightness = arc.degrees.to_radians() * radius / length;
            head.cost += (BENDING * tightness * tightness * length
                + TURNING * radius * (arc.degrees.abs() - FREE_TURN).max(0.0).to_radians())
                as f32;
            let mut add = |this: &mut Self, mut head: Head, last_move: Move| {
                head.cost = state.head.cost + toll * (head.cost - state.head.cost);
                if let Some(left) = this.left(&head, effort) {
                    next.push(State {
                        head,
                        yaw: state.yaw + last_move.degrees,
                        left,
                        parent: number,
                        last_move,
                    });
                }
            };
            match taken {
                Ok(()) => add(self, head, arc),
                Err(barrier) => *progress.barriers.entry(barrier).or_default() += 1,
            }
            let mut is_falling =
                || head.height - self.walker.patches.at(head.at).height > HIGHEST_APPROACH;
            if arc.degrees == 0.0
                && (is_falling() || matches!(taken, Err(Barrier::Water(_))))
                && let Some((head, bridge)) = self.walker.bridge(state.head, effort.skew)
            {
                add(self, head, bridge);
            }
        }
    }

    /// The whole cost of the cheapest way to make straight for an end, and which end that is.
    fn arrival(&mut self, state: &State) -> Option<(f32, usize)> {
        let site = self.walker.site;
        let reach = 2.0 * STRIDE + 2.0 * site.gauge.radius;
        if self.is_far_from_the_ends(&state.head, reach) {
            return None;
        }
        let mut best: Option<(f32, usize)> = None;
        for (number, end) in self.ends.iter().enumerate() {
            let way = site.map.offset(state.head.at, end.at);
            let straightness = way.unit().dot(state.head.forward);
            let is_a_start = state.last_move.steps == 0;
            if way.length() > reach
                || straightness < LAST_TURN && !(is_a_start && way.length() < STEP)
            {
                continue;
            }
            let arc = Move::arc(0.0, way.length());
            let mut head = Head { forward: way.unit(), ..state.head };
            let footing =
                |step| if step == arc.steps { Footing::Arrived } else { Footing::Arriving };
            let is_open = (1..=arc.steps)
                .all(|step| self.walker.step(&mut head, arc.metres, footing(step)).is_ok());
            let fits =
                head.lowest <= end.height + end.leeway && end.height - end.leeway <= head.highest;
            let cost = head.cost + end.cost + (40.0 * BENDING * (1.0 - straightness)) as f32;
            if is_open && fits && best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, number));
            }
        }
        best
    }

    /// Moves the best of `next` to `states`, the very best first.
    fn select(
        &mut self,
        next: &mut Vec<State>,
        effort: &Effort,
        states: &mut Vec<State>,
        visited: &mut FxHashSet<[isize; 3]>,
    ) {
        let total = |state: &State| state.head.cost + effort.greed * state.left;
        let mut order = Vec::from_iter(
            next.iter().enumerate().map(|(number, state)| ranked(total(state), number)),
        );
        order.sort_unstable();
        let mut kept = [0; SECTORS];
        let mut dearest = None;
        for state in order.into_iter().map(|packed| &next[ranked_index(packed)]) {
            let limit = *dearest.get_or_insert_with(|| {
                total(state) + effort.hopeless * self.walker.patches.at(state.head.at).unit
            });
            if total(state) > limit {
                break;
            }
            let yaw = state.yaw.rem_euclid(360.0);
            let sector = &mut kept[(yaw / 360.0 * SECTORS as f64) as usize % SECTORS];
            let place =
                [state.head.at.x / SAME_PLACE, state.head.at.z / SAME_PLACE, yaw / SAME_HEADING]
                    .map(floor);
            if *sector < effort.width
                && !visited.contains(&place)
                && !self.runs_into_itself(state, states)
            {
                visited.insert(place);
                *sector += 1;
                states.push(*state);
            }
        }
        next.clear();
    }

    fn runs_into_itself(&self, state: &State, states: &[State]) -> bool {
        /// How many moves it looks back, unless the line has by then come from this many metres away.
        const MEMORY: usize = 200;
        const LEFT_BEHIND: f64 = 220.0;
        let apart = 2.0 * self.walker.site.gauge.core + ROADS_APART;
        let mut later = &states[state.parent];
        let mut has_turned_back = false;
        for _ in 0..MEMORY {
            let away = state.head.at - later.head.at;
            if later.last_move.steps == 0 || away.dot(away) > LEFT_BEHIND * LEFT_BEHIND {
                break;
            }
            let earlier = &states[later.parent];
            // Only a line that has turned back can come near itself again.
            has_turned_back |= (state.yaw - later.yaw).abs() > 120.0;
            if has_turned_back {
                let step = Segment::new(earlier.head.at, later.head.at);
                if step.squared_gap(state.head.at - step.middle) < apart * apart {
                    return true;
                }
            }
            later = earlier;
        }
        false
    }

    fn trace(&self, states: &[State], last: usize, end: usize) -> Trace {
        let mut chain = vec![&states[last]];
        while let [.., state] = chain[..]
            && state.last_move.steps > 0
        {
            chain.push(&states[state.parent]);
        }
        chain.reverse();
        let mut points = vec![(chain[0].head.at, false)];
        for pair in chain.windows(2) {
            let arc = pair[1].last_move;
            let Head { mut at, mut forward, .. } = pair[0].head;
            for step in 0..arc.steps {
                forward = forward.turned(arc.half_turn);
                at = at + forward * arc.metres;
                forward = forward.turned(arc.half_turn);
                points.push((at, arc.approach.is_some_and(|approach| step >= approach)));
            }
        }
        let at = states[last].head.at;
        points.push((at + self.walker.site.map.offset(at, self.ends[end].at), false));
        Trace { points, gates: [self.starts[chain[0].parent], self.ends[end]] }
    }

    fn blame(&self, Progress { at, barriers, .. }: Progress) -> Obstruction {
        /// A road that is stopped within this many metres of ground of this many degrees is stopped by that.
        const BY_A_CLIFF: (f64, f32) = (60.0, 45.0);
        let site = self.walker.site;
        let is_by_a_cliff = site
            .map
            .square(at, BY_A_CLIFF.0)
            .any(|sample| site.brief.relief.slope[sample] > BY_A_CLIFF.1);
        let most_met =
            barriers.into_iter().max_by_key(|&(_, count)| count).filter(|_| !is_by_a_cliff);
        let barrier = match most_met {
            Some((Barrier::Water(_), _)) => self.walker.site.water_near(at),
            Some((barrier, _)) => barrier,
            None => Barrier::Steep,
        };
        Obstruction { barrier, at }
    }
}
