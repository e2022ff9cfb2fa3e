//! The command palette, and asking for a new name, for a library or how to upgrade.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Button, Context, Key, Modifiers, TextEdit, vec2};

use super::commands::{library, upgrade};
use super::menu_bar::{PALETTE, possible_commands};
use super::panels::outline;
use super::theme::{muted, theme};
use super::welcome;
use crate::base::files::{extension, resolve};
use crate::base::words::{is_id, to_id};
use crate::compile::World;
use crate::spec::restructure::Item;
use crate::spec::{Edit, Version};
use crate::spec::{EntryKind, EntryRef};
use crate::sprite::Group;
use crate::study::Upgrade;
use crate::ui::state::{Command, Prompt, Selection, StudioState, Workspace};
use crate::ui::widgets::modal::{ask, choices, field};

const MOST_SHOWN: usize = 12;

/// Says whether the prompt is done with.
pub(super) fn show(prompt: &mut Prompt, context: &Context, workspace: &mut Workspace) -> bool {
    let ended = match prompt {
        Prompt::Palette { query, chosen } => palette(context, query, chosen, workspace),
        Prompt::Rename { entry, name, is_fresh } => {
            rename(context, entry, name, is_fresh, workspace)
        }
        Prompt::NewLibrary { entries, path } => {
            ask_for_a_library(context, entries, path, workspace)
        }
        Prompt::Welcome => welcome::show(context, workspace),
        Prompt::Upgrade => ask_about_upgrade(context, workspace),
    };
    ended.is_some()
}

/// The commands whose names hold all the words, the likeliest first.
pub(super) fn find(query: &str, state: &StudioState) -> Vec<Command> {
    let words = query.to_lowercase();
    let mut found = possible_commands(state);
    found.extend(outline::listed(state).into_iter().map(|entry| Command::select(entry.into())));
    found.extend(outline::library_parts(state).into_iter().map(library::show));
    found.retain(|command| {
        let label = command.full_label.to_lowercase();
        command.full_label != PALETTE && words.split_whitespace().all(|word| label.contains(word))
    });
    found.sort_by_key(|command| !command.full_label.to_lowercase().starts_with(&words));
    found.truncate(MOST_SHOWN);
    found
}

fn palette(
    context: &Context,
    query: &mut String,
    chosen: &mut usize,
    workspace: &mut Workspace,
) -> Option<()> {
    let pressed =
        |key| usize::from(context.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    *chosen = (*chosen + pressed(Key::ArrowDown)).saturating_sub(pressed(Key::ArrowUp));
    ask(context, "Find a command", 440.0, |ui| {
        let before = query.clone();
        let entered = field(ui, "Command or entry", query);
        let found = find(query, workspace.state);
        *chosen = if *query == before { (*chosen).min(found.len().saturating_sub(1)) } else { 0 };
        ui.spacing_mut().item_spacing.y = 1.0;
        // The height stays, so that the field does not jump as the list shrinks.
        ui.set_min_height(22.0 * MOST_SHOWN as f32);
        let mut picked = found.get(*chosen).filter(|_| entered);
        for (position, command) in found.iter().enumerate() {
            let row = Button::selectable(position == *chosen, &command.full_label)
                .right_text(muted(command.keys(ui)))
                .truncate();
            if ui.add(row.min_size(vec2(ui.available_width(), 21.0))).clicked() {
                picked = Some(command);
            }
        }
        if found.is_empty() {
            ui.label(muted("Nothing matches."));
        }
        if let Some(command) = picked {
            workspace.ask(command.clone());
            return Some(());
        }
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
        let is_pressed_outside =
            ui.input(|input| input.pointer.any_pressed()) && !ui.ui_contains_pointer();
        (is_escaped || is_pressed_outside).then_some(())
    })
}

fn rename(
    context: &Context,
    entry: &EntryRef,
    name: &mut String,
    is_fresh: &mut bool,
    workspace: &mut Workspace,
) -> Option<()> {
    let key = entry.to_string();
    let Some(item) = workspace.state.project.tree.as_ref().and_then(|tree| Item::at(tree, &key))
    else {
        return Some(());
    };
    ask(context, &format!("Rename {}", item.id), 340.0, |ui| {
        let entered = field(ui, "New id", name);
        // The old name starts selected, so that typing replaces it.
        if let Some(id) = context.memory(|memory| memory.focused()).filter(|_| *is_fresh)
            && let Some(mut state) = TextEdit::load_state(context, id)
        {
            state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(name.len()))));
            state.store(context, id);
            *is_fresh = false;
        }
        let name = if is_id(name) || !name.contains(char::is_alphabetic) {
            name.clone()
        } else {
            to_id(name)
        };
        let edits = if name == item.id { Ok(Vec::new()) } else { item.renamed(&name) };
        match &edits {
            Ok(_) => ui.label(muted(format!(
                "It becomes {name}. Whatever names it follows, and nothing moves."
            ))),
            Err(why) => ui.colored_label(theme().warning, why),
        };
        if choices(ui, &[("Rename", true), ("Cancel", false)]).or(entered.then_some(true))? {
            let edits = edits.ok()?;
            let world = workspace.state.project.world.as_ref().filter(|_| !edits.is_empty());
            workspace.requests.edits.extend(world.and_then(|world| keep_the_art(entry, world)));
            workspace.requests.edits.extend(edits);
            if entry.kind == EntryKind::Pattern {
                let (old, new) = (entry.id.clone(), name.clone());
                workspace.ask(Command::new("Follow a rename", move |state, _| {
                    state.visibility.follow_a_rename(&old, &new);
                }));
            }
            let selection = &workspace.state.selection;
            if selection.entry == *entry {
                workspace.select(Selection { entry: entry.sibling(name), ..*selection });
            }
        }
        Some(())
    })
}

