//! Moves an entry one place up or down its list.

use super::rule_order::{self, rules_in_order};
use super::{Item, items_of, step_to};
use crate::spec::{Edit, EntryKind};
use crate::yaml::{Change, Node};

impl Item<'_> {
    pub fn can_move(self, later: bool) -> bool {
        self.swap_position(later).is_some()
    }

    /// One place earlier or later; none at the end of its list.
    pub fn moved(self, later: bool) -> Option<Vec<Edit>> {
        let first = self.swap_position(later)?;
        match self.kind {
            EntryKind::BiomeRule | EntryKind::MaterialRule => {
                rule_order::swap(self.tree, self.list, first)
            }
            _ => Some(vec![Edit::new(self.list, Change::Swap(first))]),
        }
    }

    /// The position of the first of the two that change places.
    fn swap_position(self, later: bool) -> Option<usize> {
        if self.kind.given_by().is_some() {
            return None;
        }
        let siblings = self.sibling_ids();
        let position = siblings.iter().position(|id| id == self.id)?;
        let first = if later { position } else { position.checked_sub(1)? };
        if first + 1 < siblings.len() { Some(first) } else { None }
    }

    /// In order, and with its own among them.
    fn sibling_ids(self) -> Vec<String> {
        let list = self.tree.find(self.list);
        match self.kind {
            EntryKind::BiomeRule | EntryKind::MaterialRule => {
                rules_in_order(self.tree, self.list).into_iter().map(str::to_owned).collect()
            }
            EntryKind::Trait => {
                let entries = list.map(Node::entries).unwrap_or_default();
                let written = entries.iter().filter(|entry| !entry.inherited);
                written.map(|entry| entry.key.clone()).collect()
            }
            _ => {
                let items = items_of(list).iter().enumerate();
                items.map(|(position, item)| step_to(item, position)).collect()
            }
        }
    }
}
