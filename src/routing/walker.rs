//! Takes a road one short step further: whether it can be built there, and what that costs.

use super::network::Network;
use super::patches::{Patches, Spot};
use super::profile::{OVER_THE_WATER, UNDER_A_DECK};
use super::worksite::{BRIDGE_COST, Barrier, CLIMBING, Worksite};
use crate::base::geometry::Point;
use crate::base::math::{greater, lesser};
use crate::spec::Water;
use crate::terrain::{FAR_FROM_WATER, WATER_BERTH};

/// A cut or a fill of this many metres adds as much to a metre's cost as flat grassland has.
const COSTLY_DEPTH: f32 = 3.5;
/// The shares of its depth of cut and of its grade that a road is steered within, which leaves room to smooth it.
/// Each failed try takes off this much more.
const CUT_SHARE: f32 = 0.85;
const GRADE_SHARE: f32 = 0.97;
const MORE_CARE: f32 = 0.04;
/// Metres that it keeps spare from water, pads and what it avoids.
const SPARE: f64 = 0.6;
/// Metres between the level ground of two roads that do not meet.
pub(super) const ROADS_APART: f64 = 3.0;
/// The sine of the narrowest angle at which two roads meet, which is 35°.
const MEETING: f64 = 0.57;
/// What crossing another route's road costs.
const CROSSING: f32 = 6.0;
/// Metres around a place where a try has failed that the next keeps out of.
const SHUNNED: f64 = 3.0;

/// The end of a road that is being steered.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub at: Point,
    pub forward: Point,
    /// The height at which it would follow the ground as closely as an easy grade lets it.
    pub height: f32,
    /// The lowest and the highest that any profile could have here.
    pub lowest: f32,
    pub highest: f32,
    pub cost: f32,
    pub travelled: f32,
    /// What it would cost to win back the height by which it has left the ground.
    pub debt: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footing {
    Ground,
    Bridge,
    /// On the ground, and coming to its end, which may be on a road.
    Arriving,
    /// Its very last step.
    Arrived,
}

pub(super) struct Walker<'a> {
    pub site: &'a Worksite<'a>,
    pub network: &'a Network,
    pub patches: Patches<'a>,
    /// Where earlier tries turned out not to fit.
    pub shunned: Vec<Point>,
}

impl Head {
    /// `leeway` is how far from this height it may start.
    pub fn new(at: Point, forward: Point, height: f32, leeway: f32) -> Self {
        Self {
            at,
            forward,
            height,
            lowest: height - leeway,
            highest: height + leeway,
            cost: 0.0,
            travelled: 0.0,
            debt: 0.0,
        }
    }

    /// Narrows the heights that it may have.
    fn confine(&mut self, lowest: f32, highest: f32) -> bool {
        self.lowest = greater(self.lowest, lowest);
        self.highest = lesser(self.highest, highest);
        self.lowest <= self.highest
    }
}

impl<'a> Walker<'a> {
    pub fn new(site: &'a Worksite<'a>, network: &'a Network) -> Self {
        Self { site, network, patches: Patches::new(site, network), shunned: Vec::new() }
    }

    /// Metres from the water to whichever of a road's middle and edges is nearest to it.
    #[inline(always)]
    pub fn dry(&mut self, at: Point, forward: Point, middle: Spot) -> f32 {
        let half_width = self.site.gauge.half_width;
        if middle.dry >= FAR_FROM_WATER && half_width as f32 + WATER_BERTH < FAR_FROM_WATER - 1.0 {
            return middle.dry;
        }
        let across = forward.right() * half_width;
        middle.dry.min(self.patches.at(at - across).dry).min(self.patches.at(at + across).dry)
    }

