//! The 3D chunk view. This folder is the only code that knows three-d.

mod camera;
mod lens;
mod mesh_loader;
mod renderer;
mod scenery;

use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::{
    Button, ComboBox, DragValue, PaintCallback, Painter, Rect, Response, Sense, Ui, vec2,
};
use eframe::{egui_glow, glow};

use super::commands;
use super::maps::{badge, tint_badge};
use super::markers::Markers;
use super::theme::placeholder;
use super::workspace::{CameraMark, Visit, Workspace};
use crate::base::words::{counted, grouped};
use crate::paint::MapLayer;
use crate::spec::Signal;
use crate::terrain::Ground;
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

pub(super) struct View3d {
    /// Shared with the paint callback, which runs on this same thread. Or why there is none.
    renderer: Result<Option<Arc<Mutex<Renderer>>>, String>,
    rig: Rig,
    layer: usize,
    /// The factor by which heights are stretched.
    stretch: f32,
    mesh_loader: MeshLoader,
    markers: Markers,
}

impl View3d {
    pub fn new(gl: Option<Arc<glow::Context>>) -> Self {
        let renderer = gl.ok_or("there is no OpenGL context".to_owned()).and_then(Renderer::new);
        let renderer = renderer.map(|renderer| Some(Arc::new(Mutex::new(renderer))));
        Self {
            renderer,
            rig: Rig::default(),
            layer: 0,
            stretch: 1.5,
            mesh_loader: MeshLoader::default(),
            markers: Markers::default(),
        }
    }

    pub fn reset_camera(&mut self) {
        self.rig = Rig::default();
    }

    /// All is prepared as usual, though there is nothing to draw it with.
    pub fn go_without_drawing(&mut self) {
        self.renderer = Ok(None);
    }

    /// Dropping a GL object calls GL, so this must happen while the context lives.
    pub fn release_graphics(&mut self) {
        self.renderer = Err("the window is closing".to_owned());
    }

    pub fn controls(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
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
        commands::Command::SwitchChunks.button_as("Chunks", ui, workspace);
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
            self.reset_camera();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, ground: &Ground, workspace: &mut Workspace) {
        let renderer = match &self.renderer {
            Ok(renderer) => renderer.clone(),
            Err(why) => return placeholder(ui, &format!("3D cannot be drawn here: {why}.")),
        };
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name("3D view");
        let layer = layers()[self.layer].1;
        self.steer(ui, &response, workspace);
        let palette = workspace.themes.palette.clone();
        let setting = Setting { ground: ground.clone(), layer, stretch: self.stretch, palette };
        let chunks = workspace.project.world.as_ref().map(|world| world.region().chunks);
        workspace.requests.unsettled |=
            self.mesh_loader.follow(ui.ctx(), setting, chunks, |scenery| {
                Lens::new(self.rig, scenery, response.rect).viewer
            });
        let Some((scenery, stream)) = self.mesh_loader.ready() else { return };

        let lens = Lens::new(self.rig, scenery, response.rect);
        let tint = if layer == MapLayer::Plain { workspace.shared.diagnosis.tint() } else { None };
        let shot = Shot {
            scenery: scenery.clone(),
            stream: stream.clone(),
            sight: lens.sight,
            tint,
            shows_chunks: workspace.shared.shows_chunks,
        };
        let counted_shot = shot.shows_chunks.then(|| shot.clone());
        let draw = move |info, _: &egui_glow::Painter| {
            if let Some(renderer) = &renderer {
                renderer.lock().unwrap_or_else(PoisonError::into_inner).paint(&shot, &info);
            }
        };
        painter.add(PaintCallback {
            rect: response.rect,
            callback: Arc::new(egui_glow::CallbackFn::new(draw)),
        });
        self.markers.show(
            &painter,
            &response,
            &lens,
            (response.rect.height() / 18.0).clamp(18.0, 30.0).round(),
            workspace,
        );
        commands::place_menu(&response, workspace);

        let pointed = response
            .hover_pos()
            .filter(|_| !response.dragged())
            .and_then(|pointer| lens.place(pointer));
        let shared = &mut *workspace.shared;
        shared.cursor = pointed.or(shared.cursor);
        shared.visit = pointed.filter(|_| response.double_clicked()).map(|at| Visit {
            at,
            stands: false,
            facing: None,
        });
        let mark =
            Some(CameraMark { at: lens.viewer.eye, yaw: self.rig.yaw, stream: stream.clone() });
        // The maps are drawn first, so they need one more frame.
        if std::mem::replace(&mut shared.camera, mark) != shared.camera || shared.visit.is_some() {
            ui.request_repaint();
        }
        if let Some(shot) = &counted_shot {
            census(&painter, response.rect, shot);
        }
        badge(
            &painter,
            response.rect.left_bottom() + vec2(8.0, -24.0),
            MODES[self.rig.mode as usize].2,
        );
    }

    fn steer(&mut self, ui: &Ui, response: &Response, workspace: &mut Workspace) {
        if let Some((scenery, _)) = self.mesh_loader.ready() {
            self.rig.steer(ui, response, scenery);
            if let Some(visit) = workspace.shared.visit.take() {
                self.rig.visit(visit, scenery);
            }
        }
    }
}

/// What is loaded, and what of that is in view.
fn census(painter: &Painter, pane: Rect, shot: &Shot) {
    let stream = &shot.stream;
    let palette = &shot.scenery.palette;
    let triangles = |only_seen: bool| {
        let meshes = stream.meshes.iter().filter(|(id, _)| !only_seen || shot.may_see(**id));
        meshes.fold((0, 0), |(chunks, triangles), (_, (_, mesh))| {
            (chunks + 1, triangles + mesh.indices.len() / 3)
        })
    };
    let (loaded, held) = triangles(false);
    let (seen, drawn) = triangles(true);
    let [used, most] =
        [stream.bytes(), stream.window.reach.bytes].map(|bytes| bytes as f64 / f64::from(1 << 20));
    let lines = [
        format!(
            "{} of {} cells loaded: {}, {used:.1} of {most} MiB",
            counted(loaded, "chunk"),
            stream.window.tiling.size,
            counted(held, "triangle")
        ),
        format!("{} in view: {}", grouped(seen), counted(drawn, "triangle")),
    ];
    let mut corner = pane.left_top() + vec2(8.0, 8.0);
    for line in &lines {
        corner.y = badge(painter, corner, line).bottom() + 2.0;
    }
    for level in 0..=stream.window.tiling.coarsest() {
        let count = stream.meshes.values().filter(|(held, _)| *held == level).count();
        if count > 0 {
            corner.y = tint_badge(
                painter,
                corner,
                &[palette.category(level as usize)],
                &format!("level {level}: {}", grouped(count)),
            )
            .bottom()
                + 2.0;
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
