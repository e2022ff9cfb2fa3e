//! The names that a reference may take, and the value that a new key starts with.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::form::Form;
use crate::spec::keys::{Fallback, Key, Kind, Referent};
use crate::spec::{EntryRef, Reading, Water, Word};
use crate::terrain::{LayerExtent, layer_extent};
use crate::yaml::Node;

impl Form<'_, '_> {
    fn ids(&self, list: &str) -> Vec<String> {
        self.tree
            .find(list)
            .map_or(&[][..], Node::items)
            .iter()
            .filter_map(Node::id)
            .map(str::to_owned)
            .collect()
    }

    /// Whatever holds `path` is left out, since nothing refers to itself.
    pub(super) fn names(&self, target: Referent, path: &[String]) -> Vec<String> {
        let waters = || Water::NAMES.iter().map(|&name| name.to_owned()).collect();
        let patterns = || {
            let nested = self
                .ids("anchors")
                .into_iter()
                .flat_map(|anchor| self.ids(&format!("anchors.{anchor}.features")));
            nested.chain(self.ids("features")).filter(|id| !path.contains(id)).collect()
        };
        // Land biomes come first, being the likelier choice.
        let biomes = || self.ids("biomes.types").into_iter().rev().collect();
        match target {
            Referent::Anchor => self.ids("anchors"),
            Referent::Pattern => patterns(),
            Referent::Landmark => {
                [waters(), self.ids("anchors"), patterns(), self.types_in_use()].concat()
            }
            Referent::Obstacle => {
                [waters(), self.ids("biomes.types").split_off(2), patterns()].concat()
            }
            Referent::Biome => biomes(),
            Referent::BiomeRule => self.ids("biomes.rules"),
            Referent::Template => {
                self.world.map(|world| world.definition.templates.clone()).unwrap_or_default()
            }
        }
    }

    /// The patterns' types, and the namespaces that hold them.
    fn types_in_use(&self) -> Vec<String> {
        let types = self
            .world
            .iter()
            .flat_map(|world| &world.region().patterns)
            .map(|pattern| pattern.type_name.as_str());
        let names = types
            .flat_map(|name| [Some(name), name.rsplit_once('.').map(|(space, _)| space)])
            .flatten();
        names
            .filter(|name| name.contains('.'))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(str::to_owned)
            .collect()
    }

    /// Likely values of a type or of a sprite, which may also be anything else.
    pub(super) fn suggestions(&self, kind: &Kind) -> Vec<String> {
        let sprites = self
            .world
            .iter()
            .flat_map(|world| &world.sprites.sprites)
            .map(|sprite| sprite.id.as_str());
        let edition = self.world.map(|world| world.region().edition).unwrap_or_default();
        let types = edition.presets().iter().filter_map(|preset| preset.get("type")?.text());
        let names: BTreeSet<&str> =
            if matches!(kind, Kind::TypeName) { types.collect() } else { sprites.collect() };
        names.into_iter().map(str::to_owned).collect()
    }

    /// What an unwritten key now comes to, if it is one that a designer looks for.
    pub(super) fn derived(&self, key: &Key, path: &[String]) -> Option<Value> {
        let world = self.world?;
        let map = world.ground.lattice();
        if key.name == "resolution" {
            return Some(json!(map.shape.unwrapped().columns));
        }
        if !matches!(key.name, "at" | "radius") {
            return None;
        }
        let owner = EntryRef::parse(&path.join("."))?;
        if let Some(anchor) = world.region().anchor_at(&owner)
            && key.name == "radius"
        {
            return Some(json!(world.anchors[anchor].as_ref().ok()?.radius.round()));
        }
        let layer = world.region().layer_at(&owner)?;
        let LayerExtent::Round { centre, radius, .. } = layer_extent(layer, map) else {
            return None;
        };
        Some(if key.name == "at" {
            json!([centre.x.round(), centre.z.round()])
        } else {
            json!(radius.round())
        })
    }

    /// Adding a key that the world has been deriving starts from the derived value, so that nothing
    /// jumps.
    pub(super) fn initial_for(&self, key: &Key, path: &[String]) -> Value {
        let current = self.world.and_then(|world| {
            let region = world.region();
            let relief = world.ground.relief();
            let owner = EntryRef::parse(&path.join("."));
            let pattern = || Some(&region.patterns[region.pattern_at(owner.as_ref()?)?]);
            Some(match key.name {
                "genome" => json!(region.genome()),
                "title" => json!(region.title()),
                "seed" => json!(path.last()),
                "size" if path == ["terrain"] => {
                    json!([relief.lattice.width(), relief.lattice.depth()])
                }

                "elevation" => {
                    json!({"min": relief.budget.min.floor(), "max": relief.budget.max.ceil()})
                }
                "at" => {
                    json!([relief.lattice.centre().x.round(), relief.lattice.centre().z.round()])
                }
                "latitude" => json!({"north": 45, "south": 45}),
                "instances" => json!({"min": 1, "max": 1}),
                "spacing" => json!(pattern()?.spacing().ceil()),
                "sprite" => json!(pattern()?.sprite()),
                "radius" if path[0] == "anchors" => json!((relief.lattice.width() / 10.0).round()),
                "channel" => json!("red"),
                "nodata" => json!(-9999),
                "reading" => json!(Reading::Second),
                "path" => {
                    let layer = region.layer_at(owner.as_ref()?)?;
                    let LayerExtent::Path { path, .. } = layer_extent(layer, relief.lattice) else {
                        return None;
                    };
                    json!(path.points())
                }
                _ => return None,
            })
        });
        match &key.fallback {
            Fallback::Value(value) if !value.is_array() && !value.is_object() => value.clone(),
            _ => current.unwrap_or_else(|| self.initial(&key.kind, path)),
        }
    }

    pub(super) fn initial(&self, kind: &Kind, path: &[String]) -> Value {
        match kind {
            Kind::Number(number) => json!(super::widgets::rounded(
                number.usual.0 + (number.usual.1 - number.usual.0) / 4.0,
                *number
            )),
            Kind::Flag => json!(true),
            Kind::Id => json!(self.tree.unused_id("new")),
            Kind::Reference(target) => json!(self.names(*target, path).first()),
            Kind::Color => json!("#b08fb0"),
            Kind::Path => json!("choose/a/file"),
            Kind::Choice(words) => json!(words[0]),
            Kind::Pair(_) => json!([0, 0]),
            Kind::List { item, .. } => json!([self.initial(item, path)]),
            Kind::OneOf(options) => self.variant(&options[0], path),
            Kind::Record { keys, .. } if keys.iter().any(|key| key.name == "max") => {
                json!({"max": self.initial(&keys[1].kind, path)})
            }
            Kind::Record { keys, .. } => {
                let defaulted = keys.iter().any(|key| matches!(key.fallback, Fallback::Value(_)));
                let needed = |(position, key): &(usize, &Key)| {
                    key.fallback == Fallback::Required || *position == 0 && !defaulted
                };
                keys.iter()
                    .enumerate()
                    .filter(needed)
                    .map(|(_, key)| (key.name, self.initial_for(key, path)))
                    .collect()
            }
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
