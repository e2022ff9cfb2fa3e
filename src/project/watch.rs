//! Notices when the region's file, or any that it names, may have changed.
//!
//! Folders are watched rather than files, since many editors save by renaming a new file into place.
//! An event is only a prompt to read again. Some file systems send none and do not say so, so the
//! files' sizes and times are also looked at now and then.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::Wake;
use super::stamps::{Stamp, stamp};

/// A save is several events. They are gathered until none has come for this long.
const QUIET: Duration = Duration::from_millis(25);
/// But not for ever, if some other file in the folder is written without pause.
const LONGEST_SAVE: Duration = Duration::from_millis(300);
/// The limits of the pause between two looks at the files.
const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// A pause is this many times as long as the last look, so that many files still cost little.
const PAUSE_PER_LOOK: u32 = 300;

pub(crate) struct Changes {
    /// Whether anything other than the region's own file is among them.
    pub other_files: bool,
    paths: Vec<PathBuf>,
}

#[derive(Default)]
struct Followed {
    own: Vec<PathBuf>,
    others: Vec<PathBuf>,
    stamps: BTreeMap<PathBuf, Stamp>,
}

pub(crate) struct Watch {
    pub(super) watcher: Option<RecommendedWatcher>,
    /// Keeps the listening thread alive when there is no watcher to do so.
    _events: Sender<Event>,
    changes: Receiver<Changes>,
    followed: Arc<Mutex<Followed>>,
    folders: BTreeSet<PathBuf>,
}

fn lock(followed: &Mutex<Followed>) -> MutexGuard<'_, Followed> {
    followed.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_a_change(event: &Event) -> bool {
    !event.kind.is_access() || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}

/// The path as events will spell it, and also what it links to.
fn spellings(path: &Path) -> Vec<PathBuf> {
    let real_folder =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    let mut all = Vec::new();
    all.extend(path.ancestors().skip(1).find_map(real_folder));
    all.extend(path.canonicalize().ok());
    // As it is written, too: a link on the way may be pointed elsewhere.
    all.push(path.to_owned());
    all.dedup();
    all
}

impl Followed {
    /// What the events, and the stamps, say has changed.
    fn changes(&mut self, events: Vec<Event>) -> Option<Changes> {
        let lost_track = events.iter().any(Event::need_rescan);
        let mut paths: Vec<PathBuf> = events.into_iter().flat_map(|event| event.paths).collect();
        for (path, known) in &mut self.stamps {
            let now = stamp(path);
            if now != *known {
                *known = now;
                paths.push(path.clone());
            }
        }
        let concerns = |followed: &[PathBuf]| {
            let is_related = |changed: &PathBuf| {
                followed
                    .iter()
                    .any(|path| path.starts_with(changed) || changed.parent() == Some(path))
            };
            lost_track || paths.iter().any(is_related)
        };
        let other_files = concerns(&self.others);
        (other_files || concerns(&self.own)).then_some(Changes { other_files, paths })
    }
}

fn listen(inbox: &Receiver<Event>, followed: &Mutex<Followed>, tell: impl Fn(Changes)) {
    let mut pause = SHORTEST_PAUSE;
    loop {
        let mut events = match inbox.recv_timeout(pause) {
            Err(RecvTimeoutError::Disconnected) => return,
            first => Vec::from_iter(first),
        };
        let began = Instant::now();
        while !events.is_empty()
            && began.elapsed() < LONGEST_SAVE
            && let Ok(next) = inbox.recv_timeout(QUIET)
        {
            events.push(next);
        }
        let began = Instant::now();
        let changes = lock(followed).changes(events);
        pause = (PAUSE_PER_LOOK * began.elapsed()).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        if let Some(changes) = changes {
            tell(changes);
        }
    }
}

impl Watch {
    pub fn new(wake: Wake) -> Self {
        let (events, inbox) = channel();
        let (outbox, changes) = channel();
        let followed = Arc::<Mutex<Followed>>::default();
        let shared = followed.clone();
        let sender = events.clone();
        std::thread::spawn(move || {
            listen(&inbox, &shared, |found| {
                let _ = outbox.send(found);
                wake();
            });
        });
        let pass_on = move |event: notify::Result<Event>| {
            if let Ok(event) = event
                && is_a_change(&event)
            {
                _ = sender.send(event);
            }
        };
        Self {
            watcher: notify::recommended_watcher(pass_on).ok(),
            _events: events,
            changes,
            followed,
            folders: BTreeSet::new(),
        }
    }

    pub fn follow(&mut self, own: Option<&Path>, others: impl Iterator<Item = PathBuf>) {
        let own = own.map(spellings).unwrap_or_default();
        let others = Vec::from_iter(others.flat_map(|path| spellings(&path)));
        let mut followed = lock(&self.followed);
        let mut stamps = BTreeMap::new();
        for path in own.iter().chain(&others) {
            // A file keeps its old stamp, so that a change since the last look is not missed.
            let known = followed.stamps.get(path).copied();
            stamps.insert(path.clone(), known.unwrap_or_else(|| stamp(path)));
        }
        *followed = Followed { own, others, stamps };
        drop(followed);
        self.renew();
    }

    /// Watches the nearest folder that exists around each path, and the one above that, which is
    /// where the folder's own replacement shows.
    fn renew(&mut self) {
        let followed = lock(&self.followed);
        let around = |path: &PathBuf| {
            path.ancestors()
                .filter_map(|folder| folder.canonicalize().ok())
                .filter(|folder| folder.is_dir())
                .take(2)
                .collect::<Vec<_>>()
        };
        let folders: BTreeSet<PathBuf> = followed.stamps.keys().flat_map(around).collect();
        drop(followed);
        if let Some(watcher) = &mut self.watcher {
            // A folder that cannot be watched is left to the polling.
            for stale in self.folders.difference(&folders) {
                _ = watcher.unwatch(stale);
            }
            for new in folders.difference(&self.folders) {
                _ = watcher.watch(new, RecursiveMode::NonRecursive);
            }
        }
        self.folders = folders;
    }

    pub fn take_changes(&mut self) -> Option<Changes> {
        let merged = |a: Changes, b: Changes| Changes {
            other_files: a.other_files || b.other_files,
            paths: [a.paths, b.paths].concat(),
        };
        let changes = self.changes.try_iter().reduce(merged)?;
        // A folder that was replaced is a new folder under the old name.
        let replaced: Vec<_> =
            changes.paths.iter().filter(|&path| self.folders.contains(path)).collect();
        self.folders.retain(|folder| !replaced.iter().any(|gone| folder.starts_with(gone)));
        self.renew();
        Some(changes)
    }
}
