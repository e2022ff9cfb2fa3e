//! Records every file that a compile asks for: that is both the watch list and a bundle's `source/`.
//!
//! Each answer is kept, so a compile and all the variations of its world see one version of a file.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::content::ContentKey;
use crate::base::files::{Bytes, FileSource, cause};

/// What was found, or why nothing was.
type Found<T> = Result<T, (io::ErrorKind, String)>;

#[derive(Default)]
struct Record {
    files: BTreeMap<String, Found<Bytes>>,
    folders: BTreeMap<String, Found<Vec<String>>>,
    /// The hashes of the files, each worked out when it is first asked for.
    keys: BTreeMap<String, ContentKey>,
    /// Files that were read and are not part of the world.
    unused: BTreeSet<String>,
}

pub(super) struct Inputs {
    source: Arc<dyn FileSource>,
    record: Mutex<Record>,
}

fn remembered<T: Clone>(
    answers: &mut BTreeMap<String, Found<T>>,
    path: &str,
    ask: impl FnOnce() -> io::Result<T>,
) -> io::Result<T> {
    let ask = || ask().map_err(|error| (error.kind(), cause(&error)));
    let answer = answers.entry(path.to_owned()).or_insert_with(ask);
    answer.clone().map_err(|(kind, cause)| io::Error::new(kind, cause))
}

impl Inputs {
    pub fn new(source: Arc<dyn FileSource>) -> Self {
        Self { source, record: Mutex::default() }
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The hash of a file that has been read.
    pub fn key_of(&self, path: &str) -> Option<ContentKey> {
        let Record { files, keys, .. } = &mut *self.record();
        let bytes = files.get(path)?.as_ref().ok()?;
        Some(*keys.entry(path.to_owned()).or_insert_with(|| ContentKey::of_bytes(bytes)))
    }

    /// The hash of each file of [`Self::contents`].
    pub fn content_keys(&self) -> BTreeMap<String, Option<ContentKey>> {
        self.contents().into_keys().map(|path| (path.clone(), self.key_of(&path))).collect()
    }

    /// Keeps a file on the watch list, but out of the contents.
    pub fn disown(&self, path: &str) {
        self.record().unused.insert(path.to_owned());
    }

    /// Takes a file into the contents, whoever else had no use for it.
    pub fn own(&self, path: &str) {
        self.record().unused.remove(path);
    }

    pub fn asked(&self) -> BTreeSet<String> {
        let record = self.record();
        record.files.keys().chain(record.folders.keys()).cloned().collect()
    }

    pub fn contents(&self) -> BTreeMap<String, Bytes> {
        let record = self.record();
        let used = record.files.iter().filter(|(path, _)| !record.unused.contains(*path));
        used.filter_map(|(path, bytes)| Some((path.clone(), bytes.clone().ok()?))).collect()
    }
}

impl FileSource for Inputs {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        remembered(&mut self.record().files, path, || self.source.read(path, limit))
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        remembered(&mut self.record().folders, folder, || self.source.list(folder))
    }
}
