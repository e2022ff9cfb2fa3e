//! Where each command is found.

use clap::ValueEnum;
use eframe::egui::{MenuBar, Response, Ui};

use super::Command::{self, *};
use super::{OnEntry, OnFeature};
use crate::disk::Sample;
use crate::spec::{Axis, Word};
use crate::ui::dock::Pane;
use crate::ui::files::Purpose;
use crate::ui::workspace::Workspace;

enum Part {
    Group(Vec<Command>),
    Submenu(&'static str, Vec<Command>),
}

use Part::{Group, Submenu};

fn on_entry(key: &str) -> Part {
    Group(OnEntry::ALL.map(|command| Entry(command, key.to_owned())).to_vec())
}

fn on_features() -> Vec<Part> {
    use OnFeature::*;
    let group = |commands: &[OnFeature]| Group(commands.iter().copied().map(Feature).collect());
    vec![
        group(&[Pin, Unpin, Drop]),
        group(&[CopyAddress, CopySnapshot]),
        group(&[PinAll, Reroll]),
        Group(vec![Feature(Hide), Feature(Alone), ShowAllPatterns]),
    ]
}

fn menus(workspace: &Workspace) -> [(&'static str, Vec<Part>); 6] {
    let themes = |palettes, choose: fn(String) -> Command, copy| {
        workspace.themes.names(palettes).cloned().map(choose).chain([copy]).collect()
    };
    let file = vec![
        Group(vec![New, Ask(Purpose::Open), OpenTyped]),
        Submenu("Open recent", workspace.settings.recent.iter().cloned().map(OpenRecent).collect()),
        Group(vec![Save, Ask(Purpose::Save)]),
        Group(vec![Export, ExportAgain]),
        Group(vec![Quit]),
    ];
    let edit = vec![
        Group(vec![Undo, Redo]),
        on_entry(&workspace.shared.selection.key),
        Group(vec![NewGenome, EarlierGenome, LaterGenome]),
        Group(vec![CompileAgain, Palette]),
    ];
    let view = vec![
        Group(vec![Beside(Pane::Text), SwitchRules, SwitchChunks, SwitchSprites, CompareSprites]),
        Group(vec![StandAtCursor, StandBySelection]),
        Group(vec![Maximise(None), ResetLayout]),
        Submenu(
            "Maximise",
            Pane::VIEWS.into_iter().chain(Pane::BESIDE).map(|pane| Maximise(Some(pane))).collect(),
        ),
        Group(vec![ZoomIn, ZoomOut, ResetZoom]),
        Submenu("Theme", themes(false, Theme, CopyTheme)),
        Submenu("Map palette", themes(true, MapPalette, CopyPalette)),
    ];
    let grade = vec![
        Group(vec![Beside(Pane::Improve), Beside(Pane::Sweep), Beside(Pane::Compare)]),
        Group(vec![StartSweep, PinBaseline, Ask(Purpose::Baseline)]),
        Submenu("Evidence", Axis::ALL.iter().copied().map(Evidence).collect()),
    ];
    let samples = Sample::value_variants()
        .iter()
        .copied()
        .filter(|&sample| sample != Sample::Blank)
        .map(OpenSample);
    [
        ("File", file),
        ("Edit", edit),
        ("Pattern", on_features()),
        ("Study", grade),
        ("View", view),
        ("Samples", vec![Group(samples.collect())]),
    ]
}

pub(in crate::ui) fn all(workspace: &Workspace) -> Vec<Command> {
    menus(workspace)
        .into_iter()
        .flat_map(|(_, parts)| parts)
        .flat_map(|(Group(commands) | Submenu(_, commands))| commands)
        .collect()
}

fn items(ui: &mut Ui, parts: &[Part], workspace: &mut Workspace) {
    ui.set_min_width(240.0);
    for (number, part) in parts.iter().enumerate() {
        let mut list = |ui: &mut Ui, commands: &[Command]| {
            for command in commands {
                command.menu_item(ui, workspace);
            }
        };
        match part {
            Group(commands) if number == 0 => list(ui, commands),
            Group(commands) => {
                ui.separator();
                list(ui, commands);
            }
            Submenu(title, commands) => {
                ui.add_enabled_ui(!commands.is_empty(), |ui| {
                    ui.menu_button(*title, |ui| list(ui, commands)).response.accessible_name(*title)
                });
            }
        }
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
        for (title, parts) in menus(workspace) {
            ui.menu_button(title, |ui| items(ui, &parts, workspace));
        }
        trailing(ui, workspace);
    });
}

/// What can be done to the entry at `key`.
pub(in crate::ui) fn entry_items(ui: &mut Ui, key: &str, workspace: &mut Workspace) {
    items(ui, &[on_entry(key)], workspace);
}

/// What a right click on a map or in 3D offers.
pub(in crate::ui) fn place_menu(response: &Response, workspace: &mut Workspace) {
    response.context_menu(|ui| {
        items(ui, &[Group(vec![StandAtCursor, StandBySelection])], workspace);
        if workspace.chosen().is_some() {
            ui.separator();
            ui.strong(workspace.shared.selection.name());
            items(ui, &on_features(), workspace);
        }
    });
}
