//! The studio's state, and the two things that are written against it: panes and commands.

mod arrangement;
mod command;
mod diagnosis;
mod genome_history;
mod layout;
mod pane;
mod probe;
mod route_fixes;
mod selection;
mod studio_state;
mod toolbox;
mod visibility;
mod workspace;

pub(super) use arrangement::Arrangement;
pub(super) use command::Command;
pub(super) use layout::Layout;
pub(super) use pane::{Pane, PaneInfo, Panes, Place, Visit};
pub(super) use selection::{Chosen, LibraryPart, Selection};
pub(super) use studio_state::{Prompt, StudioState};
pub(super) use toolbox::{ToolChoice, ToolSettings, Toolbox};
pub(super) use visibility::Visibility;
pub(super) use workspace::{Requests, TransactionStep, Workspace};
