//! Edits by key. Where the text spells something in shorthand or inherits it, this first writes out
//! as much as the edit needs.

mod heirs;
mod removal;
mod typed;

use serde_json::{Map, Value, json};

pub(crate) use typed::{doubt_about_typed, typed_value};

use super::keys::{Key, Kind};
use super::library::keys_of;
use super::load::merged_tree;
use super::model::TABLES;
use crate::base::files::{FileSource, resolve};
use crate::base::words::closest;
use crate::yaml::{self, Change, Content, EditError, Node, YamlFile};
use removal::remove;

/// One change to a region's text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit {
    pub path: Vec<String>,
    pub change: Change,
}

impl Edit {
    /// `key` is dotted, with list entries by id or position: `features.old_peat_bog.instances.max`.
    pub fn new(key: &str, change: Change) -> Self {
        Self { path: key.split('.').map(str::to_owned).collect(), change }
    }

    pub fn set(key: &str, value: impl Into<Value>) -> Self {
        Self::new(key, Change::Set(value.into()))
    }

    /// The dotted key.
    pub fn key(&self) -> String {
        self.path.join(".")
    }

    /// An edit whose value is typed as it would be in the file. No value removes the key.
    pub fn typed(key: &str, typed: &str) -> Self {
        if typed.is_empty() {
            return Self::new(key, Change::Remove);
        }
        Self::set(key, typed_value(typed::kind_at(key), typed))
    }

    /// A region's or a library's file after this edit. What it includes is in `files`.
    pub fn apply(&self, file: &YamlFile, files: &dyn FileSource) -> Result<YamlFile, EditError> {
        let merged = merged_tree(file, files)?;
        self.refuse_unknown_entry(&merged)?;
        let edited = self.splice(file, &merged, files)?;
        match heirs::shielded(self, file, &edited, &merged)? {
            Some(shielded) => self.splice(&shielded, &merged, files),
            None => Ok(edited),
        }
    }

    fn splice(
        &self,
        file: &YamlFile,
        merged: &Node,
        files: &dyn FileSource,
    ) -> Result<YamlFile, EditError> {
        let mut file = file.clone();
        // Each step can need one preparation, and the end of the path one more.
        for _ in 0..=self.path.len() {
            let Some(first) = self.preparation(file.tree()?, Some(merged)) else { break };
            file = first.apply_as_written(&file)?;
        }
        match self.change {
            Change::Remove => remove(&self.path, &file, files),
            _ => self.apply_as_written(&file),
        }
    }

    /// Makes just this change, with no preparation.
    fn apply_as_written(&self, file: &YamlFile) -> Result<YamlFile, EditError> {
        yaml::apply(file, &as_written(&self.path, file.tree()?), &self.change)
    }

    /// A mistyped id gets the likely one.
    fn refuse_unknown_entry(&self, merged: &Node) -> Result<(), EditError> {
        // A new id under `biomes` adds an entry, or changes a built-in one.
        if self.path.first().is_some_and(|section| TABLES.contains(&section.as_str())) {
            return Ok(());
        }
        for (depth, step) in self.path.iter().enumerate() {
            let Some(list) = merged.find(&self.path[..depth].join(".")) else { continue };
            let Content::List(items) = &list.content else { continue };
            if list.position(step).is_none()
                && let Some(likely) = closest(step, items.iter().filter_map(Node::id))
            {
                return Err(EditError::Mistyped(self.path[..=depth].join("."), likely.to_owned()));
            }
        }
        Ok(())
    }

