//! What the table of keys cannot say: that names refer to something, and keys agree with each other.

mod drawn;
mod expectations;
mod fairness;
mod fields;
mod order;
mod patterns;
mod routes;
mod rule_names;
mod tables;
mod traits;

use super::model::{AnchorKind, Dependency, Heightmap, Mask, Region, Word};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::PROBLEMS;
use crate::base::words::{is_id, suggest};
use crate::yaml::Node;

/// Completes a freshly read region, and lists what is wrong with it by key.
pub(super) fn check(region: &mut Region, tree: &Node) -> Vec<Diagnostic> {
    gather_patterns(region);
    for layer in &mut region.terrain.finish {
        layer.is_finish = true;
    }
    let mut problems = Problems::default();
    problems.meta(region);
    problems.terrain(region);
    problems.drawings(region);
    problems.fields(region, tree);
    problems.biomes(region);
    problems.materials(region);
    problems.anchors(region);
    region.traits = problems.traits(region);
    problems.patterns(region);
    problems.routes(region);
    problems.obstacles(region, tree);
    set_aside_disabled_traits(region);
    for (position, expectation) in region.expect.iter().enumerate().filter(|(_, one)| one.enabled) {
        problems.expectation(region, expectation, &format!("expect.{position}"));
    }
    problems.pins(region, tree);
    region.attempt = region.meta.attempt.unwrap_or_default();
    region.rivals = order::rivals(region);
    match order::making_order(region) {
        Ok(order) => {
            region.placing_order = order.clone();
            region.placing_order.retain(|part| !matches!(part, Dependency::Field(_)));
            fields::set_stages(region, &order);
            problems.uses_of_fields(region);
            problems.symmetry(region);
        }
        Err(cycle) => problems.0.push(*cycle),
    }
    problems.0
}

/// Brings the patterns that are nested in anchors into the region's one list, ahead of the rest.
fn gather_patterns(region: &mut Region) {
    let mut all = Vec::new();
    for anchor in &mut region.anchors {
        for mut pattern in std::mem::take(&mut anchor.features) {
            pattern.anchor = Some(anchor.id.clone());
            all.push(pattern);
        }
    }
    all.append(&mut region.patterns);
    for pattern in &mut all {
        pattern.edition = region.edition;
        pattern.rules.references = rule_names::in_rules(&pattern.rules);
    }
    region.patterns = all;
}

/// A disabled trait has no field, and what patterns write to it or ask of it is passed over.
fn set_aside_disabled_traits(region: &mut Region) {
    for (name, declared) in region.declared_traits.iter().flatten() {
        if declared.enabled {
            continue;
        }
        region.traits.remove(name);
        for pattern in &mut region.patterns {
            pattern.influence.remove(name);
            pattern.rules.traits.remove(name);
        }
    }
}

#[derive(Default)]
struct Problems(Vec<Diagnostic>);

impl Problems {
    fn error(
        &mut self,
        key: impl Into<String>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        if self.0.len() < PROBLEMS {
            self.0.push(Diagnostic::error(message).with_hint(hint).about(key));
        }
    }

    fn known<'a>(
        &mut self,
        key: String,
        what: &str,
        name: &str,
        names: impl IntoIterator<Item = &'a str> + Clone,
    ) {
        if !names.clone().into_iter().any(|known| known == name) {
            self.error(key, format!("no {what} is called `{name}`"), suggest(name, names));
        }
    }

    fn known_biome(&mut self, region: &Region, key: String, name: &str) {
        self.known(key, "biome", name, region.biomes.types.iter().map(|biome| biome.id.as_str()));
    }

    /// A biome that land can have.
    fn land_biome(&mut self, region: &Region, key: String, name: &str, giver: &str) {
        self.known_biome(region, key.clone(), name);
        if matches!(name, "sea" | "lake") {
            let hint = "change `sea_level` or add a `basin` layer for more water";
            self.error(key, format!("{giver} cannot turn land into water"), hint);
        }
    }

    fn known_pattern(&mut self, region: &Region, key: String, name: &str) {
        self.known(key, "pattern", name, region.patterns.iter().map(|other| other.id.as_str()));
    }

    fn known_anchor(&mut self, region: &Region, key: String, name: &str) {
        self.known(key, "anchor", name, region.anchors.iter().map(|anchor| anchor.id.as_str()));
    }

    fn meta(&mut self, region: &Region) {
        let space = region.meta.coordinate_space.as_str();
        if !matches!(space, "local" | "world") && !space.strip_prefix("named:").is_some_and(is_id) {
            let message = format!("`{space}` is not a coordinate space");
            self.error("meta.coordinate_space", message, "write local, world or named:<id>");
        }
    }

    fn mask(&mut self, mask: Option<&Mask>, owner: &str) {
        if let Some(Mask { channel: Some(_), image: None, .. }) = mask {
            let key = format!("{owner}.mask.channel");
            self.error(key, "the mask has no image to take a channel of", "give it `image`");
        }
    }

    fn terrain(&mut self, region: &Region) {
        if let Some(erosion) = &region.terrain.erosion {
            self.mask(erosion.mask.as_ref(), "terrain.erosion");
        }
        for layer in region.terrain.all_layers() {
            if let Some(keys) = layer.heightmap() {
                self.heightmap(&keys, &layer.key());
            }
            self.mask(layer.mask.as_ref(), &layer.key());
            if let Some(curve) = layer.get::<Vec<[f32; 2]>>("curve")
                && !curve.is_sorted_by(|a, b| a[0] < b[0])
            {
                let key = format!("{}.curve", layer.key());
                self.error(key, "the curve doubles back", "list its points by rising old height");
            }
        }
    }

    fn heightmap(&mut self, keys: &Heightmap, layer: &str) {
        if keys.path.is_empty() {
            self.error(format!("{layer}.path"), "the list names no file", "write a path");
        }
        for (key, is_set) in [("channel", keys.channel.is_some()), ("unit", keys.unit.is_some())] {
            if is_set && keys.encoding.is_some() {
                let message = "`encoding` takes all three colours, and gives metres";
                self.error(
                    format!("{layer}.{key}"),
                    message,
                    format!("remove `{key}` or `encoding`"),
                );
            }
        }
    }

    fn anchors(&mut self, region: &Region) {
        for anchor in &region.anchors {
            match (anchor.kind(), anchor.at) {
                (AnchorKind::Point, None) => {
                    let kinds = suggest(&anchor.id, AnchorKind::NAMES.iter().copied());
                    let message = format!("`{}` does not say what to look for", anchor.id);
                    self.error(anchor.key(), message, format!("give it `at` or a `kind`; {kinds}"));
                }
                (AnchorKind::Point, Some(_)) | (_, None) => {}
                (kind, Some(_)) => {
                    let message = format!("the land decides where a `{}` is", kind.name());
                    let hint = "remove `at`, or write `kind: point`";
                    self.error(format!("{}.at", anchor.key()), message, hint);
                }
            }
        }
    }
}
