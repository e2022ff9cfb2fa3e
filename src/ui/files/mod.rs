//! Opening, saving, exporting and leaving, each of which may take several frames and a question.

mod conflict;
mod export;
mod export_dialog;
mod export_flow;
mod paths;
mod picker;
mod questions;
mod sampling_form;

use std::path::{Path, PathBuf};

use eframe::egui::{Context, ViewportCommand};

use super::settings::{ExportChoices, Settings};
use crate::base::content::ContentKey;
use crate::bundle::MANIFEST;
use crate::disk::{Origin, parent_of};
use crate::project::{Orphan, Project, path_from};
use crate::spec::Edit;
use crate::ui::message::Message;
use conflict::ConflictQuestion;
use export::Export;
use paths::{bundle_folder, region_file, suggestion, with_ending};
use picker::{Answer, Picker};
pub(super) use picker::{Asset, Purpose};
use questions::Decision;

/// What comes after the open region, once its edits are safe.
pub(super) enum Leaving {
    For(Origin),
    ToRecover(Orphan),
    Quit,
}

#[derive(Default)]
pub(super) struct FileFlow {
    /// Unsaved text from an earlier run, which the designer has not been asked about yet.
    pub orphan: Option<Orphan>,
    /// The designer has been asked about any unsaved edits.
    pub may_close: bool,
    pub message: Option<Message>,
    /// A bundle that has been chosen to compare with.
    pub chosen_baseline: Option<PathBuf>,
    picker: Option<Picker>,
    conflict: ConflictQuestion,
    leaving: Option<Leaving>,
    /// Waits for the compile under way, so that what is exported is never stale or a preview.
    queued_export: Option<ExportChoices>,
    /// What the open export dialog holds.
    export_dialog: Option<ExportChoices>,
    /// How many exports have ended.
    pub exports: u32,
    export: Option<Export>,
    /// The key of the world that was last exported, or that the region had when it was first seen saved.
    exported: Option<ContentKey>,
}

impl FileFlow {
    pub fn choose(&mut self, purpose: Purpose, project: &Project, context: &Context) {
        if self.picker.is_none() {
            let suggestion = suggestion(&purpose, project);
            self.picker = Some(Picker::native(purpose, &suggestion, context));
        }
    }

    pub fn type_path(&mut self, purpose: Purpose, project: &Project) {
        self.picker = Some(Picker::typed(purpose.clone(), &suggestion(&purpose, project)));
    }

    pub fn save(&mut self, project: &mut Project, context: &Context) {
        let Some(path) = project.document().path().map(Path::to_owned) else {
            self.choose(Purpose::Save, project, context);
            return;
        };
        // A failed save calls off leaving, but not when another place is about to be asked for.
        let leaving = if project.has_lost_its_folder() { self.leaving.take() } else { None };
        self.save_as(project, &path);
        if project.has_lost_its_folder() {
            self.leaving = leaving;
            self.choose(Purpose::Save, project, context);
        }
    }

    fn save_as(&mut self, project: &mut Project, path: &Path) {
        let libraries = project.document().modified_libraries();
        let besides = String::from_iter(libraries.map(|name| format!(" and {name}")));
        self.message = Some(match project.save_as(path) {
            Ok(()) => Message::success(format!("Saved {}{besides}", path.display())),
            Err(error) => {
                self.leaving = None;
                Message::failure(format!("Not saved, and your edits are still here: {error}."))
            }
        });
    }

    pub fn leave(&mut self, leaving: Leaving) {
        self.leaving = Some(leaving);
    }

    pub fn guard_closing(&mut self, project: &Project, context: &Context) {
        let has_work = project.document().is_modified() || self.is_exporting();
        let wants_to_close = context.input(|input| input.viewport().close_requested());
        if wants_to_close && has_work && !self.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(Leaving::Quit);
        }
    }

    /// Shows whichever question is open, and returns what comes next once nothing is in the way.
    pub fn advance(
        &mut self,
        project: &mut Project,
        settings: &mut Settings,
        context: &Context,
    ) -> Option<Leaving> {
        self.export_after_a_save(project, settings);
        self.advance_export(project, context);
        if let Some(picker) = &mut self.picker {
            let answer = picker.poll(context)?;
            let purpose = self.picker.take()?.purpose;
            match answer {
                Answer::Chosen(path) => self.take_path(purpose, path, project),
                Answer::Cancelled => self.leaving = None,
            }
            context.request_repaint();
            return None;
        }
        self.advance_export_dialog(project, settings, context);
        if let Some(orphan) = &self.orphan {
            let decision = questions::recovery(context, &orphan.draft)?;
            let orphan = self.orphan.take()?;
            match decision {
                Decision::Keep => self.leave(Leaving::ToRecover(orphan)),
                Decision::Discard => orphan.discard(),
                Decision::Undecided => {}
            }
        }
        if project.take_news_of_a_merge() && self.message.is_none() {
            self.message =
                Some(Message::note("Merged a save from outside with your unsaved edits."));
        }
        if let Some((name, merge)) = project.document().conflict() {
            let text = self.conflict.show(context, name, merge)?;
            let name = name.to_owned();
            project.change(|document| document.settle(&name, text));
        }
        self.advance_leaving(project, context)
    }

    fn take_path(&mut self, purpose: Purpose, path: PathBuf, project: &mut Project) {
        match purpose {
            Purpose::Open | Purpose::Heightmap => self.leave(Leaving::For(Origin::at(&path))),
            Purpose::Save => self.save_as(project, &region_file(path)),
            Purpose::Baseline => {
                let is_manifest = path.ends_with(MANIFEST);
                self.chosen_baseline =
                    Some(if is_manifest { parent_of(&path).to_owned() } else { path });
            }
            Purpose::ExportFolder => self.set_export_path(bundle_folder(path, project)),
            Purpose::ExportZip => self.set_export_path(with_ending(path, "zip")),
            Purpose::Asset(Asset { key, first, library: None }) => {
                let mut edits = Vec::from_iter(first);
                edits.push(Edit::set(&key, path_from(project.document().origin(), &path)));
                self.message = project.edit(&edits).err().map(Message::failure);
            }
            Purpose::Asset(Asset { key, first, library: Some(library) }) => {
                let mut edits = Vec::from_iter(first);
                edits.push(Edit::set(&key, project.path_from_library(&library, &path)));
                self.message = project.edit_library(&library, &edits).err().map(Message::failure);
            }
        }
    }

    fn advance_leaving(&mut self, project: &mut Project, context: &Context) -> Option<Leaving> {
        if self.leaving.is_none() || self.is_exporting() {
            return None;
        }
        if project.document().is_modified() {
            match questions::unsaved(context)? {
                Decision::Discard => {}
                Decision::Undecided => self.leaving = None,
                Decision::Keep => {
                    self.save(project, context);
                    context.request_repaint();
                    return None;
                }
            }
        }
        self.leaving.take()
    }
}
