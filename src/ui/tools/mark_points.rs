//! Marks the points of an area, a river, a road or a measure by a drag or by clicks, or the place of a probe.

use eframe::egui::Pos2;

use super::{Gesture, Tool, ToolView};
use crate::base::geometry::Point;
use crate::base::limits::POINTS;
use crate::base::shapes::Polyline;
use crate::ui::commands::drawing::finish_marking;
use crate::ui::state::{ToolChoice, Toolbox, Workspace};

/// In points of the screen: how closely a drawn line follows the pointer, and how near to an end a click finishes it.
const TOLERANCE: f64 = 3.0;
const CLOSING: f32 = 9.0;

pub(super) struct MarkPoints {
    choice: ToolChoice,
    /// The points from earlier clicks.
    earlier: Vec<Point>,
    /// Every place that the pointer has been in this gesture.
    trail: Vec<Point>,
    /// In metres.
    tolerance: f64,
    finishes: bool,
}

impl MarkPoints {
    pub fn new(toolbox: &Toolbox) -> Self {
        let goes_on = toolbox.choice.marks_points() && !toolbox.is_complete;
        let earlier = if goes_on { toolbox.points.clone() } else { Vec::new() };
        Self { choice: toolbox.choice, earlier, trail: Vec::new(), tolerance: 0.0, finishes: false }
    }

    fn show_points(&self, workspace: &mut Workspace) {
        let added = match (self.choice, &self.trail[..]) {
            (_, []) => Vec::new(),
            (ToolChoice::Area | ToolChoice::River | ToolChoice::Road, trail) => {
                Polyline::new(trail.to_vec()).simplified(self.tolerance).points().to_vec()
            }
            (ToolChoice::Measure, &[first, .., last]) => vec![first, last],
            (_, &[.., last]) => vec![last],
        };
        let mut points = [&self.earlier[..], &added].concat();
        points.truncate(POINTS);
        let toolbox = &workspace.state.toolbox;
        if points != toolbox.points || toolbox.is_complete {
            workspace.change_toolbox(move |toolbox| {
                toolbox.points.clone_from(&points);
                toolbox.is_complete = false;
            });
        }
    }
}

impl Tool for MarkPoints {
    fn begin(&mut self, gesture: Gesture, pointer: Pos2, view: ToolView) -> bool {
        let Some(at) =
            view.ground.rounded_place(pointer).filter(|_| gesture != Gesture::OtherClick)
        else {
            return false;
        };
        let is_clicked = |end: Option<&Point>| {
            end.and_then(|&end| view.ground.project(end))
                .is_some_and(|end| end.distance(pointer) < CLOSING)
        };
        let closes = is_clicked(self.earlier.last())
            || self.choice == ToolChoice::Area && is_clicked(self.earlier.first());
        self.finishes = self.choice.marks_points() && (gesture == Gesture::Drag || closes);
        self.tolerance = TOLERANCE * view.ground.metres_a_point(at);
        if !closes {
            self.trail.push(at);
        }
        true
    }

    fn update(&mut self, pointer: Pos2, view: ToolView, workspace: &mut Workspace) {
        self.trail.extend(view.ground.rounded_place(pointer));
        self.trail.dedup();
        self.show_points(workspace);
    }

    fn commit(&mut self, workspace: &mut Workspace) {
        // A hand that closes an area comes back to about where it began.
        if let (ToolChoice::Area, &[first, ..]) = (self.choice, &self.trail[..]) {
            while self.trail.len() > 3
                && self
                    .trail
                    .last()
                    .is_some_and(|&last| (last - first).length() < 3.0 * self.tolerance)
            {
                self.trail.pop();
            }
        }
        self.show_points(workspace);
        if self.finishes {
            workspace.ask(finish_marking());
        }
    }

    fn abort(&mut self, workspace: &mut Workspace) {
        workspace.change_toolbox(Toolbox::clear);
    }
}
