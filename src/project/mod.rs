//! The open region: its text, the world made from it, and the threads that keep the two in step.

mod document;
mod drafts;
mod history;
mod libraries;
mod merge;
mod own_pool;
mod relocate;
mod stamps;
mod watch;
mod worker;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

pub(crate) use document::{Document, OWN};
pub(crate) use drafts::{Draft, Drafts, Orphan};
pub(crate) use libraries::Library;
pub(crate) use merge::{Clash, Merge, Side};
pub(crate) use own_pool::OwnPool;
pub(crate) use relocate::path_from;

use crate::base::diagnostic::Diagnostic;
use crate::base::files::OverlaidFiles;
use crate::compile::{Preview, Request, World};
use crate::disk::{DiskError, Origin, open_bundle, parent_of};
use crate::spec::{self, Edit};
use crate::sprite::SpriteMode;
use crate::terrain::Ground;
use crate::yaml::{EditError, Node, YamlFile};
pub(crate) use watch::Watch;
use worker::{News, Worker};

/// Called from any thread when [`Project::poll`] has something to do.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Activity {
    UpToDate,
    Compiling {
        since: Instant,
        stage: &'static str,
    },
    /// The designer stopped a compile, so the world is older than the text.
    Stopped,
}

pub(crate) struct Project {
    document: Document,
    /// The text that was last edited or compiled, which is kept for its tree.
    file: YamlFile,
    sprite_mode: SpriteMode,
    worker: Worker,
    watch: Watch,
    /// The files that the watch follows besides the region's own.
    asked: Option<BTreeSet<String>>,
    pub activity: Activity,
    /// The tree of the latest text that parsed, with what it inherits.
    pub tree: Option<Node>,
    /// What that tree includes.
    pub libraries: Vec<Library>,
    /// The last good world, which stays while the text has errors. During a compile it may have old roads.
    pub world: Option<Arc<World>>,
    /// The same, but never with old roads.
    pub finished_world: Option<Arc<World>>,
    /// Ground from the compile that is under way.
    pub preview: Option<Ground>,
    pub diagnostics: Vec<Diagnostic>,
    /// Milliseconds for each stage that the last compile ran.
    pub timings: Vec<(&'static str, f64)>,
}

impl Project {
    pub fn open(origin: Origin, sprite_mode: SpriteMode, wake: &Wake) -> Result<Self, DiskError> {
        let stored = if let Origin::Bundle(path) = &origin {
            Some(open_bundle(path)?.manifest.sprites)
        } else {
            None
        };
        Ok(Self::new(Document::open(origin)?, stored.unwrap_or(sprite_mode), wake))
    }

    pub fn recover(draft: Draft, sprite_mode: SpriteMode, wake: &Wake) -> Self {
        Self::new(Document::recover(draft), sprite_mode, wake)
    }

