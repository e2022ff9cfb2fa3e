//! The five views, as panes that can be dragged, stacked and resized.

use eframe::egui::{self, Color32, Frame, Panel, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, SimplificationOptions, TabState, TileId, Tiles, Tree,
    UiResponse,
};
use serde::{Deserialize, Serialize};

use super::commands::Command;
use super::gallery::Gallery;
use super::maps::{MapPane, Viewpoint};
use super::text::TextPane;
use super::theme::{placeholder, strong_font, theme};
use super::view3d::View3d;
use super::workspace::Workspace;
use super::{radar, studies};

const LAYOUT: &str = "layout";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Pane {
    Heightmap,
    Biomes,
    Chunks,
    Sprites,
    Radar,
    Text,
    Improve,
    Sweep,
    Compare,
}

impl Pane {
    pub const VIEWS: [Self; 5] =
        [Self::Heightmap, Self::Biomes, Self::Chunks, Self::Sprites, Self::Radar];
    /// These come and go, one at a time, beside the five views.
    pub const BESIDE: [Self; 4] = [Self::Text, Self::Improve, Self::Sweep, Self::Compare];

    pub fn title(self) -> &'static str {
        [
            "Heightmap",
            "Biomes",
            "3D chunks",
            "Sprites",
            "Crummy radar",
            "YAML",
            "Improve",
            "Sweep",
            "Compare",
        ][self as usize]
    }

    /// The width from which its controls fit beside its title. In less, they get a row of their own.
    fn roomy_width(self) -> f32 {
        match self {
            Self::Heightmap | Self::Biomes => 290.0,
            Self::Chunks => 470.0,
            Self::Sprites => 300.0,
            _ => 0.0,
        }
    }

    /// A layout of this pane alone.
    fn alone(self, name: &str) -> Tree<Self> {
        Tree::new_tabs(egui::Id::unique(name), vec![self])
    }
}

pub(super) struct Dock {
    tree: Tree<Pane>,
    maximised: Option<Tree<Pane>>,
    views: Views,
}

struct Views {
    heightmap: MapPane,
    biomes: MapPane,
    /// Shared by the two maps.
    viewpoint: Viewpoint,
    chunks: View3d,
    gallery: Gallery,
    text: TextPane,
    /// The pane that the pointer was last over.
    pointed: Pane,
}

fn usual_layout() -> Tree<Pane> {
    let mut tiles = Tiles::default();
    let [heightmap, biomes, radar, chunks, sprites] =
        [Pane::Heightmap, Pane::Biomes, Pane::Radar, Pane::Chunks, Pane::Sprites]
            .map(|pane| tiles.insert_pane(pane));
    let mut line = |direction, children: &[(TileId, f32)]| {
        let mut line = Linear::new(direction, children.iter().map(|(child, _)| *child).collect());
        for &(child, share) in children {
            line.shares.set_share(child, share);
        }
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
            text: TextPane::default(),
            pointed: Pane::Chunks,
        };
        Self {
            tree: creation
                .storage
                .and_then(|storage| eframe::get_value(storage, LAYOUT))
                .unwrap_or_else(usual_layout),
            maximised: None,
            views,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let side = workspace.settings.side;

        let mut showing =
            Showing { views: &mut self.views, workspace, is_maximised: self.maximised.is_some() };
        if let Some(side) = side.filter(|side| {
            self.maximised.as_ref().is_none_or(|alone| alone.tiles.find_pane(side).is_none())
        }) {
            let panel = Panel::right("text")
                .frame(Frame::new())
                .resizable(true)
                .default_size(0.36 * ui.available_width());
            panel
                .size_range(220.0..=0.8 * ui.available_width())
                .show(ui, |ui| side.alone("side").ui(&mut showing, ui));
        }
        self.maximised.as_mut().unwrap_or(&mut self.tree).ui(&mut showing, ui);
    }

    /// With no pane, the one under the pointer; or, if one is maximised, the others come back.
    pub fn maximise(&mut self, pane: Option<Pane>) {
        let restores = self
            .maximised
            .as_ref()
            .is_some_and(|alone| pane.is_none_or(|pane| alone.tiles.find_pane(&pane).is_some()));
        self.maximised = (!restores).then(|| pane.unwrap_or(self.views.pointed).alone("maximised"));
    }

    pub fn reset_layout(&mut self) {
        self.tree = usual_layout();
        self.maximised = None;
    }

    pub fn reset_views(&mut self) {
        self.views.viewpoint = Viewpoint::default();
        self.views.chunks.reset_camera();
    }

    pub fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, LAYOUT, &self.tree);
    }

    pub fn go_without_drawing(&mut self) {
        self.views.chunks.go_without_drawing();
    }

    pub fn release_graphics(&mut self) {
        self.views.chunks.release_graphics();
    }
}

