//! Merges libraries, presets and the built-in tables of biomes and materials into a region's tree.
//!
//! Merging trees rather than models keeps every value's span, so an error points into the file that
//! has it, and the inspector can show what is inherited.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::keys::{LIBRARY, same_word};
use super::library::read_tree;
use super::model::Edition;
use super::read::Reader;
use crate::base::files::{FileSource, resolve};
use crate::base::limits::INCLUDES;
use crate::base::words::suggest;
use crate::yaml::{Content, Entry, Node, built_in};

static BIOME_TYPES: LazyLock<Node> =
    LazyLock::new(|| built_in(include_str!("../../resources/tables/biomes.yml")));
static CLASSIC: LazyLock<Node> =
    LazyLock::new(|| built_in(include_str!("../../resources/tables/classic.yml")));
static REGIONAL: LazyLock<Node> =
    LazyLock::new(|| built_in(include_str!("../../resources/tables/regional.yml")));
static CLIMATE: LazyLock<Node> =
    LazyLock::new(|| built_in(include_str!("../../resources/tables/climate.yml")));
static MATERIALS: LazyLock<Node> =
    LazyLock::new(|| built_in(include_str!("../../resources/tables/materials.yml")));

static ROUTES: LazyLock<Node> =
    LazyLock::new(|| built_in(include_str!("../../resources/tables/routes.yml")));

/// Whether the program itself supplies the biome, the material or the rule at this key of a region.
pub(super) fn is_built_in(key: &str, tree: &Node) -> bool {
    [&BIOME_TYPES, preset_rules(tree), &MATERIALS].iter().any(|table| table.find(key).is_some())
}

fn preset_rules(tree: &Node) -> &'static Node {
    let preset = tree.find("biomes.preset").and_then(Node::text).unwrap_or_default();
    if same_word("regional", preset) {
        &REGIONAL
    } else if same_word("climate", preset) {
        &CLIMATE
    } else {
        &CLASSIC
    }
}

/// Returns the names that `use` can take.
pub(super) fn inherit(
    tree: &mut Node,
    edition: Edition,
    files: &dyn FileSource,
    reader: &mut Reader,
) -> Vec<String> {
    let mut libraries = Libraries { files, reader, loaded: Vec::new() };
    libraries.include_all(tree, &mut vec![tree.span.source.path.clone()]);
    let Libraries { loaded, reader, .. } = libraries;

    // The last library is merged first, since what is already there wins.
    for library in loaded.iter().rev() {
        merge(tree, library, &["include", "patterns"], edition);
    }
    merge(tree, preset_rules(tree), &[], edition);
    merge(tree, &BIOME_TYPES, &[], edition);
    if edition > Edition::First {
        merge(tree, &MATERIALS, &[], edition);
    }

    let own = loaded.iter().rev().filter_map(|library| library.get("patterns"));
    let templates: Vec<&Node> = own.flat_map(Node::items).chain(edition.presets()).collect();
    expand_patterns(tree, &templates, edition, reader);
    for anchor in tree.get_mut("anchors").map(Node::items_mut).unwrap_or_default() {
        expand_patterns(anchor, &templates, edition, reader);
    }
    for route in tree.get_mut("routes").map(Node::items_mut).unwrap_or_default() {
        let name =
            route.get("use").and_then(Node::text).unwrap_or_default().trim_end_matches(['s', 'S']);
        if let Some(preset) = ROUTES.entries().iter().find(|preset| same_word(&preset.key, name)) {
            merge(route, &preset.node, &[], edition);
        }
    }
    distinct_ids(&templates)
}

