//! Hiding patterns in the views.

use std::collections::BTreeSet;

/// Which patterns the views show. This is not part of the region.
#[derive(Clone, Default, PartialEq)]
pub(in crate::ui) struct Visibility {
    pub hidden: BTreeSet<String>,
    pub alone: Option<BTreeSet<String>>,
}

impl Visibility {
    pub fn follow_a_rename(&mut self, old: &str, new: &str) {
        for ids in self.alone.iter_mut().chain([&mut self.hidden]) {
            if ids.remove(old) {
                ids.insert(new.to_owned());
            }
        }
    }

    pub fn shows(&self, pattern: &str) -> bool {
        self.alone.as_ref().map_or(!self.hidden.contains(pattern), |alone| alone.contains(pattern))
    }
}
