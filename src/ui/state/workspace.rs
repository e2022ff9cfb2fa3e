//! What a pane or a panel is given for one frame: the studio's state to read, and a way to ask for changes.

use std::sync::Arc;

use eframe::egui::Ui;

use super::command::Command;
use super::selection::Selection;
use super::studio_state::StudioState;
use super::toolbox::Toolbox;
use crate::base::geometry::Point;
use crate::compile::World;
use crate::spec::Edit;
use crate::terrain::Ground;
use crate::ui::theme::placeholder;

/// What was asked for in one frame. The edits are made first.
#[derive(Default)]
pub(in crate::ui) struct Requests {
    pub edits: Vec<Edit>,
    /// Those to a library, with its path.
    pub library_edits: Option<(String, Vec<Edit>)>,
    pub transaction: Option<TransactionStep>,
    pub commands: Vec<Command>,
    /// Some pane's picture is still being made.
    pub unsettled: bool,
}

/// All the edits of a transaction are one step of the history. It ends at the latest when the pointer is released.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) enum TransactionStep {
    /// Starts one, with this frame's edits.
    Begin,
    /// Starts one unless one is open, as a slider does each time that it moves.
    Join,
    Commit,
    Abort,
}

pub(in crate::ui) struct Workspace<'a> {
    pub state: &'a StudioState,
    pub requests: &'a mut Requests,
}

impl<'a> Workspace<'a> {
    pub fn ask(&mut self, command: Command) {
        self.requests.commands.push(command);
    }

    pub fn select(&mut self, selection: impl Into<Selection>) {
        self.ask(Command::select(selection.into()));
    }

    pub fn change_toolbox(&mut self, change: impl Fn(&mut Toolbox) + 'static) {
        self.ask(Command::new("Set the tool", move |state, _| change(&mut state.toolbox)));
    }

    /// Tells the other views which place the pointer is over.
    pub fn point_at(&mut self, at: Point) {
        if self.state.cursor != Some(at) {
            self.ask(Command::new("Point", move |state, _| state.cursor = Some(at)));
        }
    }

    /// The last good world. Where there is none, this says why in the pane.
    pub fn world_or_placeholder(&self, ui: &mut Ui) -> Option<&'a Arc<World>> {
        self.or_placeholder(ui, self.state.project.world.as_ref())
    }

    /// The newest ground, which may be a preview. Where there is none, this says why in the pane.
    pub fn ground_or_placeholder(&self, ui: &mut Ui) -> Option<&'a Ground> {
        self.or_placeholder(ui, self.state.project.ground())
    }

    fn or_placeholder<T>(&self, ui: &mut Ui, needed: Option<T>) -> Option<T> {
        match &needed {
            Some(_) => {}
            None if self.state.project.is_compiling() => placeholder(ui, "Compiling…"),
            None => placeholder(ui, "There is no world until the errors below are fixed."),
        }
        needed
    }
}
