//! Showing, hiding and arranging the panes.

use eframe::egui::containers::panel::PanelState;
use eframe::egui::{Key, Modifiers};

use crate::ui::state::{Arrangement, Command, PaneInfo, StudioState};

const ARRANGEMENTS: [(Arrangement, Key); 5] = [
    (Arrangement::All, Key::F4),
    (Arrangement::Shape, Key::F7),
    (Arrangement::Populate, Key::F8),
    (Arrangement::Art, Key::F9),
    (Arrangement::Review, Key::F10),
];

pub(in crate::ui) fn arrangements(state: &StudioState) -> Vec<Command> {
    let command = |(arrangement, key): (Arrangement, Key)| {
        Command::new(format!("Layout: {}", arrangement.name()), move |state, _| {
            state.layout.switch_to(arrangement, &state.panes);
        })
        .key(key)
        .on_if(state.layout.arrangement == arrangement)
    };
    ARRANGEMENTS.map(command).to_vec()
}

/// Shows or hides a pane beside the views.
pub(in crate::ui) fn switch_beside(pane: PaneInfo, state: &StudioState) -> Command {
    let is_shown = state.settings.side == Some(pane.id);
    let side = if is_shown { None } else { Some(pane.id) };
    let command = Command::new(pane.title, move |state, _| state.settings.side = side)
        .led_by("Show or hide: ")
        .on_if(is_shown);
    match pane.key {
        Some(key) => command.shortcut(Modifiers::COMMAND, key),
        None => command,
    }
}

pub(in crate::ui) fn maximise(pane: PaneInfo) -> Command {
    Command::new(pane.title, move |state, _| state.layout.switch_maximised(Some(pane.id)))
        .led_by("Maximise: ")
}

pub(in crate::ui) fn maximise_pointed() -> Command {
    Command::new("Maximise or restore", |state, _| state.layout.switch_maximised(None))
        .shortcut(Modifiers::COMMAND, Key::M)
}

pub(in crate::ui) fn reset() -> Command {
    Command::new("Reset the layout", |state, context| {
        state.settings.side = None;
        state.layout.reset(&state.panes);
        context.data_mut(|data| data.remove_by_type::<PanelState>());
    })
}