struct Showing<'a, 'w> {
    views: &'a mut Views,
    workspace: &'a mut Workspace<'w>,
    is_maximised: bool,
}

impl Showing<'_, '_> {
    /// From right to left.
    fn controls(&mut self, ui: &mut Ui, pane: Pane) {
        let Self { views, workspace, .. } = self;
        match pane {
            Pane::Heightmap => views.heightmap.controls(ui, &mut views.viewpoint, workspace),
            Pane::Biomes => views.biomes.controls(ui, &mut views.viewpoint, workspace),
            Pane::Chunks => views.chunks.controls(ui, workspace),
            Pane::Sprites => Gallery::controls(ui, workspace),
            _ => {}
        }
    }
}

impl Behavior<Pane> for Showing<'_, '_> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, pane: &mut Pane) -> UiResponse {
        if ui.max_rect().width() < pane.roomy_width() {
            let row = Panel::top(ui.make_persistent_id("controls"))
                .frame(Frame::new().fill(theme().panel).inner_margin(3))
                .exact_size(26.0)
                .resizable(false);
            row.show(ui, |ui| {
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    self.controls(ui, *pane)
                })
            });
        }
        let Self { views, workspace, .. } = self;
        if ui.rect_contains_pointer(ui.max_rect()) {
            views.pointed = *pane;
        }
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme().backdrop);
        match (pane, workspace.project.ground(), &workspace.project.world) {
            (Pane::Text, ..) => views.text.show(ui, workspace),
            (Pane::Heightmap, Some(ground), _) => {
                views.heightmap.show(ui, ground, &mut views.viewpoint, workspace)
            }
            (Pane::Biomes, Some(ground), _) => {
                views.biomes.show(ui, ground, &mut views.viewpoint, workspace)
            }
            (Pane::Chunks, Some(ground), _) => views.chunks.show(ui, ground, workspace),
            (Pane::Sprites, _, Some(world)) => views.gallery.show(ui, world, workspace),
            (Pane::Radar, _, Some(world)) => radar::show(ui, &world.grade, workspace),
            (study @ (Pane::Improve | Pane::Sweep | Pane::Compare), _, Some(_)) => {
                studies::show(ui, *study, workspace)
            }
            _ => {
                let why = if workspace.project.is_compiling() {
                    "Compiling…"
                } else {
                    "There is no world until the errors below are fixed."
                };
                placeholder(ui, why);
            }
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        egui::RichText::new(pane.title()).font(strong_font(12.5)).into()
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
        let pane = tabs.active.and_then(|active| tiles.get_pane(&active));
        Command::Maximise(pane.copied()).button_as(
            if self.is_maximised { "↙" } else { "↗" },
            ui,
            self.workspace,
        );
        if let Some(&pane) = pane.filter(|pane| ui.max_rect().width() >= pane.roomy_width()) {
            self.controls(ui, pane);
        }
    }

    fn on_tab_button(
        &mut self,
        tiles: &mut Tiles<Pane>,
        tile: TileId,
        response: egui::Response,
    ) -> egui::Response {
        let pane = tiles.get_pane(&tile).copied();
        self.workspace
            .requests
            .commands
            .extend(response.double_clicked().then_some(Command::Maximise(pane)));
        response.accessible_name(format!("{} tab", pane.map_or("Group", Pane::title)))
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn tab_bar_height(&self, _style: &egui::Style) -> f32 {
        28.0
    }

    fn tab_bar_color(&self, _visuals: &Visuals) -> Color32 {
        theme().panel
    }

    fn tab_bg_color(
        &self,
        _visuals: &Visuals,
        _tiles: &Tiles<Pane>,
        _tile: TileId,
        _state: &TabState,
    ) -> Color32 {
        theme().panel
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
        if state.active { theme().text } else { theme().muted }
    }
}
