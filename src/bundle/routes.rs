//! `routes.json`: the region as a graph that a game can navigate by. And `pads.json`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::features::{location_id, metres, position};
use crate::base::geometry::Point;
use crate::base::math::round_to;
use crate::compile::World;
use crate::routing::{Edge, NodeId, edges};
use crate::spec::Region;
use crate::terrain::{Pad, RoadFigures};

/// For an anchor or an instance, the id that it has in the other files.
fn id_of(node: &NodeId, region: &Region) -> String {
    let name = &region.meta.name;
    match node {
        NodeId::Anchor(id) => format!("{name}.{id}"),
        NodeId::Instance(pattern, index) => format!("{name}.{pattern}.{index}"),
        // No anchor or pattern can have this id.
        NodeId::Junction(x, z) => format!("{name}.{x}_{z}"),
    }
}

fn location_of(node: &NodeId, region: &Region) -> String {
    match node {
        NodeId::Instance(pattern, index) if let Some(pattern) = region.pattern_index(pattern) => {
            location_id(region, &region.patterns[pattern], *index)
        }
        _ => id_of(node, region),
    }
}

pub(crate) fn graph(world: &World) -> Value {
    let region = world.region();
    let mut places = BTreeMap::new();
    for (anchor, site) in world.sites() {
        places.insert(NodeId::Anchor(anchor.id.clone()), (site.at, site.height));
    }
    let mut cut_off = Vec::new();
    for (route, laid) in world.routes() {
        for one in &laid.cut_off {
            let node = one.place.as_ref().map(|place| id_of(place, region));
            cut_off.push(json!({"route": route.id, "node": node, "reason": format!("{} is cut off {}", one.name, one.reason)}));
            if let Some(place @ NodeId::Instance(pattern, index)) = &one.place
                && let Some(instance) = region
                    .pattern_index(pattern)
                    .and_then(|pattern| world.placed[pattern].instance(*index))
            {
                places.insert(place.clone(), (instance.at(), instance.height));
            }
        }
    }
    let mut written = Vec::new();
    if let Some(network) = world.network() {
        let nodes = network
            .nodes
            .iter()
            .filter(|node| node.is_reached || matches!(node.id, NodeId::Instance(..)));
        places.extend(nodes.map(|node| (node.id.clone(), (node.at, node.height))));
        // How many edges of one route have joined the same two nodes so far.
        let mut twins: BTreeMap<String, usize> = BTreeMap::new();
        for edge in edges(network) {
            let ends = [edge.from, edge.to].map(|node| id_of(&network.nodes[node].id, region));
            let [from, to] = ends.each_ref().map(|id| &id[region.meta.name.len() + 1..]);
            let id = format!("{}:{from}-{to}", edge.route);
            let count = twins.entry(id.clone()).or_default();
            *count += 1;
            let id = if *count > 1 { format!("{id}:{count}") } else { id };
            written.push(edge_json(id, ends, &edge));
        }
    }
    let nodes = places.iter().map(|(id, &(at, height))| {
        let kind = match id {
            NodeId::Anchor(_) => "anchor",
            NodeId::Instance(..) => "instance",
            NodeId::Junction(..) => "junction",
        };
        let at = Point::new(metres(at.x), metres(at.z));
        json!({"id": id_of(id, region), "kind": kind, "location_id": location_of(id, region), "position": position(at, height)})
    });
    json!({"nodes": Value::from_iter(nodes), "edges": written, "cut_off": cut_off})
}

fn edge_json(id: String, [from, to]: [String; 2], Edge { route, road, .. }: &Edge) -> Value {
    let figures = RoadFigures::of([road]);
    let points = road
        .points
        .iter()
        .map(|point| json!([point.at.x, point.height.into(), point.at.z].map(metres)));
    let bridges = road.bridges.iter().map(|bridge| json!([bridge.start(), bridge.end()]));
    json!({
        "id": id, "route": route, "from": from, "to": to, "width": road.width,
        "length": round_to(figures.length, 2), "cost": round_to(figures.cost, 2),
        "points": Value::from_iter(points), "bridges": Value::from_iter(bridges),
    })
}

/// `pads.json`
pub(crate) fn pads(world: &World) -> Value {
    let region = world.region();
    let pads = world.ground.earthworks().into_iter().flat_map(|works| &works.pads);
    let pad = |pad: &Pad| {
        json!({
            "id": id_of(&NodeId::Instance(pad.pattern.clone(), pad.index), region), "pattern": pad.pattern,
            "position": position(pad.shape.centre, pad.height), "yaw": round_to(pad.shape.forward.yaw(), 1),
            "shape": pad.shape.outline.rounded(),
        })
    };
    pads.map(pad).collect()
}
