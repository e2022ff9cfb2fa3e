//! Threads that give way, so that on a few cores the window and its quick pictures do not wait behind long work.

use rayon::{ThreadPool, ThreadPoolBuilder};

/// What a pool's threads give way to, as the niceness that it takes.
#[derive(Clone, Copy)]
pub(crate) enum Patience {
    ToTheWindow = 6,
    /// And to the pools that give way only to that.
    ToQuickPictures = 15,
}

/// None if the system has no more threads to give.
pub(crate) fn patient_pool(threads: usize, patience: Patience) -> Option<ThreadPool> {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .start_handler(move |_| give_way(patience))
        .build()
        .ok()
}

/// Elsewhere this call would slow the whole process.
#[cfg(target_os = "linux")]
fn give_way(patience: Patience) {
    // A thread that is refused still does its work.
    let _ = rustix::process::nice(patience as i32);
}

#[cfg(not(target_os = "linux"))]
fn give_way(_: Patience) {}

/// Runs some work on a pool, if there is one.
pub(crate) fn run_on<T: Send>(pool: Option<&ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
