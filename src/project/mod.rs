//! The open region: its text, the world made from it, and the threads that keep the two in step.

mod document;
mod relocate;
mod watch;
mod worker;

use std::path::Path;
use std::sync::Arc;

pub(crate) use document::Document;

use crate::base::diagnostic::Diagnostic;
use crate::compile::{Request, World};
use crate::disk::{DiskError, Origin};
use crate::spec::{self, Edit};
use crate::sprite::SpriteMode;
use crate::terrain::Ground;
use crate::yaml::{EditError, Node};
use watch::Watch;
use worker::{News, Worker};

/// Called from any thread when [`Project::poll`] has something to do.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

pub(crate) struct Project {
    document: Document,
    sprite_mode: SpriteMode,
    worker: Worker,
    watch: Watch,
    /// The tree of the latest text that parsed, with what it inherits.
    pub tree: Option<Node>,
    /// The last good world, which stays while the text has errors.
    pub world: Option<Arc<World>>,
    /// Coarse ground from the compile that is under way.
    pub preview: Option<Ground>,
    pub diagnostics: Vec<Diagnostic>,
    /// Milliseconds for each stage that the last compile ran.
    pub timings: Vec<(&'static str, f64)>,
}

impl Project {
    pub fn open(origin: Origin, sprite_mode: SpriteMode, wake: &Wake) -> Result<Self, DiskError> {
        let mut project = Self {
            document: Document::open(origin)?,
            worker: Worker::start(wake.clone()),
            watch: Watch::new(wake.clone()),
            sprite_mode,
            tree: None,
            world: None,
            preview: None,
            diagnostics: Vec::new(),
            timings: Vec::new(),
        };
        project.watch_files(&[]);
        project.recompile();
        Ok(project)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn sprite_mode(&self) -> SpriteMode {
        self.sprite_mode
    }

    pub fn set_sprite_mode(&mut self, mode: SpriteMode) {
        self.sprite_mode = mode;
        self.recompile();
    }

    pub fn is_compiling(&self) -> bool {
        self.worker.is_busy()
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The newest ground that there is to show.
    pub fn ground(&self) -> Option<&Ground> {
        self.preview.as_ref().or(self.world.as_ref().map(|world| &world.ground))
    }

    /// Makes the edits as one step of the history, or as part of the last step if `continues`.
    pub fn edit(&mut self, edits: &[Edit], continues: bool) -> Result<(), EditError> {
        let text = self.request().edited(edits)?.text;
        self.change(|document| document.replace(text, continues));
        Ok(())
    }

    /// Does something to the document, and compiles if that changed its text.
    pub fn change(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.document.text().to_owned();
        change(&mut self.document);
        if self.document.text() != before {
            self.recompile();
        }
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), DiskError> {
        let moved = relocate::text_for(&self.request(), self.document.origin(), path);
        let before = self.document.origin().clone();
        self.document.save_as(path, moved)?;
        if *self.document.origin() != before {
            self.recompile();
        }
        Ok(())
    }

    /// Takes in what the watcher and the worker have found.
    pub fn poll(&mut self) {
        if let Some(changes) = self.watch.take_changes() {
            let text = self.document.text().to_owned();
            self.document.reread();
            if changes.other_files || self.document.text() != text {
                self.recompile();
            }
        }
        while let Some(news) = self.worker.take_news() {
            match news {
                News::Preview(ground) => self.preview = Some(ground),
                News::Done { outcome, timings } => {
                    self.watch_files(&Vec::from_iter(outcome.asked));
                    self.world = outcome.world.or(self.world.take());
                    (self.preview, self.diagnostics, self.timings) =
                        (None, outcome.diagnostics, timings);
                }
            }
        }
    }

    fn request(&self) -> Request {
        self.document.origin().request(self.document.text().to_owned(), self.sprite_mode)
    }

    fn recompile(&mut self) {
        let request = self.request();
        self.tree = spec::merged_tree(&request.name, &request.text, &*request.files)
            .ok()
            .or(self.tree.take());
        self.worker.compile(request);
    }

    fn watch_files(&mut self, asked: &[String]) {
        let Some(folder) = self.document.origin().folder() else { return };
        self.watch.follow(self.document.path(), asked.iter().map(|path| folder.join(path)));
    }
}

#[cfg(test)]
mod tests;
