//! Every command, declared once for the menus, the buttons, the palette and the keyboard.

mod entry;
mod feature;
mod menus;

use std::path::PathBuf;

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Response, RichText, Ui};

use super::dock::Pane;
use super::files::Purpose;
use super::workspace::{Selection, Workspace};
use crate::base::words::label;
use crate::disk::Sample;
use crate::spec::restructure::Item;
use crate::spec::{Axis, Word};
use crate::sprite::SpriteMode;
pub(super) use entry::OnEntry;
pub(super) use feature::OnFeature;
pub(super) use menus::{all, entry_items, menu_bar, place_menu};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    New,
    Ask(Purpose),
    OpenTyped,
    OpenSample(Sample),
    OpenRecent(PathBuf),
    Save,
    Export,
    ExportAgain,
    Quit,
    Undo,
    Redo,
    NewGenome,
    EarlierGenome,
    LaterGenome,
    CompileAgain,
    Cancel,
    Palette,
    /// Selects the entry at this key.
    Select(String),
    GoToLine(usize, usize),
    /// On the entry at this key.
    Entry(OnEntry, String),
    Feature(OnFeature),
    ShowAllPatterns,
    /// Shows or hides this pane beside the views.
    Beside(Pane),
    Evidence(Axis),
    StartSweep,
    PinBaseline,
    CompareWith(PathBuf),
    Restore(PathBuf),
    SwitchRules,
    SwitchSprites,
    CompareSprites,
    SwitchChunks,
    StandAtCursor,
    StandBySelection,
    /// That pane or, with none, the one under the pointer. Given again, it restores the others.
    Maximise(Option<Pane>),
    ResetLayout,
    ZoomIn,
    ZoomOut,
    ResetZoom,
    Theme(String),
    MapPalette(String),
    CopyTheme,
    CopyPalette,
}

use Command::*;

impl Command {
    fn label(&self) -> String {
        let text = match self {
            New => "New region",
            Ask(Purpose::Open) => "Open…",
            Ask(Purpose::Save) => "Save as…",
            Export => "Export…",
            ExportAgain => "Export again",
            OpenTyped => "Open by typing a path…",
            OpenSample(sample) => return label(sample.name()),
            OpenRecent(path) => return path.display().to_string(),
            Save => "Save",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            NewGenome => "New genome",
            EarlierGenome => "Earlier genome",
            LaterGenome => "Later genome",
            CompileAgain => "Compile again",
            Cancel => "Cancel",
            Palette => "Find a command…",
            Select(key) => return Selection::of(key).id().to_owned(),
            GoToLine(..) => "Go to the line",
            Entry(command, _) => command.label(),
            Feature(command) => command.words()[0],
            ShowAllPatterns => "Show every pattern",
            Beside(pane) => pane.title(),
            Evidence(axis) => return label(axis.name()),
            StartSweep => "Start a sweep",
            PinBaseline => "Pin this world as the baseline",
            Ask(Purpose::Baseline) => "Compare with a bundle…",
            Ask(_) => "Choose…",
            CompareWith(_) => "Compare",
            Restore(_) => "Restore",
            SwitchRules => "The selected pattern's rules",
            SwitchSprites => "Procedural sprites only",
            CompareSprites => "Sprites side by side",
            SwitchChunks => "Chunk overlay",
            StandAtCursor => "Stand here in 3D",
            StandBySelection => "Stand by the selection in 3D",
            Maximise(Some(pane)) => pane.title(),
            Maximise(None) => "Maximise or restore",
            ResetLayout => "Reset the layout",
            ZoomIn => "Zoom in",
            ZoomOut => "Zoom out",
            ResetZoom => "Reset the zoom",
            Theme(name) | MapPalette(name) => return label(name),
            CopyTheme => "Start a theme of my own",
            CopyPalette => "Start a map palette of my own",
        };
        text.to_owned()
    }

