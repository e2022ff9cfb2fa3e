//! The 3D view. Its `gl` folder is the only code that knows three-d.

mod batches;
mod budget;
mod camera;
mod chunk_census;
mod controls;
mod gl;
mod lens;
mod loader;
mod population;
mod scenery;
mod shot;
mod stream;
mod timing;

use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::{Context, PaintCallback, Painter, Rect, Response, Sense, Ui, vec2};
use eframe::{egui_glow, glow};

use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::paint::MapLayer;
use crate::spec::{Chunks, Viewpoint};
use crate::ui::mark::Mark;
use crate::ui::markers::Markers;
use crate::ui::settings::{PaneId, Quality};
use crate::ui::state::{Pane, PaneInfo, Place, StudioState, ToolChoice, Visit, Workspace};
use crate::ui::theme::placeholder;
use crate::ui::tools::{Pointer, ToolView};
use crate::ui::widgets::badge::{badge, hint_badge};
use budget::Budget;
use camera::{Mode, Rig};
pub(super) use chunk_census::level_color;
pub(in crate::ui) use controls::{cameras, qualities, switch_chunks, switch_markers, viewpoints};
use gl::Renderer;
use lens::Lens;
use loader::Loader;
use scenery::Setting;
use shot::Shot;
use stream::Stream;
pub use timing::{DrawTimes, time_drawing};

const USUAL_HOUR: f64 = 16.0;
/// Seconds of waiting after which the pane says what for.
const PATIENCE: f64 = 0.4;

/// Where the camera is and what it has loaded, for the maps to show.
#[derive(PartialEq)]
pub(super) struct CameraMark {
    pub at: Point,
    pub yaw: f64,
    pub stream: Keyed<Stream>,
}

/// What the camera is to do, once there is ground to do it on.
enum Move {
    Visit(Visit),
    Viewpoint(Viewpoint),
    Mode(Mode),
}

pub(in crate::ui) struct View3d {
    /// Shared with the paint callback, which runs on this same thread. Or why there is none.
    renderer: Result<Option<Arc<Mutex<Renderer>>>, String>,
    usual_quality: Quality,
    rig: Rig,
    /// What shows the whole map. The rig follows it until the designer moves the camera.
    home: Rig,
    pending: Option<Move>,
    camera_mark: Option<CameraMark>,
    layer: usize,
    hour: f64,
    shows_chunks: bool,
    shows_markers: bool,
    loader: Loader,
    /// When the loader last had nothing to do.
    last_settled: f64,
    markers: Markers,
    pointer: Pointer,
}

impl View3d {
    pub(super) fn new(context: Option<Arc<glow::Context>>) -> Self {
        let usual_quality = context
            .as_ref()
            .map_or(Quality::Low, |context| budget::usual_quality(&gl::driver_name(context)));
        let renderer =
            context.ok_or("there is no OpenGL context".to_owned()).and_then(Renderer::new);
        Self {
            renderer: renderer.map(|renderer| Some(Arc::new(Mutex::new(renderer)))),
            usual_quality,
            rig: Rig::default(),
            home: Rig::default(),
            pending: None,
            camera_mark: None,
            layer: 0,
            hour: USUAL_HOUR,
            shows_chunks: false,
            shows_markers: true,
            loader: Loader::default(),
            last_settled: 0.0,
            markers: Markers::default(),
            pointer: Pointer::default(),
        }
    }

    /// All is prepared as usual, though there is nothing to draw it with.
    pub fn go_without_drawing(&mut self) {
        self.renderer = Ok(None);
    }

    pub(super) fn camera_mark(&self) -> Option<&CameraMark> {
        self.camera_mark.as_ref()
    }

    pub(super) fn shows_chunks(&self) -> bool {
        self.shows_chunks
    }

    fn viewpoint(&self) -> Option<Viewpoint> {
        self.rig.as_viewpoint(self.hour, &self.loader.ground()?.0.land)
    }

