//! Deletes an entry, and whatever has no meaning without it.

use super::usages::{Reference, references};
use super::{Item, items_of};
use crate::spec::{Edit, EntryKind, Expression};
use crate::yaml::{Change, Node};

fn without_fields(expression: &str, named: &[(EntryKind, &str)]) -> String {
    let mut text = expression.to_owned();
    for (_, id) in named.iter().filter(|(kind, _)| *kind == EntryKind::Field) {
        text = Expression::with_name_replaced(&text, id, "0").unwrap_or(text);
    }
    text
}

impl<'a> Item<'a> {
    /// The rules, fields, pins and expectations that name it go too, and an expression reads 0 in its
    /// place. The last edit is its own.
    pub fn deleted(self) -> Vec<Edit> {
        let own = Edit::new(self.key, Change::Remove);
        let named = self.names_that_go();
        let routes = named[1..].iter().filter(|(kind, _)| *kind == EntryKind::Route);
        let mut edits = Vec::from_iter(
            routes.map(|(_, id)| Edit::new(&format!("routes.{id}"), Change::Remove)),
        );
        // From the end, so that one removal does not shift the next.
        for reference in self.references_to_remove(&named).iter().rev() {
            let mut path = reference.holder().to_vec();
            // With no biome left, a material's rule would hold on every one.
            if let [section, _, _, key, _] = &path[..]
                && (section.as_str(), key.as_str()) == ("materials", "biomes")
                && self.tree.find(&path[..4].join(".")).is_some_and(|list| list.items().len() <= 1)
            {
                path.truncate(3);
            }
            let change = match &reference.expression {
                Some(text) => Change::Set(without_fields(text, &named).into()),
                None => Change::Remove,
            };
            let is_removed =
                |edit: &Edit| edit.change == Change::Remove && path.starts_with(&edit.path);
            if !is_removed(&own) && !edits.iter().any(is_removed) {
                edits.push(Edit { path, change });
            }
        }
        if let Some((rule, _)) = self.namesake_rule() {
            edits.push(Edit::new(&rule, Change::Remove));
        }
        edits.push(own);
        edits
    }

    /// Itself, the patterns nested in it, the routes that are left with nowhere to go, and the fields that
    /// measure any of those.
    fn names_that_go(self) -> Vec<(EntryKind, &'a str)> {
        let mut named = vec![(self.kind, self.id)];
        for id in items_of(self.node.get("features")).iter().filter_map(Node::id) {
            named.push((EntryKind::Pattern, id));
        }
        let found = references(self.tree, &named);
        for route in items_of(self.tree.get("routes")) {
            let Some(id) = route.id() else { continue };
            let is_a_place = |reference: &&Reference| matches!(&reference.path[..], [list, own, key, ..] if list == "routes" && own == id && key != "avoid");
            let lost = found.iter().filter(is_a_place).count();
            if lost > 0
                && lost >= items_of(route.get("connect")).len()
                && items_of(route.get("via")).len() < 2
            {
                named.push((EntryKind::Route, id));
            }
        }
        let found = references(self.tree, &named);
        for id in items_of(self.tree.get("fields")).iter().filter_map(Node::id) {
            if found.iter().any(|reference| reference.holder() == ["fields", id]) {
                named.push((EntryKind::Field, id));
            }
        }
        named
    }

    /// The references to those names that need an edit of their own.
    fn references_to_remove(self, named: &[(EntryKind, &str)]) -> Vec<Reference> {
        let mut to_remove = Vec::new();
        let mut removed_holders: Vec<&Node> = Vec::new();
        for reference in references(self.tree, named) {
            if let Some(holder) = self.tree.find(&reference.holder().join("."))
                && holder.alias.is_none()
            {
                if !reference.is_borrowed {
                    removed_holders.push(holder);
                } else if removed_holders.iter().any(|earlier| earlier.span.is(&holder.span)) {
                    // What is removed under an anchor goes from its aliases too.
                    continue;
                }
            }
            to_remove.push(reference);
        }
        to_remove
    }
}
