//! Going to a place in 3D, and the menu that a right click on the ground opens.

use eframe::egui::{Key, Response};

use super::menu_parts::{self, MenuPart};
use super::{drawing, pattern};
use crate::base::geometry::Point;
use crate::compile::World;
use crate::ui::ground_view::GroundView;
use crate::ui::state::{Command, StudioState, Visit, Workspace};

fn go(label: &str, visit: Option<Visit>) -> Command {
    Command::new(label, move |state, _| {
        let Some(visit) = visit else { return };
        for pane in state.panes.iter_mut() {
            pane.visit(visit);
        }
    })
    .possible_if(visit.is_some())
}

pub(in crate::ui) fn look_at(at: Point) -> Command {
    go("Look here in 3D", Some(Visit { at, stands: false, facing: None }))
}

pub(in crate::ui) fn stand(state: &StudioState) -> Vec<Command> {
    let at_the_cursor = state.cursor.map(|at| Visit { at, stands: true, facing: None });
    vec![
        go("Stand here in 3D", at_the_cursor).key(Key::G),
        go("Stand by the selection in 3D", vantage(state)).key(Key::V),
    ]
}

/// A place from which to look at the selected anchor or instance.
fn vantage(state: &StudioState) -> Option<Visit> {
    let world = state.project.world.as_ref()?;
    let cell = world.ground.lattice().cell;
    if let Some(anchor) = world.region().anchor_at(&state.selection.entry) {
        let site = world.anchors[anchor].as_ref().ok()?;
        // A step down the steepest side, where the anchor's own ground does not fill the view.
        let (lowest, height) =
            ring(site.at, 2.5 * cell, world).min_by(|a, b| a.1.total_cmp(&b.1))?;
        let is_high = site.height - height > 0.2 * cell as f32;
        return Some(Visit {
            at: if is_high { lowest } else { site.at },
            stands: true,
            facing: None,
        });
    }
    let chosen = state.chosen()?;
    let shape = chosen.instance.or(chosen.placed.instances.first())?.footprint;
    let back = 1.6 * shape.outline.outer_radius() + 3.0 * cell;
    let (highest, _) = ring(shape.centre, back, world).max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Visit { at: highest, stands: true, facing: Some(shape.centre) })
}

/// Places around a centre, each with its height.
fn ring(centre: Point, radius: f64, world: &World) -> impl Iterator<Item = (Point, f32)> {
    (0..16).map(move |step| {
        let at =
            world.ground.lattice().confine(centre + Point::toward(22.5 * f64::from(step)) * radius);
        (at, world.ground.standing_height(at))
    })
}

/// What a right click on a map or in 3D offers.
pub(in crate::ui) fn context_menu(
    response: &Response,
    view: &dyn GroundView,
    workspace: &mut Workspace,
) {
    let state = workspace.state;
    let memory = response.id.with("clicked place");
    if response.secondary_clicked() {
        let at = response.interact_pointer_pos().and_then(|pointer| view.rounded_place(pointer));
        let at = at.filter(|&at| {
            state.project.ground().is_some_and(|ground| ground.lattice().contains(at))
        });
        response.ctx.data_mut(|data| data.insert_temp(memory, at));
    }
    response.context_menu(|ui| {
        if let Some(at) = ui.data(|data| data.get_temp::<Option<Point>>(memory)).flatten() {
            ui.strong("Add here");
            menu_parts::show(ui, &drawing::add_here(at, state), workspace);
            ui.separator();
        }
        menu_parts::show(ui, &[MenuPart::Group(stand(state))], workspace);
        if state.chosen().is_some() {
            ui.separator();
            ui.strong(state.selection.name());
            menu_parts::show(ui, &pattern::menu(state), workspace);
        }
    });
}
