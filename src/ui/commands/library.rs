//! Editing an entry in its library, and moving one there.

use super::entry::{along_with, with_item};
use super::menu_parts::MenuPart;
use crate::spec::keys::same_word;
use crate::spec::{EntryKind, EntryRef};
use crate::ui::message::Message;
use crate::ui::state::{Command, LibraryPart, Prompt, StudioState};

pub(in crate::ui) fn show(part: LibraryPart) -> Command {
    let name = format!("{} {}", part.path, part.key.as_deref().unwrap_or_default());
    Command::new(name.trim_end(), move |state, _| match state.project.open_library(&part.path) {
        Ok(_) => state.library_part = Some(part.clone()),
        Err(why) => state.message = Some(Message::failure(why)),
    })
    .led_by("Go to the library ")
}

pub(in crate::ui) fn leave() -> Command {
    Command::new("Back to the region", |state, _| state.library_part = None)
}

/// Where in a library an entry comes from, if it does.
pub(in crate::ui) fn source_of(entry: &EntryRef, state: &StudioState) -> Option<LibraryPart> {
    let own_key = entry.to_string();
    let template = state.project.tree.as_ref()?.find(&format!("{own_key}.use"));
    state.project.libraries.iter().find_map(|library| {
        let key = if entry.kind == EntryKind::Pattern {
            let name = template?.text()?;
            let mut ids = library.tree.get("patterns")?.items().iter().filter_map(|one| one.id());
            format!("patterns.{}", ids.find(|id| same_word(id, name))?)
        } else {
            own_key.clone()
        };
        library.tree.find(&key)?;
        Some(LibraryPart { path: library.path.clone(), key: Some(key) })
    })
}

pub(in crate::ui) fn edit_in_the_library(entry: &EntryRef, state: &StudioState) -> Command {
    let source = source_of(entry, state).map(show);
    let is_possible = source.is_some();
    Command::new("Edit in the library", move |state, context| {
        if let Some(command) = &source {
            command.perform(state, context);
        }
    })
    .possible_if(is_possible)
}

pub(in crate::ui) fn move_to(path: &str, entries: Vec<EntryRef>) -> Command {
    let library = path.to_owned();
    Command::new(path, move |state, _| {
        state.for_each(&entries, |state, entry| {
            state.message = Some(match state.project.move_to_library(entry, &library) {
                Ok(_) if entries.len() > 1 => Message::success(format!(
                    "Moved {} entries to {library}. Save writes both files.",
                    entries.len()
                )),
                Ok(key) => Message::success(format!(
                    "Moved to {library} as {key}. Save writes both files."
                )),
                Err(why) => Message::failure(why),
            });
        });
    })
    .led_by("Move to the library ")
}

pub(in crate::ui) fn menu(entry: &EntryRef, state: &StudioState) -> [MenuPart; 2] {
    let mut entries = along_with(entry, state);
    entries.retain(|one| {
        with_item(state, one, |item| Some(item.can_move_to_a_library())) == Some(true)
    });
    let mut moves = Vec::new();
    if !entries.is_empty() {
        let libraries = state.project.libraries.iter();
        moves.extend(libraries.map(|library| move_to(&library.path, entries.clone())));
        let ask = Command::new("Another library…", move |state, _| {
            let path = "library.yml".to_owned();
            state.prompt = Some(Prompt::NewLibrary { entries: entries.clone(), path });
        });
        moves.push(ask.led_by("Move to a library: "));
    }
    [
        MenuPart::Group(vec![edit_in_the_library(entry, state)]),
        MenuPart::Submenu("Move to a library", moves),
    ]
}
