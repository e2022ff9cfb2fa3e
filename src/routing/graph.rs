//! The network as a graph: each road, cut at the nodes on it.

use super::network::{Network, Stop};
use crate::terrain::{Road, RoadPoint};

/// A point that is nearer than this to a node, in steps, gives way to it.
const CROWDED: f64 = 0.3;

/// The stretch of a road from one node to the next.
pub(crate) struct Edge<'a> {
    pub route: &'a str,
    /// Positions among the network's nodes.
    pub from: usize,
    pub to: usize,
    pub road: Road,
}

pub(crate) fn edges(network: &Network) -> impl Iterator<Item = Edge<'_>> {
    let of_road = move |road: usize| {
        network.stops[road].windows(2).map(move |ends| Edge {
            route: &network.routes[road],
            from: ends[0].node,
            to: ends[1].node,
            road: cut(&network.roads[road], [ends[0], ends[1]], network),
        })
    };
    (0..network.roads.len()).flat_map(of_road)
}

fn cut(road: &Road, [from, to]: [Stop; 2], network: &Network) -> Road {
    let end = |stop: Stop| {
        let point = road.point_at(stop.along);
        let node = &network.nodes[stop.node];
        RoadPoint {
            at: point.at + network.map.offset(point.at, node.at),
            height: node.height,
            ..point
        }
    };
    let first = (from.along + CROWDED).ceil() as usize;
    let beyond = ((to.along - CROWDED).ceil().max(0.0) as usize).max(first);
    let mut points = vec![end(from)];
    points.extend(road.points.get(first..beyond).unwrap_or_default());
    points.push(end(to));
    let position = |point: usize| (point + 1).saturating_sub(first).min(points.len() - 1);
    let bridges =
        road.bridges.iter().map(|bridge| position(*bridge.start())..=position(*bridge.end()));
    let bridges = bridges.filter(|bridge| bridge.start() < bridge.end()).collect();
    Road {
        number: road.number,
        width: road.width,
        max_slope: road.max_slope,
        max_cut: road.max_cut,
        points,
        bridges,
    }
}
