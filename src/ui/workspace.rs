//! What the panes share.

use std::sync::Arc;

use super::commands::Command;
use super::icons::Icons;
use super::inquest::Inquest;
use super::markers::Visibility;
use crate::base::geometry::Point;
use crate::compile::World;
use crate::placement::{Instance, Placed};
use crate::project::Project;
use crate::spec::{Edit, Pattern};

/// What is selected: a key of the region file and, under a pattern, perhaps one instance.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Selection {
    pub key: String,
    pub instance: Option<usize>,
}

impl Selection {
    pub fn of(key: impl Into<String>) -> Self {
        Self { key: key.into(), instance: None }
    }

    /// The last step of the key.
    pub fn id(&self) -> &str {
        self.key.rsplit('.').next().unwrap_or_default()
    }

    pub fn name(&self) -> String {
        self.instance.map_or(self.id().to_owned(), |index| format!("{} {index}", self.id()))
    }
}

/// State that outlives a frame but is not part of the region.
#[derive(Default)]
pub(super) struct Shared {
    pub selection: Selection,
    /// The place that the pointer was last over, on a map or in 3D.
    pub cursor: Option<Point>,
    /// A place that a map has asked the 3D view to go to.
    pub visit: Option<Point>,
    pub icons: Icons,
    pub visibility: Visibility,
    pub inquest: Inquest,
    /// The designer has turned off the tint of where the selected pattern may go.
    pub untinted: bool,
}

/// What the panes ask for in one frame.
#[derive(Default)]
pub(super) struct Requests {
    pub edits: Vec<Edit>,
    pub commands: Vec<Command>,
    /// Some pane's picture is still being made.
    pub unsettled: bool,
}

pub(super) struct Workspace<'a> {
    pub project: &'a Project,
    pub shared: &'a mut Shared,
    pub requests: &'a mut Requests,
}

/// The selected pattern, as the last good world has it.
#[derive(Clone, Copy)]
pub(super) struct Chosen<'a> {
    pub world: &'a Arc<World>,
    pub position: usize,
    pub pattern: &'a Pattern,
    pub placed: &'a Placed,
    pub instance: Option<&'a Instance>,
}

impl<'a> Workspace<'a> {
    pub fn chosen(&self) -> Option<Chosen<'a>> {
        let (world, selection) = (self.project.world.as_ref()?, &self.shared.selection);
        let position = world.region().pattern_index(selection.id())?;
        let (pattern, placed) = (&world.region().patterns[position], &*world.placed[position]);
        let instance = selection.instance.and_then(|index| placed.instance(index));
        (pattern.key() == selection.key).then_some(Chosen {
            world,
            position,
            pattern,
            placed,
            instance,
        })
    }
}
