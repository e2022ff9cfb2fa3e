//! Edits by key. Where the text spells something in shorthand or inherits it, this first writes out
//! as much as the edit needs.

use serde_json::{Value, json};

use super::keys::{Fallback, Kind, REGION};
use super::load::merged_tree;
use crate::base::files::FileSource;
use crate::base::words::closest;
use crate::yaml::{self, Change, Content, EditError, Node};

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
    pub fn typed(key: &str, value: &str) -> Self {
        let kind = key.split('.').try_fold(&*REGION, |kind, step| kind.child(step, None));
        let is_text = matches!(kind, Some(Kind::Genome | Kind::Text | Kind::Prose))
            && !value.starts_with(['"', '\'']);
        match yaml::parse("", value) {
            _ if value.is_empty() => Self::new(key, Change::Remove),
            Ok(node) if !is_text && !node.is_null() => Self::set(key, node.to_value()),
            _ => Self::set(key, value),
        }
    }

    /// The new text of the region whose file is called `name`, and whose libraries are in `files`.
    pub fn apply(
        &self,
        name: &str,
        text: &str,
        files: &dyn FileSource,
    ) -> Result<String, EditError> {
        let merged = merged_tree(name, text, files)?;
        self.refuse_unknown_entry(&merged)?;
        let merged = Some(&merged);
        let mut text = text.to_owned();
        let parse = |text: &str| yaml::parse("", text).map_err(EditError::from);
        let mut written = parse(&text)?;
        // Each step can need one preparation, and the end of the path one more.
        for _ in 0..=self.path.len() {
            let Some(first) = self.preparation(&written, merged) else { break };
            text = yaml::apply(&text, &as_written(&first.path, &written), &first.change)?;
            written = parse(&text)?;
        }
        let tidy = self.tidied(&written);
        let edited = yaml::apply(&text, &as_written(&tidy.path, &written), &tidy.change)?;
        // An emptied list must stay, or the inherited one that it took the place of would come back.
        let list = &self.path[..self.path.len().saturating_sub(1)];
        let is_list = |tree: &Node| {
            tree.find(&list.join(".")).is_some_and(|node| matches!(node.content, Content::List(_)))
        };
        let merges_by_id = list.first().is_some_and(|section| section == "biomes");
        if tidy != *self
            && !merges_by_id
            && merged_tree(name, &edited, files).is_ok_and(|tree| is_list(&tree))
        {
            return yaml::apply(&text, &as_written(list, &written), &Change::Set(json!([])));
        }
        Ok(edited)
    }

    /// A mistyped id gets the likely one.
    fn refuse_unknown_entry(&self, merged: &Node) -> Result<(), EditError> {
        for (depth, step) in self.path.iter().enumerate().filter(|_| self.path[0] != "biomes") {
            let Some(list) = merged
                .find(&self.path[..depth].join("."))
                .filter(|list| matches!(list.content, Content::List(_)))
            else {
                continue;
            };
            if let (None, Some(likely)) =
                (list.position(step), closest(step, list.items().iter().filter_map(Node::id)))
            {
                return Err(EditError::Mistyped(self.path[..=depth].join("."), likely.to_owned()));
            }
        }
        Ok(())
    }

    fn preparation(&self, written: &Node, merged: Option<&Node>) -> Option<Self> {
        let (mut kind, mut written, mut merged) = (&*REGION, Some(written), merged);
        let rearranges = matches!(self.change, Change::Insert(..) | Change::Swap(_));
        for depth in 0..self.path.len() + usize::from(rearranges) {
            let (path, step) = (self.path[..depth].to_vec(), self.path.get(depth));
            let merges_by_id = path.len() == 2 && path[0] == "biomes";
            let change = match kind {
                Kind::List { .. } if merges_by_id => step
                    .filter(|&id| written.is_none_or(|list| list.position(id).is_none()))
                    .map(|id| Change::Insert(usize::MAX, json!({"id": id}))),
                // One value in a list's place can be changed where it stands.
                Kind::List { .. }
                    if written.is_some() && step.is_some() && !self.replaces_an_item(depth) =>
                {
                    None
                }
                Kind::List { .. }
                    if !matches!(written, Some(Node { content: Content::List(_), .. })) =>
                {
                    let items = written.or(merged).map_or(&[][..], Node::items);
                    (!items.is_empty())
                        .then(|| Change::Set(items.iter().map(Node::to_value).collect()))
                }
                Kind::Record { keys, spread: true } => (written.or(merged))
                    .filter(|node| node.text().is_some())
                    .map(|both| {
                        json!({
                            keys[0].name: both.to_value(), keys[1].name: both.to_value(),
                        })
                    })
                    .map(Change::Set),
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

    /// Removing the last key of a mapping removes the mapping too, unless its being there means
    /// something, as `erosion: {}` does.
    fn tidied(&self, written: &Node) -> Self {
        let Some((last, parent_path)) = self.path.split_last() else { return self.clone() };
        let (mut kind, mut parent, mut fallback) = (Some(&*REGION), Some(written), None);
        for step in parent_path {
            let keys = kind.map(|kind| kind.keys(parent)).unwrap_or_default();
            fallback = keys.into_iter().find(|key| key.name == step);
            kind = kind.and_then(|kind| kind.child(step, parent));
            parent = parent.and_then(|node| node.child(step));
        }
        let is_only_member = parent.is_some_and(|node| match &node.content {
            Content::List(items) => items.len() == 1,
            _ => matches!(node.entries(), [only] if only.key == *last && !only.inherited),
        });
        let (Some(key), Change::Remove, true) = (fallback, &self.change, is_only_member) else {
            return self.clone();
        };
        let has_own_defaults =
            key.kind.keys(None).iter().any(|key| matches!(key.fallback, Fallback::Value(_)));
        match key.fallback {
            Fallback::Derived(_) if has_own_defaults => {
                Self { path: parent_path.to_vec(), change: Change::Set(json!({})) }
            }
            Fallback::Required => self.clone(),
            _ => Self { path: parent_path.to_vec(), change: Change::Remove }.tidied(written),
        }
    }
}

/// The path without the steps into lists that are written as their one item.
fn as_written(path: &[String], written: &Node) -> Vec<String> {
    let (mut kind, mut node) = (Some(&*REGION), Some(written));
    let is_spelled_out = |step: &&String| {
        let is_lone = matches!(kind, Some(Kind::List { .. }))
            && node.is_some_and(|node| {
                !matches!(node.content, Content::List(_)) && node.position(step).is_some()
            });
        kind = kind.and_then(|kind| kind.child(step, node));
        node = node.and_then(|node| node.child(step));
        !is_lone
    };
    path.iter().filter(is_spelled_out).cloned().collect()
}
