//! Opening, saving, exporting and leaving, each of which may take several frames and a question.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::egui::{Context, ViewportCommand};

use super::dialogs::{self, Answer, Picker, Unsaved};
use super::status::Message;
use crate::base::words::counted;
use crate::bundle::MANIFEST;
use crate::disk::{Origin, Sample, export};
use crate::project::{Document, Project};

/// What a path is being asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Open,
    Save,
    ExportFolder,
    ExportZip,
}

/// What comes after the open region, once its edits are safe.
pub(super) enum Leaving {
    For(Origin),
    Quit,
}

#[derive(Default)]
pub(super) struct FileFlow {
    picker: Option<Picker>,
    leaving: Option<Leaving>,
    may_close: bool,
    /// Waits for the compile under way, so that what is exported is never stale or a preview.
    export_to: Option<PathBuf>,
    exporting: Option<Receiver<Message>>,
    message: Option<Message>,
}

fn bundle_name(project: &Project) -> String {
    format!("{}-bundle", project.world.as_ref().map_or("region", |world| &world.region().meta.name))
}

fn suggestion(purpose: Purpose, project: &Project) -> PathBuf {
    let folder = project.document().origin().folder().map(Path::to_owned);
    let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
    match purpose {
        Purpose::Open => folder.join(""),
        Purpose::Save => {
            project.document().path().map_or_else(|| folder.join(Sample::FILE), Path::to_owned)
        }
        Purpose::ExportFolder => folder.join(bundle_name(project)),
        Purpose::ExportZip => folder.join(bundle_name(project) + ".zip"),
    }
}

impl FileFlow {
    pub fn choose(&mut self, purpose: Purpose, project: &Project, context: &Context) {
        self.picker
            .get_or_insert_with(|| Picker::native(purpose, suggestion(purpose, project), context));
    }

    pub fn type_path(&mut self, purpose: Purpose, project: &Project) {
        self.picker = Some(Picker::typed(purpose, suggestion(purpose, project)));
    }

    pub fn save(&mut self, project: &mut Project, context: &Context) {
        match project.document().path().map(Path::to_owned) {
            Some(path) => self.save_as(project, &path),
            None => self.choose(Purpose::Save, project, context),
        }
    }

    fn save_as(&mut self, project: &mut Project, path: &Path) {
        self.message = Some(match project.save_as(path) {
            Ok(()) => Message::success(format!("Saved {}", path.display())),
            Err(error) => {
                self.leaving = None;
                Message::failure(format!("{error}. Your edits are still here."))
            }
        });
    }

    pub fn leave(&mut self, leaving: Leaving) {
        self.leaving = Some(leaving);
    }

    pub fn allow_closing(&mut self) {
        self.may_close = true;
    }

    pub fn guard_closing(&mut self, project: &Project, context: &Context) {
        let has_work = project.document().is_modified() || self.exporting.is_some();
        if context.input(|input| input.viewport().close_requested()) && has_work && !self.may_close
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(Leaving::Quit);
        }
    }

    pub fn take_message(&mut self) -> Option<Message> {
        self.message.take()
    }

    /// Shows whichever question is open, and returns what to open next once nothing is in the way.
    pub fn advance(&mut self, project: &mut Project, context: &Context) -> Option<Origin> {
        self.advance_export(project, context);
        if let Some(picker) = &mut self.picker {
            let (purpose, answer) = (picker.purpose, picker.poll(context)?);
            self.picker = None;
            match answer {
                Answer::Chosen(path) => self.take_path(purpose, path, project),
                Answer::Cancelled => self.leaving = None,
            }
            context.request_repaint();
            return None;
        }
        if let Some(on_disk) = project.document().conflict() {
            let keeps_edits = dialogs::conflict(context, project.document().text(), on_disk)?;
            project.change(if keeps_edits { Document::keep_edits } else { Document::take_stored });
        }
        self.advance_leaving(project, context)
    }

    fn take_path(&mut self, purpose: Purpose, path: PathBuf, project: &mut Project) {
        let is_fit = |folder: &Path| {
            folder.join(MANIFEST).exists()
                || folder.read_dir().map_or(true, |mut inside| inside.next().is_none())
        };
        let or_ending = |path: PathBuf, ending| {
            if path.extension().is_some() { path } else { path.with_extension(ending) }
        };
        match purpose {
            Purpose::Open => self.leave(Leaving::For(Origin::at(&path))),
            Purpose::Save => self.save_as(project, &or_ending(path, "yml")),
            // Choosing a folder that has other things in it means "put the bundle in here".
            Purpose::ExportFolder if !is_fit(&path) => {
                self.export_to = Some(path.join(bundle_name(project)))
            }
            Purpose::ExportFolder => self.export_to = Some(path),
            Purpose::ExportZip => self.export_to = Some(or_ending(path, "zip")),
        }
    }

    fn advance_leaving(&mut self, project: &mut Project, context: &Context) -> Option<Origin> {
        self.leaving.as_ref().filter(|_| self.exporting.is_none())?;
        if project.document().is_modified() {
            match dialogs::unsaved(context)? {
                Unsaved::Discard => {}
                Unsaved::Stay => self.leaving = None,
                Unsaved::Save => {
                    self.save(project, context);
                    context.request_repaint();
                    return None;
                }
            }
        }
        match self.leaving.take()? {
            Leaving::For(origin) => return Some(origin),
            Leaving::Quit => self.allow_closing(),
        }
        context.send_viewport_cmd(ViewportCommand::Close);
        None
    }

    fn advance_export(&mut self, project: &Project, context: &Context) {
        match self.exporting.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(result) => {
                self.message = Some(result.unwrap_or_else(|_| {
                    Message::failure("The export failed, and nothing was replaced.")
                }))
            }
            None => {}
        }
        self.exporting = None;
        let Some(path) = self.export_to.take_if(|_| !project.is_compiling()) else { return };
        let Some(world) = project.world.clone().filter(|_| !project.has_errors()) else {
            self.message =
                Some(Message::failure("Nothing was exported: fix the region's errors first."));
            return;
        };
        let ((outbox, result), context) = (channel(), context.clone());
        (self.exporting, self.message) =
            (Some(result), Some(Message::progress(format!("Exporting to {}…", path.display()))));
        std::thread::spawn(move || {
            let done = |files| {
                Message::success(format!(
                    "Exported {} to {}",
                    counted(files, "file"),
                    path.display()
                ))
            };
            let _ = outbox.send(export(&world, &path, &mut ()).map_or_else(Message::failure, done));
            context.request_repaint();
        });
    }
}
