//! Makes a change in the form to every entry that is selected.

use super::range_ends::other_end;
use crate::spec::keys::{Kind, REGION};
use crate::spec::{Edit, EntryRef};
use crate::ui::state::StudioState;
use crate::yaml::{Change, Node};

/// These say which one thing an entry is, or where.
const KEYS_OF_ITS_OWN: [&str; 8] = ["seed", "pins", "drop", "at", "path", "area", "strokes", "via"];

/// The same edits for the other selected entries, as far as each has their keys.
pub(super) fn repeated(edits: &[Edit], tree: &Node, state: &StudioState) -> Vec<Edit> {
    let shown = &state.selection.entry;
    let prefix = steps_of(shown);
    let mut more = Vec::new();
    for edit in edits {
        let Some(rest) = edit.path.strip_prefix(&prefix[..]) else { continue };
        if rest.first().is_none_or(|key| KEYS_OF_ITS_OWN.contains(&key.as_str())) {
            continue;
        }
        for other in state.also_selected.iter().filter(|other| other.kind == shown.kind) {
            let copy =
                Edit { path: [&steps_of(other), rest].concat(), change: edit.change.clone() };
            if applies(&copy, steps_of(other).len(), tree) {
                if let Change::Set(value) = &copy.change {
                    more.extend(other_end(&copy.path, value, tree));
                }
                more.push(copy);
            }
        }
    }
    more
}

fn steps_of(entry: &EntryRef) -> Vec<String> {
    entry.to_string().split('.').map(str::to_owned).collect()
}

/// The first `depth` steps of the path lead to the entry. An item of one entry's list is not that of another's.
fn applies(edit: &Edit, depth: usize, tree: &Node) -> bool {
    let kind_at = |steps: usize| REGION.at(&edit.path[..steps].join("."), tree);
    let is_within_a_list =
        (depth..edit.path.len()).any(|steps| matches!(kind_at(steps), Some(Kind::List { .. })));
    let has_the_entry = tree.find(&edit.path[..depth].join(".")).is_some();
    let is_written = |node: &Node| node.span.source.path == tree.span.source.path;
    let is_possible =
        edit.change != Change::Remove || tree.find(&edit.key()).is_some_and(is_written);
    has_the_entry && !is_within_a_list && is_possible && kind_at(edit.path.len()).is_some()
}
