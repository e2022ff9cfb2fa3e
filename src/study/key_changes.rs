//! The keys that differ between two regions, and the entries that have only been renamed.

use serde::Serialize;
use serde_json::Value;

use crate::base::files::file_name;
use crate::spec::{Definition, EntryKind, EntryRef};
use crate::yaml::{self, Content, KeyChange, Node, Subject};

/// A value is cut short after this many characters.
const LONGEST_VALUE: usize = 72;

/// A region's keys, as they are compared.
pub(super) struct Keys {
    settings: Value,
    tree: Node,
}

#[derive(Serialize)]
pub(crate) struct ChangedKey {
    pub key: String,
    /// `added`, `removed`, `changed`, `reordered` or `renamed`.
    change: &'static str,
    from: Option<Value>,
    to: Option<Value>,
}

/// An entry whose id is `from` in the first region and `to` in the second.
pub(super) struct Rename {
    /// As the second has it.
    pub entry: EntryRef,
    pub from: String,
}

impl ChangedKey {
    pub fn words(&self) -> String {
        let [from, to] = [&self.from, &self.to].map(|value| match value {
            Some(value) => shortened(yaml::flow(value)),
            None => "unset".to_owned(),
        });
        let key = self.key.escape_debug();
        match self.change {
            "added" => format!("{key} added: {to}"),
            "removed" => format!("{key} removed: {from}"),
            "renamed" => format!("{key} renamed from {from}"),
            "reordered" => format!("{key} reordered: {from} → {to}"),
            _ => format!("{key}: {from} → {to}"),
        }
    }
}

fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_VALUE) {
        text.replace_range(end.., "…");
    }
    text
}

impl Keys {
    pub fn of(definition: &Definition) -> Self {
        Self { settings: definition.settings(), tree: definition.tree.clone() }
    }

    pub fn changes_to(&self, second: &Self) -> (Vec<ChangedKey>, Vec<Rename>) {
        let mut first = self.settings.clone();
        let mut renames = Vec::new();
        let mut changes = yaml::changes(&first, &second.settings);
        // The patterns of a renamed anchor can be compared only once the anchor has been matched, and so can
        // an entry that refers to it.
        loop {
            let found = find_renames(&changes, &renames);
            if found.is_empty() {
                break;
            }
            for rename in &found {
                rename.apply_to(&mut first);
            }
            renames.extend(found);
            changes = yaml::changes(&first, &second.settings);
        }
        let mut keys = Vec::from_iter(renames.iter().map(|Rename { entry, from }| ChangedKey {
            key: entry.to_string(),
            change: "renamed",
            from: Some(from.as_str().into()),
            to: Some(entry.id.as_str().into()),
        }));
        changes.retain(|change| !is_only_moved_into_a_bundle(change));
        changes.retain(|change| !renames.iter().any(|rename| rename.explains(change)));
        keys.extend(changes.into_iter().map(|change| self.described(change, second)));
        (keys, renames)
    }

    fn described(&self, change: KeyChange, second: &Self) -> ChangedKey {
        let key = change.path.join(".");
        // A whole mapping is shown as it was written, and not with every default.
        let as_written = |value: Option<Value>, keys: &Self| match keys.tree.find(&key) {
            Some(node) if value.as_ref().is_some_and(Value::is_object) => Some(written(node)),
            _ => value,
        };
        let kind = match (change.subject, &change.to) {
            (Subject::Value, _) => "changed",
            (Subject::Order, _) => "reordered",
            (Subject::Item(_), Some(_)) => "added",
            (Subject::Item(_), None) => "removed",
        };
        let from = as_written(change.from, self);
        let to = as_written(change.to, second);
        ChangedKey { key, change: kind, from, to }
    }
}

/// A node's data without what presets give it.
fn written(node: &Node) -> Value {
    let Content::Map(entries) = &node.content else { return node.to_value() };
    let is_built_in = node.span.source.path.is_empty();
    let own = entries.iter().filter(|entry| is_built_in || !entry.key_span.source.path.is_empty());
    own.map(|entry| (entry.key.clone(), written(&entry.node))).collect()
}

