//! A value that is worked out off the UI thread whenever its key changes.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::egui::Context;

/// The old value stays until the new one is ready. One job runs at a time, so during a drag the
/// keys in between are skipped.
pub(super) struct Background<K, T> {
    ready: Option<(K, T)>,
    running: Option<(K, Receiver<T>)>,
    /// A key whose job panicked, which is not tried again.
    failed: Option<K>,
}

impl<K, T> Default for Background<K, T> {
    fn default() -> Self {
        Self { ready: None, running: None, failed: None }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Clone + Send + 'static> Background<K, T> {
    /// Moves toward the value for `key`, and says whether it is still to come. `make` is given the
    /// value before, to reuse what it can.
    pub fn update(
        &mut self,
        context: &Context,
        key: K,
        make: impl FnOnce(&K, Option<(K, T)>) -> T + Send + 'static,
    ) -> bool {
        if let Some((running, result)) = self.running.take() {
            match result.try_recv() {
                Ok(value) => self.ready = Some((running, value)),
                Err(TryRecvError::Empty) => self.running = Some((running, result)),
                Err(TryRecvError::Disconnected) => self.failed = Some(running),
            }
        }
        let is_answered = self.ready.as_ref().is_some_and(|(ready, _)| *ready == key)
            || self.failed.as_ref() == Some(&key);
        if !is_answered && self.running.is_none() {
            let ((outbox, result), context, before) =
                (channel(), context.clone(), self.ready.clone());
            self.running = Some((key.clone(), result));
            std::thread::spawn(move || {
                let _ = outbox.send(make(&key, before));
                context.request_repaint();
            });
        }
        self.running.is_some()
    }

    pub fn ready(&self) -> Option<&(K, T)> {
        self.ready.as_ref()
    }
}
