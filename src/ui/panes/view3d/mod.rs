//! The 3D chunk view. This folder is the only code that knows three-d.

mod camera;
mod chunk_census;
mod lens;
mod mesh_loader;
mod renderer;
mod scenery;

use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::{Button, ComboBox, Context, DragValue, Key, PaintCallback, Sense, Ui, vec2};
use eframe::{egui_glow, glow};

use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::chunk::Stream;
use crate::paint::MapLayer;
use crate::spec::Signal;
use crate::ui::markers::Markers;
use crate::ui::settings::PaneId;
use crate::ui::state::{Command, Pane, PaneInfo, Place, StudioState, ToolChoice, Visit, Workspace};
use crate::ui::theme::placeholder;
use crate::ui::tools::{Pointer, ToolView};
use crate::ui::widgets::badge::badge;
use camera::{Mode, Rig};
use lens::Lens;
use mesh_loader::MeshLoader;
use renderer::{Renderer, Shot};
use scenery::Setting;

/// What the ground can be coloured by.
fn layers() -> Vec<(&'static str, MapLayer)> {
    let mut layers = vec![("Biomes", MapLayer::Biomes), ("Height", MapLayer::Relief)];
    layers.extend(Signal::named("cost").and_then(MapLayer::of_signal));
    layers.push(("Pattern", MapLayer::Plain));
    layers
}

const MODES: [(&str, Mode, &str); 3] = [
    ("Orbit", Mode::Orbit, "Drag to orbit · right-drag to pan · scroll to zoom"),
    ("Fly", Mode::Fly, "W A S D to fly · Q E down and up · drag to look"),
    ("Walk", Mode::Walk, "W A S D to walk · drag to look"),
];

/// Where the camera is and what it has loaded, for the maps to show.
#[derive(PartialEq)]
pub(super) struct CameraMark {
    pub at: Point,
    pub yaw: f64,
    pub stream: Keyed<Stream>,
}

pub(in crate::ui) struct View3d {
    /// Shared with the paint callback, which runs on this same thread. Or why there is none.
    renderer: Result<Option<Arc<Mutex<Renderer>>>, String>,
    rig: Rig,
    /// A place to go to, once there is ground to stand on.
    pending_visit: Option<Visit>,
    camera_mark: Option<CameraMark>,
    layer: usize,
    /// The factor by which heights are stretched.
    stretch: f32,
    shows_chunks: bool,
    mesh_loader: MeshLoader,
    markers: Markers,
    pointer: Pointer,
}

pub(in crate::ui) fn switch_chunks(state: &StudioState) -> Command {
    Command::on_pane("Chunk overlay", |view: &mut View3d| view.shows_chunks ^= true)
        .key(Key::C)
        .on_if(state.panes.get().is_some_and(View3d::shows_chunks))
}

