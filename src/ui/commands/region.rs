//! Commands on the region as a whole: its history and its compiles.

use eframe::egui::{Key, Modifiers};

use crate::project::Document;
use crate::sprite::SpriteMode;
use crate::ui::state::{Command, StudioState};

pub(in crate::ui) fn undo(state: &StudioState) -> Command {
    let mut command = Command::new("Undo", |state, _| {
        if state.toolbox.is_marking() {
            state.toolbox.points.pop();
        } else {
            state.project.change(Document::undo);
        }
    })
    .shortcut(Modifiers::COMMAND, Key::Z)
    .possible_if(state.toolbox.is_marking() || state.project.document().can_undo());
    command.yields_to_fields = true;
    command
}

pub(in crate::ui) fn redo(state: &StudioState) -> Command {
    let mut command = Command::new("Redo", |state, _| state.project.change(Document::redo))
        .shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
        .shortcut(Modifiers::COMMAND, Key::Y)
        .possible_if(state.project.document().can_redo());
    command.yields_to_fields = true;
    command
}

pub(in crate::ui) fn compile_again() -> Command {
    Command::new("Compile again", |state, _| state.project.recompile()).key(Key::F5)
}

/// Stops the export under way or, if there is none, the compile.
pub(in crate::ui) fn cancel() -> Command {
    Command::new("Cancel", |state, _| {
        if !state.files.cancel_export() {
            state.project.stop();
        }
    })
}

pub(in crate::ui) fn switch_sprites(state: &StudioState) -> Command {
    let is_procedural = state.project.sprite_mode() == SpriteMode::Procedural;
    let other = if is_procedural { SpriteMode::Authored } else { SpriteMode::Procedural };
    Command::new("Procedural sprites only", move |state, _| state.project.set_sprite_mode(other))
        .key(Key::B)
        .on_if(is_procedural)
}
