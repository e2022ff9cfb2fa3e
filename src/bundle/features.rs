//! Anchors, rivers and feature snapshots.

use std::io;

use serde_json::{Value, json};

use super::{Items, Writer, engine};
use crate::base::file_names::portable_name;
use crate::base::geometry::Point;
use crate::base::math::round_to;
use crate::compile::World;
use crate::placement::{Instance, Properties};
use crate::spec::{Edition, Pattern, Region};
use crate::terrain::River;

/// Heights and widths are written to the millimetre.
pub(super) fn metres(value: impl Into<f64>) -> f64 {
    round_to(value.into(), 3)
}

pub(super) fn position(at: Point, height: f32) -> Value {
    json!({"x": at.x, "y": metres(height), "z": at.z})
}

fn site(world: &World, sample: usize) -> Value {
    json!({"biome": world.ground.biomes.at(sample).id, "cost": world.ground.biomes.cost[sample]})
}

pub(super) fn location_id(region: &Region, pattern: &Pattern, index: usize) -> String {
    let scope = pattern.anchor.as_ref().map_or(String::new(), |anchor| format!(".{anchor}"));
    format!("{}{scope}.{}.{index}", region.meta.name, pattern.id)
}

/// An instance in the `feature_instance` profile of `net.plantange/v1`.
pub(crate) fn snapshot(world: &World, pattern: &Pattern, instance: &Instance) -> Value {
    let region = world.region();
    let name = &region.meta.name;
    let scope =
        |pattern: &Pattern| pattern.anchor.as_ref().map(|anchor| format!("{name}.{anchor}"));
    let location = |pattern: &Pattern, index: usize| location_id(region, pattern, index);
    let parent =
        || world.parent_of(pattern, instance).map(|(parent, index)| location(parent, index));
    let mut geometry = json!({"shape": instance.footprint.outline});
    if let Some([x, y]) = pattern.origin {
        geometry["anchor"] = json!({"x": x, "y": y});
    }
    json!({
        "id": format!("{name}.{}.{}", pattern.id, instance.index),
        "spec": {"ref": "file://source/region.yml", "genome": region.genome()},
        "engine": engine(),
        "view": "full",
        "frame": 0,
        "feature_type": pattern.type_name,
        "pattern_id": pattern.id,
        "instance_index": instance.index,
        "region_id": name,
        "anchor_id": pattern.anchor,
        "location": {
            "location_id": location(pattern, instance.index),
            "coordinate_space": region.meta.coordinate_space,
            "parent_cell_id": parent().or_else(|| scope(pattern)),
            "position": position(instance.at(), instance.height),
        },
        "geometry": geometry,
        "influence": pattern.influence,
        "yaw": instance.yaw,
        "scale": instance.scale,
        "site": site(world, instance.sample),
        "properties": world.properties(pattern).of(instance.index),
    })
}

/// How the game's own tools name an instance.
pub(crate) fn address(world: &World, pattern: &Pattern, instance: &Instance) -> String {
    format!("region::{}/features/{}/{}/", world.region().meta.name, pattern.id, instance.index)
}

/// Its table, or the folder of its snapshots.
pub(super) fn path_of(pattern: &Pattern) -> String {
    let extension = if pattern.exports_table() { ".csv" } else { "" };
    format!("features/{}{extension}", portable_name(&pattern.id))
}

/// Where the instances' properties differ, a last column has each one's as JSON.
fn write_table(
    instances: &[Instance],
    properties: Option<&Properties>,
    file: &mut dyn io::Write,
) -> io::Result<()> {
    writeln!(
        file,
        "index,x,y,z,yaw,scale{}",
        if properties.is_some() { ",properties" } else { "" }
    )?;
    for one in instances {
        let Point { x, z } = one.at();
        write!(file, "{},{x},{},{z},{},{}", one.index, metres(one.height), one.yaw, one.scale)?;
        if let Some(properties) = properties {
            write!(
                file,
                ",\"{}\"",
                json!(properties.of(one.index)).to_string().replace('"', "\"\"")
            )?;
        }
        writeln!(file)?;
    }
    Ok(())
}

/// A river as `rivers.json` has it.
pub(crate) fn polyline(river: &River, edition: Edition) -> Value {
    let points: Vec<_> = river
        .course
        .iter()
        .map(|station| [station.at.x, station.level.into(), station.at.z].map(metres))
        .collect();
    let widths: Vec<_> = river.course.iter().map(|station| metres(station.width)).collect();
    let mut line = json!({"end": river.end, "points": points, "widths": widths});
    if edition > Edition::First {
        line["depths"] = river.course.iter().map(|station| metres(station.depth)).collect();
    }
    if let Some(id) = &river.id {
        line["id"] = json!(id);
    }
    line
}

pub(super) fn write(world: &World, writer: &mut Writer) -> io::Result<()> {
    let anchors = world.sites().map(|(anchor, found)| {
        let location_id = format!("{}.{}", world.region().meta.name, anchor.id);
        json!({
            "id": anchor.id,
            "kind": anchor.kind(),
            "location": {"location_id": location_id, "position": position(found.at, found.height)},
            "radius": found.radius,
            "site": site(world, found.sample),
        })
    });
    writer.json("anchors.json", &anchors.collect::<Value>())?;
    let edition = world.region().edition;
    let rivers =
        || world.ground.drainage().rivers.iter().map(move |river| polyline(river, edition));
    writer.stream("rivers.json", |file| {
        serde_json::to_writer(&mut *file, &Items(rivers))?;
        writeln!(file)
    })?;

    for (pattern, placed) in world.patterns() {
        let path = path_of(pattern);
        if pattern.exports_table() {
            let properties = pattern.varies().then(|| world.properties(pattern));
            writer.stream(&path, |file| write_table(&placed.instances, properties, file))?;
            continue;
        }
        for instance in &placed.instances {
            let snapshot = snapshot(world, pattern, instance);
            writer.json(&format!("{path}/{}.json", instance.index), &snapshot)?;
        }
    }
    let all = || {
        let listed = world.patterns().filter(|(pattern, _)| !pattern.exports_table());
        listed.flat_map(|(pattern, placed)| {
            placed.instances.iter().map(move |instance| snapshot(world, pattern, instance))
        })
    };
    writer.json("features.json", &Items(all))
}
