//! All that the pointer does in a view of the ground, with whichever tool is chosen.

use eframe::egui::{CursorIcon, Key, Painter, PointerButton, Response, Stroke, Ui, vec2};

use super::brush::BrushStroke;
use super::mark_points::MarkPoints;
use super::move_instance::MoveInstance;
use super::runner::ToolRunner;
use super::select::Select;
use super::{ToolView, drawn_lines, guides, handles, height_profile};
use crate::base::shapes::Polyline;
use crate::ui::commands::drawing::{scale_radius, scale_strength};
use crate::ui::commands::visit;
use crate::ui::state::{ToolChoice, Workspace};
use crate::ui::theme::theme;
use crate::ui::widgets::badge::badge;

/// Scrolling this many points scales a brush by e.
const SCROLL_PACE: f32 = 400.0;

/// What a view's camera may do with this frame's input.
#[derive(Clone, Copy)]
pub(in crate::ui) struct Steering {
    pub drags: bool,
    pub zooms: bool,
}

/// Each view has one.
#[derive(Default)]
pub(in crate::ui) struct Pointer(ToolRunner);

/// With Alt held, the pointer steers as it does with no tool.
fn held_tool(ui: &Ui, workspace: &Workspace) -> ToolChoice {
    let choice = workspace.state.toolbox.choice;
    let is_set_aside =
        ui.input(|input| input.modifiers.alt) || choice.draws() && !workspace.state.has_edition_2();
    if is_set_aside { ToolChoice::Select } else { choice }
}

impl Pointer {
    /// Offers a click or a drag that has just begun to the chosen tool. `view` is as it was last drawn.
    pub fn take_input(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: ToolView,
        workspace: &mut Workspace,
    ) -> Steering {
        let state = workspace.state;
        let tool = held_tool(ui, workspace);
        let is_pressed =
            response.clicked() || response.secondary_clicked() || response.drag_started();
        match (tool, state.project.ground()) {
            _ if !is_pressed => {}
            (ToolChoice::Select, _) => {
                self.0.offer(Select::new(state), response, view, workspace);
                self.0.offer(MoveInstance::new(state), response, view, workspace);
            }
            (_, Some(ground)) if tool.is_a_brush() => {
                let radius = state.toolbox.settings.radius(ground.lattice());
                self.0.offer(BrushStroke::new(radius, state), response, view, workspace);
            }
            _ => self.0.offer(MarkPoints::new(&state.toolbox), response, view, workspace),
        }
        let sets_the_brush = tool.is_a_brush() && response.hovered() && scale_brush(ui, workspace);
        let is_for_the_tool =
            tool != ToolChoice::Select && response.dragged_by(PointerButton::Primary);
        Steering { drags: self.0.is_idle() && !is_for_the_tool, zooms: !sets_the_brush }
    }

    /// Draws the handles and the tool, moves a drag on, and tells the other views where the pointer is.
    pub fn show(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        response: &Response,
        view: ToolView,
        pane: &str,
        workspace: &mut Workspace,
    ) {
        let state = workspace.state;
        let tool = held_tool(ui, workspace);
        if let Some(world) = &state.project.world {
            drawn_lines::show(painter, view.ground, world, &state.selection.entry);
        }
        if state.toolbox.choice == ToolChoice::Select {
            for (handle, tool) in handles::show(ui, painter, view.ground, pane, workspace) {
                self.0.offer(tool, &handle, view, workspace);
            }
        }
        if self.0.is_idle()
            && response.hovered()
            && ui.input(|input| input.key_pressed(Key::Escape))
        {
            workspace.change_toolbox(|toolbox| {
                if toolbox.points.is_empty() {
                    toolbox.choose(ToolChoice::Select)
                } else {
                    toolbox.clear()
                }
            });
        }
        self.0.advance(painter, view, workspace);
        visit::context_menu(response, view.ground, workspace);
        show_marked_points(painter, response, view, workspace);

        let Some(ground) = state.project.ground() else { return };
        let is_steering = response.dragged() && self.0.is_idle();
        let pointed =
            response.hover_pos().filter(|_| !is_steering && !response.context_menu_opened());
        let pointed = pointed.and_then(|pointer| view.ground.place(pointer));
        if let Some(at) = pointed.filter(|&at| ground.lattice().contains(at)) {
            workspace.point_at(at);
            if tool != ToolChoice::Select {
                ui.set_cursor_icon(CursorIcon::Crosshair);
            } else if response.double_clicked() {
                workspace.ask(visit::look_at(at));
            }
        }
        if tool.is_a_brush()
            && let Some(at) = pointed.or(state.cursor)
        {
            let color = theme().text.gamma_multiply(if pointed.is_some() { 1.0 } else { 0.5 });
            guides::ring(
                painter,
                view.ground,
                at,
                state.toolbox.settings.radius(ground.lattice()),
                color,
            );
        }
    }
}

/// Shift and the wheel set the size, and Ctrl and the wheel the strength. Says whether either key is held.
fn scale_brush(ui: &Ui, workspace: &mut Workspace) -> bool {
    let (modifiers, scroll, zoom) =
        ui.input(|input| (input.modifiers, input.smooth_scroll_delta, input.zoom_delta()));
    // With Shift, the wheel scrolls sideways.
    let turned = scroll.x + scroll.y;
    if modifiers.shift && turned != 0.0 {
        workspace.ask(scale_radius("Size the brush", (turned / SCROLL_PACE).exp().into()));
    } else if modifiers.command && zoom != 1.0 {
        workspace.ask(scale_strength("Set the brush's strength", zoom.into()));
    }
    modifiers.shift || modifiers.command
}

fn show_marked_points(
    painter: &Painter,
    response: &Response,
    view: ToolView,
    workspace: &Workspace,
) {
    let state = workspace.state;
    let toolbox = &state.toolbox;
    if toolbox.points.is_empty() {
        return;
    }
    let mut points = toolbox.points.clone();
    if toolbox.choice.marks_points() && !toolbox.is_complete {
        points.extend(state.cursor);
    }
    if toolbox.choice == ToolChoice::Area {
        points.push(points[0]);
    }
    let line = Polyline::new(points);
    guides::line(painter, view.ground, &line, theme().warning);
    for at in toolbox.points.iter().filter_map(|&at| view.ground.project(at)) {
        painter.circle(at, 3.5, theme().warning, Stroke::new(1.5, theme().backdrop));
    }
    if toolbox.choice == ToolChoice::Measure
        && let Some(ground) = state.project.ground()
    {
        if let Some(end) = view.ground.project(line.points()[line.points().len() - 1]) {
            badge(painter, end + vec2(8.0, -20.0), &format!("{:.0} m", line.length()));
        }
        // The 3D view always has the profile, and a map while it is pointed at.
        if view.ground.is_3d() || response.hovered() {
            height_profile::show(painter, response.rect, &line, ground);
        }
    }
}
