//! Every command, declared once for the menus and the keyboard.

use clap::ValueEnum;
use eframe::egui::{Button, Context, Key, KeyboardShortcut, MenuBar, Modifiers, Ui};

use super::workspace::Workspace;
use crate::base::words::label;
use crate::disk::Sample;
use crate::project::Project;
use crate::sprite::SpriteMode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Open,
    OpenTyped,
    OpenSample(Sample),
    Save,
    SaveAs,
    ExportFolder,
    ExportZip,
    Quit,
    Undo,
    Redo,
    NewGenome,
    SwitchSprites,
    ResetLayout,
}

use Command::*;

const MENUS: [(&str, &[&[Command]]); 3] = [
    ("File", &[&[Open, OpenTyped], &[Save, SaveAs], &[ExportFolder, ExportZip], &[Quit]]),
    ("Edit", &[&[Undo, Redo], &[NewGenome]]),
    ("View", &[&[SwitchSprites], &[ResetLayout]]),
];

impl Command {
    fn label(self, project: &Project) -> String {
        let text = match self {
            Open => "Open…",
            OpenTyped => "Open by typing a path…",
            OpenSample(sample) => return label(sample.name()),
            Save => "Save",
            SaveAs => "Save as…",
            ExportFolder => "Export…",
            ExportZip => "Export as a zip…",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            NewGenome => "New genome",
            SwitchSprites if project.sprite_mode() == SpriteMode::Authored => {
                "Use procedural sprites only"
            }
            SwitchSprites => "Use authored sprites",
            ResetLayout => "Reset the layout",
        };
        text.to_owned()
    }

    fn shortcut(self) -> Option<KeyboardShortcut> {
        let (key, shifted) = match self {
            Open => (Key::O, false),
            OpenTyped => (Key::O, true),
            Save => (Key::S, false),
            SaveAs => (Key::S, true),
            ExportFolder => (Key::E, false),
            ExportZip => (Key::E, true),
            Quit => (Key::Q, false),
            Undo => (Key::Z, false),
            Redo => (Key::Z, true),
            NewGenome => (Key::R, false),
            SwitchSprites => (Key::B, false),
            OpenSample(_) | ResetLayout => return None,
        };
        Some(KeyboardShortcut::new(Modifiers { shift: shifted, ..Modifiers::COMMAND }, key))
    }

    fn is_possible(self, project: &Project) -> bool {
        match self {
            Undo => project.document().can_undo(),
            Redo => project.document().can_redo(),
            _ => true,
        }
    }

    /// The command whose keys were just pressed.
    pub fn pressed(context: &Context) -> Option<Self> {
        let all = MENUS.iter().flat_map(|(_, groups)| groups.concat());
        // A text field has an undo of its own.
        let all =
            all.filter(|command| !(context.text_edit_focused() && matches!(command, Undo | Redo)));
        let mut bound: Vec<_> =
            all.filter_map(|command| Some((command, command.shortcut()?))).collect();
        // A shortcut without Shift also matches with it, so those with it are tried first.
        bound.sort_by_key(|(_, keys)| !keys.modifiers.shift);
        context
            .input_mut(|input| bound.into_iter().find(|(_, keys)| input.consume_shortcut(keys)))
            .map(|(command, _)| command)
    }

    pub fn button(self, ui: &mut Ui, workspace: &mut Workspace, with_keys: bool) {
        let keys = self.shortcut().map(|keys| ui.format_shortcut(&keys)).unwrap_or_default();
        let button = Button::new(self.label(workspace.project));
        let response = ui.add_enabled(
            self.is_possible(workspace.project),
            if with_keys { button.shortcut_text(&keys) } else { button },
        );
        if (if with_keys { response } else { response.on_hover_text(keys) }).clicked() {
            workspace.requests.commands.push(self);
        }
    }
}

/// `trailing` fills the bar from the right.
pub(super) fn menu_bar(
    ui: &mut Ui,
    workspace: &mut Workspace,
    trailing: impl FnOnce(&mut Ui, &mut Workspace),
) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (title, groups) in MENUS {
            ui.menu_button(title, |ui| {
                ui.set_min_width(240.0);
                for (number, group) in groups.iter().enumerate() {
                    if number > 0 {
                        ui.separator();
                    }
                    group.iter().for_each(|command| command.button(ui, workspace, true));
                }
            });
        }
        ui.menu_button("Samples", |ui| {
            Sample::value_variants()
                .iter()
                .for_each(|&sample| OpenSample(sample).button(ui, workspace, true));
        });
        trailing(ui, workspace);
    });
}
