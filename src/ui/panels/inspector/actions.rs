//! The small buttons for a pattern and its instances.

use eframe::egui::Ui;

use crate::ui::commands::pattern;
use crate::ui::state::{Command, StudioState, Workspace};

/// A small button for a command.
pub(super) struct Action {
    command: fn(&StudioState) -> Command,
    face: &'static str,
    help: &'static str,
}

pub(super) const REROLL: Action = Action {
    command: pattern::reroll,
    face: "Re-roll",
    help: "Gives it another seed. Only it moves, with whatever refers to it.",
};
pub(super) const PIN_ALL: Action = Action {
    command: pattern::pin_all,
    face: "Pin all",
    help: "Makes every id safe for quests. Up to 500 instances.",
};
pub(super) const HIDE: Action = Action {
    command: pattern::hide,
    face: "Hide",
    help: "In the views only; it stays in the world.",
};
pub(super) const ALONE: Action = Action {
    command: pattern::show_alone,
    face: "Alone",
    help: "Hides every other pattern in the views.",
};
pub(super) const PIN: Action = Action {
    command: pattern::pin,
    face: "Pin",
    help: "Keeps it here, whatever the genome and the rules say. Dragging it does too.",
};
pub(super) const UNPIN: Action =
    Action { command: pattern::unpin, face: "Unpin", help: "Leaves it to chance again." };
pub(super) const DROP: Action = Action {
    command: pattern::drop_instance,
    face: "Drop",
    help: "Leaves its site empty. The others keep their ids.",
};
pub(super) const COPY_ADDRESS: Action =
    Action { command: pattern::copy_address, face: "Copy address", help: "" };
pub(super) const COPY_SNAPSHOT: Action = Action {
    command: pattern::copy_snapshot,
    face: "Copy snapshot",
    help: "The JSON that a bundle holds for it.",
};

pub(super) fn buttons(ui: &mut Ui, actions: &[Action], workspace: &mut Workspace) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for Action { command, face, help } in actions {
            command(workspace.state).small_button(face, help, ui, workspace);
        }
    });
}
