//! Unsaved text, kept on disk so that it outlives a crash.
//!
//! Each running studio holds a lock beside its draft. The system lets go of it however the process
//! ends, so a draft whose lock is free has been left behind.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use serde::{Deserialize, Serialize};

use crate::disk::{Origin, write_atomically};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub origin: Origin,
    pub text: String,
    /// The file's text when the edits were made.
    pub stored: String,
}

/// A draft that no running studio owns. While this is held, no other studio offers it.
pub(crate) struct Orphan {
    pub draft: Draft,
    path: PathBuf,
    _lock: File,
}

impl Orphan {
    /// The newest in the folder.
    pub fn find(folder: &Path) -> Option<Self> {
        let entries = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let mut drafts: Vec<_> = entries
            .filter(|path| path.extension().is_some_and(|ending| ending == "json"))
            .collect();
        drafts.sort_by_cached_key(|path| path.metadata().and_then(|about| about.modified()).ok());
        drafts.into_iter().rev().find_map(|path| {
            let lock = File::create(path.with_extension("lock"))
                .ok()
                .filter(|lock| lock.try_lock().is_ok())?;
            Some(Self {
                draft: serde_json::from_slice(&fs::read(&path).ok()?).ok()?,
                path,
                _lock: lock,
            })
        })
    }

    pub fn discard(self) {
        let _ = (fs::remove_file(&self.path), fs::remove_file(self.path.with_extension("lock")));
    }
}

/// Writes this studio's draft, off the UI thread.
pub(crate) struct Drafts {
    path: PathBuf,
    kept: Option<Draft>,
    writer: Option<(Sender<Option<Draft>>, JoinHandle<()>)>,
    _lock: File,
}

impl Drafts {
    pub fn start(folder: &Path) -> std::io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (lock, path) =
            tempfile::Builder::new().prefix("draft").suffix(".lock").tempfile_in(folder)?.keep()?;
        // A file system with no locks still keeps the draft.
        let _ = lock.try_lock();
        let (path, (outbox, inbox)) = (path.with_extension("json"), channel::<Option<Draft>>());
        let target = path.clone();
        let writer = std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                match inbox
                    .try_iter()
                    .last()
                    .unwrap_or(first)
                    .and_then(|draft| serde_json::to_vec(&draft).ok())
                {
                    Some(bytes) => drop(write_atomically(&target, &bytes)),
                    None => drop(fs::remove_file(&target)),
                }
            }
        });
        Ok(Self { path, kept: None, writer: Some((outbox, writer)), _lock: lock })
    }

    /// None once there is nothing unsaved.
    pub fn keep(&mut self, draft: Option<Draft>) {
        if let (Some((outbox, _)), true) = (&self.writer, draft != self.kept) {
            self.kept.clone_from(&draft);
            let _ = outbox.send(draft);
        }
    }

    /// Takes an orphan over, with no moment at which its text is not on disk.
    pub fn adopt(&mut self, orphan: Orphan) {
        if fs::rename(&orphan.path, &self.path).is_ok() {
            self.kept = Some(orphan.draft.clone());
            orphan.discard();
        }
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        if let Some((outbox, writer)) = self.writer.take() {
            drop(outbox);
            let _ = writer.join();
        }
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}
