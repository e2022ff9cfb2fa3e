//! Dragging an instance, which pins it where it is dropped.

use std::sync::Arc;

use eframe::egui::{Pos2, Vec2};

use super::{Gesture, Tool, ToolView};
use crate::base::geometry::Point;
use crate::compile::World;
use crate::placement::Instance;
use crate::study::instance_edits;
use crate::ui::mark::Mark;
use crate::ui::state::StudioState;
use crate::ui::state::{Selection, Workspace};

pub(in crate::ui) struct MoveInstance {
    /// As it was when the drag began.
    selection: Selection,
    held: Option<Held>,
    /// Where it was last moved to.
    last: Option<Point>,
}

/// An instance as it was when the drag began.
struct Held {
    world: Arc<World>,
    pattern: usize,
    instance: Instance,
    /// From the pointer to the instance's centre, so that it does not jump.
    offset: Vec2,
    /// From the ground that is seen there to the centre itself, which may lie behind a bank.
    hidden_by: Point,
}

impl MoveInstance {
    pub fn new(state: &StudioState) -> Self {
        Self { selection: state.selection.clone(), held: None, last: None }
    }
}

impl Held {
    fn under(pointer: Pos2, view: ToolView, selection: &Selection) -> Option<Self> {
        // A model is dragged only once it is selected, or there would be no turning the camera in a forest.
        let model = || {
            view.ground
                .model_at(pointer)
                .filter(|(world, mark)| mark.selection(world) == *selection)
        };
        let shape = || view.markers.shape_at(pointer, view.ground);
        let (world, mark) = view.markers.sprite_at(pointer).or_else(model).or_else(shape)?;
        let Mark::Instance(pattern, _) = mark else { return None };
        let instance = *mark.instance(world)?;
        let offset = view.ground.project(instance.at())? - pointer;
        let seen = view.ground.place(pointer + offset)?;
        let hidden_by = instance.at() - seen;
        Some(Self { world: world.clone(), pattern, instance, offset, hidden_by })
    }
}

impl Tool for MoveInstance {
    fn begin(&mut self, gesture: Gesture, pointer: Pos2, view: ToolView) -> bool {
        if gesture == Gesture::Drag {
            self.held = Held::under(pointer, view, &self.selection);
        }
        self.held.is_some()
    }

    fn update(&mut self, pointer: Pos2, view: ToolView, workspace: &mut Workspace) {
        let Some(Held { world, pattern, instance, offset, hidden_by }) = &self.held else { return };
        let Some(tree) = &workspace.state.project.tree else { return };
        let Some(pointed) = view.ground.place(pointer + *offset) else { return };
        let to = world.ground.lattice().confine(view.ground.rounded_point(pointed + *hidden_by));
        if self.last == Some(to) {
            return;
        }
        self.last = Some(to);

        let pattern = &world.region().patterns[*pattern];
        workspace.requests.edits.extend(instance_edits::move_to(tree, pattern, instance, to));
        workspace.select(Selection { entry: pattern.entry(), instance: Some(instance.index) });
    }

    fn abort(&mut self, workspace: &mut Workspace) {
        workspace.select(self.selection.clone());
    }
}
