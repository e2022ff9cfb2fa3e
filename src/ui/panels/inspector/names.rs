//! The names that a reference may take, and the value that a new key starts with.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::form::Form;
use super::widgets::rounded;
use crate::spec::keys::{Fallback, Key, Kind, Referent};
use crate::spec::{CommonLine, EntryRef, Reading, Route, Water, Word};
use crate::terrain::{LayerExtent, layer_extent};
use crate::yaml::Node;

impl Form<'_, '_> {
    fn ids(&self, list: &str) -> Vec<String> {
        let Some(list) = self.tree.find(list) else { return Vec::new() };
        list.items().iter().filter_map(Node::id).map(str::to_owned).collect()
    }

    /// Whatever holds `path` is left out, since nothing refers to itself.
    pub(super) fn names(&self, target: Referent, path: &[String]) -> Vec<String> {
        let waters = || Water::NAMES.iter().map(|&name| name.to_owned()).collect();
        let patterns = || {
            let mut ids = Vec::new();
            for anchor in self.ids("anchors") {
                ids.extend(self.ids(&format!("anchors.{anchor}.features")));
            }
            ids.extend(self.ids("features"));
            ids.retain(|id| !path.contains(id));
            ids
        };
        // Land biomes come first, being the likelier choice.
        let biomes = || self.ids("biomes.types").into_iter().rev().collect();
        match target {
            Referent::Anchor => self.ids("anchors"),
            Referent::Pattern => patterns(),
            Referent::Route => self.ids("routes"),
            Referent::Place => [self.ids("anchors"), patterns(), self.types_in_use()].concat(),
            Referent::Line => {
                let common = CommonLine::NAMES.iter().map(|&name| name.to_owned()).collect();
                [self.ids("routes"), self.ids("water.courses"), common].concat()
            }
            Referent::Landmark => [
                waters(),
                self.ids("anchors"),
                self.ids("water.courses"),
                self.ids("routes").into_iter().filter(|id| !path.contains(id)).collect(),
                patterns(),
                self.types_in_use(),
            ]
            .concat(),
            Referent::Followed => {
                ["anchors", "terrain.finish", "terrain.layers"].map(|list| self.ids(list)).concat()
            }
            Referent::Field => self.ids("fields"),
            Referent::Obstacle => {
                // The first two biomes are the sea and the lake, which are among the waters.
                let land_biomes = self.ids("biomes.types").into_iter().skip(2).collect();
                [waters(), land_biomes, patterns()].concat()
            }
            Referent::Biome => biomes(),
            Referent::BiomeRule => self.ids("biomes.rules"),
            Referent::Material => [self.ids("materials.types"), biomes()].concat(),
            Referent::MaterialRule => self.ids("materials.rules"),
            Referent::Template => {
                self.world.map(|world| world.definition.templates.clone()).unwrap_or_default()
            }
        }
    }

    /// The patterns' types, and the namespaces that hold them.
    fn types_in_use(&self) -> Vec<String> {
        let Some(world) = self.world else { return Vec::new() };
        let mut names = BTreeSet::new();
        for pattern in &world.region().patterns {
            let name = pattern.type_name.as_str();
            names.insert(name);
            if let Some((namespace, _)) = name.rsplit_once('.') {
                names.insert(namespace);
            }
        }
        names.into_iter().filter(|name| name.contains('.')).map(str::to_owned).collect()
    }

    /// Likely values of a type or of a sprite, which may also be anything else.
    pub(super) fn suggestions(&self, kind: &Kind) -> Vec<String> {
        let mut names: BTreeSet<&str> = BTreeSet::new();
        if matches!(kind, Kind::TypeName) {
            let edition = self.world.map(|world| world.region().edition).unwrap_or_default();
            names.extend(edition.presets().iter().filter_map(|preset| preset.get("type")?.text()));
        } else if let Some(world) = self.world {
            names.extend(world.sprites.sprites.iter().map(|sprite| sprite.id.as_str()));
        }
        names.into_iter().map(str::to_owned).collect()
    }

    /// What an unwritten key now comes to, if it is one that a designer looks for.
    pub(super) fn derived(&self, key: &Key, path: &[String]) -> Option<Value> {
        let world = self.world?;
        let map = world.ground.lattice();
        if key.name == "resolution" {
            return Some(json!(map.shape.unwrapped().columns));
        }
        let region = world.region();
        if key.name == "sea" {
            return Some(json!(region.terrain.sea(region.edition)));
        }
        if !matches!(key.name, "at" | "radius" | "keep" | "width") {
            return None;
        }
        let owner = EntryRef::parse(&path.join("."))?;
        if let Some(anchor) = world.region().anchor_at(&owner)
            && key.name == "radius"
        {
            return Some(json!(world.anchors[anchor].as_ref().ok()?.radius.round()));
        }
        let layer = world.region().layer_at(&owner)?;
        if key.name == "keep" {
            return Some(json!(layer.keep(region.edition)));
        }
        match (key.name, layer_extent(layer, map)) {
            ("at", LayerExtent::Round { centre, .. }) => {
                Some(json!([centre.x.round(), centre.z.round()]))
            }
            ("radius", LayerExtent::Round { radius, .. }) => Some(json!(radius.round())),
            ("width", LayerExtent::Path { width, .. }) => Some(json!(width.round())),
            _ => None,
        }
    }

