//! Removing the last key of a mapping, or the last item of a list, removes its holder too, unless that
//! means something by being there or has a comment of its own.

use serde_json::{Value, json};

use super::Edit;
use crate::base::files::FileSource;
use crate::spec::TABLES;
use crate::spec::keys::{Fallback, Key};
use crate::spec::library::{is_library, keys_of};
use crate::spec::load::{load, merged_tree};
use crate::yaml::{Change, Content, EditError, Node, YamlFile};

/// The key that holds the end of the path and nothing else, and its node.
fn emptied_holder<'a>(path: &[String], written: &'a Node) -> Option<(&'static Key, &'a Node)> {
    let (last, holder_path) = path.split_last()?;
    let mut kind = keys_of(written);
    let mut holder = written;
    let mut key = None;
    for step in holder_path {
        key = kind.keys(Some(holder)).into_iter().find(|key| key.name == step);
        kind = kind.child(step, Some(holder))?;
        holder = holder.child(step)?;
    }
    let holds_no_other = match &holder.content {
        Content::List(items) => items.len() == 1,
        _ => matches!(holder.entries(), [only] if only.key == *last && !only.inherited),
    };
    if holds_no_other { Some((key?, holder)) } else { None }
}

/// Apart from comments, an empty holder has no `#` in it.
fn has_lost_comments(before: &str, after: &str) -> bool {
    after.matches('#').count() < before.matches('#').count()
}

/// The region's file without what is at `path`. Its libraries are in `files`.
pub(super) fn remove(
    path: &[String],
    file: &YamlFile,
    files: &dyn FileSource,
) -> Result<YamlFile, EditError> {
    let emptied = Edit { path: path.to_vec(), change: Change::Remove }.apply_as_written(file)?;
    let Some((key, holder)) = emptied_holder(path, file.tree()?) else { return Ok(emptied) };
    let holder_path = &path[..path.len() - 1];
    let tree = emptied.tree()?;
    let set = |value: Value| {
        Edit { path: holder_path.to_vec(), change: Change::Set(value) }.apply_as_written(&emptied)
    };
    let is_list = matches!(holder.content, Content::List(_));
    let empty = if is_list { json!([]) } else { json!({}) };
    // A block that has lost its last line is no mapping or list any more.
    let kept_empty = || match tree.find(&holder_path.join(".")) {
        Some(_) => Ok(emptied.clone()),
        None => set(empty.clone()),
    };
    let has_own_defaults =
        key.kind.keys(None).iter().any(|key| matches!(key.fallback, Fallback::Value(_)));
    match key.fallback {
        Fallback::Required => return Ok(emptied),
        // As `erosion: {}` does.
        Fallback::Derived(_) if has_own_defaults => return kept_empty(),
        // A field keeps its source.
        Fallback::Derived(_) if key.name == "strokes" => return kept_empty(),
        _ => {}
    }
    // An anchor on the holder keeps it there for its aliases.
    let Ok(without) = remove(holder_path, &emptied, files) else { return kept_empty() };
    if is_list && inherits_a_list(holder_path, &without, files) {
        return kept_empty();
    }
    if !has_lost_comments(emptied.text(), without.text()) {
        return Ok(without);
    }
    if is_library(tree) {
        return kept_empty();
    }
    let Ok(intended) = load(&without, files) else { return Ok(emptied) };
    let means_the_same = |spelling: &YamlFile| {
        load(spelling, files).is_ok_and(|found| found.region == intended.region)
    };
    let spellings = [Ok(emptied.clone()), set(empty.clone()), set(Value::Null)];
    let kept = spellings.into_iter().flatten().find(means_the_same);
    kept.ok_or_else(|| EditError::Refused(path.join(".")))
}

/// Whether a library's or a preset's list would come back in the place of the one that was there.
fn inherits_a_list(path: &[String], file: &YamlFile, files: &dyn FileSource) -> bool {
    let merges_by_id = path.first().is_some_and(|section| TABLES.contains(&section.as_str()));
    let is_list = |node: &Node| matches!(node.content, Content::List(_));
    !merges_by_id
        && merged_tree(file, files)
            .is_ok_and(|tree| tree.find(&path.join(".")).is_some_and(is_list))
}
