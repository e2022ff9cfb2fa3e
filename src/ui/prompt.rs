//! The command palette, and asking for a new name.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Button, Context, Key, Modifiers, TextEdit, vec2};

use super::commands::{self, Command};
use super::modal::{ask, choices, field};
use super::outline;
use super::theme::{muted, theme};
use super::workspace::{Selection, Workspace};
use crate::base::words::{is_id, to_id};
use crate::spec::restructure::Item;

const MOST_SHOWN: usize = 12;

pub(super) enum Prompt {
    Palette { query: String, chosen: usize },
    Rename { key: String, name: String, is_fresh: bool },
}

impl Prompt {
    pub fn rename(key: String) -> Self {
        Self::Rename { name: Selection::of(&key).id().to_owned(), key, is_fresh: true }
    }

    /// Says whether it is done with.
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace) -> bool {
        match self {
            Self::Palette { query, chosen } => palette(context, query, chosen, workspace),
            Self::Rename { key, name, is_fresh } => rename(context, key, name, is_fresh, workspace),
        }
        .is_some()
    }
}

/// The commands whose names hold all the words, the likeliest first.
pub(super) fn find(query: &str, workspace: &Workspace) -> Vec<Command> {
    let words = query.to_lowercase();
    let matches = |command: &Command| {
        words.split_whitespace().all(|word| command.full_label().to_lowercase().contains(word))
    };
    let all = commands::all(workspace)
        .into_iter()
        .chain(outline::keys(workspace).into_iter().map(Command::Select));
    let mut found: Vec<_> = all
        .filter(|command| command.is_possible(workspace) && *command != Command::Palette)
        .filter(matches)
        .collect();
    found.sort_by_key(|command| !command.full_label().to_lowercase().starts_with(&words));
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
        let found = find(query, workspace);
        *chosen = if *query == before { (*chosen).min(found.len().saturating_sub(1)) } else { 0 };
        ui.spacing_mut().item_spacing.y = 1.0;
        // The height stays, so that the field does not jump as the list shrinks.
        ui.set_min_height(22.0 * MOST_SHOWN as f32);
        let mut picked = found.get(*chosen).filter(|_| entered);
        for (position, command) in found.iter().enumerate() {
            let row = Button::selectable(position == *chosen, command.full_label())
                .right_text(muted(command.keys(ui)))
                .truncate();
            picked = ui
                .add(row.min_size(vec2(ui.available_width(), 21.0)))
                .clicked()
                .then_some(command)
                .or(picked);
        }
        if found.is_empty() {
            ui.label(muted("Nothing matches."));
        }
        workspace.requests.commands.extend(picked.cloned());
        let is_dismissed = ui
            .input(|input| input.key_pressed(Key::Escape) || input.pointer.any_pressed())
            && !ui.ui_contains_pointer();
        (picked.is_some() || is_dismissed || ui.input(|input| input.key_pressed(Key::Escape)))
            .then_some(())
    })
}

fn rename(
    context: &Context,
    key: &str,
    name: &mut String,
    is_fresh: &mut bool,
    workspace: &mut Workspace,
) -> Option<()> {
    let Some(item) = workspace.project.tree.as_ref().and_then(|tree| Item::at(tree, key)) else {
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
            workspace.requests.edits.extend(edits.ok()?);
            if workspace.shared.selection.key == key {
                workspace.shared.selection.key =
                    format!("{}{}", key.strip_suffix(item.id)?, name.trim());
            }
        }
        Some(())
    })
}
