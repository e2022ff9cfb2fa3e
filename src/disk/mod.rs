//! Folders, zips and the embedded samples behind the file traits, and writes that are all or nothing.

mod archive;
mod atomic;
mod export;
mod folder;
mod height_file;
mod origin;
mod sample;
mod stopwatch;

pub(crate) use archive::{contents, open_bundle};
pub(crate) use atomic::write_atomically;
pub(crate) use export::{export, is_zip};
pub(crate) use folder::Folder;
pub(crate) use height_file::HeightFile;
pub(crate) use origin::{Opened, Origin};
pub(crate) use sample::Sample;
pub(crate) use stopwatch::Stopwatch;

use std::io;
use std::path::Path;

use crate::base::files::cause;

/// A file that could not be read or written: which, and why.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct DiskError(String);

impl DiskError {
    pub fn new(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self(format!("cannot {verb} {}: {}", path.display(), cause(error)))
    }
}

/// The folder that holds `path`, which for a bare name is the current one.
pub(crate) fn parent_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
