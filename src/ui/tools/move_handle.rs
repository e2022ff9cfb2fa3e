//! Dragging a handle, which writes a position or a length into the file.

use eframe::egui::Pos2;
use serde_json::json;

use super::{Gesture, Tool, ToolView};
use crate::base::geometry::Point;
use crate::spec::Edit;
use crate::ui::state::Workspace;

/// What a handle's place means.
#[derive(Clone, Copy)]
pub(in crate::ui) enum HandleMotion {
    Position,
    /// The handle stands `share` of the length away from `origin`.
    Length {
        origin: Point,
        share: f64,
    },
}

pub(in crate::ui) struct MoveHandle {
    /// The dotted key that it writes.
    key: String,
    motion: HandleMotion,
    /// Made before the first change: they write out a default, or add the point that is dragged.
    preparation: Vec<Edit>,
    last_pointer: Pos2,
}

impl MoveHandle {
    pub fn new(
        key: String,
        motion: HandleMotion,
        preparation: impl IntoIterator<Item = Edit>,
    ) -> Self {
        Self { key, motion, preparation: Vec::from_iter(preparation), last_pointer: Pos2::ZERO }
    }

    fn edit(&self, pointer: Pos2, view: ToolView) -> Option<Edit> {
        match self.motion {
            HandleMotion::Position => {
                Some(Edit::set(&self.key, json!(view.ground.rounded_place(pointer)?)))
            }
            HandleMotion::Length { origin, share } => {
                let at = view.ground.place(pointer)?;
                let metres = view.ground.rounded((at - origin).length() / share, at);
                (metres > 0.0).then(|| Edit::set(&self.key, metres))
            }
        }
    }
}

impl Tool for MoveHandle {
    fn begin(&mut self, gesture: Gesture, pointer: Pos2, _view: ToolView) -> bool {
        self.last_pointer = pointer;
        gesture == Gesture::Drag
    }

    fn update(&mut self, pointer: Pos2, view: ToolView, workspace: &mut Workspace) {
        if pointer == self.last_pointer {
            return;
        }
        self.last_pointer = pointer;
        if let Some(edit) = self.edit(pointer, view) {
            workspace.requests.edits.append(&mut self.preparation);
            workspace.requests.edits.push(edit);
        }
    }
}
