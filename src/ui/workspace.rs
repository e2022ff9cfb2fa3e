//! What the panes share.

use std::sync::Arc;

use super::commands::Command;
use super::icons::Icons;
use super::inquest::Inquest;
use super::markers::Visibility;
use super::settings::Settings;
use super::theme::Looks;
use crate::base::genome::Genome;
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

/// The genomes that a re-roll has left behind, and those that going back has.
#[derive(Default)]
pub(super) struct Rolls {
    pub earlier: Vec<Genome>,
    pub later: Vec<Genome>,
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
    /// A line for the text pane to go to, from 1, and a column to put its cursor at.
    pub line: Option<(usize, Option<usize>)>,
    pub rolls: Rolls,
}

/// What the panes ask for in one frame.
#[derive(Default)]
pub(super) struct Requests {
    pub edits: Vec<Edit>,
    /// The whole text as it has been typed, and whether that goes on from the last step of the history.
    pub text: Option<(String, bool)>,
    pub commands: Vec<Command>,
    /// Some pane's picture is still being made.
    pub unsettled: bool,
}

pub(super) struct Workspace<'a> {
    pub project: &'a Project,
    pub looks: &'a Looks,
    pub settings: &'a Settings,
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