    /// Gives the pointer to a tool or to the camera, in the view as it was last drawn.
    fn take_input(&mut self, ui: &Ui, response: &Response, workspace: &mut Workspace) {
        let Some((scenery, _)) = self.loader.ground() else { return };
        let land = &scenery.land;
        let home = lens::overview(land, response.rect);
        // The view must not move under a brush that raises a corner.
        if !ui.input(|input| input.pointer.any_down()) {
            if self.rig == self.home {
                self.rig = home;
            }
            self.home = home;
        }
        let world = workspace.state.project.world.as_ref();
        let footing =
            |at: Point| world.map_or_else(|| land.height(at), |world| world.footing(at).into());
        let as_drawn = lens(self.rig, &self.loader, response.rect).expect("there is ground");
        let view = ToolView { ground: &as_drawn, markers: &self.markers };
        let steering = self.pointer.take_input(ui, response, view, workspace);
        if steering.drags && (steering.zooms || response.dragged()) {
            self.rig.steer(ui, response, land, footing);
        }
        match self.pending.take() {
            Some(Move::Visit(visit)) => self.rig.visit(visit, land),
            Some(Move::Mode(mode)) => self.rig.switch(mode, land),
            Some(Move::Viewpoint(viewpoint)) => {
                self.rig.take_up(&viewpoint, land);
                self.hour = viewpoint.hour;
            }
            None if self.rig.mode == Mode::Globe && !land.map.shape.wrap => self.rig = self.home,
            None => {}
        }
        let at = self.rig.place(land);
        self.rig.lift = if self.rig.mode == Mode::Walk {
            (footing(at) - land.height(at)).max(0.0)
        } else {
            0.0
        };
    }

    fn show_hints(&self, painter: &Painter, pane: Rect, state: &StudioState) {
        let hint = match (state.toolbox.choice, self.rig.mode) {
            (ToolChoice::Select, Mode::Orbit) => {
                "Drag to orbit · right-drag to pan · scroll to zoom"
            }
            (ToolChoice::Select, Mode::Fly) => "W A S D to fly · Q E down and up · drag to look",
            (ToolChoice::Select, Mode::Walk) => {
                "W A S D to walk · Shift to run · drag to look · scroll to follow closer"
            }
            (ToolChoice::Select, Mode::Globe) => "Drag to turn · scroll to zoom",
            _ => "Alt-drag to turn · right-drag to pan · scroll to zoom",
        };
        hint_badge(painter, pane, hint);
        if let Some(degrees) = self.rig.stopped_by.filter(|_| self.rig.mode == Mode::Walk) {
            let words = format!(
                "Too steep to climb: {degrees:.0}°, where a player manages {}°",
                camera::STEEPEST_CLIMB
            );
            badge(painter, pane.left_bottom() + vec2(8.0, -44.0), &words);
        }
    }
}

fn lens(rig: Rig, loader: &Loader, pane: Rect) -> Option<Lens<'_>> {
    let mut lens = Lens::new(rig, &loader.ground()?.0.land, pane);
    lens.population = loader.population().filter(|_| rig.mode != Mode::Globe);
    Some(lens)
}

impl Pane for View3d {
    fn info(&self) -> PaneInfo {
        PaneInfo {
            roomy_width: 470.0,
            ..PaneInfo::new(PaneId("Chunks"), "3D chunks", Place::Below(1.36))
        }
    }

