//! What is built on the ground and reshapes its surface: roads and pads.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::base::geometry::{Footprint, Point};
use crate::base::math::lerp;
use crate::base::shapes::Polyline;

/// Metres of level ground beside a road's bed and around a pad, so that both are level to their very edges
/// in an export at one metre.
pub(crate) const SHOULDER: f64 = 0.8;

/// One line of a route, from a place or a junction to another. Others may meet it on its way.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Road {
    /// What instances along it are numbered from. A street's follows from its place's index.
    pub number: usize,
    pub width: f64,
    pub max_slope: f32,
    pub max_cut: f32,
    /// At least two. On a wrapped map they run on past the seam.
    pub points: Vec<RoadPoint>,
    /// The first point and the last of each. Both are on dry ground.
    pub bridges: Vec<RangeInclusive<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RoadPoint {
    pub at: Point,
    /// That of the bed, or of a bridge's deck.
    pub height: f32,
    /// That of the ground before the road was built.
    pub ground: f32,
    /// What a metre costs here, where one on flat grassland costs 1.
    pub cost: f32,
}

impl Road {
    pub fn line(&self) -> Polyline {
        Polyline::new(self.points.iter().map(|point| point.at).collect())
    }

    /// Whether the step from this point to the next is on a bridge.
    pub fn is_bridged(&self, step: usize) -> bool {
        self.bridges.iter().any(|bridge| (*bridge.start()..*bridge.end()).contains(&step))
    }

    /// `along` counts its points, and may lie between two.
    pub fn point_at(&self, along: f64) -> RoadPoint {
        let step = (along as usize).min(self.points.len() - 2);
        let [from, to] = [self.points[step], self.points[step + 1]];
        let share = along - step as f64;
        let between = |from, to| lerp(from, to, share as f32);
        RoadPoint {
            at: from.at + (to.at - from.at) * share,
            height: between(from.height, to.height),
            ground: between(from.ground, to.ground),
            cost: between(from.cost, to.cost),
        }
    }
}

/// What some roads come to.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct RoadFigures {
    /// Metres, in plan.
    pub length: f64,
    /// The metres of road on flat grassland that would cost as much.
    pub cost: f64,
    /// Degrees.
    pub steepest: f64,
    /// Metres, under the middle of the road.
    pub deepest_cut: f64,
    pub highest_fill: f64,
    pub bridges: usize,
}

impl RoadFigures {
    pub fn of<'a>(roads: impl IntoIterator<Item = &'a Road>) -> Self {
        let mut figures = Self::default();
        for road in roads {
            figures.bridges += road.bridges.len();
            for (step, ends) in road.points.windows(2).enumerate() {
                let metres = (ends[1].at - ends[0].at).length();
                let rise = f64::from(ends[1].height - ends[0].height).abs();
                figures.length += metres;
                figures.cost += metres * f64::from(ends[0].cost.midpoint(ends[1].cost));
                figures.steepest =
                    figures.steepest.max(libm::atan2(rise, metres.max(1.0)).to_degrees());
                if !road.is_bridged(step) {
                    let fill = f64::from(ends[0].height - ends[0].ground);
                    figures.highest_fill = figures.highest_fill.max(fill);
                    figures.deepest_cut = figures.deepest_cut.max(-fill);
                }
            }
        }
        figures
    }
}

/// Level ground under an instance.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Pad {
    pub pattern: String,
    pub index: usize,
    /// With its margin.
    pub shape: Footprint,
    pub height: f32,
    /// The farthest that the grid's ground under it lies from that.
    pub depth: f32,
}
