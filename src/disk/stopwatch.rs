//! Times the steps of a job, which itself has no clock.

use std::time::Instant;

use crate::base::files::Progress;

#[derive(Default)]
pub(crate) struct Stopwatch {
    running: Option<(&'static str, Instant)>,
    /// Milliseconds for each step, in the order in which they first began.
    laps: Vec<(&'static str, f64)>,
}

impl Stopwatch {
    fn lap(&mut self) {
        let Some((step, began)) = self.running.take() else { return };
        let spent = began.elapsed().as_secs_f64() * 1e3;
        match self.laps.iter_mut().find(|(name, _)| *name == step) {
            Some((_, total)) => *total += spent,
            None => self.laps.push((step, spent)),
        }
    }

    pub fn stop(mut self) -> Vec<(&'static str, f64)> {
        self.lap();
        self.laps
    }
}

impl Progress for Stopwatch {
    fn begin(&mut self, step: &'static str) {
        self.lap();
        self.running = Some((step, Instant::now()));
    }
}
