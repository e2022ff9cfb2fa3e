//! Finds the places in a region that name one of its entries.

use super::step_to;
use crate::spec::keys::{Kind, REGION, Referent, Shorthand};
use crate::spec::{EntryKind, Expression, Water};
use crate::yaml::{Entry, Node, Span};

/// A place that names an entry.
pub(super) struct Reference {
    pub path: Vec<String>,
    /// The name is the last key of the path, as a trait's is, rather than the value there.
    pub is_key: bool,
    /// Where the name is spelled out.
    pub span: Span,
    /// It is not spelled out at `path`, but comes through an alias, a merge or a library.
    pub is_borrowed: bool,
    /// It is in `blocked_by`.
    pub is_obstacle: bool,
    /// The text of the expression that has the name in it, if that is where it is.
    pub expression: Option<String>,
}

impl Reference {
    /// What has no meaning once the name is gone: a `near` entry, say, or one name in a list.
    pub fn holder(&self) -> &[String] {
        let steps = Vec::from_iter(self.path.iter().map(String::as_str));
        let depth = match steps[..] {
            // Without its condition, a rule would hold everywhere.
            [_, "rules", _, "when", "fields", _] => 3,
            _ if self.is_key => steps.len(),
            [
                "fields" | "expect",
                _,
                "distance" | "walk" | "visible" | "enclosed" | "connected" | "territory" | "per",
            ] => 2,
            ["routes", _, "per"] => 2,
            ["fields" | "expect", _, _, "from" | "to" | "of"] => 2,
            [.., "features", _, "biome"] => steps.len(),
            [.., "of" | "from" | "follows" | "pattern" | "anchor" | "biome" | "material"] => {
                steps.len() - 1
            }
            _ => steps.len(),
        };
        &self.path[..depth]
    }
}

/// Whether a key that refers to `target` can name an entry of this kind.
fn admits(target: Referent, kind: EntryKind) -> bool {
    match kind {
        EntryKind::Anchor => {
            matches!(
                target,
                Referent::Anchor
                    | Referent::Landmark
                    | Referent::Obstacle
                    | Referent::Followed
                    | Referent::Place
            )
        }
        EntryKind::Pattern => {
            matches!(
                target,
                Referent::Pattern | Referent::Landmark | Referent::Obstacle | Referent::Place
            )
        }
        EntryKind::Biome => {
            matches!(target, Referent::Biome | Referent::Obstacle | Referent::Material)
        }
        EntryKind::Material => target == Referent::Material,
        EntryKind::MaterialRule => target == Referent::MaterialRule,
        EntryKind::BiomeRule => target == Referent::BiomeRule,
        EntryKind::Course => {
            matches!(target, Referent::Landmark | Referent::Obstacle | Referent::Line)
        }
        EntryKind::Route => matches!(
            target,
            Referent::Route | Referent::Landmark | Referent::Obstacle | Referent::Line
        ),
        EntryKind::Layer | EntryKind::FinishLayer => target == Referent::Followed,
        EntryKind::Field => target == Referent::Field,
        EntryKind::Section | EntryKind::Trait | EntryKind::Expectation => false,
    }
}

/// Those that name any of these entries, in the order of the tree.
pub(super) fn references(tree: &Node, named: &[(EntryKind, &str)]) -> Vec<Reference> {
    let mut found = Vec::new();
    let root = Visited { kind: &REGION, node: tree, key: None, is_within_borrowed: false };
    walk(root, &mut Vec::new(), &mut |place, path| {
        found.extend(reference_at(place, path, named));
    });
    found
}

/// A node of the tree, and how it is reached.
#[derive(Clone, Copy)]
struct Visited<'a> {
    kind: &'a Kind,
    node: &'a Node,
    /// Of its key, if it is in a mapping.
    key: Option<&'a Span>,
    /// Its key, or something around it, is not spelled out here.
    is_within_borrowed: bool,
}

fn reference_at(place: Visited, path: &[String], named: &[(EntryKind, &str)]) -> Option<Reference> {
    let in_the_value = || Reference {
        path: path.to_vec(),
        is_key: false,
        span: place.node.span.clone(),
        is_borrowed: place.is_within_borrowed || place.node.alias.is_some(),
        is_obstacle: false,
        expression: None,
    };
    match (place.kind, path) {
        (Kind::Reference(target), _) => {
            let name = place.node.text()?.trim().to_lowercase();
            if !named.iter().any(|&(kind, id)| admits(*target, kind) && name == id) {
                return None;
            }
            let is_obstacle = *target == Referent::Obstacle;
            // In `blocked_by`, a water's name wins over an id.
            if is_obstacle && Water::named(&name).is_some() {
                return None;
            }
            Some(Reference { is_obstacle, ..in_the_value() })
        }
        (Kind::Expression, _) => {
            let text = place.node.text()?;
            let parsed = Expression::parse(text).ok()?;
            parsed.names().iter().find(|&&(name, _)| named.contains(&(EntryKind::Field, name)))?;
            Some(Reference { expression: Some(text.to_owned()), ..in_the_value() })
        }
        // A walk that is written as just where it starts.
        (Kind::Record { keys, shorthand: Shorthand::First }, _) if place.node.text().is_some() => {
            reference_at(Visited { kind: &keys[0].kind, ..place }, path, named)
        }
        (kind, [_, .., owner, name]) => {
            let keyed_by = match (kind, owner.as_str()) {
                (Kind::Amount | Kind::Anything, "influence" | "traits") => EntryKind::Trait,
                (Kind::Record { .. } | Kind::Choice(_), "fields") => EntryKind::Field,
                _ => return None,
            };
            if !named.contains(&(keyed_by, name)) {
                return None;
            }
            let is_borrowed = place.is_within_borrowed;
            Some(Reference {
                is_key: true,
                span: place.key?.clone(),
                is_borrowed,
                ..in_the_value()
            })
        }
        _ => None,
    }
}

fn walk(place: Visited, path: &mut Vec<String>, visit: &mut dyn FnMut(Visited, &[String])) {
    visit(place, path);
    let Visited { kind, node, .. } = place;
    let children: Vec<(String, &Node, Option<&Entry>)> = match kind {
        Kind::List { .. } => {
            let items = node.items().iter().enumerate();
            items.map(|(position, item)| (step_to(item, position), item, None)).collect()
        }
        Kind::Anything => Vec::new(),
        _ => node
            .entries()
            .iter()
            .map(|entry| (entry.key.clone(), &entry.node, Some(entry)))
            .collect(),
    };
    for (step, child, entry) in children {
        let Some(kind) = kind.child(&step, Some(node)) else { continue };
        let is_within_borrowed = place.is_within_borrowed
            || node.alias.is_some()
            || entry.is_some_and(|entry| entry.inherited);
        let key = entry.map(|entry| &entry.key_span);
        path.push(step);
        walk(Visited { kind, node: child, key, is_within_borrowed }, path, visit);
        path.pop();
    }
}
