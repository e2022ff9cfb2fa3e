//! The moves by which a road is steered: arcs over the ground, and straight runs over a bridge.

use super::patches::Spot;
use super::survey::ABUTMENTS;
use super::walker::{Footing, Head, Walker};
use super::worksite::Barrier;
use crate::base::geometry::Point;
use crate::terrain::WATER_BERTH;

/// Metres: of a gentle move, the most between two looks at the ground, and the same on a bridge.
pub(super) const STRIDE: f64 = 12.0;
pub(super) const STEP: f64 = 4.0;
const BRIDGE_STEP: f64 = 2.0;
/// The degrees by which gentle moves turn, and tight ones, whose length is this share of the least radius.
const GENTLE_TURNS: [f64; 2] = [5.0, 16.0];
const TIGHT_TURNS: [f64; 2] = [24.0, 45.0];
const TIGHT_LENGTH: f64 = 0.8;
/// A bridge starts where its approach would stand this many metres above the ground.
pub(super) const HIGHEST_APPROACH: f32 = 2.0;

/// An arc, taken in equal steps.
#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    pub degrees: f64,
    pub steps: usize,
    pub metres: f64,
    /// Half of the turn at each step.
    pub half_turn: Point,
    /// Half of the whole turn, and the straight metres from end to end.
    pub halfway: Point,
    pub chord: f64,
    /// The steps before its bridge starts, if it is one.
    pub approach: Option<usize>,
}

impl Move {
    pub fn arc(degrees: f64, length: f64) -> Self {
        let steps = (length / STEP).ceil().max(1.0);
        let half_turn = Point::toward(90.0 + degrees / steps / 2.0);
        let ways = (0..steps as u32).map(|step| Point::toward(degrees * f64::from(step) / steps));
        let chord = ways.fold(Point::default(), |sum, way| sum + way).length() * length / steps;
        let halfway = Point::toward(90.0 + degrees / 2.0);
        Self {
            degrees,
            steps: steps as usize,
            metres: length / steps,
            half_turn,
            halfway,
            chord,
            approach: None,
        }
    }
}

impl Walker<'_> {
    pub fn moves(&self) -> Vec<Move> {
        let radius = self.site.gauge.radius;
        let tight = TIGHT_LENGTH * radius;
        let arcs = GENTLE_TURNS
            .map(|degrees| (degrees, STRIDE.max(tight)))
            .into_iter()
            .chain(TIGHT_TURNS.map(|degrees| (degrees, tight)));
        let mut moves = vec![Move::arc(0.0, STRIDE)];
        for (degrees, length) in arcs {
            moves.extend([Move::arc(degrees, length), Move::arc(-degrees, length)]);
        }
        moves
    }

    pub fn take(
        &mut self,
        head: &mut Head,
        arc: Move,
        is_in_the_open: bool,
    ) -> Result<(), Barrier> {
        // Where nothing can lie between its ends, one look at the ground is enough.
        if is_in_the_open {
            let forward = head.forward.turned(arc.halfway);
            let mut further = Head { forward, ..*head };
            if self.step(&mut further, arc.chord, Footing::Ground).is_ok_and(Spot::is_open) {
                *head = Head { forward: forward.turned(arc.halfway), ..further };
                return Ok(());
            }
        }
        for _ in 0..arc.steps {
            head.forward = head.forward.turned(arc.half_turn);
            self.step(head, arc.metres, Footing::Ground)?;
            head.forward = head.forward.turned(arc.half_turn);
        }
        Ok(())
    }

    /// Goes straight on over the water that lies ahead, and lands beyond it.
    pub fn bridge(&mut self, mut head: Head, most_skew: f64) -> Option<(Head, Move)> {
        let site = self.site;
        let on_the_ground = |walker: &mut Walker, mut head: Head, height: fn(&Head) -> f32| {
            let spot = walker.step(&mut head, BRIDGE_STEP, Footing::Ground).ok()?;
            if height(&head) - spot.height <= HIGHEST_APPROACH { Some(head) } else { None }
        };
        let mut approach = 0;
        while approach as f64 * BRIDGE_STEP < STRIDE
            && let Some(further) = on_the_ground(self, head, |head| head.height)
        {
            head = further;
            approach += 1;
        }
        let half_span = site.gauge.max_span / 2.0;
        if !site.has_water_within(head.at + head.forward * half_span, half_span) {
            return None;
        }
        let mut skew: f64 = 0.0;
        let mut has_crossed = false;
        // The finished bridge reaches to the next point of the road.
        for span in 1..=((site.gauge.max_span - site.gauge.spacing) / BRIDGE_STEP) as usize {
            if has_crossed && let Some(mut landed) = on_the_ground(self, head, |head| head.lowest) {
                landed.cost += ABUTMENTS * (1.0 + 3.0 * skew as f32);
                let straight = Move::arc(0.0, BRIDGE_STEP);
                return Some((
                    landed,
                    Move { steps: approach + span, approach: Some(approach), ..straight },
                ));
            }
            let spot = self.step(&mut head, BRIDGE_STEP, Footing::Bridge).ok()?;
            if spot.dry < 0.5 * WATER_BERTH {
                has_crossed = true;
                let river = site.brief.surface.river_direction(head.at, 1.0);
                skew = skew.max(river.map_or(0.0, |way| way.dot(head.forward).abs()));
                if skew > most_skew {
                    return None;
                }
            }
        }
        None
    }
}
