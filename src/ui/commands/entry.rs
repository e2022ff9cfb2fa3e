//! The commands on one entry of the region: a layer, anchor, pattern, trait, biome, rule or expectation.

use eframe::egui::{Key, Modifiers, Ui};

use super::menu_parts::{self, MenuPart};
use super::{library, pattern};
use crate::base::words::counted;
use crate::spec::restructure::Item;
use crate::spec::{Edit, EntryKind, EntryRef};
use crate::ui::message::Message;
use crate::ui::state::{Command, Prompt, StudioState, Workspace};

/// Asks a question of an entry's node in the latest tree. None if the tree has no such entry.
pub(super) fn with_item<T>(
    state: &StudioState,
    entry: &EntryRef,
    ask: impl FnOnce(Item) -> Option<T>,
) -> Option<T> {
    ask(Item::at(state.project.tree.as_ref()?, &entry.to_string())?)
}

fn on_entry(
    label: &str,
    entry: &EntryRef,
    state: &StudioState,
    is_possible: impl Fn(Item) -> bool,
    action: impl Fn(&mut StudioState, &EntryRef) + 'static,
) -> Command {
    let mut entries = along_with(entry, state);
    let name = match entries.len() {
        1 => entry.id.clone(),
        count => format!("{count} entries"),
    };
    entries.retain(|one| with_item(state, one, |item| Some(is_possible(item))) == Some(true));
    let has_any = !entries.is_empty();
    Command::new(label, move |state, _| state.for_each(&entries, &action))
        .followed_by(&format!(": {name}"))
        .possible_if(has_any)
}

/// All that is selected, if an entry is among that, and else the entry alone.
pub(super) fn along_with(entry: &EntryRef, state: &StudioState) -> Vec<EntryRef> {
    if state.is_selected(entry) { state.selected_entries() } else { vec![entry.clone()] }
}

fn edit_item(
    state: &mut StudioState,
    entry: &EntryRef,
    edits: impl FnOnce(Item) -> Option<Vec<Edit>>,
) {
    if let Some(edits) = with_item(state, entry, edits) {
        state.edit(&edits);
    }
}

pub(in crate::ui) fn rename(entry: &EntryRef, state: &StudioState) -> Command {
    let is_alone = along_with(entry, state).len() == 1;
    let is_possible = |item: Item| is_alone && item.is_own() && item.kind != EntryKind::Expectation;
    on_entry("Rename…", entry, state, is_possible, |state, entry| {
        state.prompt =
            Some(Prompt::Rename { entry: entry.clone(), name: entry.id.clone(), is_fresh: true });
    })
    .key(Key::F2)
}

fn duplicate(state: &mut StudioState, entry: &EntryRef) {
    let Some(written) = state.project.written_tree().or(state.project.tree.as_ref()) else {
        return;
    };
    let Some((copy, edit)) = with_item(state, entry, |item| Some(item.duplicated(written))) else {
        return;
    };
    if state.selection.entry == *entry {
        state.selection = EntryRef::holding(&copy).into();
    } else if let Some(other) = state.also_selected.iter_mut().find(|other| *other == entry) {
        *other = EntryRef::holding(&copy);
    }
    state.edit(&[edit]);
}

fn switch(state: &mut StudioState, entry: &EntryRef) {
    edit_item(state, entry, |item| Some(vec![item.switched()?]));
}

fn move_by_one(label: &str, later: bool, entry: &EntryRef, state: &StudioState) -> Command {
    let action = move |state: &mut StudioState, entry: &EntryRef| {
        edit_item(state, entry, |item| item.moved(later))
    };
    let is_alone = along_with(entry, state).len() == 1;
    on_entry(label, entry, state, |item| is_alone && item.can_move(later), action)
}

fn delete(state: &mut StudioState, entry: &EntryRef) {
    let Some(edits) = with_item(state, entry, |item| Some(item.deleted())) else { return };
    state.edit(&edits);
    if state.message.is_none() && edits.len() > 1 {
        let rules = counted(edits.len() - 1, "rule");
        let mut note = format!("Deleted {}, and {rules} that named it.", entry.id);
        if edits.iter().any(|edit| edit.path.iter().any(|step| step == "pins")) {
            note.push_str(" What followed it is no longer pinned, and has a new site.");
        }
        state.message = Some(Message::note(note));
    }
}

pub(in crate::ui) fn all(entry: &EntryRef, state: &StudioState) -> Vec<Command> {
    let mut delete =
        on_entry("Delete", entry, state, |item| item.is_own(), delete).key(Key::Delete);
    // With one instance selected, the Delete key must not take its whole pattern.
    if state.selection.instance.is_some() {
        delete.on_keys = Some(Box::new(pattern::drop_instance(state)));
    }
    let mut commands = vec![
        rename(entry, state),
        on_entry("Duplicate", entry, state, |_| true, duplicate)
            .shortcut(Modifiers::COMMAND, Key::D),
        on_entry("Disable or enable", entry, state, |item| item.switched().is_some(), switch)
            .shortcut(Modifiers::COMMAND, Key::Slash),
        move_by_one("Move up", false, entry, state).shortcut(Modifiers::ALT, Key::ArrowUp),
        move_by_one("Move down", true, entry, state).shortcut(Modifiers::ALT, Key::ArrowDown),
        delete,
    ];
    // While a library is shown, Delete must not take an entry of the region that is out of sight.
    if state.library_part.is_some() && state.is_selected(entry) {
        commands = commands.into_iter().map(|command| command.possible_if(false)).collect();
    }
    commands
}

/// Fills a menu with what can be done to an entry.
pub(in crate::ui) fn menu_items(ui: &mut Ui, entry: &EntryRef, workspace: &mut Workspace) {
    let mut parts = vec![MenuPart::Group(all(entry, workspace.state))];
    parts.extend(library::menu(entry, workspace.state));
    menu_parts::show(ui, &parts, workspace);
}
