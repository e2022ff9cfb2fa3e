//! The steps of an export: the dialog, the wait for the compile, and the export itself.

use std::path::PathBuf;

use eframe::egui::Context;

use super::export::Export;
use super::export_dialog::Step;
use super::paths::{suggestion, typed_path};
use super::{FileFlow, Purpose};
use crate::disk::is_zip;
use crate::project::{Activity, Project};
use crate::ui::message::Message;
use crate::ui::settings::{ExportChoices, Settings};

impl FileFlow {
    /// With `again`, the dialog is skipped if this region has been exported before.
    pub fn export(&mut self, again: bool, project: &Project, settings: &Settings) {
        match settings.last_export(project.document().path()).cloned() {
            Some(choices) if again => self.queued_export = Some(choices),
            Some(choices) => self.export_dialog = Some(choices),
            None => {
                let path = suggestion(&Purpose::ExportFolder, project);
                self.export_dialog = Some(ExportChoices { path, ..ExportChoices::default() });
            }
        }
    }

    pub(super) fn is_exporting(&self) -> bool {
        self.export.is_some() || self.queued_export.is_some()
    }

    pub fn export_step(&self) -> Option<&'static str> {
        self.export.as_ref().map(|export| export.step)
    }

    pub fn forget_region(&mut self) {
        self.exported = None;
    }

    /// Says whether there was an export to cancel.
    pub fn cancel_export(&mut self) -> bool {
        if let Some(export) = &self.export {
            export.cancel.cancel();
        }
        self.export.is_some()
    }

    /// Puts a path that was browsed for into the dialog, if that is still open.
    pub(super) fn set_export_path(&mut self, path: PathBuf) {
        if let Some(choices) = &mut self.export_dialog {
            choices.path = path;
        }
    }

    pub(super) fn advance_export_dialog(
        &mut self,
        project: &Project,
        settings: &mut Settings,
        context: &Context,
    ) {
        let Some(mut choices) = self.export_dialog.take() else { return };
        let Some(world) = &project.world else {
            self.message = Some(Message::failure("There is no world to export yet."));
            return;
        };
        let Some(step) = choices.ask(context, world) else {
            self.export_dialog = Some(choices);
            return;
        };
        match step {
            Step::Cancel => {}
            Step::Browse => {
                let purpose =
                    if is_zip(&choices.path) { Purpose::ExportZip } else { Purpose::ExportFolder };
                self.choose(purpose, project, context);
                self.export_dialog = Some(choices);
            }
            Step::Export => {
                let folder = project.document().origin().folder();
                choices.path = typed_path(&choices.path.to_string_lossy(), folder);
                settings.note_export(project.document().path(), choices.clone());
                self.queued_export = Some(choices);
            }
        }
        context.request_repaint();
    }

    /// Whether the save was the studio's own or another editor's.
    pub(super) fn export_after_a_save(&mut self, project: &Project, settings: &Settings) {
        let is_at_rest = !(project.document().is_modified()
            || project.is_compiling()
            || project.has_errors()
            || self.is_exporting());
        let Some(world) = project.world.as_ref().filter(|_| is_at_rest) else { return };
        if self.exported.replace(world.key).is_some_and(|before| before != world.key) {
            self.queued_export = settings
                .last_export(project.document().path())
                .filter(|choices| choices.on_each_save)
                .cloned();
        }
    }

    /// Reports an export that has ended, and starts the queued one once the compile is done.
    pub(super) fn advance_export(&mut self, project: &Project, context: &Context) {
        if let Some(export) = &mut self.export {
            let Some(ending) = export.poll() else { return };
            self.message = Some(ending);
            self.export = None;
            self.exports += 1;
        }
        if project.is_compiling() {
            return;
        }
        let Some(choices) = self.queued_export.take() else { return };
        if project.activity == Activity::Stopped {
            self.message = Some(Message::failure("Nothing was exported: the compile was stopped."));
        } else if let Some(world) = &project.world
            && !project.has_errors()
        {
            self.exported = Some(world.key);
            self.export = Some(Export::start(world.clone(), choices, context.clone()));
        } else {
            self.message =
                Some(Message::failure("Nothing was exported: fix the region's errors first."));
        }
    }
}
