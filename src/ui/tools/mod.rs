//! What the pointer does in a view. The maps and the 3D view run their tools through the same state machine.

mod move_handle;
mod move_instance;
mod runner;
mod select;

use eframe::egui::Pos2;

use super::ground_view::GroundView;
use super::markers::Markers;
use super::state::Workspace;
pub(super) use move_handle::{HandleMotion, MoveHandle};
pub(super) use move_instance::MoveInstance;
pub(super) use runner::ToolRunner;
pub(super) use select::Select;

/// One click or one drag, from its press to its release.
///
/// All the edits that a tool asks for are one step of the history, and Escape takes them back.
pub(super) trait Tool {
    /// Says whether the tool takes this press. Nothing else is called unless it does.
    fn begin(&mut self, gesture: Gesture, pointer: Pos2, view: ToolView) -> bool;

    /// Is called on each frame of a drag.
    fn update(&mut self, _pointer: Pos2, _view: ToolView, _workspace: &mut Workspace) {}

    /// The button has been released.
    fn commit(&mut self, _workspace: &mut Workspace) {}

    /// The drag has been abandoned. Its edits are taken back already; this is for whatever else it changed.
    fn abort(&mut self, _workspace: &mut Workspace) {}
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    /// With the primary or the secondary button.
    Click,
    /// With the primary button.
    Drag,
}

/// The view that a tool works in.
#[derive(Clone, Copy)]
pub(super) struct ToolView<'a> {
    pub ground: &'a dyn GroundView,
    pub markers: &'a Markers,
}