impl View3d {
    pub(super) fn new(gl: Option<Arc<glow::Context>>) -> Self {
        let renderer = gl.ok_or("there is no OpenGL context".to_owned()).and_then(Renderer::new);
        Self {
            renderer: renderer.map(|renderer| Some(Arc::new(Mutex::new(renderer)))),
            rig: Rig::default(),
            pending_visit: None,
            camera_mark: None,
            layer: 0,
            stretch: 1.5,
            shows_chunks: false,
            mesh_loader: MeshLoader::default(),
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
}

impl Pane for View3d {
    fn info(&self) -> PaneInfo {
        PaneInfo {
            roomy_width: 470.0,
            ..PaneInfo::new(PaneId("Chunks"), "3D chunks", Place::Below(1.2))
        }
    }

    fn controls(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let layers = layers();
        let combo = ComboBox::from_id_salt("3d layer").width(84.0);
        combo
            .show_index(ui, &mut self.layer, layers.len(), |index| layers[index].0)
            .accessible_name("3D layer");
        let stretch = DragValue::new(&mut self.stretch)
            .range(0.1..=10.0)
            .speed(0.02)
            .fixed_decimals(1)
            .prefix("×");
        ui.add(stretch)
            .accessible_name("Vertical exaggeration")
            .on_hover_text("Vertical exaggeration, in this view only");
        switch_chunks(workspace.state).on_if(self.shows_chunks).button_as("Chunks", ui, workspace);
        ui.spacing_mut().item_spacing.x = 1.0;
        for (name, mode, _) in MODES.into_iter().rev() {
            if ui.add(Button::selectable(self.rig.mode == mode, name)).clicked()
                && let Some((scenery, _)) = self.mesh_loader.ready()
            {
                self.rig.switch(mode, scenery);
            }
        }
        if self.rig != Rig::default()
            && ui.available_width() > 130.0
            && ui.button("Reset").accessible_name("Reset the 3D view").clicked()
        {
            self.rig = Rig::default();
        }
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
        if let Some((scenery, _)) = self.mesh_loader.ready() {
            let as_drawn = Lens::new(self.rig, scenery, response.rect);
            let view = ToolView { ground: &as_drawn, markers: &self.markers };
            let steering = self.pointer.take_input(ui, &response, view, workspace);
            if steering.drags && (steering.zooms || response.dragged()) {
                self.rig.steer(ui, &response, scenery);
            }
            if let Some(visit) = self.pending_visit.take() {
                self.rig.visit(visit, scenery);
            }
        }

        let layer = layers()[self.layer].1;
        let palette = state.themes.palette.clone();
        let setting = Setting { ground: ground.clone(), layer, stretch: self.stretch, palette };
        let chunks = state.project.world.as_ref().map(|world| world.region().chunks);
        workspace.requests.unsettled |=
            self.mesh_loader.follow(ui.ctx(), setting, chunks, |scenery| {
                Lens::new(self.rig, scenery, response.rect).viewer
            });
        let Some((scenery, stream)) = self.mesh_loader.ready() else { return };
        let lens = Lens::new(self.rig, scenery, response.rect);
        let findings = if layer == MapLayer::Plain { state.diagnosis.findings() } else { None };
        let shot = Shot {
            scenery: scenery.clone(),
            stream: stream.clone(),
            sight: lens.sight,
            tint: state
                .probe
                .answer()
                .map(|answer| &answer.tint)
                .or(findings.map(|findings| &findings.tint))
                .cloned(),
            shows_chunks: self.shows_chunks,
        };
        painter.add(PaintCallback {
            rect: response.rect,
            callback: draw_callback(renderer, shot.clone()),
        });
        let marker_size = (response.rect.height() / 18.0).clamp(18.0, 30.0).round();
        self.markers.show(&painter, &response, &lens, marker_size, state);
        if self.shows_chunks {
            chunk_census::show(&painter, response.rect, &shot);
        }
        let (_, _, hint) = MODES[self.rig.mode as usize];
        let hint = if state.toolbox.choice == ToolChoice::Select {
            hint
        } else {
            "Alt-drag to turn · right-drag to pan · scroll to zoom"
        };
        badge(&painter, response.rect.left_bottom() + vec2(8.0, -24.0), hint);

        let view = ToolView { ground: &lens, markers: &self.markers };
        self.pointer.show(ui, &painter, &response, view, "3D", workspace);
        let mark =
            Some(CameraMark { at: lens.viewer.eye, yaw: self.rig.yaw, stream: stream.clone() });
        if self.camera_mark != mark {
            self.camera_mark = mark;
            // The maps are drawn first, so they need one more frame.
            ui.request_repaint();
        }
    }

    fn visit(&mut self, visit: Visit) {
        self.pending_visit = Some(visit);
    }

    fn forget_region(&mut self, _context: &Context) {
        self.rig = Rig::default();
        self.pending_visit = None;
        self.camera_mark = None;
        self.shows_chunks = false;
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