    /// A label that needs no menu around it.
    pub fn full_label(&self) -> String {
        let lead = match self {
            OpenSample(_) => "Sample: ",
            OpenRecent(_) => "Open ",
            Select(_) => "Go to ",
            Beside(_) | SwitchRules => "Show or hide: ",
            Evidence(_) => "Evidence: ",
            CompareWith(path) | Restore(path) => {
                return format!(
                    "{} {}",
                    self.label(),
                    path.file_name().unwrap_or_default().display()
                );
            }
            Maximise(Some(_)) => "Maximise: ",
            Theme(_) => "Theme: ",
            MapPalette(_) => "Map palette: ",
            Entry(_, key) => return format!("{}: {}", self.label(), Selection::of(key).id()),
            _ => "",
        };
        format!("{lead}{}", self.label())
    }

    fn shortcut(&self) -> Option<KeyboardShortcut> {
        let plain = Modifiers::NONE;
        let command = Modifiers::COMMAND;
        let shifted = Modifiers::COMMAND | Modifiers::SHIFT;
        let (modifiers, key) = match self {
            New => (command, Key::N),
            Ask(Purpose::Open) => (command, Key::O),
            OpenTyped => (shifted, Key::O),
            Save => (command, Key::S),
            Ask(Purpose::Save) => (shifted, Key::S),
            Export => (command, Key::E),
            ExportAgain => (plain, Key::F6),
            Quit => (command, Key::Q),
            Undo => (command, Key::Z),
            Redo => (shifted, Key::Z),
            NewGenome => (command, Key::R),
            EarlierGenome => (Modifiers::ALT, Key::ArrowLeft),
            LaterGenome => (Modifiers::ALT, Key::ArrowRight),
            CompileAgain => (plain, Key::F5),
            Palette => (command, Key::P),
            Entry(command, _) => return Some(command.shortcut()),
            Feature(command) => (plain, command.key()?),
            Beside(Pane::Text) => (command, Key::T),
            SwitchRules => (plain, Key::T),
            SwitchSprites => (plain, Key::B),
            SwitchChunks => (plain, Key::C),
            StandAtCursor => (plain, Key::G),
            StandBySelection => (plain, Key::V),
            Maximise(None) => (command, Key::M),
            ZoomIn => (command, Key::Equals),
            ZoomOut => (command, Key::Minus),
            ResetZoom => (command, Key::Num0),
            _ => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// Other keys that people press for the same thing.
    fn synonym(&self) -> Option<KeyboardShortcut> {
        match self {
            Redo => Some(KeyboardShortcut::new(Modifiers::COMMAND, Key::Y)),
            ZoomIn => Some(KeyboardShortcut::new(Modifiers::COMMAND, Key::Plus)),
            _ => None,
        }
    }

    pub fn is_possible(&self, workspace: &Workspace) -> bool {
        let project = workspace.project;
        let shared = &workspace.shared;
        match self {
            Undo => project.document().can_undo(),
            Redo => project.document().can_redo(),
            EarlierGenome => !shared.rolls.earlier.is_empty(),
            LaterGenome => !shared.rolls.later.is_empty(),
            Entry(command, key) => project
                .tree
                .as_ref()
                .and_then(|tree| Item::at(tree, key))
                .is_some_and(|item| command.is_possible(item)),
            Feature(command) => command.is_possible(workspace),
            StandAtCursor => shared.cursor.is_some(),
            StandBySelection => workspace.vantage().is_some(),
            ShowAllPatterns => shared.visibility != Default::default(),
            _ => true,
        }
    }

    /// Whether a command that switches something has it on.
    fn is_on(&self, workspace: &Workspace) -> bool {
        match self {
            Feature(command) => command.is_on(workspace),
            CompareSprites => workspace.shared.sprite_preview.compares,
            SwitchChunks => workspace.shared.shows_chunks,
            Beside(pane) => workspace.settings.side == Some(*pane),
            Evidence(axis) => workspace.shared.studies.axis == Some(*axis),
            SwitchRules => workspace.settings.shows_rules,
            SwitchSprites => workspace.project.sprite_mode() == SpriteMode::Procedural,
            Theme(name) => workspace.settings.theme == *name,
            MapPalette(name) => workspace.settings.palette == *name,
            _ => false,
        }
    }

    /// The command whose keys were just pressed.
    pub fn pressed(context: &Context, workspace: &Workspace) -> Option<Self> {
        let any_key = context.input(|input| {
            input
                .events
                .iter()
                .any(|event| matches!(event, eframe::egui::Event::Key { pressed: true, .. }))
        });
        if !any_key || context.memory(|memory| memory.top_modal_layer().is_some()) {
            return None;
        }
        let is_typing = context.text_edit_focused();
        let in_the_text = context.memory(|memory| memory.has_focus(super::text::id()));
        // A field takes every plain key, and one whose text is not in the file yet has an undo of its own.
        let is_free = |(command, keys): &(&Self, KeyboardShortcut)| {
            !is_typing || keys.modifiers.command && (in_the_text || !matches!(command, Undo | Redo))
        };
        let all = all(workspace);
        let possible = all.iter().filter(|command| command.is_possible(workspace));
        let bound = possible.flat_map(|command| {
            [command.shortcut(), command.synonym()]
                .into_iter()
                .flatten()
                .map(move |keys| (command, keys))
        });
        let mut bound: Vec<_> = bound.filter(is_free).collect();
        // A shortcut without Shift also matches with it, so those with it are tried first.
        bound.sort_by_key(|(_, keys)| !keys.modifiers.shift);
        let pressed = context
            .input_mut(|input| bound.into_iter().find(|(_, keys)| input.consume_shortcut(keys)))?
            .0
            .clone();
        // Leaving a field puts its text in the file, in time for the command to see it.
        if is_typing && !in_the_text {
            context
                .memory_mut(|memory| memory.focused().map(|field| memory.surrender_focus(field)));
        }
        // With one instance selected, Delete must not take its whole pattern.
        let is_on_an_instance = matches!(pressed, Entry(OnEntry::Delete, _))
            && workspace.shared.selection.instance.is_some();
        Some(if is_on_an_instance { Feature(OnFeature::Drop) } else { pressed })
    }

    pub fn keys(&self, ui: &Ui) -> String {
        self.shortcut().map(|keys| ui.format_shortcut(&keys)).unwrap_or_default()
    }

    fn add(&self, ui: &mut Ui, button: Button, workspace: &mut Workspace) -> Response {
        let response = ui.add_enabled(self.is_possible(workspace), button);
        if response.clicked() {
            workspace.requests.commands.push(self.clone());
        }
        response
    }

    fn menu_item(&self, ui: &mut Ui, workspace: &mut Workspace) {
        let tick = if self.is_on(workspace) { "  ✓" } else { "" };
        self.add(ui, Button::new(self.label() + tick).shortcut_text(self.keys(ui)), workspace)
            .accessible_name(self.label());
    }

    pub fn button(&self, ui: &mut Ui, workspace: &mut Workspace) {
        self.button_as(&self.label(), ui, workspace);
    }

    /// A button that shows `face` in the place of its name.
    pub fn button_as(&self, face: &str, ui: &mut Ui, workspace: &mut Workspace) {
        let response = self.add(ui, Button::new(face).selected(self.is_on(workspace)), workspace);
        response
            .accessible_name(self.full_label())
            .on_hover_text(format!("{}  {}", self.full_label(), self.keys(ui)).trim_end());
    }
}

impl OnFeature {
    pub fn button(self, ui: &mut Ui, workspace: &mut Workspace) {
        let [long, short, help] = self.words();
        let command = Feature(self);
        let help = format!("{long}  {}\n{help}", command.keys(ui));
        let button = Button::new(RichText::new(short).small()).selected(self.is_on(workspace));
        command
            .add(ui, button, workspace)
            .on_hover_text(help.trim())
            .on_disabled_hover_text(help.trim());
    }
}
