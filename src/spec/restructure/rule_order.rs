//! Rules for biomes and materials merge with built-in ones by id, so they are moved with `before` and not in the text.

use super::items_of;
use crate::spec::{Edit, trying_order};
use crate::yaml::{Change, Node};

/// Each rule's id, and the id that its `before` names.
type Rules<'a> = Vec<(&'a str, Option<&'a str>)>;

fn rules_of<'a>(tree: &'a Node, list: &str) -> Rules<'a> {
    let all = items_of(tree.find(list));
    all.iter()
        .filter_map(|rule| Some((rule.id()?, rule.get("before").and_then(Node::text))))
        .collect()
}

/// The ids of the rules as they are tried, and then of any that a mistake keeps from being tried.
pub(crate) fn rules_in_order<'a>(tree: &'a Node, list: &str) -> Vec<&'a str> {
    let rules = rules_of(tree, list);
    let mut order = trying_order(&rules);
    for rule in 0..rules.len() {
        if !order.contains(&rule) {
            order.push(rule);
        }
    }
    order.into_iter().map(|rule| rules[rule].0).collect()
}

/// Exchanges the rule that is tried at `position` with the next, changing as few `before` keys as will do.
pub(super) fn swap(tree: &Node, list: &str, position: usize) -> Option<Vec<Edit>> {
    let old = rules_of(tree, list);
    let mut wanted = trying_order(&old);
    if position + 1 >= wanted.len() {
        return None;
    }
    wanted.swap(position, position + 1);

    // Naming each rule's successor is sure to give the order.
    let mut new = old.clone();
    for (place, &rule) in wanted.iter().enumerate() {
        new[rule].1 = wanted.get(place + 1).map(|&next| old[next].0);
    }
    // Then each rule gets its old `before` back, unless that spoils the order.
    for &rule in wanted.iter().chain(wanted.iter().rev()) {
        let chained = new[rule];
        new[rule] = old[rule];
        if trying_order(&new) != wanted {
            new[rule] = chained;
        }
    }

    let mut edits = Vec::new();
    for ((id, old_before), (_, new_before)) in old.into_iter().zip(new) {
        if new_before == old_before {
            continue;
        }
        let change = match new_before {
            Some(next) => Change::Set(next.into()),
            None => Change::Remove,
        };
        edits.push(Edit::new(&format!("{list}.{id}.before"), change));
    }
    Some(edits)
}
