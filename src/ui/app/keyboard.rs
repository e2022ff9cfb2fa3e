//! Finds the command whose keys were just pressed.

use eframe::egui::{Context, Event};

use crate::ui::menu_bar::possible_commands;
use crate::ui::panes::text;
use crate::ui::state::{Command, StudioState};

pub(super) fn pressed_command(context: &Context, state: &StudioState) -> Option<Command> {
    let is_a_press = |event: &Event| matches!(event, Event::Key { pressed: true, .. });
    let is_any_pressed = context.input(|input| input.events.iter().any(is_a_press));
    if !is_any_pressed || context.memory(|memory| memory.top_modal_layer().is_some()) {
        return None;
    }
    let is_typing = context.text_edit_focused();
    // What is typed in the text pane is in the file at once. In any other field it is not yet.
    let is_in_a_field = is_typing && !context.memory(|memory| memory.has_focus(text::editor_id()));

    let commands = possible_commands(state);
    let mut bound = Vec::new();
    for command in &commands {
        for keys in &command.shortcuts {
            let is_taken =
                is_typing && !keys.modifiers.command || is_in_a_field && command.yields_to_fields;
            if !is_taken {
                bound.push((keys, command));
            }
        }
    }
    // A shortcut without Shift also matches with it, so those with it are tried first.
    bound.sort_by_key(|(keys, _)| !keys.modifiers.shift);
    let (_, pressed) = context
        .input_mut(|input| bound.into_iter().find(|(keys, _)| input.consume_shortcut(keys)))?;

    // Leaving a field puts its text in the file, in time for the command to see it.
    if is_in_a_field && let Some(field) = context.memory(|memory| memory.focused()) {
        context.memory_mut(|memory| memory.surrender_focus(field));
    }
    Some(pressed.on_keys.as_deref().unwrap_or(pressed).clone())
}
