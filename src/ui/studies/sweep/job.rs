//! A sweep that runs in the background.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use eframe::egui::{Context, TextureHandle};

use crate::base::cancel::Cancel;
use crate::compile::World;
use crate::paint::Palette;
use crate::spec::Edit;
use crate::study::sweep::{Summary, Swept, sweep};
use crate::ui::studies::thumbnail;

/// Samples across a quick sweep's worlds.
pub(super) const QUICK: usize = 129;

pub(super) struct Job {
    pub base: Arc<World>,
    pub count: u32,
    /// It ran at a lower resolution than the file's.
    pub is_estimate: bool,
    pub worlds: Vec<(Swept, TextureHandle)>,
    pub summary: Summary,
    pub cancel: Cancel,
    /// None once it has ended.
    pub news: Option<Receiver<(Swept, TextureHandle)>>,
}

impl Job {
    pub fn start(
        base: Arc<World>,
        count: u32,
        quick: bool,
        palette: Arc<Palette>,
        context: Context,
    ) -> Self {
        let ((outbox, news), cancel) = (channel(), Cancel::default());
        let is_estimate = quick && base.ground.lattice().shape.unwrapped().columns > QUICK;
        let (world, flag) = (base.clone(), cancel.clone());
        let work = move || {
            let world = if is_estimate {
                world.varied(&[Edit::set("terrain.resolution", QUICK)], &flag).ok().flatten()
            } else {
                Some(world)
            };
            let tell = |swept, world: &World| {
                let _ = outbox.send((swept, thumbnail(&context, world, &palette)));
                context.request_repaint_after(Duration::from_millis(200));
            };
            world.iter().for_each(|world| _ = sweep(world, 0..count.into(), &flag, tell));
            drop(outbox);
            context.request_repaint();
        };
        // Threads of its own, and one fewer than there are cores, so that edits do not wait behind it.
        let threads = (rayon::current_num_threads() - 1).max(1);
        std::thread::spawn(move || {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .map(|pool| pool.install(work))
        });
        Self {
            summary: Summary::new(&base, [].iter()),
            base,
            count,
            is_estimate,
            worlds: Vec::new(),
            cancel,
            news: Some(news),
        }
    }

    pub fn poll(&mut self) {
        let before = self.worlds.len();
        while let Some(news) = &self.news {
            match news.try_recv() {
                Ok(world) => self.worlds.push(world),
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
