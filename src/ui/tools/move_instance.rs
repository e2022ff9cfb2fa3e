//! Dragging an instance, which pins it where it is dropped.

use std::sync::Arc;

use eframe::egui::{Pos2, Vec2};

use super::{Gesture, Tool, ToolView};
use crate::base::geometry::Point;
use crate::compile::World;
use crate::placement::Instance;
use crate::study::instance_edits;
use crate::ui::markers::Mark;
use crate::ui::state::{Selection, Workspace};

#[derive(Default)]
pub(in crate::ui) struct MoveInstance {
    held: Option<Held>,
    /// Where it was last moved to.
    last: Option<Point>,
    selection_before: Option<Selection>,
}

/// An instance as it was when the drag began.
struct Held {
    world: Arc<World>,
    pattern: usize,
    instance: Instance,
    /// From the pointer to the instance's centre, so that it does not jump.
    offset: Vec2,
}

impl Held {
    fn under(pointer: Pos2, view: ToolView) -> Option<Self> {
        let (world, mark) = view.markers.sprite_at(pointer)?;
        let Mark::Instance(pattern, _) = mark else { return None };
        let instance = *mark.instance(world)?;
        let offset = view.ground.project(instance.at())? - pointer;
        Some(Self { world: world.clone(), pattern, instance, offset })
    }
}

impl Tool for MoveInstance {
    fn begin(&mut self, gesture: Gesture, pointer: Pos2, view: ToolView) -> bool {
        if gesture == Gesture::Drag {
            self.held = Held::under(pointer, view);
        }
        self.held.is_some()
    }

    fn update(&mut self, pointer: Pos2, view: ToolView, workspace: &mut Workspace) {
        let Some(Held { world, pattern, instance, offset }) = &self.held else { return };
        let Some(tree) = &workspace.state.project.tree else { return };
        let Some(pointed) = view.ground.rounded_place(pointer + *offset) else { return };
        let to = world.ground.lattice().confine(pointed);
        if self.last == Some(to) {
            return;
        }
        self.last = Some(to);
        self.selection_before.get_or_insert_with(|| workspace.state.selection.clone());
        let pattern = &world.region().patterns[*pattern];
        workspace.requests.edits.extend(instance_edits::move_to(tree, pattern, instance, to));
        workspace.select(Selection { entry: pattern.entry(), instance: Some(instance.index) });
    }

    fn abort(&mut self, workspace: &mut Workspace) {
        if let Some(selection) = self.selection_before.take() {
            workspace.select(selection);
        }
    }
}
