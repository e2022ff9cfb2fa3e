//! Biome rules merge with a preset's by id, so they are moved with `before` and not in the text.

use crate::spec::{Edit, trying_order};
use crate::yaml::{Change, Node};

type Rules<'a> = Vec<(&'a str, Option<&'a str>)>;

fn rules_of(tree: &Node) -> Rules<'_> {
    let all = tree.find("biomes.rules").map_or(&[][..], Node::items);
    all.iter()
        .filter_map(|rule| Some((rule.id()?, rule.get("before").and_then(Node::text))))
        .collect()
}

/// The ids of the rules as they are tried, and then of any that a mistake keeps from being tried.
pub(crate) fn rules_in_order(tree: &Node) -> Vec<&str> {
    let rules = rules_of(tree);
    let order = trying_order(&rules);
    order
        .iter()
        .copied()
        .chain((0..rules.len()).filter(|rule| !order.contains(rule)))
        .map(|rule| rules[rule].0)
        .collect()
}

/// Exchanges the rule that is tried at `position` with the next, changing as few `before` keys as will do.
pub(super) fn swap(tree: &Node, position: usize) -> Option<Vec<Edit>> {
    let before = rules_of(tree);
    let mut wanted = trying_order(&before);
    wanted.get(position + 1)?;
    wanted.swap(position, position + 1);
    // Naming each rule's successor is sure to give the order. Then whatever is not needed is put back.
    let mut after = before.clone();
    for (place, &rule) in wanted.iter().enumerate() {
        after[rule].1 = wanted.get(place + 1).map(|&next| before[next].0);
    }
    for &rule in wanted.iter().chain(wanted.iter().rev()) {
        let chained = std::mem::replace(&mut after[rule], before[rule]);
        if trying_order(&after) != wanted {
            after[rule] = chained;
        }
    }
    let edit = |(_, (id, next)): (_, (&str, Option<&str>))| {
        Edit::new(
            &format!("biomes.rules.{id}.before"),
            next.map_or(Change::Remove, |next| Change::Set(next.into())),
        )
    };
    Some(before.into_iter().zip(after).filter(|(old, new)| old != new).map(edit).collect())
}
