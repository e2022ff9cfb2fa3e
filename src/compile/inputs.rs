//! Records every file that a compile asks for: that is both the watch list and a bundle's `source/`.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::cache::Key;
use crate::base::files::{Bytes, FileSource};

pub(super) struct Inputs<'a> {
    source: &'a dyn FileSource,
    /// With the contents of each file that was read, so that one compile sees one version of it.
    asked: Mutex<BTreeMap<String, Option<Bytes>>>,
}

impl<'a> Inputs<'a> {
    pub fn new(source: &'a dyn FileSource) -> Self {
        Self { source, asked: Mutex::default() }
    }

    fn record(&self) -> MutexGuard<'_, BTreeMap<String, Option<Bytes>>> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The hash of a file that has been read.
    pub fn key_of(&self, path: &str) -> Option<Key> {
        self.record().get(path)?.as_deref().map(Key::of_bytes)
    }

    /// Keeps a file on the watch list, but out of the contents.
    pub fn disown(&self, path: &str) {
        self.record().insert(path.to_owned(), None);
    }

    pub fn asked(&self) -> BTreeSet<String> {
        self.record().keys().cloned().collect()
    }

    pub fn contents(&self) -> BTreeMap<String, Bytes> {
        self.record()
            .iter()
            .filter_map(|(path, bytes)| Some((path.clone(), bytes.clone()?)))
            .collect()
    }
}

impl FileSource for Inputs<'_> {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        let mut record = self.record();
        match record.entry(path.to_owned()).or_default() {
            Some(bytes) => Ok(bytes.clone()),
            slot => Ok(slot.insert(self.source.read(path, limit)?).clone()),
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.record().entry(folder.to_owned()).or_default();
        self.source.list(folder)
    }
}
