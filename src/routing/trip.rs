//! The shortest trip over the roads, from one place on them to another.

use super::network::{Network, OnRoad, Stop, shortest_trips};
use crate::terrain::RoadPoint;

/// The stretch of one road between two stops, in the direction of travel.
#[derive(Clone, Copy)]
struct Leg {
    road: usize,
    from: Stop,
    to: Stop,
    metres: f32,
}

impl Network {
    /// None if no roads join the two.
    pub fn trip(&self, from: OnRoad, to: OnRoad) -> Option<Vec<RoadPoint>> {
        // The two ends are nodes of their own, after the network's.
        let start = self.nodes.len();
        let goal = start + 1;
        let legs = self.legs([(from, start), (to, goal)]);
        let mut arrivals: Vec<Option<Leg>> = vec![None; legs.len()];
        let leads_to = |leg: &Leg| (leg.to.node, leg.metres);
        shortest_trips(&legs, start, leads_to, |&leg| arrivals[leg.to.node] = Some(leg));
        let backward = std::iter::successors(Some(arrivals[goal]?), |leg| arrivals[leg.from.node]);
        let taken = Vec::from_iter(backward);
        let along = |leg: &Leg| self.points_between(leg.road, leg.from.along, leg.to.along);
        Some(taken.iter().rev().flat_map(along).collect())
    }

    /// For each node, the legs that leave it.
    fn legs(&self, ends: [(OnRoad, usize); 2]) -> Vec<Vec<Leg>> {
        let mut legs = vec![Vec::new(); self.nodes.len() + ends.len()];
        for (road, stops) in self.stops.iter().enumerate() {
            let mut stops = stops.clone();
            for (on, node) in ends {
                if on.road == road {
                    stops.push(Stop { along: on.along, node });
                }
            }
            stops.sort_by(|a, b| a.along.total_cmp(&b.along));
            for pair in stops.windows(2) {
                let points = self.points_between(road, pair[0].along, pair[1].along);
                let steps = points.windows(2).map(|step| (step[1].at - step[0].at).length());
                let metres = steps.sum::<f64>() as f32;
                for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                    legs[from.node].push(Leg { road, from, to, metres });
                }
            }
        }
        legs
    }

    /// Both ends are counted in the road's points, and either may be the further.
    fn points_between(&self, road: usize, from: f64, to: f64) -> Vec<RoadPoint> {
        let road = &self.roads[road];
        let low = from.min(to);
        let high = from.max(to);
        let mut points = vec![road.point_at(low)];
        points.extend(road.points.get(low as usize + 1..high.ceil() as usize).unwrap_or_default());
        points.push(road.point_at(high));
        if from > to {
            points.reverse();
        }
        points
    }
}
