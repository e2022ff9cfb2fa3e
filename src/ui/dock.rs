//! The five views, as panes that can be dragged, stacked and resized.

use eframe::egui::{self, Color32, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, SimplificationOptions, TabState, TileId, Tiles, Tree,
    UiResponse,
};
use serde::{Deserialize, Serialize};

use super::gallery::Gallery;
use super::maps::{MapPane, Viewpoint};
use super::radar;
use super::theme::{THEME, muted, strong_font};
use super::view3d::View3d;
use super::workspace::Workspace;

const LAYOUT: &str = "layout";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Pane {
    Heightmap,
    Biomes,
    Chunks,
    Sprites,
    Radar,
}

pub(super) struct Dock {
    tree: Tree<Pane>,
    views: Views,
}

struct Views {
    heightmap: MapPane,
    biomes: MapPane,
    /// Shared by the two maps.
    viewpoint: Viewpoint,
    chunks: View3d,
    gallery: Gallery,
}

fn usual_layout() -> Tree<Pane> {
    let mut tiles = Tiles::default();
    let [heightmap, biomes, radar, chunks, sprites] =
        [Pane::Heightmap, Pane::Biomes, Pane::Radar, Pane::Chunks, Pane::Sprites]
            .map(|pane| tiles.insert_pane(pane));
    let mut line = |direction, children: &[(TileId, f32)]| {
        let mut line = Linear::new(direction, children.iter().map(|(child, _)| *child).collect());
        children.iter().for_each(|&(child, share)| line.shares.set_share(child, share));
        tiles.insert_container(Container::Linear(line))
    };
    let above = line(LinearDir::Horizontal, &[(heightmap, 1.07), (biomes, 1.07), (radar, 0.86)]);
    let below = line(LinearDir::Horizontal, &[(chunks, 1.2), (sprites, 0.8)]);
    let root = line(LinearDir::Vertical, &[(above, 1.14), (below, 0.86)]);
    Tree::new(egui::Id::unique("views"), root, tiles)
}

impl Dock {
    pub fn new(creation: &eframe::CreationContext) -> Self {
        let views = Views {
            heightmap: MapPane::heightmap(),
            biomes: MapPane::biomes(),
            viewpoint: Viewpoint::default(),
            chunks: View3d::new(creation.gl.clone()),
            gallery: Gallery::default(),
        };
        Self {
            tree: creation
                .storage
                .and_then(|storage| eframe::get_value(storage, LAYOUT))
                .unwrap_or_else(usual_layout),
            views,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.tree.ui(&mut Showing { views: &mut self.views, workspace }, ui);
    }

    pub fn reset_layout(&mut self) {
        self.tree = usual_layout();
    }

    pub fn reset_views(&mut self) {
        self.views.viewpoint = Viewpoint::default();
        self.views.chunks.reset_camera();
    }

    pub fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, LAYOUT, &self.tree);
    }

    pub fn release_graphics(&mut self) {
        self.views.chunks.release_graphics();
    }
}

struct Showing<'a, 'w> {
    views: &'a mut Views,
    workspace: &'a mut Workspace<'w>,
}

impl Behavior<Pane> for Showing<'_, '_> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, pane: &mut Pane) -> UiResponse {
        let Self { views, workspace } = self;
        ui.painter().rect_filled(ui.max_rect(), 0, THEME.backdrop);
        match (pane, workspace.project.ground(), &workspace.project.world) {
            (Pane::Heightmap, Some(ground), _) => {
                views.heightmap.show(ui, ground, &mut views.viewpoint, workspace)
            }
            (Pane::Biomes, Some(ground), _) => {
                views.biomes.show(ui, ground, &mut views.viewpoint, workspace)
            }
            (Pane::Chunks, Some(ground), _) => views.chunks.show(ui, ground, workspace),
            (Pane::Sprites, _, Some(world)) => views.gallery.show(ui, world, workspace),
            (Pane::Radar, _, Some(world)) => radar::show(ui, &world.grade),
            _ => {
                let why = if workspace.project.is_compiling() {
                    "Compiling…"
                } else {
                    "There is no world until the errors below are fixed."
                };
                ui.centered_and_justified(|ui| ui.label(muted(why)));
            }
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        let title = ["Heightmap", "Biomes", "3D chunks", "Sprites", "Crummy radar"][*pane as usize];
        egui::RichText::new(title).font(strong_font(12.5)).into()
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<Pane>,
        ui: &mut Ui,
        _tile: TileId,
        tabs: &egui_tiles::Tabs,
        _scroll: &mut f32,
    ) {
        ui.add_space(6.0);
        match tabs.active.and_then(|active| tiles.get_pane(&active)) {
            Some(Pane::Heightmap) => {
                self.views.heightmap.controls(ui, &mut self.views.viewpoint, self.workspace)
            }
            Some(Pane::Biomes) => {
                self.views.biomes.controls(ui, &mut self.views.viewpoint, self.workspace)
            }
            Some(Pane::Chunks) => self.views.chunks.controls(ui),
            Some(Pane::Sprites) => self.views.gallery.controls(ui, self.workspace),
            Some(Pane::Radar) | None => {}
        }
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn tab_bar_height(&self, _style: &egui::Style) -> f32 {
        28.0
    }

    fn tab_bar_color(&self, _visuals: &Visuals) -> Color32 {
        THEME.panel
    }

    fn tab_bg_color(
        &self,
        _visuals: &Visuals,
        _tiles: &Tiles<Pane>,
        _tile: TileId,
        _state: &TabState,
    ) -> Color32 {
        THEME.panel
    }

    fn tab_outline_stroke(
        &self,
        _visuals: &Visuals,
        _tiles: &Tiles<Pane>,
        _tile: TileId,
        _state: &TabState,
    ) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(
        &self,
        _visuals: &Visuals,
        _tiles: &Tiles<Pane>,
        _tile: TileId,
        state: &TabState,
    ) -> Color32 {
        if state.active { THEME.text } else { THEME.muted }
    }
}
