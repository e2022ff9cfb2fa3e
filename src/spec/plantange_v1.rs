//! Files from the `net.plantange/v1` profile, which carry keys that do not shape the world.

use super::inherit::inherited;
use super::model::Edition;
use crate::base::diagnostic::Diagnostic;
use crate::yaml::{Content, Entry, Node};

fn is_of_the_profile(tree: &Node) -> bool {
    tree.get("apiVersion").and_then(Node::text) == Some("net.plantange/v1")
}

/// Gives a file of the profile an island, if it has no terrain of its own.
pub(super) fn add_default_terrain(tree: &mut Node, edition: Edition) {
    if is_of_the_profile(tree) && tree.get("terrain").is_none() {
        take(tree, &["terrain"]);
        if let Some(entries) = tree.entries_mut() {
            entries.extend(edition.defaults().profile.entries().iter().map(inherited));
        }
    }
}

/// Takes the profile's own keys out of the tree, not out of the file, and says so once.
pub(super) fn set_aside_profile_keys(tree: &mut Node) -> Option<Diagnostic> {
    let says = |key, value| tree.get(key).and_then(Node::text) == Some(value);
    if !is_of_the_profile(tree) {
        return None;
    }
    let markers: &[&str] =
        if says("kind", "simulation.region") { &["apiVersion", "kind"] } else { &["apiVersion"] };
    take(tree, markers);
    let mut idle = take(tree, &["architecture", "refs", "hydrology", "natives"]);
    if let Some(meta) = tree.get_mut("meta") {
        idle.extend(take(meta, &["biome"]));
    }
    if let Some(Node { content: Content::List(anchors), .. }) = tree.get_mut("anchors") {
        anchors.retain_mut(|anchor| {
            let refers = anchor.get("ref").is_some();
            idle.extend(take(anchor, &["presence", "ref"]));
            !refers || anchor.entries().iter().any(|entry| entry.key != "id")
        });
    }
    let place = idle.first()?.key_span.place();
    let mut names: Vec<_> = idle.iter().map(|entry| format!("`{}`", entry.key)).collect();
    names.sort();
    names.dedup();
    let message = format!("{}: kept as written, but not shaping the world", names.join(", "));
    Some(Diagnostic::notice(message).at(place))
}

fn take(node: &mut Node, keys: &[&str]) -> Vec<Entry> {
    let listed = |entry: &mut Entry| keys.contains(&entry.key.as_str());
    node.entries_mut().map(|entries| entries.extract_if(.., listed).collect()).unwrap_or_default()
}