    /// The first edit that must come before this one, to write out something on its path that is
    /// inherited or in shorthand. None once the path is ready.
    fn preparation(&self, written: &Node, merged: Option<&Node>) -> Option<Self> {
        let mut kind = keys_of(written);
        let mut written = Some(written);
        let root = merged;
        let mut merged = merged;
        let rearranges = matches!(self.change, Change::Insert(..) | Change::Swap(_));
        for depth in 0..self.path.len() + usize::from(rearranges) {
            let path = self.path[..depth].to_vec();
            let step = self.path.get(depth);
            let merges_by_id = path.len() == 2 && TABLES.contains(&path[0].as_str());
            let change = match kind {
                Kind::List { .. } if merges_by_id => {
                    let id = step?;
                    let is_written = written.is_some_and(|list| list.position(id).is_some());
                    if is_written {
                        None
                    } else {
                        Some(Change::Insert(usize::MAX, json!({"id": id})))
                    }
                }
                // One value in a list's place can be changed where it stands.
                Kind::List { .. }
                    if written.is_some() && step.is_some() && !self.replaces_an_item(depth) =>
                {
                    None
                }
                Kind::List { item, .. }
                    if !matches!(written, Some(Node { content: Content::List(_), .. })) =>
                {
                    written.or(merged).and_then(|node| written_out_list(node, item))
                }
                Kind::Record { .. } if written.is_none() && is_taken_whole(&path, root) => {
                    merged.map(|default| Change::Set(default.to_written()))
                }
                Kind::Record { keys, shorthand } => {
                    let values = written.or(merged).and_then(|node| shorthand.expand(keys, node));
                    values.map(|values| written_out_record(keys, values))
                }
                _ => None,
            };
            if let Some(change) = change {
                return Some(Self { path, change });
            }
            kind = kind.child(step?, written.or(merged))?;
            written = written.and_then(|node| node.child(step?));
            merged = merged.and_then(|node| node.child(step?));
        }
        None
    }

    /// Whether this takes out the item of the list at `depth`, or puts a list in its place.
    fn replaces_an_item(&self, depth: usize) -> bool {
        depth + 1 == self.path.len()
            && matches!(self.change, Change::Remove | Change::Set(Value::Array(_)))
    }
}

/// Whether a mapping is inherited only while the file has none of its own, as a profile's default terrain
/// is, and the rules of a bare type.
fn is_taken_whole(path: &[String], merged: Option<&Node>) -> bool {
    match path {
        [section] => section == "terrain",
        [pattern @ .., last] if last == "where" => {
            let pattern = merged.and_then(|tree| tree.find(&pattern.join(".")));
            let rules = pattern.filter(|pattern| pattern.get("use").is_none());
            let rules = rules.and_then(|pattern| pattern.get("where"));
            rules.is_some_and(|rules| rules.span.source.path.is_empty())
        }
        _ => false,
    }
}

/// Spells a list out in full. None if it has no items.
fn written_out_list(list: &Node, item_kind: &Kind) -> Option<Change> {
    if list.items().is_empty() {
        return None;
    }
    Some(Change::Set(list.items().iter().map(|item| own_value(item, item_kind)).collect()))
}

/// Spells the values of a shorthand out as a mapping.
fn written_out_record(keys: &[Key], values: Vec<(&str, &Node)>) -> Change {
    let mut entries = Map::new();
    for (key, (name, node)) in keys.iter().zip(values) {
        entries.insert(name.to_owned(), own_value(node, &key.kind));
    }
    Change::Set(entries.into())
}

/// A node's data for writing into the region's own file, from which its paths must lead.
fn own_value(node: &Node, kind: &Kind) -> Value {
    let file = &node.span.source.path;
    let child = |step: &str, child: &Node| match kind.child(step, Some(node)) {
        Some(kind) => own_value(child, kind),
        None => child.to_written(),
    };
    match (kind, &node.content, node.text()) {
        (Kind::Path, _, Some(path)) if file.contains('/') => resolve(file, path).into(),
        (Kind::List { .. }, Content::List(items), _) => {
            items.iter().map(|item| child("0", item)).collect()
        }
        (Kind::List { item, .. }, ..) => own_value(node, item),
        (_, Content::Map(entries), _) => entries
            .iter()
            .map(|entry| (entry.key.clone(), child(&entry.key, &entry.node)))
            .collect(),
        _ => node.to_written(),
    }
}

/// The path without the steps into lists that are written as their one item.
fn as_written(path: &[String], written: &Node) -> Vec<String> {
    let mut kind = Some(keys_of(written));
    let mut node = Some(written);
    let mut steps = Vec::new();
    for step in path {
        let is_lone_item = matches!(kind, Some(Kind::List { .. }))
            && node.is_some_and(|node| {
                !matches!(node.content, Content::List(_)) && node.position(step).is_some()
            });
        if !is_lone_item {
            steps.push(step.clone());
        }
        kind = kind.and_then(|kind| kind.child(step, node));
        node = node.and_then(|node| node.child(step));
    }
    steps
}
