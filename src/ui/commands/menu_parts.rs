//! Commands laid out as a menu.

use eframe::egui::Ui;

use crate::ui::state::{Command, Workspace};

pub(in crate::ui) enum MenuPart {
    Group(Vec<Command>),
    Submenu(&'static str, Vec<Command>),
}

pub(in crate::ui) fn show(ui: &mut Ui, parts: &[MenuPart], workspace: &mut Workspace) {
    ui.set_min_width(240.0);
    for (number, part) in parts.iter().enumerate() {
        match part {
            MenuPart::Group(commands) => {
                if number > 0 {
                    ui.separator();
                }
                items(ui, commands, workspace);
            }
            MenuPart::Submenu(title, commands) => {
                ui.add_enabled_ui(!commands.is_empty(), |ui| {
                    let menu = ui.menu_button(*title, |ui| items(ui, commands, workspace));
                    menu.response.accessible_name(*title)
                });
            }
        }
    }
}

fn items(ui: &mut Ui, commands: &[Command], workspace: &mut Workspace) {
    for command in commands {
        command.menu_item(ui, workspace);
    }
}
