//! Finds the places in a region that name one of its entries.

use super::Sort;
use crate::spec::keys::{Kind, REGION, Target};
use crate::yaml::Node;

/// A place that names an entry.
pub(super) struct Reference {
    pub path: Vec<String>,
    /// The name is the last key of the path, as a trait's is, rather than the value there.
    pub is_key: bool,
}

impl Reference {
    /// What has no meaning once the name is gone: a `near` entry, say, or one name in a list.
    pub fn holder(&self) -> &[String] {
        match self.path.split_last() {
            Some((last, holder))
                if !self.is_key
                    && ["of", "from", "pattern", "anchor", "biome"].contains(&last.as_str()) =>
            {
                holder
            }
            _ => &self.path,
        }
    }
}

fn admits(target: Target, sort: Sort) -> bool {
    match sort {
        Sort::Anchor => matches!(target, Target::Anchor | Target::Landmark | Target::Obstacle),
        Sort::Pattern => matches!(target, Target::Pattern | Target::Landmark | Target::Obstacle),
        Sort::Biome => matches!(target, Target::Biome | Target::Obstacle),
        Sort::Rule => target == Target::BiomeRule,
        Sort::Layer | Sort::Trait | Sort::Expectation => false,
    }
}

/// Those that name any of these entries, in the order of the tree.
pub(super) fn references(tree: &Node, named: &[(Sort, &str)]) -> Vec<Reference> {
    let mut found = Vec::new();
    walk(&REGION, tree, &mut Vec::new(), &mut |kind, node, path| match (kind, path) {
        (Kind::Reference(target), _) => {
            let is_named = |&(sort, id): &(Sort, &str)| {
                admits(*target, sort)
                    && node.text().is_some_and(|text| text.trim().eq_ignore_ascii_case(id))
            };
            found.extend(
                named
                    .iter()
                    .any(is_named)
                    .then(|| Reference { path: path.to_vec(), is_key: false }),
            );
        }
        (Kind::Amount | Kind::Anything, [_, .., owner, name])
            if owner == "influence" || owner == "traits" =>
        {
            found.extend(
                named
                    .contains(&(Sort::Trait, name))
                    .then(|| Reference { path: path.to_vec(), is_key: true }),
            );
        }
        _ => {}
    });
    found
}

fn walk(
    kind: &Kind,
    node: &Node,
    path: &mut Vec<String>,
    visit: &mut dyn FnMut(&Kind, &Node, &[String]),
) {
    visit(kind, node, path);
    let children: Vec<(String, &Node)> = match kind {
        Kind::List { .. } => (0..)
            .zip(node.items())
            .map(|(position, item)| (item.id().map_or(format!("{position}"), str::to_owned), item))
            .collect(),
        Kind::Anything => Vec::new(),
        _ => node.entries().iter().map(|entry| (entry.key.clone(), &entry.node)).collect(),
    };
    for (step, child) in children {
        if let Some(kind) = kind.child(&step, Some(node)) {
            path.push(step);
            walk(kind, child, path, visit);
            path.pop();
        }
    }
}
