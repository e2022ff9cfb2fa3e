//! The keys at which two files' data differ. List entries are matched by their ids.

use serde_json::Value;

use super::Change;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeyChange {
    pub path: Vec<String>,
    /// None where the key or the entry is absent.
    pub from: Option<Value>,
    pub to: Option<Value>,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Value,
    /// A list's item, which is added at this position or removed from it.
    Item(usize),
    /// The order of a list's entries. The values are then their ids.
    Order,
}

impl KeyChange {
    /// The path and the change that make it in a file. None for a change of order.
    pub fn as_edit(&self) -> Option<(&[String], Change)> {
        match (self.subject, &self.to) {
            (Subject::Order, _) => None,
            (_, None) => Some((&self.path, Change::Remove)),
            (Subject::Value, Some(value)) => Some((&self.path, Change::Set(value.clone()))),
            (Subject::Item(position), Some(item)) => {
                Some((self.path.split_last()?.1, Change::Insert(position, item.clone())))
            }
        }
    }
}

/// In an order in which they can be made, one after another.
pub(crate) fn changes(from: &Value, to: &Value) -> Vec<KeyChange> {
    let mut found = Vec::new();
    compare(&[], from, to, &mut found);
    found
}

/// The id of each item, if each has one.
pub(crate) fn ids_of(items: &[Value]) -> Option<Vec<&str>> {
    items.iter().map(|item| item["id"].as_str()).collect()
}

fn below(path: &[String], step: impl ToString) -> Vec<String> {
    [path, &[step.to_string()]].concat()
}

fn compare(path: &[String], from: &Value, to: &Value, found: &mut Vec<KeyChange>) {
    match (from, to) {
        _ if from == to => {}
        (Value::Object(old), Value::Object(new)) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                compare(&below(path, key), &from[key], &to[key], found);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.iter().chain(new).all(Value::is_object) => {
            match ids_of(old).zip(ids_of(new)) {
                Some((old_ids, new_ids)) => by_id(path, (old, &old_ids), (new, &new_ids), found),
                None => by_position(path, old, new, found),
            }
        }
        _ => {
            let [from, to] =
                [from, to].map(|value| Some(value.clone()).filter(|one| !one.is_null()));
            found.push(KeyChange { path: path.to_vec(), from, to, subject: Subject::Value });
        }
    }
}

fn removal(path: Vec<String>, position: usize, item: &Value) -> KeyChange {
    KeyChange { path, from: Some(item.clone()), to: None, subject: Subject::Item(position) }
}

fn addition(path: Vec<String>, position: usize, item: &Value) -> KeyChange {
    KeyChange { path, from: None, to: Some(item.clone()), subject: Subject::Item(position) }
}

fn by_id(
    path: &[String],
    (old, old_ids): (&[Value], &[&str]),
    (new, new_ids): (&[Value], &[&str]),
    found: &mut Vec<KeyChange>,
) {
    for (position, id) in old_ids.iter().enumerate() {
        if !new_ids.contains(id) {
            found.push(removal(below(path, id), position, &old[position]));
        }
    }
    for (position, id) in new_ids.iter().enumerate() {
        match old_ids.iter().position(|other| other == id) {
            Some(before) => compare(&below(path, id), &old[before], &new[position], found),
            None => found.push(addition(below(path, id), position, &new[position])),
        }
    }
    let kept = |own: &[&str], others: &[&str]| {
        Value::from_iter(own.iter().copied().filter(|id| others.contains(id)))
    };
    let (from, to) = (kept(old_ids, new_ids), kept(new_ids, old_ids));
    if from != to {
        let subject = Subject::Order;
        found.push(KeyChange { path: path.to_vec(), from: Some(from), to: Some(to), subject });
    }
}

/// Items are paired off from both ends, and those that are left over have been added or removed.
fn by_position(path: &[String], old: &[Value], new: &[Value], found: &mut Vec<KeyChange>) {
    let same_ending = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let [old, new] = [old, new].map(|items| &items[..items.len() - same_ending]);
    let paired = old.len().min(new.len());
    for position in 0..paired {
        compare(&below(path, position), &old[position], &new[position], found);
    }
    for position in (paired..old.len()).rev() {
        found.push(removal(below(path, position), position, &old[position]));
    }
    for (position, item) in new.iter().enumerate().skip(paired) {
        found.push(addition(below(path, position), position, item));
    }
}
