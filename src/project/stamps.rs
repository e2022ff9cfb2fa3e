//! Tells whether files have changed since a compile read them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::base::files::{Bytes, FileSource};

/// A file's size and time, if it is there.
pub(super) type Stamp = Option<(u64, Option<SystemTime>)>;

pub(super) fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|about| (about.len(), about.modified().ok()))
}

/// A region's files, with the stamp that each had just before it was read.
pub(super) struct StampedFiles {
    files: Arc<dyn FileSource>,
    /// None for a region that has no folder, of whose files only those with full paths are on disk.
    folder: Option<PathBuf>,
    stamps: Mutex<BTreeMap<PathBuf, Stamp>>,
}

impl StampedFiles {
    pub fn new(files: Arc<dyn FileSource>, folder: Option<&Path>) -> Self {
        Self { files, folder: folder.map(Path::to_owned), stamps: Mutex::default() }
    }

    fn stamps(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Stamp>> {
        self.stamps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, path: &str) {
        let path = match &self.folder {
            Some(folder) => folder.join(path),
            None if Path::new(path).is_absolute() => PathBuf::from(path),
            None => return,
        };
        self.stamps().entry(path).or_insert_with_key(|path| stamp(path));
    }

    pub fn any_changed(&self) -> bool {
        self.stamps().iter().any(|(path, then)| stamp(path) != *then)
    }
}

impl FileSource for StampedFiles {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        self.note(path);
        self.files.read(path, limit)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.note(folder);
        self.files.list(folder)
    }
}
