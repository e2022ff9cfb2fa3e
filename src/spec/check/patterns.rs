//! Checks on feature patterns.

use std::collections::{BTreeMap, HashSet};

use super::Problems;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::{ALL_INSTANCES, PROBLEMS};
use crate::base::words::{grouped, suggest};
use crate::spec::model::{
    Edition, Facing, Landmark, Pattern, Referent, Region, RuleReference, Water, Word,
};
use crate::yaml::Node;

impl Problems {
    pub(super) fn patterns(&mut self, region: &Region) {
        let stated = region
            .patterns
            .iter()
            .filter(|pattern| pattern.enabled)
            .map(|pattern| pattern.count_range().0);
        if stated.sum::<usize>() > ALL_INSTANCES {
            let message =
                format!("the patterns ask for over {} instances in all", grouped(ALL_INSTANCES));
            self.error("features", message, "ask for fewer, or split the region");
        }
        let mut ids: HashSet<&str> = region.anchors.iter().map(|anchor| &*anchor.id).collect();
        for pattern in &region.patterns {
            if !ids.insert(&pattern.id) {
                let message = format!("the id `{}` is used twice", pattern.id);
                let hint =
                    "patterns and anchors share one set of ids across the region; rename one";
                self.error(pattern.key(), message, hint);
            }
            self.counting(region, pattern);
            self.references(region, pattern);
            self.along(region, pattern);
            self.sharing(region, pattern);
            self.variations(pattern);
            self.uses_of_traits(region, pattern);
            if let Some(biome) = &pattern.biome {
                self.land_biome(region, format!("{}.biome", pattern.key()), biome, "a pattern");
            }
        }
        for course in region.water.courses.iter().filter(|course| ids.contains(&*course.id)) {
            let message = format!("the id `{}` is used twice", course.id);
            let hint = "courses share one set of ids with patterns and anchors; rename one";
            self.error(course.key(), message, hint);
        }
    }

    /// Warns of each name in `blocked_by` that stands for two things. There a water wins over an id,
    /// as in no other rule, and an id over a biome.
    pub(super) fn obstacles(&mut self, region: &Region, tree: &Node) {
        for pattern in &region.patterns {
            let key = format!("{}.where.reach.blocked_by", pattern.key());
            let Some(reach) = &pattern.rules.reach else { continue };
            // The default and the presets mean the waters, whatever else has their names.
            if tree.find(&key).is_none_or(|list| list.span.source.path.is_empty()) {
                continue;
            }
            for (position, name) in reach.blocked_by.iter().enumerate() {
                let own = match region.landmark(name, Some(pattern)) {
                    Some(Landmark::Anchor(_)) => "anchor",
                    Some(Landmark::Patterns(_)) => "pattern",
                    Some(Landmark::Course(_)) => "course",
                    Some(Landmark::Route(_)) => "route",
                    _ => continue,
                };
                let message = if Water::named(name).is_some() {
                    format!(
                        "`{name}` is the water here, though in `near` and `avoid` it is the {own}"
                    )
                } else if region.biomes.index(name).is_some() {
                    format!("`{name}` is the {own} here, and not the biome")
                } else {
                    continue;
                };
                let hint = format!("rename the {own}, so that each has a name of its own");
                let warning = Diagnostic::warning(message).with_hint(hint);
                if self.0.len() < PROBLEMS {
                    self.0.push(warning.about(format!("{key}.{position}")));
                }
            }
        }
    }

    fn counting(&mut self, region: &Region, pattern: &Pattern) {
        let key = pattern.key();
        if pattern.density.is_some() && (pattern.instances.is_some() || pattern.per.is_some()) {
            let message = "`density` takes the place of `instances` and `per`";
            let hint = "keep one; `where.near` keeps a density around another pattern";
            self.error(format!("{key}.density"), message, hint);
        }
        if let Some(per) = &pattern.per
            && (region.edition == Edition::First || region.parents_of(pattern).is_empty())
        {
            self.known_pattern(region, format!("{key}.per.of"), &per.of);
        }
        // The children of several patterns are told apart by their parents' seeds.
        let mut by_seed = BTreeMap::new();
        for parent in region.parents_of(pattern).into_iter().map(|parent| &region.patterns[parent])
        {
            if let Some(other) = by_seed.insert(parent.seed(), &parent.id) {
                let message = format!(
                    "`{other}` and `{}` are both parents here, and have one seed",
                    parent.id
                );
                self.error(format!("{key}.per"), message, "give one of them another `seed`");
            }
        }
        if pattern.facing() == Some(Facing::Parent)
            && pattern.per.is_none()
            && pattern.anchor.is_none()
        {
            let hint = "give the pattern `per`, or nest it in an anchor";
            self.error(format!("{key}.facing"), "there is no parent to face", hint);
        }
    }

    pub(super) fn pins(&mut self, region: &Region, tree: &Node) {
        for pattern in &region.patterns {
            let list = format!("{}.pins", pattern.key());
            let written = tree.find(&list).map_or(&[][..], Node::items);
            let written = written.iter().enumerate().filter(|(_, node)| !node.is_null());
            let mut pinned = HashSet::new();
            for (pin, (position, node)) in pattern.pins.iter().zip(written) {
                let key = format!("{list}.{position}");
                if !pinned.insert(pin.index) {
                    let message = format!("instance {} is pinned twice", pin.index);
                    self.error(format!("{key}.index"), message, "keep one pin");
                }
                match &pin.follows {
                    Some(name) => self.followed(region, format!("{key}.follows"), name),
                    None if node.get("at").is_none() => {
                        self.error(key, "`at` is missing", "write two numbers");
                    }
                    None => {}
                }
            }
        }
    }

    fn followed(&mut self, region: &Region, key: String, name: &str) {
        let layers = region.terrain.all_layers().map(|layer| layer.id.as_str());
        let names = layers.chain(region.anchors.iter().map(|anchor| anchor.id.as_str()));
        if names.clone().filter(|&known| known == name).count() > 1 {
            self.error(&key, format!("`{name}` is both a layer and an anchor"), "rename one");
        }
        self.known(key, "layer or anchor", name, names);
    }

    fn references(&mut self, region: &Region, pattern: &Pattern) {
        for RuleReference { key, referent, name } in &pattern.rules.references {
            let key = format!("{}.where.{key}", pattern.key());
            match referent {
                Referent::Biome => self.known_biome(region, key, name),
                Referent::Anchor => self.known_anchor(region, key, name),
                Referent::Pattern => self.known_pattern(region, key, name),
                Referent::Obstacle if region.biomes.index(name).is_some() => {}
                _ => self.landmark(region, Some(pattern), key, name),
            }
        }
    }

    pub(super) fn landmark(
        &mut self,
        region: &Region,
        asker: Option<&Pattern>,
        key: String,
        name: &str,
    ) {
        if region.landmark(name, asker).is_none() {
            let anchors = region.anchors.iter().map(|anchor| anchor.id.as_str());
            let courses = region.water.courses.iter().map(|course| course.id.as_str());
            let patterns = region.patterns.iter().flat_map(|other| [&*other.id, &*other.type_name]);
            let routes = region.routes.iter().map(|route| route.id.as_str());
            let names = Water::NAMES
                .iter()
                .copied()
                .chain(anchors)
                .chain(courses)
                .chain(routes)
                .chain(patterns);
            let message = format!("no water, anchor, pattern or type is called `{name}`");
            self.error(key, message, suggest(name, names));
        }
    }
}
