//! The commands on the selected pattern and instance.

use std::collections::BTreeSet;

use eframe::egui::Key;

use super::menu_parts::MenuPart::{self, Group};
use crate::bundle::{address, snapshot};
use crate::compile::World;
use crate::placement::Instance;
use crate::spec::{Edit, EntryKind, EntryRef, Pattern};
use crate::study::instance_edits::{self, MOST_PINNED};
use crate::ui::state::{Chosen, Command, StudioState, Visibility};
use crate::yaml::Node;

fn selected_instance(state: &StudioState) -> Option<&Instance> {
    state.chosen()?.instance
}

fn selected_patterns(state: &StudioState) -> BTreeSet<String> {
    let entries = state.selected_entries().into_iter();
    entries.filter(|entry| entry.kind == EntryKind::Pattern).map(|entry| entry.id).collect()
}

fn edit_instance(label: &str, edits: fn(&Node, &Pattern, &Instance) -> Vec<Edit>) -> Command {
    Command::new(label, move |state, _| {
        if let Some(tree) = &state.project.tree
            && let Some(Chosen { pattern, instance: Some(instance), .. }) = state.chosen()
        {
            state.edit(&edits(tree, pattern, instance));
        }
    })
}

fn copy_from_instance(
    label: &str,
    state: &StudioState,
    text: fn(&World, &Pattern, &Instance) -> String,
) -> Command {
    Command::new(label, move |state, context| {
        if let Some(Chosen { world, pattern, instance: Some(instance), .. }) = state.chosen() {
            context.copy_text(text(world, pattern, instance));
        }
    })
    .possible_if(selected_instance(state).is_some())
}

pub(in crate::ui) fn pin(state: &StudioState) -> Command {
    edit_instance("Pin the instance", |tree, pattern, one| {
        instance_edits::pin(tree, pattern, &[*one])
    })
    .key(Key::P)
    .possible_if(selected_instance(state).is_some_and(|one| !one.pinned))
}

pub(in crate::ui) fn unpin(state: &StudioState) -> Command {
    edit_instance("Unpin the instance", instance_edits::unpin)
        .key(Key::U)
        .possible_if(selected_instance(state).is_some_and(|one| one.pinned))
}

pub(in crate::ui) fn drop_instance(state: &StudioState) -> Command {
    edit_instance("Drop the instance", instance_edits::drop)
        .key(Key::X)
        .possible_if(selected_instance(state).is_some())
}

pub(in crate::ui) fn copy_address(state: &StudioState) -> Command {
    copy_from_instance("Copy the address", state, address)
}

pub(in crate::ui) fn copy_snapshot(state: &StudioState) -> Command {
    copy_from_instance("Copy the snapshot", state, |world, pattern, one| {
        format!("{:#}", snapshot(world, pattern, one))
    })
}

pub(in crate::ui) fn pin_all(state: &StudioState) -> Command {
    let instances = state.chosen().map_or(&[][..], |chosen| &chosen.placed.instances);
    Command::new("Pin the whole pattern", |state, _| {
        if let (Some(tree), Some(chosen)) = (&state.project.tree, state.chosen()) {
            state.edit(&instance_edits::pin(tree, chosen.pattern, &chosen.placed.instances));
        }
    })
    .possible_if(instances.len() <= MOST_PINNED && instances.iter().any(|one| !one.pinned))
}

/// This works on a layer, a field and streets too.
pub(in crate::ui) fn reroll(state: &StudioState) -> Command {
    Command::new("Re-roll the selection", |state, _| {
        let Some(tree) = &state.project.tree else { return };
        let mut entries = state.selected_entries();
        entries.retain(|entry| !matches!(entry.kind, EntryKind::Anchor | EntryKind::Course));
        let reroll = |entry: &EntryRef| instance_edits::reroll(tree, &entry.to_string());
        state.edit(&Vec::from_iter(entries.iter().filter_map(reroll)));
    })
    .key(Key::R)
    .possible_if(
        state.chosen().is_some()
            || state.selection.entry.kind.is_layer()
            || matches!(state.selection.entry.kind, EntryKind::Field | EntryKind::Route),
    )
}

pub(in crate::ui) fn hide(state: &StudioState) -> Command {
    Command::new("Hide the pattern", |state, _| {
        let is_hidden = state.visibility.hidden.contains(&state.selection.entry.id);
        for id in selected_patterns(state) {
            if is_hidden {
                state.visibility.hidden.remove(&id);
            } else {
                state.visibility.hidden.insert(id);
            }
        }
    })
    .key(Key::H)
    .possible_if(state.chosen().is_some())
    .on_if(state.visibility.hidden.contains(&state.selection.entry.id))
}

pub(in crate::ui) fn show_alone(state: &StudioState) -> Command {
    let is_alone = state.visibility.alone.as_ref() == Some(&selected_patterns(state));
    Command::new("Show the pattern alone", move |state, _| {
        state.visibility.alone = if is_alone { None } else { Some(selected_patterns(state)) };
    })
    .key(Key::I)
    .possible_if(state.chosen().is_some())
    .on_if(is_alone)
}

fn show_all(state: &StudioState) -> Command {
    Command::new("Show every pattern", |state, _| state.visibility = Visibility::default())
        .possible_if(state.visibility != Visibility::default())
}

pub(in crate::ui) fn menu(state: &StudioState) -> Vec<MenuPart> {
    vec![
        Group(vec![pin(state), unpin(state), drop_instance(state)]),
        Group(vec![copy_address(state), copy_snapshot(state)]),
        Group(vec![pin_all(state), reroll(state)]),
        Group(vec![hide(state), show_alone(state), show_all(state)]),
    ]
}
