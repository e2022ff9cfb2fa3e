//! Makes programs that read a file, change it and write it back take turns.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::atomic::hidden_name;
use super::parent_of;

/// A save puts a new file in the old one's place, so the lock is a file of its own beside it.
pub(crate) struct EditLock {
    path: PathBuf,
    _held: Handle,
}

impl EditLock {
    /// Waits for its turn. None where no lock can be had: the write then fails by itself, or the
    /// file system has no locks.
    pub fn take(file: &Path) -> Option<Self> {
        let file = fs::canonicalize(file).ok()?;
        let path = parent_of(&file).join(hidden_name(&file, "landwright.lock"));
        loop {
            let lock = File::options().create(true).append(true).read(true).open(&path).ok()?;
            if lock.lock().is_err() {
                let _ = fs::remove_file(&path);
                return None;
            }
            // Whoever held it has removed it, and another may have made a new one since.
            let held = Handle::from_file(lock).ok()?;
            if Handle::from_path(&path).is_ok_and(|current| current == held) {
                return Some(Self { path, _held: held });
            }
        }
    }
}

impl Drop for EditLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