/// A pattern that finds its art by its id must name that art before the id changes.
fn keep_the_art(entry: &EntryRef, world: &World) -> Option<Edit> {
    let pattern = &world.region().patterns[world.region().pattern_at(entry)?];
    let is_by_its_id = pattern.sprite() == pattern.id;
    let sprite = world.sprites.find(&pattern.id).filter(|_| is_by_its_id)?;
    let has_art = sprite.has(Version::Authored) || sprite.has(Version::Alternative);
    (has_art || sprite.group != Group::Markers)
        .then(|| Edit::set(&format!("{entry}.sprite"), &*pattern.id))
}

fn ask_for_a_library(
    context: &Context,
    entries: &[EntryRef],
    typed: &mut String,
    workspace: &mut Workspace,
) -> Option<()> {
    ask(context, "Move to a library", 420.0, |ui| {
        let entered = field(ui, "Library file", typed);
        let mut path = resolve("", typed.trim());
        if !matches!(&*extension(&path), "yml" | "yaml") {
            path += ".yml";
        }
        ui.label(muted(format!(
            "The path leads from the region's folder. The region will include {path}, which is made when you save if it does not exist."
        )));
        if choices(ui, &[("Move", true), ("Cancel", false)]).or(entered.then_some(true))? {
            workspace.ask(library::move_to(&path, entries.to_vec()));
        }
        Some(())
    })
}

fn ask_about_upgrade(context: &Context, workspace: &mut Workspace) -> Option<()> {
    let state = workspace.state;
    let Some(world) = upgrade::upgradable(state) else { return Some(()) };
    ask(context, "Upgrade to edition 2", 520.0, |ui| {
        let mut is_chosen = false;
        for (command, keeps) in [(upgrade::afresh(), false), (upgrade::keeping(state), true)] {
            ui.label(Upgrade::consequences(keeps, world).join(" "));
            let button = ui.add_enabled(command.is_possible, Button::new(&command.full_label));
            if button.on_disabled_hover_text("Save the region first.").clicked() {
                workspace.ask(command);
                is_chosen = true;
            }
            ui.separator();
        }
        ui.label(muted("Undo takes either back."));
        choices(ui, &[("Cancel", ())]).or(is_chosen.then_some(()))
    })
}
