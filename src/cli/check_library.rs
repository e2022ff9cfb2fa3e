//! `landwright check`, for a library.

use serde_json::{Map, json};

use super::open_region::OpenRegion;
use super::{Context, Failure, Finding, report};
use crate::base::diagnostic::Diagnostic;
use crate::compile::Request;
use crate::spec;
use crate::sprite::{Sources, SpriteSet};
use crate::yaml::Node;

/// What a library may hold, and the key of each.
const CONTENTS: [(&str, &str); 4] = [
    ("patterns", "patterns"),
    ("traits", "traits"),
    ("biomes", "biomes.types"),
    ("materials", "materials.types"),
];

pub(super) fn run(source: &OpenRegion, context: &Context) -> Result<Finding, Failure> {
    let Request { file, files, sprites, remarks, .. } = &source.request;
    let mut diagnostics = remarks.clone();
    let mut contents = Vec::new();
    match spec::load_library(file, &**files) {
        Ok(library) => {
            let sources = Sources::gather(&library.sprites, &[], *sprites, &**files);
            let set = SpriteSet::new(&sources);
            let found = [library.remarks, sources.problems, set.remarks].concat();
            diagnostics.extend(found.into_iter().map(|one| spec::locate(&library.tree, one)));
            contents.extend(CONTENTS.map(|(name, key)| (name, names_at(&library.tree, key))));
        }
        Err(errors) => diagnostics.extend(errors),
    }
    source.print(&diagnostics);
    let has_errors = diagnostics.iter().any(Diagnostic::is_error);
    if context.json {
        let library =
            Map::from_iter(contents.iter().map(|(name, ids)| ((*name).into(), json!(ids))));
        report::json(&json!({
            "fingerprint": null, "genome": null, "attempt": null, "timings": {},
            "diagnostics": diagnostics, "expectations": [], "library": library,
        }));
    } else if !has_errors {
        report::line(&format!("{}, a library", file.path()));
        for (name, ids) in contents.iter().filter(|(_, ids)| !ids.is_empty()) {
            report::line(&format!("  {name:<9} {}", ids.join(", ")));
        }
    }
    if has_errors { Err(Failure::Reported) } else { Ok(Finding::Passed) }
}

fn names_at(tree: &Node, key: &str) -> Vec<String> {
    match tree.find(key) {
        Some(traits) if key == "traits" => {
            traits.entries().iter().map(|entry| entry.key.clone()).collect()
        }
        Some(list) => list.items().iter().filter_map(Node::id).map(str::to_owned).collect(),
        None => Vec::new(),
    }
}