    fn controls(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.show_controls(ui, workspace);
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(ground) = workspace.ground_or_placeholder(ui) else { return };
        let state = workspace.state;
        let renderer = match &self.renderer {
            Ok(renderer) => renderer.clone(),
            Err(why) => return placeholder(ui, &format!("3D cannot be drawn here: {why}.")),
        };
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name("3D view");
        let pane = response.rect;
        self.take_input(ui, &response, workspace);

        let layer = controls::layers()[self.layer].1;
        let world = state.project.world.as_ref();
        let setting = Setting {
            ground: ground.clone(),
            layer,
            hour: self.hour,
            palette: state.themes.palette.clone(),
        };
        let chunks = world.map_or(Chunks::default(), |world| world.region().chunks);
        let budget = Budget::of(state.settings.quality.unwrap_or(self.usual_quality));
        let for_the_ground =
            self.loader.follow_the_ground(ui.ctx(), setting, chunks, budget, |land| {
                Lens::new(self.rig, land, pane).sight
            });
        let for_the_world = world
            .and_then(|world| self.loader.follow_the_world(ui.ctx(), world, &state.visibility));
        let awaited = for_the_ground.or(for_the_world);
        workspace.requests.unsettled |= awaited.is_some() || self.pending.is_some();
        let now = ui.input(|input| input.time);
        let Some(((scenery, stream), lens)) =
            self.loader.ground().zip(lens(self.rig, &self.loader, pane))
        else {
            badge(
                &painter,
                pane.center() - vec2(55.0, 8.0),
                awaited.unwrap_or("The ground could not be drawn."),
            );
            return;
        };

        let findings = if layer == MapLayer::Plain { state.diagnosis.findings() } else { None };
        let shot = Shot {
            scenery: scenery.clone(),
            stream: stream.clone(),
            population: lens.population.map(|(_, population)| population.clone()),
            sight: lens.sight,
            budget,
            figure: self.rig.figure(&scenery.land),
            selected: Mark::selected(state),
            tint: state
                .probe
                .answer()
                .map(|answer| &answer.tint)
                .or(findings.map(|findings| &findings.tint))
                .cloned(),
            shows_chunks: self.shows_chunks,
        };
        painter.add(PaintCallback { rect: pane, callback: draw_callback(renderer, shot.clone()) });
        if self.shows_markers {
            self.markers.show(
                &painter,
                &response,
                &lens,
                (pane.height() / 18.0).clamp(18.0, 30.0).round(),
                state,
            );
        } else {
            self.markers = Markers::default();
        }
        if self.shows_chunks {
            chunk_census::show(&painter, pane, &shot);
        }
        match awaited {
            Some(words) if now - self.last_settled > PATIENCE => {
                badge(&painter, pane.right_top() + vec2(-132.0, 8.0), words);
            }
            Some(_) => ui.request_repaint_after_secs(PATIENCE as f32),
            None => self.last_settled = now,
        }
        self.show_hints(&painter, pane, state);
        let view = ToolView { ground: &lens, markers: &self.markers };
        self.pointer.show(ui, &painter, &response, view, "3D", workspace);

        let at = if self.rig.mode == Mode::Globe { lens.sight.focus } else { lens.sight.origin() };
        let mark = Some(CameraMark { at, yaw: self.rig.yaw, stream: stream.clone() });
        if self.camera_mark != mark {
            self.camera_mark = mark;
            // The maps are drawn first, so they need one more frame.
            ui.request_repaint();
        }
    }

    fn visit(&mut self, visit: Visit) {
        self.pending = Some(Move::Visit(visit));
    }

    fn forget_region(&mut self, _context: &Context) {
        self.rig = self.home;
        self.pending = None;
        self.camera_mark = None;
        self.shows_chunks = false;
        self.hour = USUAL_HOUR;
        self.loader = Loader::default();
    }

    /// Dropping a GL object calls GL, so this must happen while the context lives.
    fn release_graphics(&mut self) {
        self.renderer = Err("the window is closing".to_owned());
    }
}

fn draw_callback(renderer: Option<Arc<Mutex<Renderer>>>, shot: Shot) -> Arc<egui_glow::CallbackFn> {
    Arc::new(egui_glow::CallbackFn::new(move |info, _| {
        if let Some(renderer) = &renderer {
            renderer.lock().unwrap_or_else(PoisonError::into_inner).paint(&shot, &info);
        }
    }))
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
