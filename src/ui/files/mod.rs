//! Opening, saving, exporting and leaving, each of which may take several frames and a question.

mod export;
mod export_dialog;
mod picker;
mod questions;

use std::path::{Path, PathBuf};

use eframe::egui::{Context, ViewportCommand};

use super::settings::{ExportChoices, Settings};
use crate::bundle::MANIFEST;
use crate::disk::{Origin, Sample, is_zip, parent_of, region_file_in};
use crate::project::{Activity, Document, Orphan, Project, path_from};
use crate::spec::Edit;
use crate::ui::message::Message;
use export::Export;

use export_dialog::Step;
pub(super) use picker::Purpose;
use picker::{Answer, Picker};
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
    leaving: Option<Leaving>,
    /// Waits for the compile under way, so that what is exported is never stale or a preview.
    export_to: Option<ExportChoices>,
    /// What the open export dialog holds.
    choosing: Option<ExportChoices>,
    /// How many exports have ended.
    pub exports: u32,
    export: Option<Export>,
}

fn bundle_name(project: &Project) -> String {
    format!("{}-bundle", project.world.as_ref().map_or("region", |world| &world.region().meta.name))
}

fn suggestion(purpose: &Purpose, project: &Project) -> PathBuf {
    let folder = project.document().origin().folder().map(Path::to_owned);
    let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
    match purpose {
        Purpose::Open | Purpose::Baseline | Purpose::Asset(..) => folder.join(""),
        Purpose::Save => {
            project.document().path().map_or_else(|| folder.join(Sample::FILE), Path::to_owned)
        }
        Purpose::ExportFolder => folder.join(bundle_name(project)),
        Purpose::ExportZip => folder.join(bundle_name(project) + ".zip"),
    }
}

fn with_ending(path: PathBuf, ending: &str) -> PathBuf {
    if path.extension().is_some() { path } else { path.with_extension(ending) }
}

/// The file that saving at `path` writes.
fn region_file(path: PathBuf) -> PathBuf {
    if path.is_dir() {
        region_file_in(&path).unwrap_or_else(|| path.join(Sample::FILE))
    } else {
        with_ending(path, "yml")
    }
}

impl FileFlow {
    pub fn choose(&mut self, purpose: Purpose, project: &Project, context: &Context) {
        let suggestion = suggestion(&purpose, project);
        self.picker.get_or_insert_with(|| Picker::native(purpose, &suggestion, context));
    }

    pub fn type_path(&mut self, purpose: Purpose, project: &Project) {
        self.picker = Some(Picker::typed(purpose.clone(), &suggestion(&purpose, project)));
    }

    pub fn save(&mut self, project: &mut Project, context: &Context) {
        match project.document().path().map(Path::to_owned) {
            Some(path) => {
                let leaving = self.leaving.take_if(|_| project.has_lost_its_folder());
                self.save_as(project, &path);
                if project.has_lost_its_folder() {
                    self.leaving = leaving;
                    self.choose(Purpose::Save, project, context);
                }
            }
            None => self.choose(Purpose::Save, project, context),
        }
    }

    fn save_as(&mut self, project: &mut Project, path: &Path) {
        self.message = Some(match project.save_as(path) {
            Ok(()) => Message::success(format!("Saved {}", path.display())),
            Err(error) => {
                self.leaving = None;
                Message::failure(format!("Not saved, and your edits are still here: {error}."))
            }
        });
    }

    /// With `again`, the dialog is skipped if this region has been exported before.
    pub fn export(&mut self, again: bool, project: &Project, settings: &Settings) {
        let remembered = settings.last_export(project.document().path()).cloned();
        match remembered {
            Some(choices) if again => self.export_to = Some(choices),
            _ => {
                self.choosing = Some(remembered.unwrap_or_else(|| ExportChoices {
                    path: suggestion(&Purpose::ExportFolder, project),
                    ..ExportChoices::default()
                }))
            }
        }
    }

    fn advance_export_dialog(
        &mut self,
        project: &Project,
        settings: &mut Settings,
        context: &Context,
    ) {
        let Some(mut choices) = self.choosing.take() else { return };
        let Some(world) = &project.world else { return };
        let Some(step) = choices.ask(context, world) else {
            self.choosing = Some(choices);
            return;
        };
        match step {
            Step::Cancel => {}
            Step::Browse => {
                let purpose =
                    if is_zip(&choices.path) { Purpose::ExportZip } else { Purpose::ExportFolder };
                self.choose(purpose, project, context);
                self.choosing = Some(choices);
            }
            Step::Export => {
                let folder = project.document().origin().folder();
                choices.path = picker::typed_path(&choices.path.to_string_lossy(), folder);
                settings.note_export(project.document().path(), choices.clone());
                self.export_to = Some(choices);
            }
        }
        context.request_repaint();
    }

