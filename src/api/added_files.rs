//! The files that a game hands over in memory, in front of any that the region has on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;

use crate::base::files::{Bytes, FileSource, file_name, folder_of, over_the_limit, resolve};

#[derive(Clone, Default)]
pub(super) struct AddedFiles {
    added: BTreeMap<String, Bytes>,
    /// None for a region that came from memory, which never reads the disk.
    behind: Option<Arc<dyn FileSource>>,
}

impl AddedFiles {
    pub fn in_front_of(behind: Arc<dyn FileSource>) -> Self {
        Self { added: BTreeMap::new(), behind: Some(behind) }
    }

    pub fn add(&mut self, path: &str, bytes: Bytes) {
        self.added.insert(resolve("", path), bytes);
    }

    fn behind(&self) -> io::Result<&dyn FileSource> {
        self.behind.as_deref().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl FileSource for AddedFiles {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        match self.added.get(path) {
            Some(bytes) if bytes.len() > limit => Err(over_the_limit(limit)),
            Some(bytes) => Ok(bytes.clone()),
            None => self.behind()?.read(path, limit),
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let listed = self.behind().and_then(|behind| behind.list(folder));
        let prefix = format!("{folder}/");
        let below = self.added.keys().filter(|path| folder == "." || path.starts_with(&prefix));
        if below.clone().next().is_none() {
            return listed;
        }
        let mut names = BTreeSet::from_iter(listed.unwrap_or_default());
        let inside = below.filter(|path| folder_of(path) == folder);
        names.extend(inside.map(|path| file_name(path).to_owned()));
        Ok(names.into_iter().collect())
    }
}
