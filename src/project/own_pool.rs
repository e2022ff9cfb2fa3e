//! Threads for one kind of work, so that it does not wait in line behind another.

use rayon::{ThreadPool, ThreadPoolBuilder};

/// None if the system has no more threads to give, and the shared ones then do the work.
pub(crate) struct OwnPool(Option<ThreadPool>);

impl OwnPool {
    pub fn new(threads: usize) -> Self {
        Self(ThreadPoolBuilder::new().num_threads(threads).build().ok())
    }

    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

impl Default for OwnPool {
    /// With as many threads as the shared pool has.
    fn default() -> Self {
        Self::new(rayon::current_num_threads())
    }
}