    /// Adding a key that the world has been deriving starts from the derived value, so that nothing
    /// jumps.
    pub(super) fn initial_for(&self, key: &Key, path: &[String]) -> Value {
        match &key.fallback {
            Fallback::Value(value) if !value.is_array() && !value.is_object() => value.clone(),
            _ => {
                self.initial_from_world(key, path).unwrap_or_else(|| self.initial(&key.kind, path))
            }
        }
    }

    /// None for a key whose kind alone says what it starts with.
    fn initial_from_world(&self, key: &Key, path: &[String]) -> Option<Value> {
        let world = self.world?;
        let region = world.region();
        let map = world.ground.relief().lattice;
        let budget = world.ground.relief().budget;
        let owner = EntryRef::parse(&path.join("."));
        let pattern = || Some(&region.patterns[region.pattern_at(owner.as_ref()?)?]);
        let section = path.first().map_or("", String::as_str);
        Some(match key.name {
            "genome" => json!(region.genome()),
            "title" => json!(region.title()),
            "seed" => json!(path.last()),
            "size" if path == ["terrain"] => json!([map.width(), map.depth()]),
            "elevation" => json!({"min": budget.min.floor(), "max": budget.max.ceil()}),
            "at" => json!([map.centre().x.round(), map.centre().z.round()]),
            "latitude" => json!({"north": 45, "south": 45}),
            "min_patch" => json!((map.width() * map.width() / 10_000.0).round()),
            "min_depth" => json!(1),
            "rainfall" => json!(0.5),
            "instances" => json!({"min": 1, "max": 1}),
            "spacing" => json!(pattern()?.spacing().ceil()),
            "sprite" => json!(pattern()?.sprite()),
            "radius" if section == "anchors" => json!((map.width() / 10.0).round()),
            "fields" => json!({}),
            "channel" => json!("red"),
            "nodata" => json!(-9999),
            "reading" => json!(Reading::Second),
            "via" => json!([[map.centre().x.round(), map.centre().z.round()]]),
            "branches" => json!(Route::USUAL_BRANCHES),
            "level" => json!(true),
            "every" => json!(25),
            "grid" => json!([32, 32]),
            "pivot" => json!([0.5, 1]),
            "rect" => json!({"x": 0, "y": 0, "width": 32, "height": 32}),
            "wavelength" if section == "terrain" => json!((map.width() / 4.0).round()),
            "offset" if section != "terrain" => json!(12),
            "path" => {
                let layer = region.layer_at(owner.as_ref()?)?;
                let LayerExtent::Path { path, .. } = layer_extent(layer, map) else {
                    return None;
                };
                json!(path.points())
            }
            _ => return None,
        })
    }

    pub(super) fn initial(&self, kind: &Kind, path: &[String]) -> Value {
        match kind {
            Kind::Number(number) => {
                let (low, high) = number.usual;
                json!(rounded(low + (high - low) / 4.0, *number))
            }
            Kind::Flag => json!(true),
            Kind::Id => json!(self.tree.unused_id("new")),
            Kind::Reference(target) => json!(self.names(*target, path).first()),
            Kind::Color => json!("#b08fb0"),
            Kind::Path => json!("choose/a/file"),
            Kind::Choice(words) => json!(words[0]),
            Kind::Pair(_) => json!([0, 0]),
            Kind::List { item, .. } => json!([self.initial(item, path)]),
            Kind::OneOf(options) => self.variant(&options[0], path),
            Kind::Record { keys, .. } if keys[0].name == "pick" => json!({"min": 1, "max": 10}),
            Kind::Record { keys, .. } if keys.iter().any(|key| key.name == "max") => {
                json!({"max": self.initial(&keys[1].kind, path)})
            }
            Kind::Record { keys, .. } => {
                // The required keys, and also the first key if none has a default.
                let has_defaults =
                    keys.iter().any(|key| matches!(key.fallback, Fallback::Value(_)));
                let mut record = json!({});
                for (position, key) in keys.iter().enumerate() {
                    if key.fallback == Fallback::Required || (position == 0 && !has_defaults) {
                        record[key.name] = self.initial_for(key, path);
                    }
                }
                record
            }
            Kind::Expression => json!("slope"),
            Kind::Dictionary(_) | Kind::Tagged { .. } => json!({}),
            Kind::Text
            | Kind::Prose
            | Kind::TypeName
            | Kind::Genome
            | Kind::Amount
            | Kind::Anything => json!("a"),
        }
    }

    pub(super) fn variant(&self, option: &Key, path: &[String]) -> Value {
        if option.kind.keys(None).is_empty() {
            json!(option.name)
        } else {
            json!({option.name: self.initial(&option.kind, path)})
        }
    }
}