    fn new(document: Document, sprite_mode: SpriteMode, wake: &Wake) -> Self {
        let mut project = Self {
            document,
            file: YamlFile::new("", ""),
            asked: None,
            activity: Activity::UpToDate,
            worker: Worker::start(wake.clone()),
            watch: Watch::new(wake.clone()),
            sprite_mode,
            tree: None,
            libraries: Vec::new(),
            world: None,
            finished_world: None,
            preview: None,
            diagnostics: Vec::new(),
            timings: Vec::new(),
        };
        project.watch_files(BTreeSet::new());
        project.recompile();
        project
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The tree of the text alone, if it parses.
    pub fn written_tree(&self) -> Option<&Node> {
        self.file.tree().ok()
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

    pub fn stop(&mut self) {
        if self.is_compiling() {
            self.worker.stop();
            self.activity = Activity::Stopped;
            self.world = self.finished_world.clone();
            self.preview = None;
        }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The newest ground that there is to show.
    pub fn ground(&self) -> Option<&Ground> {
        self.preview.as_ref().or(self.world.as_ref().map(|world| &world.ground))
    }

    /// Makes the edits as one step of the history, or as part of the open transaction.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<(), EditError> {
        let request = self.request();
        // The world must not turn into another attempt's under the designer's hands.
        let shown = self.world.as_ref().filter(|world| world.request.file == request.file);
        let edits = shown.map_or_else(|| edits.to_vec(), |world| world.with_its_attempt(edits));
        self.file = request.edited(&edits)?.file;
        let text = self.file.text().to_owned();
        self.change(|document| document.replace(text, false));
        Ok(())
    }

    /// See [`Document::begin`].
    pub fn begin(&mut self) {
        self.document.begin();
    }

    pub fn commit(&mut self) {
        self.document.commit();
    }

    /// Does something to the document, and compiles if that changed a text.
    pub fn change(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.document.texts().clone();
        change(&mut self.document);
        if *self.document.texts() != before {
            self.recompile();
        }
    }

    pub fn has_lost_its_folder(&self) -> bool {
        self.document.path().is_some_and(|path| !parent_of(path).is_dir())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), DiskError> {
        let _turns = self.document.lock(path);
        if self.document.path() == Some(path) {
            // A new folder of that name would have the text and none of the files that it names.
            if self.has_lost_its_folder() {
                let cause = std::io::Error::other("its folder has been moved or renamed");
                return Err(DiskError::new("save", path, &cause));
            }
        }
        // The watcher may not have spoken yet.
        self.change(Document::reread);
        if let Some((name, _)) = self.document.conflict()
            && (name != OWN || self.document.path() == Some(path))
        {
            let changed = if name == OWN { path } else { Path::new(name) };
            let cause = std::io::Error::other("it has changed on disk");
            return Err(DiskError::new("save", changed, &cause));
        }
        let moved = relocate::text_for(&self.request(), self.document.origin(), path);
        let before = self.document.origin().clone();
        self.document.save_as(path, moved)?;
        if *self.document.origin() != before {
            self.asked = None;
            self.watch_files(BTreeSet::new());
            self.recompile();
        }
        Ok(())
    }

    /// Takes in what the watcher and the worker have found.
    pub fn poll(&mut self) {
        if let Some(changes) = self.watch.take_changes() {
            // A link may now lead elsewhere, so the paths are followed afresh.
            self.asked = None;
            let texts = self.document.texts().clone();
            let remarks = self.document.remarks().to_vec();
            self.document.reread();
            if changes.other_files
                || *self.document.texts() != texts
                || self.document.remarks() != remarks
            {
                self.recompile();
            }
        }
        while let Some(news) = self.worker.take_news() {
            match news {
                News::Stage(begun) => {
                    if let Activity::Compiling { stage, .. } = &mut self.activity {
                        *stage = begun;
                    }
                }
                News::Preview(Preview::Ground(ground)) => self.preview = Some(ground),
                News::Preview(Preview::World(world)) => {
                    self.world = Some(world);
                    self.preview = None;
                }
                News::Done { outcome, timings, stamps } => {
                    let is_newly_watched = self.watch_files(outcome.asked);
                    // A file was not watched between its first reading and now.
                    if is_newly_watched && !self.is_compiling() && stamps.any_changed() {
                        self.recompile();
                    }
                    if !self.is_compiling() {
                        self.activity = Activity::UpToDate;
                    }
                    self.finished_world = outcome.world.or(self.finished_world.take());
                    self.world = self.finished_world.clone();
                    self.preview = None;
                    self.diagnostics = outcome.diagnostics;
                    self.timings = timings;
                }
            }
        }
    }

    /// Whether an outside save has been merged with unsaved edits since this was last asked.
    pub fn take_news_of_a_merge(&mut self) -> bool {
        self.document.take_news_of_a_merge()
    }

    fn request(&self) -> Request {
        let mut request =
            self.document.origin().request(self.document.text().to_owned(), self.sprite_mode);
        request.remarks = self.document.remarks().to_vec();
        let over = self.document.unsaved_libraries();
        if !over.is_empty() {
            request.files = Arc::new(OverlaidFiles { over, under: request.files });
        }
        if request.file == self.file {
            // This one has its tree already.
            request.file = self.file.clone();
        }
        request
    }

    pub fn recompile(&mut self) {
        self.activity = Activity::Compiling { since: Instant::now(), stage: "parse" };
        let request = self.request();
        self.file = request.file.clone();
        if let Ok(tree) = spec::merged_tree(&self.file, &*request.files) {
            self.libraries = Library::all_of(&tree, &*request.files);
            self.tree = Some(tree);
        }
        self.worker.compile(request, self.document.origin().folder());
    }

    /// Says whether they are other files than before.
    fn watch_files(&mut self, asked: BTreeSet<String>) -> bool {
        let are_new = self.asked.as_ref() != Some(&asked);
        if are_new {
            let folder = self.document.origin().folder();
            let on_disk =
                asked.iter().filter(|path| folder.is_some() || Path::new(path).is_absolute());
            self.watch.follow(
                self.document.path(),
                on_disk.map(|path| folder.unwrap_or(Path::new("")).join(path)),
            );
            self.asked = Some(asked);
        }
        are_new
    }
}

#[cfg(test)]
mod tests;
