//! Showing, hiding and arranging the panes.

use eframe::egui::containers::panel::PanelState;
use eframe::egui::{Key, Modifiers};

use crate::ui::state::{Command, Layout, PaneInfo, StudioState};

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
        state.layout = Layout { pointed: state.layout.pointed, ..Layout::usual(&state.panes) };
        context.data_mut(|data| data.remove_by_type::<PanelState>());
    })
}
