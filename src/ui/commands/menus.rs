//! Where each command is found.

use clap::ValueEnum;
use eframe::egui::{MenuBar, Response, Ui};

use super::Command::{self, *};
use super::OnFeature::*;
use crate::disk::Sample;
use crate::ui::workspace::Workspace;

type Groups = &'static [&'static [Command]];

const ON_FEATURES: Groups = &[
    &[Feature(Pin), Feature(Unpin), Feature(Drop)],
    &[Feature(CopyAddress), Feature(CopySnapshot)],
    &[Feature(PinAll), Feature(Reroll)],
    &[Feature(Hide), Feature(Alone), ShowAllPatterns],
];

const MENUS: [(&str, Groups); 4] = [
    ("File", &[&[Open, OpenTyped], &[Save, SaveAs], &[ExportFolder, ExportZip], &[Quit]]),
    ("Edit", &[&[Undo, Redo], &[NewGenome]]),
    ("Pattern", ON_FEATURES),
    ("View", &[&[SwitchTint, SwitchSprites], &[ResetLayout]]),
];

pub(super) fn all() -> impl Iterator<Item = Command> {
    MENUS.iter().flat_map(|(_, groups)| groups.concat())
}

fn items(ui: &mut Ui, groups: Groups, workspace: &mut Workspace) {
    ui.set_min_width(240.0);
    for (number, group) in groups.iter().enumerate() {
        if number > 0 {
            ui.separator();
        }
        group.iter().for_each(|command| command.menu_item(ui, workspace));
    }
}

/// `trailing` fills the bar from the right.
pub(in crate::ui) fn menu_bar(
    ui: &mut Ui,
    workspace: &mut Workspace,
    trailing: impl FnOnce(&mut Ui, &mut Workspace),
) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (title, groups) in MENUS {
            ui.menu_button(title, |ui| items(ui, groups, workspace));
        }
        ui.menu_button("Samples", |ui| {
            Sample::value_variants()
                .iter()
                .for_each(|&sample| OpenSample(sample).menu_item(ui, workspace))
        });
        trailing(ui, workspace);
    });
}

/// What a right click on a map offers.
pub(in crate::ui) fn instance_menu(response: &Response, workspace: &mut Workspace) {
    if workspace.chosen().is_some() {
        response.context_menu(|ui| {
            ui.strong(workspace.shared.selection.name());
            items(ui, ON_FEATURES, workspace);
        });
    }
}
