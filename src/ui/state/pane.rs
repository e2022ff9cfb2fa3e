//! What a pane is, and the set of them.

use std::any::Any;

use eframe::egui::{Context, Key, Ui};

use super::workspace::Workspace;
use crate::base::geometry::Point;
use crate::project::Project;
use crate::spec::EntryRef;
use crate::ui::settings::PaneId;

/// A view in the dock. It owns its state, reads the studio's, and asks for any other change by command.
pub(in crate::ui) trait Pane: Any {
    fn info(&self) -> PaneInfo;

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace);

    /// What stands beside its title, from right to left.
    fn controls(&mut self, _ui: &mut Ui, _workspace: &mut Workspace) {}

    /// Another entry has been selected.
    fn follow_selection(&mut self, _entry: &EntryRef, _project: &Project) {}

    /// The designer wants to see a place from close by.
    fn visit(&mut self, _visit: Visit) {}

    /// Another region has been opened.
    fn forget_region(&mut self, _context: &Context) {}

    /// The window is closing, and its OpenGL context is about to go.
    fn release_graphics(&mut self) {}
}

#[derive(Clone, Copy)]
pub(in crate::ui) struct PaneInfo {
    pub id: PaneId,
    pub title: &'static str,
    pub place: Place,
    /// The width from which its controls fit beside its title. In less, they get a row of their own.
    pub roomy_width: f32,
    /// With Ctrl or ⌘, this shows or hides a pane that stands beside the views.
    pub key: Option<Key>,
}

impl PaneInfo {
    pub const fn new(id: PaneId, title: &'static str, place: Place) -> Self {
        Self { id, title, place, roomy_width: 0.0, key: None }
    }
}

/// Where a pane starts out.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) enum Place {
    /// In the upper row of views, with this share of the row's width.
    Above(f32),
    /// In the lower row of views.
    Below(f32),
    /// Beside the views when it is asked for, from the View menu.
    Beside,
    /// The same, from the Study menu.
    Study,
}

impl Place {
    pub fn is_beside(self) -> bool {
        matches!(self, Self::Beside | Self::Study)
    }
}

#[derive(Clone, Copy)]
pub(in crate::ui) struct Visit {
    pub at: Point,
    /// At eye level, whatever the camera was doing.
    pub stands: bool,
    pub facing: Option<Point>,
}

/// Every pane, in the order of their registration. One that is being drawn is out of its slot.
pub(in crate::ui) struct Panes(Vec<(PaneInfo, Option<Box<dyn Pane>>)>);

impl Panes {
    pub fn new(panes: Vec<Box<dyn Pane>>) -> Self {
        Self(panes.into_iter().map(|pane| (pane.info(), Some(pane))).collect())
    }

    pub fn infos(&self) -> impl DoubleEndedIterator<Item = PaneInfo> {
        self.0.iter().map(|(info, _)| *info)
    }

    /// None for an id that only another version of the studio knows.
    pub fn info(&self, id: PaneId) -> Option<PaneInfo> {
        self.infos().find(|info| info.id == id)
    }

    /// Another pane, to read. A pane cannot find itself here while it is drawn.
    pub fn get<T: Pane>(&self) -> Option<&T> {
        self.0.iter().find_map(|(_, pane)| (pane.as_deref()? as &dyn Any).downcast_ref())
    }

    pub fn get_mut<T: Pane>(&mut self) -> Option<&mut T> {
        self.iter_mut().find_map(|pane| (pane as &mut dyn Any).downcast_mut())
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut dyn Pane> {
        self.0.iter_mut().filter_map(|(_, pane)| pane.as_deref_mut())
    }

    /// Takes a pane out, so that it can change while it reads the rest of the studio.
    pub fn take(&mut self, id: PaneId) -> Option<Box<dyn Pane>> {
        self.slot(id)?.take()
    }

    pub fn put_back(&mut self, pane: Box<dyn Pane>) {
        if let Some(slot) = self.slot(pane.info().id) {
            *slot = Some(pane);
        }
    }

    fn slot(&mut self, id: PaneId) -> Option<&mut Option<Box<dyn Pane>>> {
        self.0.iter_mut().find(|(info, _)| info.id == id).map(|(_, slot)| slot)
    }
}
