//! Guarded edits: splice the bytes, parse again, and refuse unless the tree is the intended one.

use serde_json::{Map, Value};

use super::file::YamlFile;
use super::fragment::{flow, pair, spelling};
use super::splice::{Splice, Text};
use super::tree::{Content, Entry, Node};
use crate::base::diagnostic::Diagnostic;

/// What to do at the end of a path.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Gives the key this value, adding the key and any mappings that lead to it.
    Set(Value),
    /// Takes the key or the list item out.
    Remove,
    /// Adds an item to the list at this position, or at its end if that is sooner.
    Insert(usize, Value),
    /// Exchanges the list's item, or the mapping's entry, at this position with the next.
    Swap(usize),
    /// Gives the key another name.
    Rename(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EditError {
    #[error("the file cannot be edited until this is fixed: {0}")]
    Unreadable(String),
    #[error("the file has no `{0}`")]
    Missing(String),
    #[error("the file has no `{0}`; did you mean `{1}`?")]
    Mistyped(String, String),
    #[error("`{0}` cannot be changed here without disturbing the rest; edit it in the text")]
    Refused(String),
}

impl From<Vec<Diagnostic>> for EditError {
    fn from(errors: Vec<Diagnostic>) -> Self {
        Self::Unreadable(format!("line {}: {}", errors[0].place.line, errors[0].message))
    }
}

/// The file after the change. Each step of `path` is a key, or a list item's id or position.
pub(crate) fn apply(
    file: &YamlFile,
    path: &[String],
    change: &Change,
) -> Result<YamlFile, EditError> {
    let text = file.text();
    let before = file.tree()?;
    let missing = || EditError::Missing(path.join("."));
    let intended = changed(data(before, Aliases::Expanded), path, change).ok_or_else(missing)?;
    let Splice(bytes, added) = plan(Text(text), before, None, path, change).ok_or_else(missing)?;
    let edited = file.with_text([&text[..bytes.start], &added, &text[bytes.end..]].concat());

    let refused = || EditError::Refused(path.join("."));
    let after = edited.tree().map_err(|_| refused())?;
    if comparable(&data(after, Aliases::Expanded)) == comparable(&intended) {
        return Ok(edited);
    }
    // An edit under an `&anchor` rightly changes its aliases too, so then only what is written counts.
    if !is_borrowed(before, path)
        && let Some(intended) = changed(data(before, Aliases::LeftOut), path, change)
        && comparable(&data(after, Aliases::LeftOut)) == comparable(&intended)
    {
        return Ok(edited);
    }
    Err(refused())
}

/// Whether the path leads through an alias or a merge.
fn is_borrowed(node: &Node, path: &[String]) -> bool {
    if node.alias.is_some() {
        return true;
    }
    let Some((step, rest)) = path.split_first() else { return false };
    if let Content::List(items) = &node.content {
        return node.position(step).is_some_and(|at| is_borrowed(&items[at], rest));
    }
    node.entry(step).is_some_and(|entry| entry.inherited || is_borrowed(&entry.node, rest))
}

/// Walks down the path as far as it is written out, and decides what to splice there.
fn plan(
    text: Text,
    node: &Node,
    entry: Option<&Entry>,
    path: &[String],
    change: &Change,
) -> Option<Splice> {
    let rewritten = |node: &Node, path| changed(data(node, Aliases::Expanded), path, change);
    if let Some(alias) = &node.alias
        && node.is_map()
        && let Some(step) = path.first()
        && matches!(change, Change::Set(_))
    {
        // The rest of the mapping goes on following its anchor.
        let local = pair(step, rewritten(node, path)?.get(step)?);
        return Some(Splice(alias.clone(), format!("{{<<: {}, {local}}}", &text.0[alias.clone()])));
    }
    let is_written = node.alias.is_none();
    if is_written
        && path.is_empty()
        && let Change::Set(Value::Array(items)) = change
        && let Some(splice) = around_comments(text, node, items)
    {
        return Some(splice);
    }
    match (&node.content, path, change) {
        (Content::List(_), [], Change::Insert(index, value)) if is_written => {
            Some(text.insert_item(node, node.items().len().min(*index), value))
        }
        (Content::List(_) | Content::Map(_), [], Change::Swap(index)) if is_written => {
            text.swap(node, *index)
        }
        (Content::List(items), [step, rest @ ..], _) if is_written => {
            let position = node.position(step)?;
            match (rest, change) {
                ([], Change::Remove) => Some(text.remove(node, position)),
                _ => plan(text, &items[position], None, rest, change),
            }
        }
        (Content::Map(entries), [step, rest @ ..], _) if is_written => {
            let Some(position) = entries.iter().position(|e| e.key == *step && !e.inherited) else {
                let value = rewritten(node, path)?.get(step).cloned().unwrap_or_default();
                return Some(text.add_entry(node, step, &value));
            };
            let entry = &entries[position];
            match (rest, change) {
                ([], Change::Remove) => Some(text.remove(node, position)),
                ([], Change::Rename(name)) => {
                    Some(Splice(entry.key_span.bytes.clone(), flow(&name.as_str().into())))
                }
                _ if entry.node.written().is_empty() && !node.is_flow() => {
                    Some(text.fill(entry, &rewritten(&entry.node, rest)?))
                }
                _ => plan(text, &entry.node, Some(entry), rest, change),
            }
        }
        // The file is empty.
        (_, [step, ..], _) if entry.is_none() && node.span.bytes == (0..0) => {
            Some(text.add_entry(node, step, rewritten(node, path)?.get(step)?))
        }
        _ => Some(text.replace(node, entry, &rewritten(node, path)?)),
    }
}

/// Turns a node that has comments into the list of `items` without writing it out afresh, if that
/// takes only one item more or less, or only makes it a list of one.
fn around_comments(text: Text, node: &Node, items: &[Value]) -> Option<Splice> {
    if !text.has_comments(node) {
        return None;
    }
    let old: Vec<Value> = node.items().iter().map(|item| comparable(&item.to_written())).collect();
    let new: Vec<Value> = items.iter().map(comparable).collect();
    let first_change = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let is_one_longer = |longer: &[Value], shorter: &[Value]| {
        longer.get(first_change + 1..) == Some(&shorter[first_change..])
    };
    match node.content {
        Content::Map(_) if old == new => Some(text.enlist(node)),
        Content::List(_) if is_one_longer(&new, &old) => {
            Some(text.insert_item(node, first_change, &items[first_change]))
        }
        Content::List(_) if is_one_longer(&old, &new) && !new.is_empty() => {
            Some(text.remove(node, first_change))
        }
        _ => None,
    }
}

/// What becomes of values that come through aliases and merges.
#[derive(Clone, Copy, PartialEq)]
enum Aliases {
    Expanded,
    LeftOut,
}

/// The data of a node, as it would be written.
fn data(node: &Node, aliases: Aliases) -> Value {
    if aliases == Aliases::LeftOut && node.alias.is_some() {
        return "*".into();
    }
    match &node.content {
        Content::Scalar(..) => node.to_written(),
        Content::List(items) => items.iter().map(|item| data(item, aliases)).collect(),
        Content::Map(entries) => entries
            .iter()
            .filter(|entry| aliases == Aliases::Expanded || !entry.inherited)
            .map(|entry| (entry.key.clone(), data(&entry.node, aliases)))
            .collect(),
    }
}

/// The data after the change, or none if the path leads nowhere.
fn changed(value: Value, path: &[String], change: &Change) -> Option<Value> {
    let Some((step, rest)) = path.split_first() else { return changed_here(value, change) };
    let removes = rest.is_empty() && *change == Change::Remove;
    if let Value::Array(mut items) = value {
        let by_id = items.iter().position(|item| item["id"] == *step);
        let position = by_id.or_else(|| step.parse().ok().filter(|&index| index < items.len()))?;
        if removes {
            items.remove(position);
        } else {
            items[position] = changed(items[position].take(), rest, change)?;
        }
        return Some(items.into());
    }
    let mut entries = if let Value::Object(entries) = value { entries } else { Map::new() };
    if removes {
        entries.shift_remove(step)?;
    } else if rest.is_empty()
        && let Change::Rename(name) = change
    {
        if !entries.contains_key(step) || entries.contains_key(name) {
            return None;
        }
        entries = entries
            .into_iter()
            .map(|(key, value)| (if key == *step { name.clone() } else { key }, value))
            .collect();
    } else {
        let slot = entries.entry(step).or_insert(Value::Null);
        *slot = changed(slot.take(), rest, change)?;
    }
    Some(entries.into())
}

fn changed_here(value: Value, change: &Change) -> Option<Value> {
    let mut items = match value {
        // The order of a mapping means nothing.
        Value::Object(_) if matches!(change, Change::Swap(_)) => return Some(value),
        Value::Array(items) => items,
        Value::Null => Vec::new(),
        lone => vec![lone],
    };
    match change {
        Change::Set(new) => return Some(new.clone()),
        Change::Insert(index, item) => items.insert(items.len().min(*index), item.clone()),
        Change::Swap(index) if index + 1 < items.len() => items.swap(*index, index + 1),
        Change::Swap(_) | Change::Remove | Change::Rename(_) => return None,
    }
    Some(items.into())
}

/// Data with scalars as text, and with nulls and empty collections, which all mean absent, left out.
fn comparable(value: &Value) -> Value {
    match value {
        Value::Array(items) if !items.is_empty() => items.iter().map(comparable).collect(),
        Value::Object(entries) => {
            let entries = entries.iter().map(|(key, value)| (key.clone(), comparable(value)));
            let kept: Map<_, _> = entries.filter(|(_, value)| !value.is_null()).collect();
            if kept.is_empty() { Value::Null } else { kept.into() }
        }
        Value::Number(_) | Value::Bool(_) => flow(value).into(),
        Value::String(text) => spelling(text).into(),
        Value::Array(_) | Value::Null => Value::Null,
    }
}

#[cfg(test)]
mod tests;
