//! Draws the panes as tiles that can be dragged, stacked and resized.

use eframe::egui::{self, Align, Color32, Frame, Id, Panel, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{Behavior, SimplificationOptions, TabState, TileId, Tiles, Tree, UiResponse};

use super::commands::layout::{maximise, maximise_pointed};
use super::settings::PaneId;
use super::state::{Command, Pane, PaneInfo, Requests, StudioState, Workspace};
use super::theme::{strong_font, theme};

pub(super) fn show(ui: &mut Ui, state: &mut StudioState, requests: &mut Requests) {
    let maximised = state.layout.maximised;
    let side = state
        .settings
        .side
        .filter(|&side| Some(side) != maximised && state.panes.info(side).is_some());
    let mut dock = Dock { state, requests };
    if let Some(side) = side {
        let panel = Panel::right("text")
            .frame(Frame::new())
            .resizable(true)
            .default_size(0.36 * ui.available_width())
            .size_range(220.0..=0.8 * ui.available_width());
        panel.show(ui, |ui| alone(side, "side").ui(&mut dock, ui));
    }
    if let Some(pane) = maximised {
        alone(pane, "maximised").ui(&mut dock, ui);
    } else {
        // The tree is taken out, since the panes in it read the state that holds it.
        let mut tree = std::mem::replace(&mut dock.state.layout.tree, Tree::empty(Id::NULL));
        tree.ui(&mut dock, ui);
        dock.state.layout.tree = tree;
    }
}

/// A layout of one pane.
fn alone(pane: PaneId, name: &str) -> Tree<PaneId> {
    Tree::new_tabs(Id::unique(name), vec![pane])
}

struct Dock<'a> {
    state: &'a mut StudioState,
    requests: &'a mut Requests,
}

impl Dock<'_> {
    fn workspace(&mut self) -> Workspace<'_> {
        Workspace { state: self.state, requests: self.requests }
    }

    fn with_pane(&mut self, id: PaneId, draw: impl FnOnce(&mut dyn Pane, &mut Workspace)) {
        if let Some(mut pane) = self.state.panes.take(id) {
            draw(&mut *pane, &mut self.workspace());
            self.state.panes.put_back(pane);
        }
    }

    /// None for a tile that groups others.
    fn info_at(&self, tiles: &Tiles<PaneId>, tile: TileId) -> Option<PaneInfo> {
        self.state.panes.info(*tiles.get_pane(&tile)?)
    }
}

fn maximise_tile(pane: Option<PaneInfo>) -> Command {
    pane.map_or_else(maximise_pointed, maximise)
}

impl Behavior<PaneId> for Dock<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, id: &mut PaneId) -> UiResponse {
        if ui.rect_contains_pointer(ui.max_rect()) {
            self.state.layout.pointed = Some(*id);
        }
        self.with_pane(*id, |pane, workspace| {
            if ui.max_rect().width() < pane.info().roomy_width {
                let row = Panel::top(ui.make_persistent_id("controls"))
                    .frame(Frame::new().fill(theme().panel).inner_margin(3))
                    .exact_size(26.0)
                    .resizable(false);
                let leftward = egui::Layout::right_to_left(Align::Center);
                row.show(ui, |ui| ui.with_layout(leftward, |ui| pane.controls(ui, workspace)));
            }
            ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme().backdrop);
            pane.show(ui, workspace);
        });
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, id: &PaneId) -> WidgetText {
        let title = self.state.panes.info(*id).map_or(id.0, |pane| pane.title);
        egui::RichText::new(title).font(strong_font(12.5)).into()
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<PaneId>,
        ui: &mut Ui,
        _tile: TileId,
        tabs: &egui_tiles::Tabs,
        _scroll: &mut f32,
    ) {
        ui.add_space(6.0);
        let pane = tabs.active.and_then(|active| self.info_at(tiles, active));
        let face = if self.state.layout.maximised.is_some() { "↙" } else { "↗" };
        maximise_tile(pane).button_as(face, ui, &mut self.workspace());
        if let Some(pane) = pane
            && ui.max_rect().width() >= pane.roomy_width
        {
            self.with_pane(pane.id, |pane, workspace| pane.controls(ui, workspace));
        }
    }

    fn on_tab_button(
        &mut self,
        tiles: &mut Tiles<PaneId>,
        tile: TileId,
        response: egui::Response,
    ) -> egui::Response {
        let pane = self.info_at(tiles, tile);
        if response.double_clicked() {
            self.workspace().ask(maximise_tile(pane));
        }
        response.accessible_name(format!("{} tab", pane.map_or("Group", |pane| pane.title)))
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
        _tiles: &Tiles<PaneId>,
        _tile: TileId,
        _state: &TabState,
    ) -> Color32 {
        theme().panel
    }

    fn tab_outline_stroke(
        &self,
        _visuals: &Visuals,
        _tiles: &Tiles<PaneId>,
        _tile: TileId,
        _state: &TabState,
    ) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(
        &self,
        _visuals: &Visuals,
        _tiles: &Tiles<PaneId>,
        _tile: TileId,
        state: &TabState,
    ) -> Color32 {
        if state.active { theme().text } else { theme().muted }
    }
}
