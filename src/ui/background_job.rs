//! A value that is worked out off the UI thread whenever its key changes.

use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::egui::Context;

use crate::base::cancel::{Cancel, Cancelled};
use crate::project::OwnPool;
use crate::terrain::Ground;

/// How many earlier values are kept for undo, on ground of at most this many samples.
const REMEMBERED_VALUES: usize = 4;
const MOST_SAMPLES_TO_REMEMBER: usize = 1025 * 1025;

/// Threads of their own, so that a picture does not wait in line behind a compile.
static PAINTERS: LazyLock<OwnPool> = LazyLock::new(OwnPool::default);
/// The same for what takes long, so that no quick picture waits behind that.
static SLOW_PAINTERS: LazyLock<OwnPool> = LazyLock::new(OwnPool::default);

/// The old value stays until the new one is ready. One job runs at a time, so during a drag the
/// keys in between are skipped.
pub(super) struct Background<K, T> {
    ready: Option<(K, T)>,
    /// Earlier values, the latest last, which an undo may want again.
    earlier: Vec<(K, T)>,
    remembers: usize,
    running: Option<Job<K, T>>,
    /// A key whose job panicked, which is not tried again.
    failed: Option<K>,
}

struct Job<K, T> {
    key: K,
    cancel: Cancel,
    result: Receiver<Result<T, Cancelled>>,
}

impl<K, T> Default for Background<K, T> {
    fn default() -> Self {
        Self { ready: None, earlier: Vec::new(), remembers: 0, running: None, failed: None }
    }
}

impl<K, T> Drop for Background<K, T> {
    fn drop(&mut self) {
        if let Some(job) = &self.running {
            job.cancel.cancel();
        }
    }
}

impl<K: Clone + PartialEq + Send + Sync + 'static, T: Clone + Send + 'static> Background<K, T> {
    /// Moves toward the value for `key`, and says whether it is still to come. `make` is given the
    /// value before, to reuse what it can.
    pub fn update(
        &mut self,
        context: &Context,
        key: K,
        make: impl FnOnce(&K, Option<(K, T)>) -> T + Send + 'static,
    ) -> bool {
        self.advance(context, key, |key, before, _| Ok(PAINTERS.run(|| make(key, before))))
    }

    /// As [`Self::update`], for a value that takes many frames to make, as any of the surface does.
    pub fn update_slowly(
        &mut self,
        context: &Context,
        key: K,
        make: impl FnOnce(&K, Option<(K, T)>) -> T + Send + 'static,
    ) -> bool {
        self.advance(context, key, |key, before, _| Ok(SLOW_PAINTERS.run(|| make(key, before))))
    }

    /// As [`Self::update`], for long work that stops once its key is no longer wanted.
    pub fn pursue(
        &mut self,
        context: &Context,
        key: K,
        make: impl FnOnce(&K, &Cancel) -> Result<T, Cancelled> + Send + 'static,
    ) -> bool {
        self.advance(context, key, |key, _, cancel| make(key, cancel))
    }

    fn advance(
        &mut self,
        context: &Context,
        key: K,
        make: impl FnOnce(&K, Option<(K, T)>, &Cancel) -> Result<T, Cancelled> + Send + 'static,
    ) -> bool {
        if let Some(job) = self.running.take() {
            match job.result.try_recv() {
                Ok(Ok(value)) => self.show((job.key, value)),
                Ok(Err(Cancelled)) => {}
                Err(TryRecvError::Empty) => self.running = Some(job),
                Err(TryRecvError::Disconnected) => self.failed = Some(job.key),
            }
        }
        if let Some(job) = &self.running
            && job.key != key
        {
            job.cancel.cancel();
        }
        if let Some(position) = self.earlier.iter().position(|(earlier, _)| *earlier == key)
            && self.running.is_none()
        {
            let found = self.earlier.remove(position);
            self.show(found);
        }
        let is_answered = self.get(&key).is_some() || self.failed.as_ref() == Some(&key);
        if !is_answered && self.running.is_none() {
            let (outbox, result) = channel();
            let context = context.clone();
            let before = self.ready.clone();
            let cancel = Cancel::default();
            self.running = Some(Job { key: key.clone(), cancel: cancel.clone(), result });
            std::thread::spawn(move || {
                let _ = outbox.send(make(&key, before, &cancel));
                context.request_repaint();
            });
        }
        self.running.is_some()
    }

    fn show(&mut self, value: (K, T)) {
        if let Some(replaced) = self.ready.replace(value) {
            self.earlier.push(replaced);
        }
        let excess = self.earlier.len().saturating_sub(self.remembers);
        self.earlier.drain(..excess);
    }

    /// Keeps a few earlier values, unless their keys hold on to ground so large that it would cost too much.
    pub fn remember_for(&mut self, ground: &Ground) {
        let is_small = ground.lattice().shape.len() <= MOST_SAMPLES_TO_REMEMBER;
        self.remembers = if is_small { REMEMBERED_VALUES } else { 0 };
    }

    /// The latest value, which may be for an earlier key.
    pub fn ready(&self) -> Option<&(K, T)> {
        self.ready.as_ref()
    }

    pub fn get(&self, key: &K) -> Option<&T> {
        let (ready_for, value) = self.ready.as_ref()?;
        if ready_for == key { Some(value) } else { None }
    }
}
