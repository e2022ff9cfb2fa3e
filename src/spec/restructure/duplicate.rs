//! Copies an entry under a new id.

use serde_json::Value;

use super::Item;
use crate::spec::{Edit, EntryKind};
use crate::yaml::{Change, Node};

/// A copy with these would stand just where its original does.
const KEYS_NOT_COPIED: [&str; 3] = ["seed", "pins", "drop"];

impl Item<'_> {
    /// The copy's key, and the edit that adds it. It has a seed of its own, and no pins.
    /// `written` is the tree of the region's own file, with nothing merged in.
    pub fn duplicated(self, written: &Node) -> (String, Edit) {
        let copy = self.distinct_copy(written);
        if self.kind == EntryKind::Trait {
            let key = self.unused_key();
            let edit = Edit::set(&key, copy);
            return (key, edit);
        }
        // Next to the original, or last if that is inherited.
        let own_position = written.find(self.list).and_then(|list| list.position(self.id));
        let position = own_position.map_or(usize::MAX, |own| own + 1);
        let key = match copy["id"].as_str() {
            Some(id) => format!("{}.{id}", self.list),
            None => format!("{}.{position}", self.list),
        };
        (key, Edit::new(self.list, Change::Insert(position, copy)))
    }

    fn distinct_copy(self, written: &Node) -> Value {
        let source = match written.find(self.key) {
            Some(own) if self.is_own() => own,
            _ => self.node,
        };
        let mut copy = source.to_written();
        if let Some((key, value)) = self.implied_by_id()
            && let Some(keys) = copy.as_object_mut()
        {
            keys.insert(key.to_owned(), value.into());
        }
        if let Some(Value::Array(patterns)) = copy.get_mut("features") {
            for pattern in patterns {
                self.make_distinct(pattern);
            }
        }
        self.make_distinct(&mut copy);
        copy
    }

    fn make_distinct(self, entry: &mut Value) {
        let Some(keys) = entry.as_object_mut() else { return };
        keys.retain(|key, _| !KEYS_NOT_COPIED.contains(&key.as_str()));
        if let Some(Value::String(id)) = keys.get_mut("id") {
            *id = self.tree.unused_id(id);
        }
    }

    /// Its key with the first number after it that is free: `traits.wealth_2`.
    fn unused_key(self) -> String {
        let mut numbered = (2..).map(|number| format!("{}_{number}", self.key));
        numbered.find(|key| self.tree.find(key).is_none()).unwrap_or_default()
    }
}
