//! Threads for long work, which give way to the window and to its quick pictures.

use rayon::{ThreadPool, ThreadPoolBuilder};

/// None if the system has no more threads to give.
pub(crate) fn patient_pool(threads: usize) -> Option<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).start_handler(|_| give_way()).build().ok()
}

/// Elsewhere this call would slow the whole process.
#[cfg(target_os = "linux")]
fn give_way() {
    /// Such a thread gets about a tenth of a core that another wants.
    const NICENESS: i32 = 10;
    // A thread that is refused still does its work.
    let _ = rustix::process::nice(NICENESS);
}

#[cfg(not(target_os = "linux"))]
fn give_way() {}

/// Runs some work on a pool, if there is one.
pub(crate) fn run_on<T: Send>(pool: Option<&ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
