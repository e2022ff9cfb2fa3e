//! Compiles on a thread of its own. A newer request cancels an older one.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use super::Wake;
use super::own_pool::OwnPool;
use super::stamps::StampedFiles;
use crate::base::cancel::Cancel;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Progress, ProgressFn};
use crate::compile::{Compiler, Outcome, Preview, Request, Watchers};
use crate::disk::Stopwatch;

/// Each piece of news redraws the window, which a compile quicker than this has no time for.
const QUICK_COMPILE: Duration = Duration::from_millis(300);

pub(super) enum News {
    Stage(&'static str),
    Preview(Preview),
    Done { outcome: Outcome, timings: Vec<(&'static str, f64)>, stamps: Arc<StampedFiles> },
}

struct Job {
    number: u64,
    request: Request,
    /// The request's files.
    stamps: Arc<StampedFiles>,
    cancel: Cancel,
}

pub(super) struct Worker {
    jobs: Sender<Job>,
    news: Receiver<(u64, News)>,
    /// The latest job's flag.
    cancel: Cancel,
    /// The numbers of the latest job, and of the latest that is over.
    asked: u64,
    answered: u64,
    /// Nothing more is wanted from the jobs up to this one.
    stopped: u64,
}

impl Worker {
    pub fn start(wake: Wake) -> Self {
        let (jobs, inbox) = channel::<Job>();
        let (outbox, news) = channel();
        std::thread::spawn(move || {
            let mut compiler = Compiler::default();
            let pool = OwnPool::default();
            while let Ok(first) = inbox.recv() {
                let job = inbox.try_iter().last().unwrap_or(first);
                let tell = |news| {
                    // With nobody left to hear, the next `recv` ends the thread.
                    let _ = outbox.send((job.number, news));
                    wake();
                };
                pool.run(|| run(&mut compiler, &job, &tell));
            }
        });
        Self { jobs, news, cancel: Cancel::default(), asked: 0, answered: 0, stopped: 0 }
    }

    /// `folder` is the one that the request's files are in.
    pub fn compile(&mut self, request: Request, folder: Option<&Path>) {
        let stamps = Arc::new(StampedFiles::new(request.files.clone(), folder));
        let request = Request { files: stamps.clone(), ..request };
        self.cancel.cancel();
        self.cancel = Cancel::default();
        self.asked += 1;
        let _ = self.jobs.send(Job {
            number: self.asked,
            request,
            stamps,
            cancel: self.cancel.clone(),
        });
    }

    /// Gives up on whatever is under way.
    pub fn stop(&mut self) {
        self.cancel.cancel();
        self.answered = self.asked;
        self.stopped = self.asked;
    }

    pub fn is_busy(&self) -> bool {
        self.answered < self.asked
    }

    /// News of an overtaken job is passed on too: during a drag it is the freshest there is.
    pub fn take_news(&mut self) -> Option<News> {
        let (number, news) = self.news.try_iter().find(|(number, _)| *number > self.stopped)?;
        if matches!(news, News::Done { .. }) {
            self.answered = number;
        }
        Some(news)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn run(compiler: &mut Compiler, job: &Job, tell: &(dyn Fn(News) + Sync)) {
    let mut stopwatch = Stopwatch::default();
    let mut preview = |preview| tell(News::Preview(preview));
    let began = Instant::now();
    let mut progress = ProgressFn(|stage| {
        stopwatch.begin(stage);
        if stage == "terrain" || began.elapsed() > QUICK_COMPILE {
            tell(News::Stage(stage));
        }
    });
    let watchers =
        Watchers { cancel: &job.cancel, progress: &mut progress, previews: Some(&mut preview) };
    let outcome = match catch_unwind(AssertUnwindSafe(|| compiler.compile(&job.request, watchers)))
    {
        Ok(Ok(outcome)) => outcome,
        Ok(Err(_cancelled)) => return,
        Err(panic) => outcome_of_panic(&*panic),
    };
    tell(News::Done { outcome, timings: stopwatch.stop(), stamps: job.stamps.clone() });
}

fn outcome_of_panic(payload: &(dyn Any + Send)) -> Outcome {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    let cause = formatted.or(literal).unwrap_or("no cause given");
    let error = Diagnostic::error(format!("Landwright failed on this region: {cause}"))
        .with_hint("your text is safe; undo the last change, and please report this");
    Outcome { world: None, diagnostics: vec![error], asked: Default::default() }
}