/// Gives each of a library's own patterns what its `use` names.
pub(super) fn inherit_in_library(tree: &mut Node, files: &dyn FileSource, reader: &mut Reader) {
    let mut libraries = Libraries { files, reader, loaded: Vec::new() };
    libraries.include_all(tree, &mut vec![tree.span.source.path.clone()]);
    let Libraries { mut loaded, reader, .. } = libraries;
    loaded.push(tree.clone());
    let written = loaded.iter().rev().filter_map(|library| library.get("patterns"));
    let templates = Vec::from_iter(written.flat_map(Node::items).chain(Edition::NEWEST.presets()));
    for pattern in tree.get_mut("patterns").map(Node::items_mut).unwrap_or_default() {
        let mut others = templates.clone();
        others.retain(|template| !template.span.is(&pattern.span));
        start_from_templates(pattern, &others, Edition::NEWEST, reader);
    }
}

/// The trees of the libraries that a region includes, directly or not, the winning one first.
pub(crate) fn libraries_of(tree: &Node, files: &dyn FileSource) -> Vec<Node> {
    let mut libraries = Libraries { files, reader: &mut Reader::default(), loaded: Vec::new() };
    libraries.include_all(tree, &mut vec![tree.span.source.path.clone()]);
    libraries.loaded.into_iter().rev().collect()
}

/// Gives each pattern of the region, or of an anchor, what its `use` names.
fn expand_patterns(owner: &mut Node, templates: &[&Node], edition: Edition, reader: &mut Reader) {
    for pattern in owner.get_mut("features").map(Node::items_mut).unwrap_or_default() {
        start_from_templates(pattern, templates, edition, reader);
        if edition > Edition::First && pattern.get("use").is_none() {
            take_the_rules_of_its_type(pattern, edition);
        }
    }
}

fn take_the_rules_of_its_type(pattern: &mut Node, edition: Edition) -> Option<()> {
    if pattern.get("where").is_some() {
        return None;
    }
    let rules = edition.rules_of_type(pattern.get("type")?.text()?)?;
    let entries = pattern.entries_mut()?;
    entries.retain(|entry| entry.key != "where");
    entries.push(inherited(rules));
    Some(())
}

fn distinct_ids(templates: &[&Node]) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let mut ids = Vec::new();
    for id in templates.iter().filter_map(|template| template.id()) {
        let is_new = seen.insert(id);
        if is_new {
            ids.push(id.to_owned());
        }
    }
    ids
}

struct Libraries<'a> {
    files: &'a dyn FileSource,
    reader: &'a mut Reader,
    /// Each after those that it includes.
    loaded: Vec<Node>,
}

impl Libraries<'_> {
    fn include_all(&mut self, tree: &Node, chain: &mut Vec<String>) {
        for named in tree.get("include").map(Node::items).unwrap_or_default() {
            let Some(text) = named.text() else { continue };
            chain.push(resolve(&named.span.source.path, text));
            self.include(named, chain);
            chain.pop();
        }
    }

    /// Loads the last file of `chain`, which `named` refers to.
    fn include(&mut self, named: &Node, chain: &mut Vec<String>) -> Option<()> {
        let (path, includers) = chain.split_last()?;
        if includers.contains(path) {
            let message = format!("files include each other in a loop: {}", chain.join(" → "));
            return self.reader.fail(&named.span, message, "remove one of these includes");
        }
        if self.loaded.iter().any(|library| library.span.source.path == *path) {
            return None;
        }
        if self.loaded.len() + chain.len() > INCLUDES + 1 {
            let message = format!("a region can include at most {INCLUDES} files");
            return self.reader.fail(&named.span, message, "merge some of them");
        }
        match read_tree(self.files, path, &mut self.reader.remarks) {
            Ok(library) => {
                self.reader.value(&library, &LIBRARY);
                self.include_all(&library, chain);
                self.loaded.push(library);
            }
            Err(errors) => {
                for error in errors {
                    // An error about the whole file is shown where the file is named.
                    let has_line = error.place.line > 0;
                    let error = if has_line { error } else { error.at(named.span.place()) };
                    self.reader.errors.push(error);
                }
            }
        }
        Some(())
    }
}

