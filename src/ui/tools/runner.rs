//! Takes a tool from its beginning to its commit or abort, inside one transaction.

use eframe::egui::{Key, Painter, PointerButton, Response};

use super::{Gesture, Tool, ToolView};
use crate::ui::state::{TransactionStep, Workspace};

#[derive(Default)]
pub(in crate::ui) enum ToolRunner {
    #[default]
    Idle,
    Dragging(Box<dyn Tool>),
}

impl ToolRunner {
    pub fn is_idle(&self) -> bool {
        matches!(self, Self::Idle)
    }

    /// Offers a tool the click or the drag that has just begun on a widget, if there is one.
    pub fn offer(
        &mut self,
        mut tool: impl Tool + 'static,
        widget: &Response,
        view: ToolView,
        workspace: &mut Workspace,
    ) {
        if !self.is_idle() {
            return;
        }
        if widget.clicked() || widget.secondary_clicked() {
            if let Some(pointer) = widget.interact_pointer_pos()
                && tool.begin(
                    if widget.clicked() { Gesture::Click } else { Gesture::OtherClick },
                    pointer,
                    view,
                )
            {
                tool.commit(workspace);
            }
        } else if widget.drag_started_by(PointerButton::Primary)
            && let Some(pressed) = widget.ctx.input(|input| input.pointer.press_origin())
            && tool.begin(Gesture::Drag, pressed, view)
        {
            workspace.requests.transaction = Some(TransactionStep::Begin);
            *self = Self::Dragging(Box::new(tool));
        }
    }

    /// Moves the drag on, or ends it. A view calls this once in each frame, after its offers.
    pub fn advance(&mut self, painter: &Painter, view: ToolView, workspace: &mut Workspace) {
        let Self::Dragging(tool) = self else { return };
        let context = painter.ctx();
        if context.input(|input| input.key_pressed(Key::Escape)) {
            context.stop_dragging();
            workspace.requests.transaction = Some(TransactionStep::Abort);
            tool.abort(workspace);
            *self = Self::Idle;
        } else if !context.input(|input| input.pointer.primary_down()) {
            workspace.requests.transaction = Some(TransactionStep::Commit);
            tool.commit(workspace);
            *self = Self::Idle;
        } else if let Some(pointer) = context.pointer_interact_pos() {
            tool.update(pointer, view, workspace);
            tool.paint(painter, view.ground);
        }
    }
}
