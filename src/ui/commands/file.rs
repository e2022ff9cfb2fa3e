//! Opening, saving, exporting and quitting.

use std::path::Path;

use eframe::egui::{Key, Modifiers};

use crate::base::words::label;
use crate::disk::{Origin, Sample};
use crate::ui::files::{Leaving, Purpose};
use crate::ui::state::{Command, Prompt};

const WITH_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

fn leave_for(label: impl Into<String>, origin: Origin) -> Command {
    Command::new(label, move |state, _| state.files.leave(Leaving::For(origin.clone())))
}

/// Asks for a path, with the system's dialog.
pub(in crate::ui) fn choose(label: &str, purpose: Purpose) -> Command {
    Command::new(label, move |state, context| {
        state.files.choose(purpose.clone(), &state.project, context)
    })
}

pub(in crate::ui) fn new_region() -> Command {
    leave_for("New region", Origin::Sample(Sample::Blank)).shortcut(Modifiers::COMMAND, Key::N)
}

pub(in crate::ui) fn open() -> Command {
    choose("Open…", Purpose::Open).shortcut(Modifiers::COMMAND, Key::O)
}

pub(in crate::ui) fn open_typed() -> Command {
    Command::new("Open by typing a path…", |state, _| {
        state.files.type_path(Purpose::Open, &state.project)
    })
    .shortcut(WITH_SHIFT, Key::O)
}

pub(in crate::ui) fn open_recent(path: &Path) -> Command {
    leave_for(path.display().to_string(), Origin::File(path.to_owned())).led_by("Open ")
}

pub(in crate::ui) fn open_sample(sample: Sample) -> Command {
    leave_for(label(sample.name()), Origin::Sample(sample)).led_by("Sample: ")
}

pub(in crate::ui) fn welcome() -> Command {
    Command::new("Start a region…", |state, _| state.prompt = Some(Prompt::Welcome))
}

pub(in crate::ui) fn save() -> Command {
    Command::new("Save", |state, context| state.files.save(&mut state.project, context))
        .shortcut(Modifiers::COMMAND, Key::S)
}

pub(in crate::ui) fn save_as() -> Command {
    choose("Save as…", Purpose::Save).shortcut(WITH_SHIFT, Key::S)
}

pub(in crate::ui) fn export() -> Command {
    Command::new("Export…", |state, _| state.files.export(false, &state.project, &state.settings))
        .shortcut(Modifiers::COMMAND, Key::E)
}

pub(in crate::ui) fn export_again() -> Command {
    Command::new("Export again", |state, _| {
        state.files.export(true, &state.project, &state.settings)
    })
    .key(Key::F6)
}

pub(in crate::ui) fn quit() -> Command {
    Command::new("Quit", |state, _| state.files.leave(Leaving::Quit))
        .shortcut(Modifiers::COMMAND, Key::Q)
}