    pub fn leave(&mut self, leaving: Leaving) {
        self.leaving = Some(leaving);
    }

    pub fn guard_closing(&mut self, project: &Project, context: &Context) {
        let has_work = project.document().is_modified() || self.is_exporting();
        if context.input(|input| input.viewport().close_requested()) && has_work && !self.may_close
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(Leaving::Quit);
        }
    }

    fn is_exporting(&self) -> bool {
        self.export.is_some() || self.export_to.is_some()
    }

    pub fn export_step(&self) -> Option<&'static str> {
        self.export.as_ref().map(|export| export.step)
    }

    /// Says whether there was an export to cancel.
    pub fn cancel_export(&mut self) -> bool {
        if let Some(export) = &self.export {
            export.cancel.cancel();
        }
        self.export.is_some()
    }

    /// Shows whichever question is open, and returns what comes next once nothing is in the way.
    pub fn advance(
        &mut self,
        project: &mut Project,
        settings: &mut Settings,
        context: &Context,
    ) -> Option<Leaving> {
        self.advance_export(project, context);
        if let Some(picker) = &mut self.picker {
            match (picker.poll(context)?, self.picker.take()?.purpose) {
                (Answer::Chosen(path), purpose) => self.take_path(purpose, path, project),
                (Answer::Cancelled, _) => self.leaving = None,
            }
            context.request_repaint();
            return None;
        }
        self.advance_export_dialog(project, settings, context);
        if let Some(orphan) = &self.orphan {
            match (questions::recovery(context, &orphan.draft)?, self.orphan.take()?) {
                (Decision::Keep, orphan) => self.leave(Leaving::ToRecover(orphan)),
                (Decision::Discard, orphan) => orphan.discard(),
                (Decision::Undecided, _) => {}
            }
        }
        if let Some(on_disk) = project.document().conflict() {
            let keeps_edits = questions::conflict(context, project.document().text(), on_disk)?;
            project.change(if keeps_edits { Document::keep_edits } else { Document::take_stored });
        }
        self.advance_leaving(project, context)
    }

    fn take_path(&mut self, purpose: Purpose, path: PathBuf, project: &mut Project) {
        let is_fit = |folder: &Path| {
            folder.join(MANIFEST).exists()
                || folder.read_dir().map_or(true, |mut inside| inside.next().is_none())
        };
        match purpose {
            Purpose::Open => self.leave(Leaving::For(Origin::at(&path))),
            Purpose::Save => self.save_as(project, &region_file(path)),
            Purpose::Baseline => {
                let is_manifest = path.ends_with(MANIFEST);
                self.chosen_baseline =
                    Some(if is_manifest { parent_of(&path).to_owned() } else { path });
            }
            Purpose::ExportFolder | Purpose::ExportZip => {
                let path = match purpose {
                    Purpose::ExportZip => with_ending(path, "zip"),
                    // Choosing a folder that has other things in it means "put the bundle in here".
                    _ if !is_fit(&path) => path.join(bundle_name(project)),
                    _ => path,
                };
                self.choosing =
                    self.choosing.take().map(|choices| ExportChoices { path, ..choices });
            }
            Purpose::Asset(key, first) => {
                let edits: Vec<_> = first
                    .into_iter()
                    .chain([Edit::set(&key, path_from(project.document().origin(), &path))])
                    .collect();
                self.message = project.edit(&edits).err().map(Message::failure);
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

    fn advance_export(&mut self, project: &Project, context: &Context) {
        if let Some(export) = &mut self.export {
            let Some(ending) = export.poll() else { return };
            self.message = Some(ending);
            self.export = None;
            self.exports += 1;
        }
        if project.is_compiling() {
            return;
        }
        let Some(choices) = self.export_to.take() else { return };
        match project.world.clone() {
            _ if project.activity == Activity::Stopped => {
                self.message =
                    Some(Message::failure("Nothing was exported: the compile was stopped."));
            }
            Some(world) if !project.has_errors() => {
                self.export = Some(Export::start(world, choices, context.clone()));
            }
            _ => {
                self.message =
                    Some(Message::failure("Nothing was exported: fix the region's errors first."));
            }
        }
    }
}
