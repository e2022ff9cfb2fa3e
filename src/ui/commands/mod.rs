//! Every command, declared once for the menus, the buttons and the keyboard.

mod feature;
mod menus;

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Response, RichText, Ui};

use super::workspace::Workspace;
use crate::base::words::label;
use crate::disk::Sample;
use crate::sprite::SpriteMode;
pub(super) use feature::OnFeature;
pub(super) use menus::{instance_menu, menu_bar};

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
    Feature(OnFeature),
    ShowAllPatterns,
    SwitchTint,
    SwitchSprites,
    ResetLayout,
}

use Command::*;

impl Command {
    fn label(self) -> String {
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
            Feature(command) => command.words()[0],
            ShowAllPatterns => "Show every pattern",
            SwitchTint => "Show the selected pattern's rules",
            SwitchSprites => "Procedural sprites only",
            ResetLayout => "Reset the layout",
        };
        text.to_owned()
    }

    fn shortcut(self) -> Option<KeyboardShortcut> {
        let (plain, command, shifted) =
            (Modifiers::NONE, Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let (modifiers, key) = match self {
            Open => (command, Key::O),
            OpenTyped => (shifted, Key::O),
            Save => (command, Key::S),
            SaveAs => (shifted, Key::S),
            ExportFolder => (command, Key::E),
            ExportZip => (shifted, Key::E),
            Quit => (command, Key::Q),
            Undo => (command, Key::Z),
            Redo => (shifted, Key::Z),
            NewGenome => (command, Key::R),
            Feature(command) => (plain, command.key()?),
            SwitchTint => (plain, Key::T),
            SwitchSprites => (command, Key::B),
            OpenSample(_) | ShowAllPatterns | ResetLayout => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    fn is_possible(self, workspace: &Workspace) -> bool {
        match self {
            Undo => workspace.project.document().can_undo(),
            Redo => workspace.project.document().can_redo(),
            Feature(command) => command.is_possible(workspace),
            ShowAllPatterns => workspace.shared.visibility != Default::default(),
            _ => true,
        }
    }

    /// Whether a command that switches something has it on.
    fn is_on(self, workspace: &Workspace) -> bool {
        match self {
            Feature(command) => command.is_on(workspace),
            SwitchTint => !workspace.shared.untinted,
            SwitchSprites => workspace.project.sprite_mode() == SpriteMode::Procedural,
            _ => false,
        }
    }

    /// The command whose keys were just pressed.
    pub fn pressed(context: &Context, workspace: &Workspace) -> Option<Self> {
        let is_typing = context.text_edit_focused();
        // A text field has an undo of its own, and takes every plain key.
        let is_free = |(command, keys): &(Self, KeyboardShortcut)| {
            !is_typing || keys.modifiers.command && !matches!(command, Undo | Redo)
        };
        let bound = menus::all()
            .filter(|command| command.is_possible(workspace))
            .filter_map(|command| Some((command, command.shortcut()?)));
        let mut bound: Vec<_> = bound.filter(is_free).collect();
        // A shortcut without Shift also matches with it, so those with it are tried first.
        bound.sort_by_key(|(_, keys)| !keys.modifiers.shift);
        let is_asking = context.memory(|memory| memory.top_modal_layer().is_some());
        context
            .input_mut(|input| {
                bound.into_iter().find(|(_, keys)| !is_asking && input.consume_shortcut(keys))
            })
            .map(|(command, _)| command)
    }

    fn keys(self, ui: &Ui) -> String {
        self.shortcut().map(|keys| ui.format_shortcut(&keys)).unwrap_or_default()
    }

    fn add(self, ui: &mut Ui, button: Button, workspace: &mut Workspace) -> Response {
        let response = ui.add_enabled(self.is_possible(workspace), button);
        if response.clicked() {
            workspace.requests.commands.push(self);
        }
        response
    }

    pub fn menu_item(self, ui: &mut Ui, workspace: &mut Workspace) {
        let tick = if self.is_on(workspace) { "  ✓" } else { "" };
        self.add(ui, Button::new(self.label() + tick).shortcut_text(self.keys(ui)), workspace);
    }

    pub fn button(self, ui: &mut Ui, workspace: &mut Workspace) {
        self.add(ui, Button::new(self.label()), workspace).on_hover_text(self.keys(ui));
    }
}

impl OnFeature {
    pub fn button(self, ui: &mut Ui, workspace: &mut Workspace) {
        let ([long, short, help], command) = (self.words(), Feature(self));
        let help = format!("{long}  {}\n{help}", command.keys(ui));
        let button = Button::new(RichText::new(short).small()).selected(self.is_on(workspace));
        command
            .add(ui, button, workspace)
            .on_hover_text(help.trim())
            .on_disabled_hover_text(help.trim());
    }
}
