//! Unsaved text, kept on disk so that it outlives a crash.
//!
//! Each running studio holds a lock beside its draft. The system lets go of it however the process
//! ends, so a draft whose lock is free has been left behind.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Wake;
use crate::disk::{DiskError, Origin, write_atomically};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub origin: Origin,
    pub text: String,
    /// The file's text when the edits were made.
    pub stored: String,
    /// The libraries that have unsaved edits, by their paths from the region's folder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub libraries: BTreeMap<String, FileDraft>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FileDraft {
    pub text: String,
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

/// How long to wait before a draft that could not be written is tried again.
const RETRY: Duration = Duration::from_secs(1);

enum Order {
    /// None once there is nothing unsaved.
    Keep(Option<Draft>),
    /// The orphan is discarded only when its text is on disk under this studio's name.
    Adopt(Orphan),
}

/// This studio's place in the folder of drafts.
struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    fn take(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (lock, path) =
            tempfile::Builder::new().prefix("draft").suffix(".lock").tempfile_in(folder)?.keep()?;
        // A file system with no locks still keeps the draft.
        let _ = lock.try_lock();
        Ok(Self { path: path.with_extension("json"), _lock: lock })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// Brings the disk into line with the latest order.
#[derive(Default)]
struct Keeper {
    folder: PathBuf,
    slot: Option<Slot>,
    draft: Option<Draft>,
    orphans: Vec<Orphan>,
}

impl Keeper {
    fn take_order(&mut self, order: Order) {
        match order {
            Order::Keep(draft) => self.draft = draft,
            Order::Adopt(orphan) => {
                self.draft = Some(orphan.draft.clone());
                self.orphans.push(orphan);
            }
        }
    }

    fn write(&mut self) -> Result<(), DiskError> {
        let failure = |error| DiskError::new("write to", &self.folder, &error);
        // The folder may have been cleared, and a draft without its lock passes for an orphan.
        let held = self.slot.take().filter(|slot| slot.path.with_extension("lock").exists());
        match (&self.draft, held) {
            (None, None) => {}
            (None, Some(slot)) => _ = fs::remove_file(&slot.path),
            (Some(draft), held) => {
                let slot = self
                    .slot
                    .insert(held.map_or_else(|| Slot::take(&self.folder), Ok).map_err(failure)?);
                let bytes = serde_json::to_vec(draft).map_err(|error| failure(error.into()))?;
                write_atomically(&slot.path, &bytes)?;
            }
        }
        for orphan in self.orphans.drain(..) {
            orphan.discard();
        }
        Ok(())
    }

    fn run(mut self, orders: &Receiver<Order>, tell: impl Fn(Option<DiskError>)) {
        let mut is_failing = false;
        loop {
            let wait = if is_failing { RETRY } else { Duration::MAX };
            let first = match orders.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                first => first.ok(),
            };
            for order in first.into_iter().chain(orders.try_iter()) {
                self.take_order(order);
            }
            let failure = self.write().err();
            let was_failing = std::mem::replace(&mut is_failing, failure.is_some());
            if is_failing != was_failing {
                tell(failure);
            }
        }
    }
}

/// Writes this studio's draft, off the UI thread.
pub(crate) struct Drafts {
    kept: Option<Draft>,
    writer: Option<(Sender<Order>, JoinHandle<()>)>,
    news: Receiver<Option<DiskError>>,
    failure: Option<DiskError>,
}

impl Drafts {
    pub fn start(folder: &Path, wake: Wake) -> Self {
        let (orders, inbox) = channel();
        let (outbox, news) = channel();
        let keeper = Keeper { folder: folder.to_owned(), ..Keeper::default() };
        let writer = std::thread::spawn(move || {
            keeper.run(&inbox, |failure| {
                let _ = outbox.send(failure);
                wake();
            });
        });
        Self { kept: None, writer: Some((orders, writer)), news, failure: None }
    }

    fn order(&self, order: Order) {
        if let Some((orders, _)) = &self.writer {
            let _ = orders.send(order);
        }
    }

    /// None once there is nothing unsaved.
    pub fn keep(&mut self, draft: Option<Draft>) {
        if draft != self.kept {
            self.kept.clone_from(&draft);
            self.order(Order::Keep(draft));
        }
    }

    /// Takes an orphan over, with no moment at which its text is not on disk.
    pub fn adopt(&mut self, orphan: Orphan) {
        self.kept = Some(orphan.draft.clone());
        self.order(Order::Adopt(orphan));
    }

    /// Why the latest draft is not on disk, for as long as it is not.
    pub fn failure(&mut self) -> Option<&DiskError> {
        if let Some(latest) = self.news.try_iter().last() {
            self.failure = latest;
        }
        self.failure.as_ref()
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        if let Some((orders, writer)) = self.writer.take() {
            drop(orders);
            let _ = writer.join();
        }
    }
}
