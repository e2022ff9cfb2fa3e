//! Where the parts of the window go.

use eframe::egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::Studio;
use crate::project::Drafts;
use crate::ui::commands::{self, Command};
use crate::ui::theme::theme;
use crate::ui::workspace::{Requests, Workspace};
use crate::ui::{inspector, outline, problems, readout, status};

impl Studio {
    /// Draws everything, and returns what it asked for.
    pub(super) fn panels(&mut self, ui: &mut Ui) -> Requests {
        let mut requests = Requests::default();
        let Self { project, themes, settings, shared, .. } = self;
        let workspace =
            &mut Workspace { project, themes, settings, shared, requests: &mut requests };
        let pressed = Command::pressed(ui.ctx(), workspace);
        let chosen = workspace.chosen();
        workspace.requests.commands.extend(pressed);
        workspace.requests.unsettled |=
            workspace.shared.diagnosis.follow(ui.ctx(), chosen, &workspace.themes.palette);

        let padded = |x, y| Frame::new().fill(theme().panel).inner_margin(Margin::symmetric(x, y));
        Panel::top("menus")
            .frame(padded(6, 4))
            .show(ui, |ui| commands::menu_bar(ui, workspace, status::heading));
        let unkept = self.drafts.as_mut().and_then(Drafts::failure).map(|error| {
            format!("A crash would lose your unsaved edits, so save soon: {error}. Still trying.")
        });
        let message = self.message.as_ref();
        let export = self.files.export_step();
        Panel::bottom("status")
            .frame(padded(10, 3))
            .show(ui, |ui| status::bar(ui, workspace, message, export));
        if let Some(warning) = unkept {
            let show = |ui: &mut Ui| ui.colored_label(theme().warning, warning);
            Panel::bottom("unkept draft").frame(padded(10, 3)).show(ui, show);
        }
        Panel::left("side").frame(padded(0, 0)).default_size(312.0).size_range(280.0..=560.0).show(
            ui,
            |ui| {
                let outline = Panel::top("outline")
                    .frame(padded(10, 8))
                    .resizable(true)
                    .default_size(0.42 * ui.available_height());
                outline.show(ui, |ui| outline::show(ui, workspace));
                CentralPanel::default()
                    .frame(padded(10, 8))
                    .show(ui, |ui| inspector::show(ui, workspace));
            },
        );
        Panel::bottom("problems")
            .frame(padded(0, 0))
            .resizable(true)
            .default_size(88.0)
            .min_size(60.0)
            .show(ui, |ui| {
                let width = (0.55 * ui.available_width()).min(470.0);
                Panel::right("readout")
                    .frame(padded(10, 6))
                    .resizable(false)
                    .exact_size(width)
                    .show(ui, |ui| readout::show(ui, workspace));
                CentralPanel::default()
                    .frame(padded(10, 6))
                    .show(ui, |ui| problems::show(ui, workspace));
            });
        CentralPanel::default()
            .frame(Frame::new().fill(theme().border))
            .show(ui, |ui| self.dock.show(ui, workspace));
        self.prompt.take_if(|prompt| prompt.show(ui.ctx(), workspace));
        requests
    }
}
