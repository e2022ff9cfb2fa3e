//! Anchors and instances, as every engine target lists them.

use std::io;

use serde_json::{Map, Value, json};

use super::EngineFolder;
use crate::base::geometry::{Footprint, Point};
use crate::base::math::round_to;
use crate::compile::World;
use crate::spec::{Edition, Pattern, Word};

/// An anchor or an instance.
pub(super) struct Entity<'a> {
    pub name: String,
    /// An anchor's kind, or a pattern's type.
    pub type_name: &'a str,
    /// An instance's pattern and its index in that. None for an anchor.
    pub pattern: Option<(&'a Pattern, usize)>,
    pub shape: Footprint,
    /// Read from the exported heights, so that it sits on what is exported.
    pub height: f64,
    pub yaw: f64,
    pub scale: f64,
    pub properties: Map<String, Value>,
}

impl Entity<'_> {
    /// In edition 1, only the snapshots and the glTF have them.
    pub fn shows_its_properties(&self) -> bool {
        !self.properties.is_empty()
            && self.pattern.is_some_and(|(pattern, _)| pattern.edition > Edition::First)
    }

    pub fn identity(&self) -> Value {
        match self.pattern {
            None => json!({"id": self.name, "kind": "anchor", "type": self.type_name}),
            Some((pattern, index)) => {
                json!({
                    "id": self.name, "kind": "feature", "type": self.type_name,
                    "pattern_id": pattern.id, "instance_index": index,
                })
            }
        }
    }
}

impl<'a> Entity<'a> {
    pub fn all(
        world: &'a World,
        height: impl Fn(Point) -> f64 + Copy,
    ) -> impl Iterator<Item = Self> {
        let region = &world.region().meta.name;
        let anchors = world.sites().map(move |(anchor, site)| Entity {
            name: format!("{region}.{}", anchor.id),
            type_name: anchor.kind().name(),
            pattern: None,
            shape: Footprint::point(site.at),
            height: height(site.at),
            yaw: 0.0,
            scale: 1.0,
            properties: Map::new(),
        });
        let instances = world.patterns().flat_map(|(pattern, placed)| {
            let properties = world.properties(pattern);
            placed.instances.iter().map(move |one| (pattern, one, properties.of(one.index)))
        });
        anchors.chain(instances.map(move |(pattern, one, properties)| Entity {
            properties,
            name: format!("{region}.{}.{}", pattern.id, one.index),
            type_name: &pattern.type_name,
            pattern: Some((pattern, one.index)),
            shape: one.footprint,
            height: height(one.at()),
            yaw: one.yaw,
            scale: one.scale,
        }))
    }
}

/// Writes `features.json`. `placed` gives an entity's position, and its turn about the vertical in degrees.
pub(super) fn write_features<'a>(
    folder: &mut EngineFolder,
    entities: impl Iterator<Item = Entity<'a>>,
    placed: impl Fn(&Entity) -> ([f64; 3], f64),
) -> io::Result<()> {
    folder.stream("features.json", |file| {
        writeln!(file, "[")?;
        for (number, entity) in entities.enumerate() {
            let (position, rotation) = placed(&entity);
            let [x, y, z] = position.map(|part| round_to(part, 4));
            let mut entry = entity.identity();
            entry["position"] = json!({"x": x, "y": y, "z": z});
            // Adding zero turns -0.0 into 0.0.
            entry["rotation"] = json!(rotation + 0.0);
            entry["scale"] = json!(entity.scale);
            if entity.shows_its_properties() {
                entry["properties"] = entity.properties.into();
            }
            let separator = if number == 0 { "" } else { ",\n" };
            write!(file, "{separator}{entry}")?;
        }
        writeln!(file, "\n]")
    })
}
