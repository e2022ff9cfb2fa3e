//! Looks at one world under the names that its entries have in another.

use std::collections::BTreeMap;

use serde_json::Value;

use super::key_changes::Rename;
use crate::spec::EntryKind;

/// The ids that some entries of the first world have in the second, by their old ones.
pub(super) struct NewNames(BTreeMap<String, String>);

impl NewNames {
    pub fn among(renames: &[Rename], kinds: &[EntryKind]) -> Self {
        let wanted = renames.iter().filter(|rename| kinds.contains(&rename.entry.kind));
        Self(wanted.map(|rename| (rename.from.clone(), rename.entry.id.clone())).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, id: &str) -> String {
        self.0.get(id).map_or(id, String::as_str).to_owned()
    }

    /// Courses, edges or pads, with the new names in their ids and wherever else they name an entry.
    pub fn within(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => {
                let words = text.split_inclusive(|letter: char| !is_in_an_id(letter));
                let renamed = words.map(|word| {
                    let id = word.trim_end_matches(|letter| !is_in_an_id(letter));
                    self.of(id) + &word[id.len()..]
                });
                String::from_iter(renamed).into()
            }
            Value::Array(items) => items.iter().map(|item| self.within(item)).collect(),
            Value::Object(keys) => {
                keys.iter().map(|(key, one)| (key.clone(), self.within(one))).collect()
            }
            other => other.clone(),
        }
    }

    pub fn within_each(
        &self,
        lists: &BTreeMap<String, Vec<Value>>,
    ) -> BTreeMap<String, Vec<Value>> {
        let renamed = |items: &[Value]| items.iter().map(|item| self.within(item)).collect();
        lists.iter().map(|(id, items)| (id.clone(), renamed(items))).collect()
    }
}

fn is_in_an_id(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}
