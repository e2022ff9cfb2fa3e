//! Where the parts of the window go.

use eframe::egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui, vec2};

use super::Studio;
use super::keyboard::pressed_command;
use crate::project::Drafts;
use crate::ui::panels::{inspector, outline, problems, readout, status, tool_bar};
use crate::ui::state::{Requests, Workspace};
use crate::ui::theme::theme;
use crate::ui::{dock, menu_bar, prompts};

fn padded(x: i8, y: i8) -> Frame {
    Frame::new().fill(theme().panel).inner_margin(Margin::symmetric(x, y))
}

impl Studio {
    /// Draws everything, and returns what it asked for.
    pub(super) fn draw(&mut self, ui: &mut Ui) -> Requests {
        let state = &mut self.state;
        let mut requests = Requests::default();
        requests.commands.extend(pressed_command(ui.ctx(), state));
        let chosen =
            state.project.world.as_ref().and_then(|world| state.selection.pattern_in(world));
        requests.unsettled = state.diagnosis.follow(ui.ctx(), chosen, &state.themes.palette);
        requests.unsettled |= state.route_fixes.follow(
            ui.ctx(),
            state.project.world.as_ref(),
            &state.selection.entry,
        );
        requests.unsettled |= state.probe.follow(
            ui.ctx(),
            &state.toolbox,
            state.project.ground(),
            &state.themes.palette,
        );

        let workspace = &mut Workspace { state, requests: &mut requests };
        Panel::top("menus")
            .frame(padded(6, 4))
            .show(ui, |ui| menu_bar::show(ui, workspace, status::heading));
        Panel::bottom("status").frame(padded(10, 3)).show(ui, |ui| status::bar(ui, workspace));
        if let Some(error) = self.drafts.as_mut().and_then(Drafts::failure) {
            let warning = format!(
                "A crash would lose your unsaved edits, so save soon: {error}. Still trying."
            );
            let panel = Panel::bottom("unkept draft").frame(padded(10, 3));
            panel.show(ui, |ui| ui.colored_label(theme().warning, warning));
        }
        outline_and_inspector(ui, workspace);
        let strip = Panel::bottom("readout").frame(padded(10, 3)).resizable(false);
        strip.exact_size(readout::HEIGHT).show(ui, |ui| readout::show(ui, workspace));
        Panel::top("tools").frame(padded(6, 3)).show(ui, |ui| tool_bar::show(ui, workspace));
        problems::show(ui.ctx(), ui.available_rect_before_wrap(), workspace);
        let middle = CentralPanel::default().frame(Frame::new().fill(theme().border));
        middle.show(ui, |ui| dock::show(ui, state, &mut requests));

        if let Some(mut prompt) = state.prompt.take() {
            let workspace = &mut Workspace { state, requests: &mut requests };
            if !prompts::show(&mut prompt, ui.ctx(), workspace) {
                state.prompt = Some(prompt);
            }
        }
        requests
    }
}

fn outline_and_inspector(ui: &mut Ui, workspace: &mut Workspace) {
    let side =
        Panel::left("side").frame(padded(0, 0)).default_size(312.0).size_range(280.0..=560.0);
    side.show(ui, |ui| {
        let height = ui.available_height();
        let upper = Panel::top("outline")
            .frame(padded(10, 6))
            .resizable(true)
            .default_size(0.4 * height)
            .size_range(120.0..=(height - 60.0).max(120.0));
        let outline = upper.show(ui, |ui| outline::show(ui, workspace)).response;
        CentralPanel::default().frame(padded(10, 8)).show(ui, |ui| inspector::show(ui, workspace));
        // A grip says that the line between the two can be dragged.
        let grip = Rect::from_center_size(outline.rect.center_bottom(), vec2(40.0, 4.0));
        ui.painter().rect_filled(grip, 2, theme().muted);
    });
}
