//! What the panes share.

use super::commands::Command;
use super::markers::Icons;
use crate::base::geometry::Point;
use crate::project::Project;
use crate::spec::Edit;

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
