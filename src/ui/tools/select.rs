//! Clicking an anchor or an instance selects it.

use eframe::egui::Pos2;

use super::{Gesture, Tool, ToolView};
use crate::ui::state::{Selection, Workspace};

#[derive(Default)]
pub(in crate::ui) struct Select(Option<Selection>);

impl Tool for Select {
    fn begin(&mut self, gesture: Gesture, pointer: Pos2, view: ToolView) -> bool {
        if gesture == Gesture::Click {
            self.0 = view.markers.selection_at(pointer);
        }
        self.0.is_some()
    }

    fn commit(&mut self, workspace: &mut Workspace) {
        if let Some(selection) = self.0.take() {
            workspace.select(selection);
        }
    }
}
