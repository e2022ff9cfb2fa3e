//! A sweep that runs in the background.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use eframe::egui::{Context, TextureHandle};

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::words::counted;
use crate::compile::World;
use crate::paint::Palette;
use crate::project::OwnPool;
use crate::spec::Edit;
use crate::study::sweep::{Failed, Summary, Swept, sweep};
use crate::ui::widgets::thumbnail::thumbnail;

/// Samples across a quick sweep's worlds.
pub(super) const QUICK_SAMPLES: usize = 129;

pub(super) struct Job {
    pub base: Arc<World>,
    pub count: u32,
    /// It ran at a lower resolution than the file's.
    pub is_estimate: bool,
    pub worlds: Vec<(Swept, TextureHandle)>,
    pub summary: Summary,
    pub cancel: Cancel,
    /// None once it has ended.
    pub news: Option<Receiver<News>>,
    /// Why some genomes gave no world.
    pub failure: Option<String>,
}

pub(super) enum News {
    World(Swept, TextureHandle),
    Failure(String),
}

/// Says why, if some genomes gave no world.
fn run(
    mut base: Arc<World>,
    is_estimate: bool,
    count: u32,
    cancel: &Cancel,
    tell: impl Fn(Swept, &World) + Sync,
) -> Result<Option<String>, Cancelled> {
    if is_estimate {
        base = match base.varied(&[Edit::set("terrain.resolution", QUICK_SAMPLES)], cancel)? {
            Ok(coarse) => coarse,
            Err(error) => {
                return Ok(Some(format!("At {QUICK_SAMPLES} samples, {}.", error.message)));
            }
        };
    }
    let failed = sweep(&base, 0..count.into(), cancel, tell)?;
    Ok(failed.first().map(|Failed { genome, error, .. }| {
        let genomes = counted(failed.len(), "genome");
        format!("{genomes} gave no world. With {genome}, {}.", error.message)
    }))
}

impl Job {
    pub fn start(
        base: Arc<World>,
        count: u32,
        quick: bool,
        palette: Arc<Palette>,
        context: Context,
    ) -> Self {
        let (outbox, news) = channel();
        let cancel = Cancel::default();
        let is_estimate = quick && base.ground.lattice().shape.unwrapped().columns > QUICK_SAMPLES;
        let world = base.clone();
        let flag = cancel.clone();
        let work = move || {
            let tell = |swept, world: &World| {
                let _ = outbox.send(News::World(swept, thumbnail(&context, world, &palette)));
                context.request_repaint_after(Duration::from_millis(200));
            };
            if let Ok(Some(failure)) = run(world, is_estimate, count, &flag, tell) {
                let _ = outbox.send(News::Failure(failure));
            }
            drop(outbox);
            context.request_repaint();
        };
        // Threads of its own, and one fewer than there are cores, so that edits do not wait behind it.
        let threads = (rayon::current_num_threads() - 1).max(1);
        std::thread::spawn(move || OwnPool::new(threads).run(work));
        Self {
            summary: Summary::new(&base, [].iter()),
            base,
            count,
            is_estimate,
            worlds: Vec::new(),
            cancel,
            news: Some(news),
            failure: None,
        }
    }

    pub fn poll(&mut self) {
        let before = self.worlds.len();
        while let Some(news) = &self.news {
            match news.try_recv() {
                Ok(News::World(swept, picture)) => self.worlds.push((swept, picture)),
                Ok(News::Failure(failure)) => self.failure = Some(failure),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.news = None,
            }
        }
        if self.worlds.len() > before {
            self.summary = Summary::new(&self.base, self.worlds.iter().map(|(swept, _)| swept));
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
