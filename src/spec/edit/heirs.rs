//! An entry that others merge with `<<` passes every new key on to them. Some keys say which one thing
//! it is and where it stands, and those must not spread: an heir with its seed would take its sites.

use serde_json::{Value, json};

use super::Edit;
use crate::spec::entries::entry_keys;
use crate::spec::model::EntryRef;
use crate::yaml::{EditError, Node, YamlFile};

/// What an entry that does not have such a key is given, to stay as it is. None for any other key.
fn unchanged(key: &str, heir: &Node) -> Option<Value> {
    match key {
        "seed" => Some(heir.id().into()),
        "enabled" => Some(true.into()),
        "pins" | "drop" => Some(json!([])),
        // These follow the id.
        "kind" | "biome" | "material" => Some(Value::Null),
        _ => None,
    }
}

/// `file` with a value of their own for the heirs that `edit`, which gives `edited`, would reach.
/// None if it reaches none.
pub(super) fn shielded(
    edit: &Edit,
    file: &YamlFile,
    edited: &YamlFile,
    merged: &Node,
) -> Result<Option<YamlFile>, EditError> {
    if !file.text().contains("<<") {
        return Ok(None);
    }
    let is_entry = |depth: &usize| {
        let key = edit.path[..*depth].join(".");
        EntryRef::parse(&key).is_some() && merged.find(&key).is_some()
    };
    let Some(depth) = (2..edit.path.len()).rfind(is_entry) else { return Ok(None) };
    let key = &edit.path[depth];
    let before = file.tree()?;
    let after = edited.tree()?;

    let mut shields = Vec::new();
    for entry in entry_keys(before) {
        let (Some(heir), Some(now)) = (before.find(&entry), after.find(&entry)) else { continue };
        let is_reached =
            heir.entry(key).is_none() && now.entry(key).is_some_and(|new| new.inherited);
        let own_key = format!("{entry}.{key}");
        if is_reached && let Some(usual) = unchanged(key, heir) {
            let value = merged.find(&own_key).map_or(usual, Node::to_written);
            shields.push((heir.span.bytes.start, Edit::set(&own_key, value)));
        }
    }
    if shields.is_empty() {
        return Ok(None);
    }
    // From the end of the file, so that an heir's own heirs have their values before it does.
    shields.sort_by_key(|(start, _)| *start);
    let mut file = file.clone();
    for (_, shield) in shields.iter().rev() {
        file = shield.apply_as_written(&file)?;
    }
    Ok(Some(file))
}