/// A bundle keeps the files from outside a region's folder under `external`.
fn is_only_moved_into_a_bundle(change: &KeyChange) -> bool {
    let (Some(from), Some(to)) = (&change.from, &change.to) else { return false };
    let is_moved = |from: &Value, to: &Value| {
        let (Some(from), Some(to)) = (from.as_str(), to.as_str()) else { return false };
        let is_external = from.starts_with("external") || to.starts_with("external");
        from == to || is_external && file_name(from) == file_name(to)
    };
    match (from.as_array(), to.as_array()) {
        (Some(from), Some(to)) => {
            from.len() == to.len() && from.iter().zip(to).all(|(from, to)| is_moved(from, to))
        }
        _ => is_moved(from, to),
    }
}

/// An entry that has gone and one that has come are the same if they have one seed, or the same keys.
fn find_renames(changes: &[KeyChange], known: &[Rename]) -> Vec<Rename> {
    let entries = changes.iter().filter(|change| matches!(change.subject, Subject::Item(_)));
    let mut gone =
        Vec::from_iter(entries.clone().filter_map(|one| Some((&one.path, one.from.as_ref()?))));
    let mut renames = Vec::new();
    for (path, new) in entries.filter_map(|one| Some((&one.path, one.to.as_ref()?))) {
        let Some(entry) = EntryRef::parse(&path.join(".")) else { continue };
        let list = &path[..path.len() - 1];
        let is_its = |(old_path, old): &(&Vec<String>, &Value)| {
            old_path[..old_path.len() - 1] == *list && is_same_entry(old, new, known)
        };
        if entry.kind != EntryKind::Expectation
            && let Some(position) = gone.iter().position(is_its)
        {
            let (_, old) = gone.remove(position);
            renames.push(Rename { entry, from: old["id"].as_str().unwrap_or_default().to_owned() });
        }
    }
    renames
}

fn is_same_entry(old: &Value, new: &Value, known: &[Rename]) -> bool {
    let seed = |entry: &Value| entry.get("seed").unwrap_or(&entry["id"]).clone();
    let is_about_its_name = |change: &KeyChange| {
        change.path == ["id"]
            || known.iter().any(|rename| rename.explains(change))
            || change.from.is_none() && change.to.as_ref() == Some(&old["id"])
    };
    seed(old) == seed(new) || yaml::changes(old, new).iter().all(is_about_its_name)
}

impl Rename {
    /// Gives the entry its new id in the first region's settings.
    fn apply_to(&self, settings: &mut Value) {
        let mut holder = Some(settings);
        for step in self.entry.list().key().split('.').chain([self.from.as_str()]) {
            holder = match holder {
                Some(Value::Array(items)) => items.iter_mut().find(|item| item["id"] == step),
                other => other.and_then(|mapping| mapping.get_mut(step)),
            };
        }
        if let Some(entry) = holder {
            entry["id"] = self.entry.id.as_str().into();
        }
    }

    /// Whether a change is only a reference that has followed, or a key that keeps what the old id gave.
    fn explains(&self, change: &KeyChange) -> bool {
        let (old, new) = (self.from.as_str(), self.entry.id.as_str());
        let is_its_own = change.path[..change.path.len() - 1].join(".") == self.entry.to_string();
        match (&change.from, &change.to) {
            (Some(from), Some(to)) => with_word_replaced(from, old, new) == *to,
            (None, Some(value)) if is_its_own => {
                value == old || change.path.last().is_some_and(|key| key == "kind")
            }
            (Some(value), None) if is_its_own => value == new,
            // A field is named by a key, which goes and comes.
            (from, _) => {
                let name = if from.is_some() { old } else { new };
                self.entry.kind == EntryKind::Field
                    && change.path.last().is_some_and(|key| key == name)
            }
        }
    }
}

fn with_word_replaced(value: &Value, old: &str, new: &str) -> Value {
    match value {
        Value::Array(items) => {
            items.iter().map(|item| with_word_replaced(item, old, new)).collect()
        }
        Value::String(text) if text == old => new.into(),
        Value::String(text) => crate::spec::Expression::with_name_replaced(text, old, new)
            .map_or(value.clone(), Value::from),
        other => other.clone(),
    }
}
