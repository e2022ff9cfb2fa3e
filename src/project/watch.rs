//! Notices when the region's file, or any that it names, may have changed.
//!
//! Folders are watched rather than files, since many editors save by renaming a new file into place.
//! An event is only a prompt to read again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::Wake;

/// A save is several events. They are gathered until none has come for this long.
const QUIET: Duration = Duration::from_millis(25);
/// But not for ever, if some other file in the folder is written without pause.
const MOST_EVENTS: usize = 200;

pub(super) struct Changes {
    /// Whether anything other than the region's own file is among them.
    pub other_files: bool,
}

pub(super) struct Watch {
    watcher: Option<Box<dyn Watcher>>,
    batches: Receiver<Vec<Event>>,
    own: Vec<PathBuf>,
    others: Vec<PathBuf>,
    folders: BTreeSet<PathBuf>,
}

fn is_a_change(event: &Event) -> bool {
    !event.kind.is_access() || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}

/// The path as events will spell it, and also what it links to.
fn spellings(path: &Path) -> Vec<PathBuf> {
    let real_folder =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(1).find_map(real_folder).into_iter().chain(path.canonicalize()).collect()
}

impl Watch {
    pub fn new(wake: Wake) -> Self {
        let ((events, inbox), (outbox, batches)) = (channel::<Event>(), channel());
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let rest = std::iter::from_fn(|| inbox.recv_timeout(QUIET).ok()).take(MOST_EVENTS);
                let _ = outbox.send([first].into_iter().chain(rest).collect());
                wake();
            }
        });
        let pass_on = move |event: notify::Result<Event>| {
            event.into_iter().filter(is_a_change).for_each(|event| drop(events.send(event)))
        };
        let polling = notify::Config::default().with_poll_interval(Duration::from_millis(300));
        let watcher: Option<Box<dyn Watcher>> = match notify::recommended_watcher(pass_on.clone()) {
            Ok(native) => Some(Box::new(native)),
            Err(_) => {
                notify::PollWatcher::new(pass_on, polling).ok().map(|poller| Box::new(poller) as _)
            }
        };
        Self { watcher, batches, own: Vec::new(), others: Vec::new(), folders: BTreeSet::new() }
    }

    pub fn follow(&mut self, own: Option<&Path>, others: impl Iterator<Item = PathBuf>) {
        self.own = own.map(spellings).unwrap_or_default();
        self.others = others.flat_map(|path| spellings(&path)).collect();
        self.renew();
    }

    /// Watches the nearest folder that exists around each path, and the one above that, which is
    /// where the folder's own replacement shows.
    fn renew(&mut self) {
        let around = |path: &PathBuf| {
            path.ancestors()
                .filter(|folder| folder.is_dir())
                .take(2)
                .map(Path::to_owned)
                .collect::<Vec<_>>()
        };
        let folders: BTreeSet<PathBuf> =
            self.own.iter().chain(&self.others).flat_map(around).collect();
        if let Some(watcher) = &mut self.watcher {
            // A folder that cannot be watched, or has just gone, is tried again at the next change.
            self.folders.difference(&folders).for_each(|stale| drop(watcher.unwatch(stale)));
            folders
                .difference(&self.folders)
                .for_each(|new| drop(watcher.watch(new, RecursiveMode::NonRecursive)));
        }
        self.folders = folders;
    }

    pub fn take_changes(&mut self) -> Option<Changes> {
        let events: Vec<Event> = self.batches.try_iter().flatten().collect();
        let changed = || events.iter().flat_map(|event| &event.paths);
        let concerns = |paths: &[PathBuf]| {
            let related = |changed: &PathBuf| {
                paths.iter().any(|path| path.starts_with(changed) || changed.parent() == Some(path))
            };
            events.iter().any(Event::need_rescan) || changed().any(related)
        };
        let changes = Changes { other_files: concerns(&self.others) };
        if !changes.other_files && !concerns(&self.own) {
            return None;
        }
        // A folder that was replaced is a new folder under the old name.
        for replaced in
            changed().filter(|&path| self.folders.contains(path)).cloned().collect::<Vec<_>>()
        {
            self.folders.retain(|folder| !folder.starts_with(&replaced));
        }
        self.renew();
        Some(changes)
    }
}
