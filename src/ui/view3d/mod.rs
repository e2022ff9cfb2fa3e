//! The 3D chunk view. This folder is the only code that knows three-d.

mod camera;
mod renderer;
mod scenery;

use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::{ComboBox, DragValue, PaintCallback, Sense, Ui, vec2};
use eframe::{egui_glow, glow};

use super::background::Background;
use super::maps::badge;
use super::markers::Markers;
use super::theme::muted;
use super::workspace::Workspace;
use crate::base::words::counted;
use crate::chunk::{Tiling, Window};
use crate::paint::{Layer, Palette};
use crate::spec::{Chunks, Signal};
use crate::terrain::Ground;
use camera::{Lens, Orbit};
use renderer::{Renderer, Shot};
use scenery::{Meshes, Scenery};

const LAYERS: [(&str, Layer); 3] = [
    ("Biomes", Layer::Biomes),
    ("Height", Layer::Relief),
    ("Build cost", Layer::Signal(Signal::Cost)),
];

pub(super) struct View3d {
    /// Shared with the paint callback, which runs on this same thread. Or why there is none.
    renderer: Result<Arc<Mutex<Renderer>>, String>,
    orbit: Orbit,
    layer: usize,
    borders: bool,
    /// The factor by which heights are stretched.
    stretch: f32,
    window: Option<Window>,
    markers: Markers,
    scenery: Background<(Ground, Layer, f32, Arc<Palette>), Arc<Scenery>>,
    meshes: Background<(Arc<Scenery>, Window), Arc<Meshes>>,
}

impl View3d {
    pub fn new(gl: Option<Arc<glow::Context>>) -> Self {
        let renderer = gl.ok_or("there is no OpenGL context".to_owned()).and_then(Renderer::new);
        Self {
            renderer: renderer.map(|renderer| Arc::new(Mutex::new(renderer))),
            orbit: Orbit::default(),
            layer: 0,
            borders: false,
            stretch: 1.5,
            window: None,
            markers: Markers::default(),
            scenery: Background::default(),
            meshes: Background::default(),
        }
    }

    pub fn reset_camera(&mut self) {
        self.orbit = Orbit::default();
    }

    /// Dropping a GL object calls GL, so this must happen while the context lives.
    pub fn release_graphics(&mut self) {
        self.renderer = Err("the window is closing".to_owned());
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        ComboBox::from_id_salt("3d layer")
            .show_index(ui, &mut self.layer, LAYERS.len(), |index| LAYERS[index].0)
            .accessible_name("3D layer");
        let stretch = DragValue::new(&mut self.stretch)
            .range(0.1..=10.0)
            .speed(0.02)
            .fixed_decimals(1)
            .prefix("Height ×");
        ui.add(stretch)
            .accessible_name("Vertical exaggeration")
            .on_hover_text("Vertical exaggeration, in this view only");
        ui.toggle_value(&mut self.borders, "Chunk borders");
        if self.orbit != Orbit::default() && ui.button("Reset view").clicked() {
            self.reset_camera();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, ground: &Ground, workspace: &mut Workspace) {
        let renderer = match &self.renderer {
            Ok(renderer) => renderer.clone(),
            Err(why) => {
                return drop(ui.centered_and_justified(|ui| {
                    ui.label(muted(format!("3D cannot be drawn here: {why}.")))
                }));
            }
        };
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name("3D view");
        self.orbit.steer(ui, &response);
        workspace
            .shared
            .visit
            .take()
            .into_iter()
            .for_each(|place| self.orbit.visit(place, ground.lattice()));

        let key =
            (ground.clone(), LAYERS[self.layer].1, self.stretch, workspace.looks.palette.clone());
        workspace.requests.unsettled |=
            self.scenery.update(ui.ctx(), key, |(ground, layer, stretch, palette), _| {
                Arc::new(Scenery::new(ground, *layer, *stretch, palette))
            });
        let Some((_, scenery)) = self.scenery.ready().cloned() else { return };
        let chunks = workspace.project.world.as_ref().map(|world| world.region().chunks);
        let window = self.follow(&Lens::new(self.orbit, &scenery, response.rect), &scenery, chunks);
        workspace.requests.unsettled |=
            self.meshes.update(ui.ctx(), (scenery, window), |(scenery, window), before| {
                let reusable = before.filter(|((old, old_window), _)| {
                    old == scenery && old_window.tiling == window.tiling
                });
                Arc::new(scenery::meshes(
                    scenery,
                    window,
                    reusable.map(|(_, meshes)| meshes).as_deref(),
                ))
            });

        // The scenery and its meshes change together, so old terrain stays until the new is whole.
        let Some(((scenery, window), meshes)) = self.meshes.ready() else { return };
        let lens = Lens::new(self.orbit, scenery, response.rect);
        let border_spacing = if self.borders {
            (window.tiling.size as f64 * window.tiling.lattice.cell) as f32
        } else {
            0.0
        };
        let shot = Shot {
            scenery: scenery.clone(),
            meshes: meshes.clone(),
            matrix: lens.matrix,
            eye: lens.eye,
            border_spacing,
        };
        let draw = move |info, _: &egui_glow::Painter| {
            renderer.lock().unwrap_or_else(PoisonError::into_inner).paint(&shot, &info)
        };
        painter.add(PaintCallback {
            rect: response.rect,
            callback: Arc::new(egui_glow::CallbackFn::new(draw)),
        });

        self.markers.show(&painter, &response, &lens, 18.0, workspace);
        let triangles = meshes.values().map(|(_, mesh)| mesh.indices.len() / 3).sum();
        let note = match self.borders {
            true => format!(
                "{} of {} cells, {}",
                counted(meshes.len(), "chunk"),
                window.tiling.size,
                counted(triangles, "triangle")
            ),
            false => "Drag to orbit · right-drag to pan · scroll to zoom".to_owned(),
        };
        badge(&painter, response.rect.left_bottom() + vec2(8.0, -24.0), &note);
    }

    fn follow(&mut self, lens: &Lens, scenery: &Scenery, chunks: Option<Chunks>) -> Window {
        let Chunks { size, view_distance } =
            chunks.unwrap_or(Chunks { size: 64, view_distance: None });
        let fresh = Window::new(Tiling { lattice: scenery.lattice, size }, view_distance);
        let same = |held: &Window| {
            (held.tiling, held.view_distance) == (fresh.tiling, fresh.view_distance)
        };
        let mut window = self.window.take().filter(same).unwrap_or(fresh);
        let (below, altitude) = lens.eye_over_ground();
        window.follow(lens.focus, below, altitude);
        self.window.insert(window).clone()
    }
}
