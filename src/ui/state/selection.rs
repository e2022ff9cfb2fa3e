//! What is selected.

use std::sync::Arc;

use crate::compile::World;
use crate::placement::{Instance, Placed};
use crate::project::Project;
use crate::spec::{EntryKind, EntryRef, Pattern};

/// An entry of the region and, under a pattern, perhaps one instance.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::ui) struct Selection {
    pub entry: EntryRef,
    pub instance: Option<usize>,
}

/// A library, or one entry of it.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::ui) struct LibraryPart {
    /// From the region's folder.
    pub path: String,
    /// Dotted. None for the whole library.
    pub key: Option<String>,
}

/// A selected pattern, as a world has it.
#[derive(Clone, Copy)]
pub(in crate::ui) struct Chosen<'a> {
    pub world: &'a Arc<World>,
    pub position: usize,
    pub pattern: &'a Pattern,
    pub placed: &'a Placed,
    pub instance: Option<&'a Instance>,
}

impl From<EntryRef> for Selection {
    fn from(entry: EntryRef) -> Self {
        Self { entry, instance: None }
    }
}

impl Selection {
    /// The first free-standing pattern, since patterns are what designers tune most.
    pub(super) fn at_opening(project: &Project) -> Self {
        let patterns = project.tree.as_ref().and_then(|tree| tree.get("features"));
        match patterns.and_then(|patterns| patterns.items().first()?.id()) {
            Some(id) => EntryRef::new(EntryKind::Pattern, id).into(),
            None => EntryRef::section("terrain").into(),
        }
    }

    pub fn name(&self) -> String {
        match self.instance {
            Some(index) => format!("{} {index}", self.entry.id),
            None => self.entry.id.clone(),
        }
    }

    pub fn pattern_in<'a>(&self, world: &'a Arc<World>) -> Option<Chosen<'a>> {
        let position = world.region().pattern_at(&self.entry)?;
        let pattern = &world.region().patterns[position];
        let placed = &*world.placed[position];
        let instance = self.instance.and_then(|index| placed.instance(index));
        Some(Chosen { world, position, pattern, placed, instance })
    }
}
