//! Clicking an anchor, an instance, the border of an area, a course or a road selects it.

use std::sync::Arc;

use eframe::egui::Pos2;

use super::{Gesture, Tool, ToolView, drawn_lines};
use crate::compile::World;
use crate::ui::state::{Selection, StudioState, Workspace};

pub(super) struct Select {
    world: Option<Arc<World>>,
    found: Option<Selection>,
}

impl Select {
    pub fn new(state: &StudioState) -> Self {
        Self { world: state.project.world.clone(), found: None }
    }
}

impl Tool for Select {
    fn begin(&mut self, gesture: Gesture, pointer: Pos2, view: ToolView) -> bool {
        if gesture != Gesture::Drag {
            let line = || drawn_lines::entry_at(pointer, view.ground, self.world.as_ref()?);
            self.found = view
                .markers
                .selection_at(pointer, view.ground)
                .or_else(|| line().map(Selection::from));
        }
        self.found.is_some()
    }

    fn commit(&mut self, workspace: &mut Workspace) {
        if let Some(selection) = self.found.take() {
            workspace.select(selection);
        }
    }
}
