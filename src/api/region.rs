//! A region's text and files, and compiling them.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use clap::ValueEnum;
use rayon::ThreadPoolBuilder;
use serde_json::json;

use super::added_files::AddedFiles;
use super::{Error, World};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::files::{Progress, ProgressFn, over_the_limit};
use crate::base::limits::{RESOLUTION, TEXT_BYTES, THREADS};
use crate::compile::{Compiler, Outcome, Request, Watchers};
use crate::disk::{Opened, Origin, Sample};
use crate::spec::Edit;
use crate::sprite::SpriteMode;

/// The longest that the progress function goes uncalled, so that it can cancel a long stage.
const POLL: Duration = Duration::from_millis(20);

/// The description of a kind of world. Changing it never changes a file.
#[derive(Clone)]
pub struct Region {
    request: Request,
    files: AddedFiles,
    /// It is nothing but a heightmap, and is graded as one.
    is_bare: bool,
}

impl Region {
    /// Reads a region file, the folder that holds one, a bundle, or a heightmap.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::of(&Origin::at(path.as_ref()))
    }

    /// One of the samples that are built in, such as `skirmish` or `vale`.
    pub fn sample(name: &str) -> Result<Self, Error> {
        let all = Sample::value_variants();
        match all.iter().find(|sample| sample.name() == name) {
            Some(&sample) => Self::of(&Origin::Sample(sample)),
            None => Err(Error::unknown("sample", name, all.iter().map(|sample| sample.name()))),
        }
    }

    /// Takes the contents of a region file. It never reads the disk, so [add](Self::add_file) each file
    /// that it names.
    pub fn from_text(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        let bytes = text.as_ref();
        if bytes.len() > TEXT_BYTES {
            let cause = over_the_limit(TEXT_BYTES);
            return Err(Error::Unreadable(format!("cannot read the region: {cause}")));
        }
        let opened = Opened::of_file(Sample::FILE, bytes);
        let region = Self::new(&Origin::Sample(Sample::Blank), opened);
        Ok(Self { files: AddedFiles::default(), ..region })
    }

    /// Takes a bare heightmap: metres, north row first, in rows of `columns` samples that lie `cell` metres apart.
    pub fn from_heights(heights: &[f32], columns: usize, cell: f64) -> Result<Self, Error> {
        const PATH: &str = "heights.r32";
        Error::unless_within(columns, 2, RESOLUTION, "columns")?;
        Error::unless_within(cell, 0.01, 1e6, "cell")?;
        if !heights.len().is_multiple_of(columns) {
            let message = format!("{} heights do not fill rows of {columns}", heights.len());
            return Err(Error::OutOfRange(message));
        }
        let rows = Error::unless_within(heights.len() / columns, 2, RESOLUTION, "rows")?;
        let region = Self::of(&Origin::Heightmap(PATH.into()))?;
        let mut region = Self { files: AddedFiles::default(), ..region };
        region.add_file(PATH, Vec::from_iter(heights.iter().flat_map(|one| one.to_le_bytes())));
        let size = [columns, rows].map(|samples| (samples - 1) as f64 * cell);
        region.edit(&[
            Edit::set("terrain.size", json!(size)),
            Edit::set("terrain.resolution", columns),
            Edit::set("terrain.layers.ground.columns", columns),
        ])?;
        Ok(region)
    }

    fn of(origin: &Origin) -> Result<Self, Error> {
        let opened = origin.open().map_err(|error| Error::Unreadable(error.to_string()))?;
        Ok(Self::new(origin, opened))
    }

    fn new(origin: &Origin, Opened { text, remarks, .. }: Opened) -> Self {
        let request = Request { remarks, ..origin.request(text, SpriteMode::Authored) };
        let files = AddedFiles::in_front_of(request.files.clone());
        Self { request, files, is_bare: matches!(origin, Origin::Heightmap(_)) }
    }

    /// Supplies a library, a heightmap or art from memory, by its path from the region's folder. It is used
    /// in the place of any such file on disk.
    pub fn add_file(&mut self, path: &str, bytes: impl AsRef<[u8]>) {
        self.files.add(path, bytes.as_ref().into());
    }

    /// Changes a key, as `landwright set` does. The value is written as in the file, and an empty one removes
    /// the key. A value that the key cannot take is reported by the compile.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        self.edit(&[Edit::typed(key.trim(), value.trim())])
    }

    /// Changes the seed. The file and the command line write the same number in hexadecimal.
    pub fn set_genome(&mut self, genome: u64) -> Result<(), Error> {
        self.edit(&[Edit::set("meta.genome", format!("{genome:016x}"))])
    }

    fn edit(&mut self, edits: &[Edit]) -> Result<(), Error> {
        self.request = self.request().edited(edits).map_err(Error::of_an_edit)?;
        Ok(())
    }

    fn request(&self) -> Request {
        Request { files: Arc::new(self.files.clone()), ..self.request.clone() }
    }

    /// Makes the world, on every core. The same region gives the same world on any number of threads.
    pub fn compile(&self) -> Result<World, Error> {
        let outcome = self.run(&Cancel::default(), &mut ());
        World::new(outcome.map_err(|Cancelled| Error::Cancelled)?, self.is_bare, None)
    }

    /// Makes the world on at most `threads` threads, which the world keeps for its later work. 0 means every core.
    ///
    /// `progress` is called on this thread with the name of each stage as it begins, and again every 20 ms
    /// while it runs. It cancels the compile by breaking.
    pub fn compile_with(
        &self,
        threads: usize,
        progress: impl FnMut(&str) -> ControlFlow<()>,
    ) -> Result<World, Error> {
        Error::unless_within(threads, 0, THREADS, "threads")?;
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|error| Error::OutOfRange(format!("cannot start threads: {error}")))?;
        let cancel = &Cancel::default();
        let mut outcome = Err(Cancelled);
        let (announce, stages) = mpsc::channel();
        pool.in_place_scope(|scope| {
            let outcome = &mut outcome;
            scope.spawn(move |_| {
                // Nobody listens once it is cancelled.
                *outcome = self.run(cancel, &mut ProgressFn(|stage| _ = announce.send(stage)));
            });
            if relay(&stages, progress).is_break() {
                cancel.cancel();
            }
        });
        let outcome = cancel.check().and(outcome).map_err(|Cancelled| Error::Cancelled)?;
        World::new(outcome, self.is_bare, (threads > 0).then_some(pool))
    }

    fn run(&self, cancel: &Cancel, progress: &mut dyn Progress) -> Result<Outcome, Cancelled> {
        Compiler::lean().compile(&self.request(), Watchers { cancel, progress, previews: None })
    }
}

/// Passes on the stage that is under way, until the compile ends or the listener breaks.
fn relay(
    stages: &Receiver<&'static str>,
    mut listener: impl FnMut(&str) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let Ok(mut stage) = stages.recv() else { return ControlFlow::Continue(()) };
    loop {
        listener(stage)?;
        match stages.recv_timeout(POLL) {
            Ok(next) => stage = next,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return ControlFlow::Continue(()),
        }
    }
}

impl fmt::Debug for Region {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Region").field(&self.request.file.path()).finish()
    }
}
