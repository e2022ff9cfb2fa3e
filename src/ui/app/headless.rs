//! The whole studio with no window, for the benchmarks to time. It prepares every picture and mesh,
//! and draws none.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use eframe::egui::{Context, Pos2, RawInput, Rect, vec2};
use eframe::{App, CreationContext, Frame};

use super::Studio;
use crate::compile::World;
use crate::disk::Origin;
use crate::routing::Laid;
use crate::spec::Edit;
use crate::ui::launch::{Ending, Launch};
use crate::ui::panes::maps::PICTURE;
use crate::ui::panes::view3d::View3d;

/// A studio of 1440 × 900 points.
pub struct HeadlessStudio {
    studio: Studio,
    context: Context,
    /// Hears each time that a frame is wanted at once.
    wanted: Receiver<()>,
    opened: Instant,
}

/// What followed one action.
#[derive(Default)]
pub struct Lap {
    /// Until the studio had read the new text.
    pub noticed: Option<Duration>,
    /// Until the maps showed the change, which may be in a preview.
    pub first_picture: Option<Duration>,
    /// Until they showed other roads, with what stands along them.
    pub new_roads: Option<Duration>,
    /// Until every view was up to date.
    pub settled: Duration,
    /// What each frame took on the UI thread.
    pub frames: Vec<Duration>,
}

impl HeadlessStudio {
    /// Opens a region, and waits for its first world.
    pub fn open(region: &Path) -> (Self, Lap) {
        let opened = Instant::now();
        let context = Context::default();
        let (want, wanted) = channel();
        context.set_request_repaint_callback(move |request| {
            if request.delay.is_zero() {
                _ = want.send(())
            }
        });
        let launch = Launch { origin: Some(Origin::at(region)), ..Launch::default() };
        let mut studio =
            Studio::new(&CreationContext::_new_kittest(context.clone()), launch, Ending::default())
                .expect("the region opens");
        if let Some(view) = studio.state.panes.get_mut::<View3d>() {
            view.go_without_drawing();
        }
        let mut headless = Self { studio, context, wanted, opened };
        let lap = headless.settle(opened, Duration::ZERO);
        (headless, lap)
    }

    /// Sets a key, as the inspector does.
    pub fn set(&mut self, key: &str, value: &str) -> Lap {
        let began = Instant::now();
        self.studio.state.edit(&[Edit::typed(key, value)]);
        assert!(self.studio.state.project.is_compiling(), "{key}={value} changes nothing");
        self.settle(began, began.elapsed())
    }

    /// Runs what the command palette finds for these words.
    pub fn run(&mut self, words: &str) -> Lap {
        let command = self.studio.find_command(words).expect("the command is possible");
        let began = Instant::now();
        command.perform(&mut self.studio.state, &self.context);
        self.settle(began, began.elapsed())
    }

    /// Waits for the studio to hear of what `change` does to the region's file.
    pub fn follow(&mut self, change: impl FnOnce()) -> Lap {
        self.rest(Duration::from_millis(20));
        let before = self.studio.state.project.document().text().to_owned();
        let began = Instant::now();
        change();
        while self.studio.state.project.document().text() == before && self.wanted.recv().is_ok() {
            self.frame();
        }
        Lap { noticed: Some(began.elapsed()), ..self.settle(began, Duration::ZERO) }
    }

    /// How many frames are asked for while nothing is done.
    pub fn rest(&mut self, time: Duration) -> usize {
        let until = Instant::now() + time;
        std::iter::from_fn(|| {
            self.wanted
                .recv_timeout(until.checked_duration_since(Instant::now())?)
                .ok()
                .map(|()| self.frame())
        })
        .count()
    }

    /// `spent` is what the UI thread has taken so far, which counts toward the first frame.
    fn settle(&mut self, began: Instant, mut spent: Duration) -> Lap {
        let mut lap = Lap::default();
        let mut maps = 0;
        let before = self.studio.state.project.world.clone();
        loop {
            let start = Instant::now();
            let new_maps = self.frame();
            maps += new_maps;
            lap.frames.push(std::mem::take(&mut spent) + start.elapsed());
            if before.as_deref().is_some_and(|before| self.shows_a_change(before, maps)) {
                lap.first_picture.get_or_insert_with(|| began.elapsed());
            }
            if new_maps > 0 && before.as_deref().is_some_and(|before| self.has_other_roads(before))
            {
                lap.new_roads.get_or_insert_with(|| began.elapsed());
            }
            if self.studio.is_settled {
                assert!(
                    !self.studio.state.project.has_errors(),
                    "{:?}",
                    self.studio.state.project.diagnostics
                );
                return Lap { settled: began.elapsed(), ..lap };
            }
            // Slower requests, such as a sweep's, get a frame now and then.
            _ = self.wanted.recv_timeout(Duration::from_millis(50));
        }
    }

    /// `maps` is how many map pictures have been painted since the world was that one.
    fn shows_a_change(&self, before: &World, maps: usize) -> bool {
        let project = &self.studio.state.project;
        match project.ground() {
            Some(ground) if ground.relief != before.ground.relief => maps >= 2,
            Some(ground) if ground.biomes != before.ground.biomes => maps >= 1,
            _ => project.world.as_deref() != Some(before),
        }
    }

    fn has_other_roads(&self, before: &World) -> bool {
        let roads = |world: &World| {
            let last = world.region().routes.len().checked_sub(1)?;
            Some(Laid::by_network(world.laid(last)))
        };
        self.studio
            .state
            .project
            .world
            .as_deref()
            .is_some_and(|world| roads(world) != roads(before))
    }

    /// Says how many new map pictures it would upload.
    fn frame(&mut self) -> usize {
        self.wanted.try_iter().for_each(drop);
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1440.0, 900.0))),
            time: Some(self.opened.elapsed().as_secs_f64()),
            max_texture_side: Some(8192),
            ..RawInput::default()
        };
        let studio = &mut self.studio;
        let frame = &mut Frame::_new_kittest();
        let mut output = self.context.run_ui(input, |ui| {
            studio.logic(ui.ctx(), frame);
            studio.ui(ui, frame);
        });
        let textures = self.context.tex_manager();
        let is_map = |id| textures.read().meta(id).is_some_and(|texture| texture.name == PICTURE);
        let maps = output.textures_delta.set.iter().filter(|(id, _)| is_map(**id)).count();
        output.textures_delta.clear();
        maps
    }
}
