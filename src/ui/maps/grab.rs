//! Dragging an instance across a map, which pins it.

use std::sync::Arc;

use eframe::egui::{PointerButton, Response, Vec2};

use super::viewpoint::Framing;
use crate::base::geometry::Point;
use crate::compile::World;
use crate::study::curation;
use crate::ui::markers::{Mark, Markers, Projection};
use crate::ui::workspace::Workspace;

pub(super) struct Grab {
    /// The world as it was when the drag began.
    world: Arc<World>,
    mark: Mark,
    /// From the pointer to the instance's centre, so that it does not jump.
    offset: Option<Vec2>,
    last: Option<Point>,
}

impl Grab {
    /// The instance on which a drag has just begun.
    pub fn begun(response: &Response, markers: &Markers) -> Option<Self> {
        let pressed = response.ctx.input(|input| input.pointer.press_origin());
        let (world, mark) = markers
            .sprite_at(pressed.filter(|_| response.drag_started_by(PointerButton::Primary))?)?;
        mark.instance(world).map(|_| Self { world: world.clone(), mark, offset: None, last: None })
    }

    pub fn follow(
        &mut self,
        response: &Response,
        framing: &Framing,
        workspace: &mut Workspace,
    ) -> Option<()> {
        let (Mark::Instance(pattern, _), instance) = (self.mark, self.mark.instance(&self.world)?)
        else {
            return None;
        };
        let pressed = response.ctx.input(|input| input.pointer.press_origin())?;
        let offset = *self.offset.get_or_insert(framing.project(instance.at())? - pressed);
        let to = self
            .world
            .ground
            .lattice()
            .confine(framing.rounded_place(response.interact_pointer_pos()? + offset));
        if self.last.replace(to) != Some(to) {
            let pattern = &self.world.region().patterns[pattern];
            workspace.requests.edits.extend(curation::move_to(
                workspace.project.tree.as_ref()?,
                pattern,
                instance,
                to,
            ));
            workspace.shared.selection = self.mark.selection(&self.world);
        }
        Some(())
    }
}