/// Follows `use` from template to template. A library's pattern may build on the preset of its name.
fn start_from_templates(
    pattern: &mut Node,
    templates: &[&Node],
    edition: Edition,
    reader: &mut Reader,
) -> Option<()> {
    let mut wanted = pattern.get("use")?.clone();
    let mut unused = templates.to_vec();
    loop {
        let name = wanted.text()?;
        let called = |template: &&Node| template.id().is_some_and(|id| same_word(id, name));
        let Some(position) = unused.iter().position(called) else {
            let (message, hint) = if templates.iter().any(called) {
                (format!("`{name}` uses itself, in a loop"), "remove this `use`".to_owned())
            } else {
                (
                    format!("no library pattern or preset is called `{name}`"),
                    suggest(name, templates.iter().filter_map(|template| template.id())),
                )
            };
            return reader.fail(&wanted.span, message, hint);
        };
        let template = unused.remove(position);
        // `density` and `instances` exclude each other, so having one keeps the other out.
        let skipped: &[&str] = if pattern.get("along").is_some() {
            // The line says how many there are, and how far apart.
            &["id", "instances", "density", "spacing"]
        } else if pattern.get("density").is_some() {
            &["id", "instances"]
        } else if pattern.get("instances").is_some() {
            &["id", "density"]
        } else {
            &["id"]
        };
        merge(pattern, template, skipped, edition);
        wanted = template.get("use")?.clone();
    }
}

/// Gives `local` whatever `base` has and it lacks, key by key.
fn merge(local: &mut Node, base: &Node, skipped: &[&str], edition: Edition) {
    let Some(entries) = local.entries_mut() else { return };
    for offered in base.entries().iter().filter(|entry| !skipped.contains(&entry.key.as_str())) {
        let Some(own) = entries.iter_mut().find(|own| own.key == offered.key) else {
            entries.push(inherited(offered));
            continue;
        };
        let variant = |node: &Node| node.entries().first().map(|entry| entry.key.clone());
        match offered.key.as_str() {
            "properties" | "vary" if edition > Edition::First => {
                merge_data(&mut own.node, &offered.node)
            }
            "biomes" | "materials" | "traits" | "sprites"
                if own.node.is_null() && !offered.node.entries().is_empty() =>
            {
                *own = inherited(offered);
            }
            "rules" | "types" => {
                merge_by_id(&mut own.node, &offered.node, offered.key == "rules", edition)
            }
            "geometry" if variant(&own.node) != variant(&offered.node) => {}
            _ => merge(&mut own.node, &offered.node, &[], edition),
        }
    }
}

/// The same for the game's own data, in which no key means anything to Landwright.
fn merge_data(local: &mut Node, base: &Node) {
    let Some(entries) = local.entries_mut() else { return };
    for offered in base.entries() {
        match entries.iter_mut().find(|own| own.key == offered.key) {
            Some(own) => merge_data(&mut own.node, &offered.node),
            None => entries.push(inherited(offered)),
        }
    }
}

/// Entries that `base` has keep its order; new ones go before or after them all.
fn merge_by_id(local: &mut Node, base: &Node, new_first: bool, edition: Edition) {
    let mut new = local.items().to_vec();
    let mut known = Vec::new();
    for offered in base.items() {
        if let Some(position) = new.iter().position(|own| own.id() == offered.id()) {
            let mut own = new.remove(position);
            merge(&mut own, offered, &[], edition);
            known.push(own);
        } else {
            known.push(all_inherited(offered));
        }
    }
    let parts = if new_first { [new, known] } else { [known, new] };
    local.content = Content::List(parts.concat());
}

pub(super) fn inherited(entry: &Entry) -> Entry {
    Entry { inherited: true, node: all_inherited(&entry.node), ..entry.clone() }
}

fn all_inherited(node: &Node) -> Node {
    let content = match &node.content {
        Content::Map(entries) => Content::Map(entries.iter().map(inherited).collect()),
        Content::List(items) => Content::List(items.iter().map(all_inherited).collect()),
        scalar @ Content::Scalar(..) => scalar.clone(),
    };
    Node::new(content, node.span.clone())
}
