//! Reads a catalog, whose groups may be the game's own, and may be keyed by id.

use super::keys::{CATALOG, OWN_GROUP};
use super::model::Catalog;
use super::read::Reader;
use crate::base::words::{is_id, to_id};
use crate::yaml::{Content, Entry, Node, Span};

/// A name this few slips from a built-in group's is a mistake, and no group of the game's own.
const MOST_SLIPS: usize = 2;

/// Also gives the place where each unit names its race. What is wrong is left in `reader`.
pub(crate) fn read_catalog(mut tree: Node, reader: &mut Reader) -> (Catalog, Vec<Span>) {
    let mut own_groups = Vec::new();
    if let Some(entries) = tree.entries_mut() {
        for entry in entries.iter_mut().filter(|entry| entry.key != "sheets") {
            entry.node = as_list(&entry.node);
        }
        for entry in entries.extract_if(.., |entry| is_own_group(&entry.key)) {
            if !is_id(&entry.key) {
                let hint = format!("a group's name is an id: try `{}`", to_id(&entry.key));
                reader.fail::<()>(&entry.key_span, format!("`{}` is not an id", entry.key), hint);
            }
            let members = reader.typed(&entry.node, &OWN_GROUP.kind);
            own_groups.push((entry.key, members.unwrap_or_default()));
        }
    }
    let catalog: Catalog = reader.typed(&tree, &CATALOG).unwrap_or_default();
    let units = tree.get("units").map(Node::items).unwrap_or_default();
    let races = units.iter().filter_map(|unit| Some(unit.get("race")?.span.clone()));
    (Catalog { own_groups, ..catalog }, races.collect())
}

fn is_own_group(name: &str) -> bool {
    let name = name.to_lowercase();
    // Of two short names, a single slip is all that can be told from another word.
    let slips = if name.len() > 6 { MOST_SLIPS } else { 1 };
    // A slip is seldom in the first letter, and `deities` or `faces` are no slips at all.
    let is_meant = |known: &str| {
        name.chars().next() == known.chars().next()
            && strsim::damerau_levenshtein(&name, known) <= slips
    };
    name != "city" && !CATALOG.keys(None).iter().any(|key| is_meant(key.name))
}

/// A group's entries as a list of mappings, whether they were keyed by id or given as bare ids.
fn as_list(group: &Node) -> Node {
    let is_keyed = group.is_map() && group.id().is_none();
    let mut items = Vec::new();
    if is_keyed {
        for Entry { key, key_span, node, .. } in group.entries() {
            items.push(with_id(node, &Node::of_text(key, key_span.clone())));
        }
    } else if matches!(group.content, Content::List(_)) {
        for item in group.items() {
            let nothing = Node::new(Content::Map(Vec::new()), item.span.clone());
            items.push(if item.text().is_some() { with_id(&nothing, item) } else { item.clone() });
        }
    } else {
        return group.clone();
    }
    Node::new(Content::List(items), group.span.clone())
}

fn with_id(keys: &Node, id: &Node) -> Node {
    if keys.id().is_some() || !keys.is_map() && !keys.is_null() {
        return keys.clone();
    }
    let key_span = id.span.clone();
    let mut entries =
        vec![Entry { key: "id".into(), key_span, node: id.clone(), inherited: false }];
    entries.extend_from_slice(keys.entries());
    Node::new(Content::Map(entries), id.span.clone())
}
