//! Renames an entry, or the region, without changing the world.

use serde_json::json;

use super::usages::{Reference, references};
use super::{Item, items_of};
use crate::base::genome::Genome;
use crate::base::words::{is_id, to_id};
use crate::spec::entries::entry_keys;
use crate::spec::{Edit, EntryKind, Expression, Signal, Water};
use crate::yaml::{Change, Node};

impl Item<'_> {
    /// Everything that names it follows, and it keeps its seed, so nothing moves.
    /// The error says why it cannot have this name.
    pub fn renamed(self, name: &str) -> Result<Vec<Edit>, String> {
        self.check_new_name(name)?;
        let mut edits = self.renamed_references(name);
        if let Some((key, value)) = self.implied_by_id() {
            edits.push(self.set(key, value));
        }
        edits.extend(self.seed_edit(name));
        if let Some((rule, giving_key)) = self.namesake_rule() {
            edits.push(Edit::set(&format!("{rule}.{giving_key}"), name));
        }
        if self.kind == EntryKind::Biome {
            edits.extend(self.renamed_soil(name));
        }
        if self.kind == EntryKind::Trait {
            edits.push(Edit::new(self.key, Change::Rename(name.to_owned())));
        } else {
            edits.push(self.set("id", name));
        }
        Ok(edits)
    }

    /// A biome's soil is the material of the same name, which the file may colour, and a rule may lay by its id.
    fn renamed_soil(self, name: &str) -> Vec<Edit> {
        let own = |list: &str| {
            let key = format!("materials.{list}.{}", self.id);
            let node = self
                .tree
                .find(&key)
                .filter(|node| node.span.source.path == self.tree.span.source.path);
            node.map(|node| (key, node))
        };
        let rule = own("rules").filter(|(_, rule)| rule.get("material").is_none());
        let rule = rule.map(|(key, _)| Edit::set(&format!("{key}.material"), name));
        rule.into_iter()
            .chain(own("types").map(|(key, _)| Edit::set(&format!("{key}.id"), name)))
            .collect()
    }

    fn renamed_references(self, name: &str) -> Vec<Edit> {
        let found = self.references();
        let mut edits = Vec::new();
        for reference in &found {
            // An alias follows its anchor, and an edit of its own would cut it loose.
            if reference.is_borrowed && self.is_renamed_at_source(reference, &found) {
                continue;
            }
            let change = if reference.is_key {
                Change::Rename(name.to_owned())
            } else if let Some(text) = &reference.expression {
                Change::Set(Expression::with_name_replaced(text, self.id, name).into())
            } else {
                Change::Set(name.into())
            };
            edits.push(Edit { path: reference.path.clone(), change });
        }
        edits
    }

    /// Whether the text that a reference borrows is the entry's id, or another of its references.
    fn is_renamed_at_source(self, borrowed: &Reference, all: &[Reference]) -> bool {
        let is_source = |other: &Reference| !other.is_borrowed && other.span.is(&borrowed.span);
        let id = self.node.get("id");
        let borrows_the_id = id.is_some_and(|id| id.alias.is_none() && id.span.is(&borrowed.span));
        borrows_the_id || all.iter().any(is_source)
    }

    /// A seed defaults to the id. So the old id is written as the seed, and a seed that the new
    /// name makes needless is removed.
    fn seed_edit(self, name: &str) -> Option<Edit> {
        let Some(seed) = self.node.entry("seed") else {
            return match self.kind {
                EntryKind::Layer
                | EntryKind::FinishLayer
                | EntryKind::Field
                | EntryKind::Anchor
                | EntryKind::Pattern => Some(self.set("seed", self.id)),
                EntryKind::Route if self.node.get("per").is_some() => {
                    Some(self.set("seed", self.id))
                }
                _ => None,
            };
        };
        let is_needless = seed.node.text() == Some(name) && !seed.inherited && !self.lends("seed");
        if is_needless { Some(self.remove("seed")) } else { None }
    }

    /// The places that mean this entry by its id.
    fn references(self) -> Vec<Reference> {
        references(self.tree, &[(self.kind, self.id)])
    }

    /// Whether another entry takes this key's value from this one, through an alias or `<<`.
    fn lends(self, key: &str) -> bool {
        let Some(own) = self.node.get(key) else { return false };
        if own.alias.is_some() {
            return false;
        }
        for other in entry_keys(self.tree) {
            if other != self.key
                && let Some(theirs) = self.tree.find(&format!("{other}.{key}"))
                && theirs.span.is(&own.span)
            {
                return true;
            }
        }
        false
    }

    fn check_new_name(self, name: &str) -> Result<(), String> {
        if !is_id(name) {
            return Err(format!(
                "An id is lower-case letters, digits and _, as in {}.",
                to_id(name)
            ));
        }
        if self.is_name_taken(name) {
            return Err(format!("Something here is called {name} already."));
        }
        if !references(self.tree, &[(self.kind, name)]).is_empty() {
            return Err(format!("A rule already means something else by {name}."));
        }
        let uses = self.references();
        if Water::named(name).is_some() && uses.iter().any(|used| used.is_obstacle) {
            return Err(format!("In blocked_by, {name} would mean the water."));
        }
        if self.lends("id") {
            return Err(
                "Another entry takes its id from this one; rename them in the text.".to_owned()
            );
        }
        if uses.iter().any(|used| used.is_key && self.is_in_a_library(used)) {
            return Err(format!("A library's pattern uses {}; rename it there.", self.id));
        }
        Ok(())
    }

    fn is_name_taken(self, name: &str) -> bool {
        let has_name = |list: Option<&Node>| list.is_some_and(|list| list.position(name).is_some());
        if self.kind.is_layer() {
            return ["terrain.layers", "terrain.finish"]
                .iter()
                .any(|list| has_name(self.tree.find(list)));
        }
        if self.kind == EntryKind::Field && Signal::named(name).is_some() {
            return true;
        }
        if !matches!(
            self.kind,
            EntryKind::Anchor | EntryKind::Pattern | EntryKind::Course | EntryKind::Route
        ) {
            return self.tree.find(&format!("{}.{name}", self.list)).is_some();
        }
        // Anchors, courses, routes and patterns share one set of ids, wherever they are nested.
        let anchors = items_of(self.tree.find("anchors"));
        has_name(self.tree.get("anchors"))
            || has_name(self.tree.find("water.courses"))
            || has_name(self.tree.get("features"))
            || has_name(self.tree.get("routes"))
            || anchors.iter().any(|anchor| has_name(anchor.get("features")))
    }

    fn is_in_a_library(self, reference: &Reference) -> bool {
        let node = self.tree.find(&reference.path.join("."));
        node.is_some_and(|node| node.span.source.path != self.tree.span.source.path)
    }
}

/// A region with no genome takes one from its name, which is written out first so that nothing moves.
pub(crate) fn renamed_region(tree: &Node, name: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    if tree.find("meta.genome").is_none()
        && let Some(old_name) = tree.find("meta.name").and_then(Node::text)
    {
        edits.push(Edit::set("meta.genome", json!(Genome::from_name(old_name))));
    }
    edits.push(Edit::set("meta.name", name));
    edits
}
