//! The places where a stretch of road may start or end.

use super::network::{Network, NodeId, OnRoad};
use super::worksite::Worksite;
use crate::base::geometry::Point;

/// The leeway in metres at a road that is there.
const EXACT: f32 = 0.005;

#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub at: Point,
    pub height: f32,
    /// How far from that height the road may be.
    pub leeway: f32,
    pub cost: f32,
    /// The yaw at which it must set out, if there is one.
    pub heading: Option<f64>,
    pub junction: Junction,
}

/// What a stretch ends in.
#[derive(Clone, Copy)]
pub(super) enum Junction {
    Node(usize),
    New(OnRoad),
}

/// A node as the one place where a stretch starts or ends.
pub(super) fn gate_at(node: usize, network: &Network, site: &Worksite) -> Gate {
    /// The share of its depth of cut by which the first road to a `via` point may miss the ground there.
    const LEEWAY: f32 = 0.15;
    let found = &network.nodes[node];
    // A place has one height, so that a road to it is the same whichever other comes there first.
    let is_fixed = found.is_reached || !matches!(found.id, NodeId::Junction(..));
    let leeway = if is_fixed { EXACT } else { LEEWAY * site.brief.route.max_cut };
    Gate {
        at: found.at,
        height: found.height,
        leeway,
        cost: 0.0,
        heading: None,
        junction: Junction::Node(node),
    }
}

/// A new junction on a road.
pub(super) fn gate_on(on: OnRoad, network: &Network) -> Gate {
    let point = network.point(on);
    Gate {
        at: point.at,
        height: point.height,
        leeway: EXACT,
        cost: 0.0,
        heading: None,
        junction: Junction::New(on),
    }
}
