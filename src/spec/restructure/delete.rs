//! Deletes an entry, and whatever has no meaning without it.

use super::usages::{Reference, references};
use super::{Item, items_of};
use crate::spec::{Edit, EntryKind};
use crate::yaml::{Change, Node};

impl Item<'_> {
    /// The rules and expectations that name it go too. The last edit is its own.
    pub fn deleted(self) -> Vec<Edit> {
        let own = Edit::new(self.key, Change::Remove);
        let mut edits = Vec::new();
        // From the end, so that one removal does not shift the next.
        for reference in self.references_to_remove().iter().rev() {
            let holder = reference.holder();
            if !holder.starts_with(&own.path) {
                edits.push(Edit { path: holder.to_vec(), change: Change::Remove });
            }
        }
        if let Some((rule, _)) = self.namesake_rule() {
            edits.push(Edit::new(&rule, Change::Remove));
        }
        edits.push(own);
        edits
    }

    /// The references to it and to the patterns nested in it that need an edit of their own.
    fn references_to_remove(self) -> Vec<Reference> {
        let mut named = vec![(self.kind, self.id)];
        for id in items_of(self.node.get("features")).iter().filter_map(Node::id) {
            named.push((EntryKind::Pattern, id));
        }
        let mut to_remove = Vec::new();
        let mut removed_holders: Vec<&Node> = Vec::new();
        for reference in references(self.tree, &named) {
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
