//! Hiding patterns in the views.

use std::collections::BTreeSet;

/// Which patterns the views show. This is not part of the region.
#[derive(Clone, Default, PartialEq)]
pub(in crate::ui) struct Visibility {
    pub hidden: BTreeSet<String>,
    pub alone: Option<BTreeSet<String>>,
}

impl Visibility {
    pub fn shows(&self, pattern: &str) -> bool {
        self.alone.as_ref().map_or(!self.hidden.contains(pattern), |alone| alone.contains(pattern))
    }
}