    /// Goes straight on for some metres, and gives the ground there. Water is always given as a river.
    #[inline]
    pub fn step(
        &mut self,
        head: &mut Head,
        metres: f64,
        footing: Footing,
    ) -> Result<Spot, Barrier> {
        let site = self.site;
        let gauge = site.gauge;
        head.at = head.at + head.forward * metres;
        if !site.is_on_the_map(head.at) {
            return Err(Barrier::Edge);
        }
        let spot = self.patches.at(head.at);
        let is_wet = self.dry(head.at, head.forward, spot)
            < WATER_BERTH + SPARE as f32 * (1 + self.shunned.len().min(2)) as f32;
        if is_wet && footing != Footing::Bridge {
            return Err(Barrier::Water(Water::River));
        }
        let length = metres as f32;
        let care = MORE_CARE * self.shunned.len() as f32;
        let rise = (GRADE_SHARE - 0.5 * care) * gauge.grade * length;
        head.lowest -= rise;
        head.highest += rise;
        head.travelled += length;
        let mut unit = spot.unit;
        let mut is_held = false;
        if spot.is_busy {
            unit *= site.trespass(head.at);
            if let Some(height) = site.pad_height(head.at, 2.0 * SPARE)? {
                is_held = true;
                if !head.confine(height, height) {
                    return Err(Barrier::Steep);
                }
            }
        }
        if spot.has_roads {
            is_held |= self.meet_a_road(head, footing, &mut unit)?;
        }
        let is_shunned = |&at: &Point| (at - head.at).length() < SHUNNED;
        if footing == Footing::Ground
            && head.travelled > 12.0
            && self.shunned.iter().any(is_shunned)
        {
            return Err(Barrier::Steep);
        }
        let tilt = (spot.gradient.dot(head.forward.right()).abs() * gauge.half_width) as f32;
        let depth = (CUT_SHARE - 2.0 * care) * site.brief.route.max_cut - tilt;
        let over_the_water = spot.water_level + if is_wet { UNDER_A_DECK } else { OVER_THE_WATER };
        let highest = if footing == Footing::Bridge { f32::INFINITY } else { spot.height + depth };
        if !is_held && !head.confine((spot.height - depth).max(over_the_water), highest) {
            return Err(Barrier::Steep);
        }
        let wanted =
            if footing == Footing::Bridge { spot.height.max(head.height) } else { spot.height };
        let easy = gauge.easy_grade * length;
        let climb = greater(-easy, lesser(easy, wanted - head.height));
        head.height = greater(head.lowest, lesser(head.highest, head.height + climb));
        let off = if is_held || footing == Footing::Bridge {
            0.0
        } else {
            (head.height - spot.height).abs()
        };
        let steepness = climb / (easy + 1e-6);
        let earthwork = off / COSTLY_DEPTH;
        let unit = if footing == Footing::Bridge { BRIDGE_COST } else { unit };
        head.cost += length * (unit + CLIMBING * steepness * steepness + earthwork * earthwork);
        head.debt = off * gauge.price_of_height(spot.unit);
        Ok(spot)
    }

    /// A road meets another squarely enough, and at its height. It touches one that it could share only as it
    /// sets out or arrives. Says whether it is on the other's bed.
    fn meet_a_road(
        &self,
        head: &mut Head,
        footing: Footing,
        unit: &mut f32,
    ) -> Result<bool, Barrier> {
        let site = self.site;
        let reach = site.gauge.core + ROADS_APART;
        let Some((on, gap)) = self.network.nearest(head.at, reach) else { return Ok(false) };
        let road = &self.network.roads[on.road];
        let there = road.point_at(on.along);
        let is_at_an_end = footing != Footing::Ground
            || f64::from(head.travelled) * MEETING < reach + road.width / 2.0;
        let may_touch = is_at_an_end || !site.may_share(self.network, on.road);
        if !may_touch
            || footing == Footing::Bridge && gap < site.gauge.core
            || road.is_bridged(on.along as usize)
        {
            return Err(Barrier::Road);
        }
        let mut outward = site.map.offset(there.at, head.at);
        if outward.length() < 0.2 {
            outward = (road.point_at(on.along + 0.5).at - there.at).right();
        }
        if footing != Footing::Arrived && outward.unit().dot(head.forward).abs() < MEETING {
            return Err(Barrier::Road);
        }
        if !is_at_an_end {
            *unit += CROSSING;
        }
        let is_on_its_bed = gap < 1.5;
        if is_on_its_bed && !head.confine(there.height - 0.02, there.height + 0.02) {
            return Err(Barrier::Road);
        }
        Ok(is_on_its_bed)
    }
}
