//! Merges three versions of a file's data, key by key.

use serde_json::{Map, Value};

use super::stretches::{Stretch, stretches};
use super::{Clash, Side};
use crate::yaml::{flow, ids_of};

pub(super) struct DataMerge<'a> {
    /// For each clash in turn. Mine is taken for any beyond these.
    choices: &'a [Side],
    pub clashes: Vec<Clash>,
}

impl<'a> DataMerge<'a> {
    pub fn new(choices: &'a [Side]) -> Self {
        Self { choices, clashes: Vec::new() }
    }

    /// Null stands for what is absent. `key` is dotted, and empty for the whole file.
    pub fn value(&mut self, key: &str, [base, mine, theirs]: [&Value; 3]) -> Value {
        if mine == base {
            return theirs.clone();
        }
        if theirs == base || theirs == mine {
            return mine.clone();
        }
        match (mine, theirs) {
            (Value::Object(mine), Value::Object(theirs)) if base.is_object() || base.is_null() => {
                self.mapping(key, base, mine, theirs)
            }
            (Value::Array(my_items), Value::Array(their_items))
                if (base.is_array() || base.is_null())
                    && !my_items.iter().any(Value::is_number) =>
            {
                let base = base.as_array().map_or(&[][..], Vec::as_slice);
                self.list(key, [base, my_items, their_items]).into()
            }
            _ => self.choose(key, mine, theirs).pick(mine, theirs).clone(),
        }
    }

    fn choose(&mut self, key: &str, mine: &Value, theirs: &Value) -> Side {
        let [mine, theirs] = [mine, theirs].map(|value| match value {
            Value::Null => "removed".to_owned(),
            value => flow(value),
        });
        let choice = self.choices.get(self.clashes.len()).copied();
        self.clashes.push(Clash { key: key.to_owned(), mine, theirs });
        choice.unwrap_or(Side::Mine)
    }

    fn mapping(
        &mut self,
        key: &str,
        base: &Value,
        mine: &Map<String, Value>,
        theirs: &Map<String, Value>,
    ) -> Value {
        let mut merged = Map::new();
        for name in theirs.keys().chain(mine.keys().filter(|name| !theirs.contains_key(*name))) {
            let [mine, theirs] = [mine, theirs].map(|side| side.get(name).unwrap_or(&Value::Null));
            merged.insert(name.clone(), self.value(&below(key, name), [&base[name], mine, theirs]));
        }
        merged.into()
    }

    fn list(&mut self, key: &str, lists: [&[Value]; 3]) -> Vec<Value> {
        if let [Some(base), Some(mine), Some(theirs)] = lists.map(ids_of) {
            let mut merged = Vec::new();
            for id in merged_order(&base, &mine, &theirs) {
                let entries = lists.map(|list| list.iter().find(|entry| entry["id"] == id));
                merged.push(
                    self.value(&below(key, id), entries.map(|one| one.unwrap_or(&Value::Null))),
                );
            }
            merged.retain(|entry| !entry.is_null());
            return merged;
        }
        let mut merged = Vec::new();
        for stretch in stretches(lists, flow) {
            match stretch {
                Stretch::Agreed(items) => merged.extend_from_slice(items),
                Stretch::Disputed { base: [], mine, theirs } if !is_one_pin(mine, theirs) => {
                    merged.extend_from_slice(theirs);
                    merged.extend(mine.iter().filter(|item| !theirs.contains(item)).cloned());
                }
                Stretch::Disputed { base, mine, theirs }
                    if base.len() == mine.len() && base.len() == theirs.len() =>
                {
                    for ((base, mine), theirs) in base.iter().zip(mine).zip(theirs) {
                        let key = below(key, &merged.len().to_string());
                        merged.push(self.value(&key, [base, mine, theirs]));
                    }
                }
                Stretch::Disputed { mine, theirs, .. } => {
                    let side = self.choose(key, &mine.into(), &theirs.into());
                    merged.extend_from_slice(side.pick(mine, theirs));
                }
            }
        }
        merged
    }
}

fn below(key: &str, step: &str) -> String {
    if key.is_empty() { step.to_owned() } else { format!("{key}.{step}") }
}

/// Whether both sides have pinned the same instance, which can have one pin only.
fn is_one_pin(mine: &[Value], theirs: &[Value]) -> bool {
    let mut indices = mine.iter().filter_map(|pin| pin.get("index"));
    indices.any(|index| theirs.iter().any(|pin| pin.get("index") == Some(index)))
}

/// Every id that either side has. The side that has reordered them leads, and the other's new ones follow
/// their neighbours.
fn merged_order<'a>(base: &[&'a str], mine: &[&'a str], theirs: &[&'a str]) -> Vec<&'a str> {
    let kept = mine.iter().filter(|id| base.contains(id));
    let has_reordered = !kept.eq(base.iter().filter(|id| mine.contains(id)));
    let (leading, other) = if has_reordered { (mine, theirs) } else { (theirs, mine) };
    let mut order = leading.to_vec();
    let mut next = 0;
    for &id in other {
        if let Some(position) = order.iter().position(|&known| known == id) {
            next = position + 1;
            continue;
        }
        while order.get(next).is_some_and(|id| !base.contains(id) && !other.contains(id)) {
            next += 1;
        }
        order.insert(next, id);
        next += 1;
    }
    order
}
