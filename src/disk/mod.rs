//! Folders, zips and the embedded samples behind the file traits, and writes that are all or nothing.

mod archive;
mod atomic;
mod audit;
mod edit_lock;
mod export;
mod folder;
mod height_file;
mod origin;
mod replaced_bundle;
mod sample;
mod screenshot;
mod sprite_folder;
mod stopwatch;

pub(crate) use archive::open_bundle;
pub(crate) use atomic::write_atomically;
pub(crate) use audit::{Audit, audit};
pub(crate) use edit_lock::EditLock;
pub(crate) use export::{Exported, export, is_zip};
pub(crate) use folder::Folder;
pub(crate) use height_file::HeightFile;
pub(crate) use origin::{Opened, Origin, region_file_in};
pub(crate) use sample::Sample;
pub(crate) use screenshot::save_screenshot;
pub(crate) use sprite_folder::{write_new_files, write_sprites};
pub(crate) use stopwatch::Stopwatch;

use std::io;
use std::path::{Path, PathBuf};

use crate::base::files::cause;

/// A file that could not be read or written: which, and why.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct DiskError(String);

impl DiskError {
    pub fn new(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self(format!("cannot {verb} {}: {}", path.display(), cause(error)))
    }

    /// The error for a file that is in the way, and that Landwright did not write.
    pub fn not_ours(path: &Path) -> Self {
        Self(format!("{} is there already, and is left alone", path.display()))
    }
}

/// An error unless `path` is free, or holds these very bytes.
pub(crate) fn check_free_for(path: &Path, bytes: &[u8]) -> Result<(), DiskError> {
    let is_the_same = || path.is_file() && std::fs::read(path).is_ok_and(|old| old == bytes);
    if path.symlink_metadata().is_err() || is_the_same() {
        Ok(())
    } else {
        Err(DiskError::not_ours(path))
    }
}

/// `name` in `folder`, with a number if that is taken.
fn free_name(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.join(name);
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path = folder.join(format!("{name}-{number}"));
    }
    path
}

/// The folder that holds `path`, which for a bare name is the current one.
pub(crate) fn parent_of(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}
