//! Renaming, duplicating, moving, disabling and deleting the entries of a region, and moving them to a
//! library, each in a way that leaves the rest of the file true.

mod delete;
mod duplicate;
mod rename;
mod reorder;
mod rule_order;
mod to_library;
mod usages;

use serde_json::Value;

use super::edit::Edit;
use super::inherit::is_built_in;
use super::model::{AnchorKind, EntryKind, EntryRef, Word};
use crate::yaml::{Change, Node};
pub(crate) use rename::renamed_region;
pub(crate) use rule_order::rules_in_order;
pub(crate) use to_library::TwoFiles;

/// One entry of a region's tree, which has what it inherits merged in.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    tree: &'a Node,
    node: &'a Node,
    key: &'a str,
    /// The key of the list or the mapping that holds it.
    list: &'a str,
    pub id: &'a str,
    pub kind: EntryKind,
}

impl<'a> Item<'a> {
    /// None for a section, and for a key that is no entry of the tree.
    pub fn at(tree: &'a Node, key: &'a str) -> Option<Self> {
        let (list, id) = key.rsplit_once('.')?;
        let kind = EntryRef::parse(key)?.kind;
        Some(Self { tree, node: tree.find(key)?, key, list, id, kind })
    }

    fn set(self, key: &str, value: impl Into<Value>) -> Edit {
        Edit::set(&format!("{}.{key}", self.key), value)
    }

    /// Whether the region's own file is where it comes from, and not a preset or a library.
    pub fn is_own(self) -> bool {
        self.node.span.source.path == self.tree.span.source.path
            && !is_built_in(self.key, self.tree)
    }

    pub fn is_enabled(self) -> bool {
        let Some(flag) = self.node.get("enabled").and_then(Node::text) else { return true };
        !matches!(&*flag.to_lowercase(), "false" | "no" | "off")
    }

    /// The edit that turns it off, or on again. None for a biome or a material, which is used or not by its rules.
    pub fn switched(self) -> Option<Edit> {
        if self.kind.given_by().is_some() {
            return None;
        }
        if self.is_enabled() {
            return Some(self.set("enabled", false));
        }
        let is_inherited = self.node.entry("enabled").is_some_and(|entry| entry.inherited);
        if is_inherited { Some(self.set("enabled", true)) } else { Some(self.remove("enabled")) }
    }

    fn remove(self, key: &str) -> Edit {
        Edit::new(&format!("{}.{key}", self.key), Change::Remove)
    }

    /// The key whose default follows the id, with the value that it now has, if it is not written.
    /// It must be written out before the id changes.
    fn implied_by_id(self) -> Option<(&'static str, &'a str)> {
        let (key, value) = match self.kind {
            EntryKind::Anchor => {
                ("kind", AnchorKind::from_name(self.id).unwrap_or(AnchorKind::Point).name())
            }
            kind => (kind.giving_key()?, self.id),
        };
        if self.node.get(key).is_some() { None } else { Some((key, value)) }
    }

    /// The key of the rule that gives this biome or material by sharing its id, and the key in that rule
    /// which would name it.
    fn namesake_rule(self) -> Option<(String, &'static str)> {
        let rules = self.kind.given_by()?;
        let giving_key = rules.giving_key()?;
        let key = EntryRef::new(rules, self.id).to_string();
        let rule = self.tree.find(&key)?;
        if rule.get(giving_key).is_some() { None } else { Some((key, giving_key)) }
    }
}

/// The items of a list that may be absent.
fn items_of(list: Option<&Node>) -> &[Node] {
    list.map(Node::items).unwrap_or_default()
}

/// The step of a path that leads to a list's item: its id, or else its position.
fn step_to(item: &Node, position: usize) -> String {
    match item.id() {
        Some(id) => id.to_owned(),
        None => position.to_string(),
    }
}
