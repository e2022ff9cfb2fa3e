//! Renaming, duplicating, moving, disabling and deleting the entries of a region, each as a list of
//! edits that leaves the rest of the file true.

mod references;
mod rule_order;

use serde_json::{Value, json};

use super::edit::Edit;
use super::entries::entry_keys;
use super::inherit::is_built_in;
use super::model::{AnchorKind, EntryKind, EntryRef, Water, Word};
use crate::base::genome::Genome;
use crate::base::words::{is_id, to_id};
use crate::yaml::{Change, Node};
use references::{Reference, references};
pub(crate) use rule_order::rules_in_order;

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
        self.node
            .get("enabled")
            .and_then(Node::text)
            .is_none_or(|flag| !matches!(&*flag.to_lowercase(), "false" | "no" | "off"))
    }

    /// None for a biome, which is used or not by its rules.
    pub fn switched(self) -> Option<Edit> {
        let is_inherited = self.node.entry("enabled").is_some_and(|entry| entry.inherited);
        (self.kind != EntryKind::Biome).then(|| match self.is_enabled() {
            false if !is_inherited => Edit::new(&format!("{}.enabled", self.key), Change::Remove),
            enabled => self.set("enabled", !enabled),
        })
    }

    fn siblings(self) -> Vec<String> {
        let list = self.tree.find(self.list);
        match self.kind {
            EntryKind::BiomeRule => {
                rules_in_order(self.tree).into_iter().map(str::to_owned).collect()
            }
            EntryKind::Trait => list
                .iter()
                .flat_map(|map| map.entries())
                .filter(|entry| !entry.inherited)
                .map(|entry| entry.key.clone())
                .collect(),
            _ => (0..)
                .zip(list.map_or(&[][..], Node::items))
                .map(|(position, item)| item.id().map_or(format!("{position}"), str::to_owned))
                .collect(),
        }
    }

    /// The position of the first of the two that change places.
    fn swap_position(self, later: bool) -> Option<usize> {
        let siblings = self.siblings();
        let position = siblings
            .iter()
            .position(|id| id == self.id)
            .filter(|_| self.kind != EntryKind::Biome)?;
        position.checked_sub(usize::from(!later)).filter(|first| first + 1 < siblings.len())
    }

    pub fn can_move(self, later: bool) -> bool {
        self.swap_position(later).is_some()
    }

    /// One place earlier or later; none at the end of its list.
    pub fn moved(self, later: bool) -> Option<Vec<Edit>> {
        let first = self.swap_position(later)?;
        match self.kind {
            EntryKind::BiomeRule => rule_order::swap(self.tree, first),
            _ => Some(vec![Edit::new(self.list, Change::Swap(first))]),
        }
    }

    /// The key whose default follows the id, with the value that it now has, if it is not written.
    fn implied(self) -> Option<(&'static str, &'a str)> {
        let implied = match self.kind {
            EntryKind::Anchor => {
                ("kind", AnchorKind::from_name(self.id).unwrap_or(AnchorKind::Point).name())
            }
            EntryKind::BiomeRule => ("biome", self.id),
            _ => return None,
        };
        self.node.get(implied.0).is_none().then_some(implied)
    }

    /// Everything that names it follows, and it keeps its seed, so nothing moves. Or why it cannot be.
    pub fn renamed(self, name: &str) -> Result<Vec<Edit>, String> {
        self.refuse(name).map_or(Ok(()), Err)?;
        let mut edits = Vec::new();
        let found = self.references();
        // An alias follows its anchor, and an edit of its own would cut it loose.
        let id = self.node.get("id").filter(|id| id.alias.is_none());
        let follows_another = |one: &&Reference| {
            let is_its_anchor = |other: &Reference| !other.is_borrowed && other.span.is(&one.span);
            one.is_borrowed
                && (found.iter().any(is_its_anchor) || id.is_some_and(|id| id.span.is(&one.span)))
        };
        for reference in found.iter().filter(|one| !follows_another(one)) {
            let change = if reference.is_key {
                Change::Rename(name.to_owned())
            } else {
                Change::Set(name.into())
            };
            edits.push(Edit { path: reference.path.clone(), change });
        }
        edits.extend(self.implied().map(|(key, value)| self.set(key, value)));
        match (self.kind, self.node.entry("seed")) {
            (EntryKind::Layer | EntryKind::Anchor | EntryKind::Pattern, None) => {
                edits.push(self.set("seed", self.id))
            }
            (_, Some(seed))
                if seed.node.text() == Some(name) && !seed.inherited && !self.lends("seed") =>
            {
                edits.push(Edit::new(&format!("{}.seed", self.key), Change::Remove))
            }
            _ => {}
        }
        edits.extend(self.namesake_rule().map(|rule| Edit::set(&format!("{rule}.biome"), name)));
        edits.push(if self.kind == EntryKind::Trait {
            Edit::new(self.key, Change::Rename(name.to_owned()))
        } else {
            self.set("id", name)
        });
        Ok(edits)
    }

    /// The places that mean this entry by its id.
    fn references(self) -> Vec<Reference> {
        let mut found = references(self.tree, &[(self.kind, self.id)]);
        found.retain(|one| !one.means_a_water);
        found
    }

    /// Whether another entry has this very value of its own, through an alias or `<<`.
    fn lends(self, key: &str) -> bool {
        let Some(own) = self.node.get(key).filter(|own| own.alias.is_none()) else { return false };
        let mut others = entry_keys(self.tree).into_iter().filter(|other| other != self.key);
        others.any(|other| {
            self.tree
                .find(&format!("{other}.{key}"))
                .is_some_and(|theirs| theirs.span.is(&own.span))
        })
    }

    /// The key of the rule that gives this biome by sharing its id.
    fn namesake_rule(self) -> Option<String> {
        let key = format!("biomes.rules.{}", self.id);
        (self.kind == EntryKind::Biome && self.tree.find(&key)?.get("biome").is_none())
            .then_some(key)
    }

    fn refuse(self, name: &str) -> Option<String> {
        let is_taken = match self.kind {
            EntryKind::Anchor | EntryKind::Pattern => {
                let nested = self
                    .tree
                    .find("anchors")
                    .map_or(&[][..], Node::items)
                    .iter()
                    .filter_map(|anchor| anchor.get("features"));
                let mut lists = ["anchors", "features"]
                    .iter()
                    .filter_map(|list| self.tree.get(list))
                    .chain(nested);
                lists.any(|list| list.position(name).is_some())
            }
            _ => self.tree.find(&format!("{}.{name}", self.list)).is_some(),
        };
        let in_a_library = |path: &Vec<String>| {
            self.tree
                .find(&path.join("."))
                .is_some_and(|node| node.span.source.path != self.tree.span.source.path)
        };
        Some(match () {
            () if !is_id(name) => {
                format!("An id is lower-case letters, digits and _, as in {}.", to_id(name))
            }
            () if is_taken => format!("Something here is called {name} already."),
            () if references(self.tree, &[(self.kind, name)])
                .iter()
                .any(|one| !one.means_a_water) =>
            {
                format!("A rule already means something else by {name}.")
            }
            () if Water::named(name).is_some()
                && self.references().iter().any(|one| one.is_obstacle) =>
            {
                format!("In blocked_by, {name} would mean the water.")
            }
            () if self.lends("id") => {
                "Another entry takes its id from this one; rename them in the text.".to_owned()
            }
            () if self.references().iter().any(|used| used.is_key && in_a_library(&used.path)) => {
                format!("A library's pattern uses {}; rename it there.", self.id)
            }
            () => return None,
        })
    }

    /// The copy's key, and the edit that adds it. It has a seed of its own, and no pins.
    /// `written` is the tree of the region's own file, with nothing merged in.
    pub fn duplicated(self, written: &Node) -> (String, Edit) {
        let source = match written.find(self.key) {
            Some(own) if self.is_own() => own,
            _ => self.node,
        };
        let mut copy = source.to_written();
        let own_position = written.find(self.list).and_then(|list| list.position(self.id));
        let position = own_position.map_or(usize::MAX, |own| own + 1);
        if let (Some((key, value)), Some(keys)) = (self.implied(), copy.as_object_mut()) {
            keys.insert(key.to_owned(), value.into());
        }
        for nested in copy.get_mut("features").and_then(Value::as_array_mut).into_iter().flatten() {
            self.make_distinct(nested);
        }
        self.make_distinct(&mut copy);
        if self.kind == EntryKind::Trait {
            let free = (2..)
                .map(|number| format!("{}_{number}", self.key))
                .find(|key| self.tree.find(key).is_none())
                .unwrap_or_default();
            return (free.clone(), Edit::set(&free, copy));
        }
        let step = copy["id"].as_str().map_or(position.to_string(), str::to_owned);
        (format!("{}.{step}", self.list), Edit::new(self.list, Change::Insert(position, copy)))
    }

    fn make_distinct(self, entry: &mut Value) {
        let Some(keys) = entry.as_object_mut() else { return };
        keys.retain(|key, _| !["seed", "pins", "drop"].contains(&key.as_str()));
        if let Some(Value::String(id)) = keys.get_mut("id") {
            *id = self.tree.unused_id(id);
        }
    }

    /// The rules and expectations that name it go too. The last edit is its own.
    pub fn deleted(self) -> Vec<Edit> {
        let nested =
            self.node.get("features").map_or(&[][..], Node::items).iter().filter_map(Node::id);
        let named: Vec<_> = [(self.kind, self.id)]
            .into_iter()
            .chain(nested.map(|id| (EntryKind::Pattern, id)))
            .collect();
        let own = Edit::new(self.key, Change::Remove);
        let mut found = references(self.tree, &named);
        found.retain(|one| !one.means_a_water);
        // What is removed under an anchor goes from its aliases too.
        let holder_of = |one: &Reference| self.tree.find(&one.holder().join("."));
        let mut removed: Vec<&Node> = Vec::new();
        found.retain(|one| {
            let Some(holder) = holder_of(one).filter(|holder| holder.alias.is_none()) else {
                return true;
            };
            if one.is_borrowed {
                return !removed.iter().any(|earlier| earlier.span.is(&holder.span));
            }
            removed.push(holder);
            true
        });
        // From the end, so that one removal does not shift the next.
        let holders = found
            .iter()
            .rev()
            .map(|reference| reference.holder())
            .filter(|holder| !holder.starts_with(&own.path));
        let mut edits: Vec<Edit> =
            holders.map(|holder| Edit { path: holder.to_vec(), change: Change::Remove }).collect();
        edits.extend(self.namesake_rule().map(|rule| Edit::new(&rule, Change::Remove)));
        edits.push(own);
        edits
    }
}

/// A region with no genome takes one from its name, which is written out first so that nothing moves.
pub(crate) fn renamed_region(tree: &Node, name: &str) -> Vec<Edit> {
    let old =
        tree.find("meta.name").and_then(Node::text).filter(|_| tree.find("meta.genome").is_none());
    old.map(|old| Edit::set("meta.genome", json!(Genome::from_name(old))))
        .into_iter()
        .chain([Edit::set("meta.name", name)])
        .collect()
}
