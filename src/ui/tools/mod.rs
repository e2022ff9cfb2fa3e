//! What the pointer does in a view. The maps and the 3D view run their tools through the same state machine.

mod brush;
mod drawn_lines;
mod guides;
mod handles;
mod height_profile;
mod mark_points;
mod move_handle;
mod move_instance;
mod pointer;
mod runner;
mod select;

use eframe::egui::{Painter, Pos2};

use super::ground_view::GroundView;
use super::markers::Markers;
use super::state::Workspace;
pub(super) use pointer::{Pointer, Steering};

/// One click or one drag, from its press to its release.
///
/// All the edits that a tool asks for are one step of the history, and Escape takes them back.
pub(super) trait Tool {
    /// Says whether the tool takes this press. Nothing else is called unless it does.
    fn begin(&mut self, gesture: Gesture, pointer: Pos2, view: ToolView) -> bool;

    /// Is called on each frame of a drag.
    fn update(&mut self, _pointer: Pos2, _view: ToolView, _workspace: &mut Workspace) {}

    /// Draws what it is doing, on each frame of a drag.
    fn paint(&self, _painter: &Painter, _view: &dyn GroundView) {}

    /// The button has been released.
    fn commit(&mut self, _workspace: &mut Workspace) {}

    /// The drag has been abandoned. Its edits are taken back already; this is for whatever else it changed.
    fn abort(&mut self, _workspace: &mut Workspace) {}
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    Click,
    Drag,
    /// A click with the secondary button.
    OtherClick,
}

/// The view that a tool works in.
#[derive(Clone, Copy)]
pub(super) struct ToolView<'a> {
    pub ground: &'a dyn GroundView,
    pub markers: &'a Markers,
}
