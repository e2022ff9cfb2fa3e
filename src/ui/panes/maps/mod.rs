//! The heightmap and biome panes, which pan and zoom together and share a cursor.

mod board_lines;
mod camera_mark;
mod close_up;
mod kind;
mod legend;
mod overlays;
mod picture;
mod rule_checklist;
mod study_marks;
mod viewpoint;

use eframe::egui::{
    self, ComboBox, Context, Frame, Key, Painter, Panel, Rect, Response, Sense, Stroke, Ui, vec2,
};

use super::{compare, radar};
use crate::paint::MapLayer;
use crate::spec::{CustomField, EntryKind, EntryRef, Region};
use crate::terrain::Ground;
use crate::ui::ground_view::GroundView;
use crate::ui::markers::Markers;
use crate::ui::state::{Command, Pane, PaneInfo, StudioState, ToolChoice, Workspace};
use crate::ui::theme::theme;
use crate::ui::tools::{Pointer, ToolView};
use crate::ui::widgets::area_in_view::note_area_in_view;
use crate::ui::widgets::badge::{badge, tint_badge};
use close_up::CloseUp;
pub(in crate::ui) use kind::MapKind;
use overlays::{MapOverlay, Overlays};
pub(in crate::ui) use picture::PICTURE;
use picture::Picture;
use viewpoint::{Framing, Viewpoint};

pub(super) struct MapPane {
    kind: MapKind,
    /// The title of the layer that was chosen, if one was.
    layer: Option<&'static str>,
    /// A trait or one of the region's own fields, which is shown in the layer's place.
    shown_field: Option<EntryRef>,
    picture: Picture,
    close_up: CloseUp,
    baseline_picture: Picture,
    baseline_close_up: CloseUp,
    overlays: Overlays,
    markers: Markers,
    legend_height: f32,
    pointer: Pointer,
}

/// The metres that a close look at the selection takes in.
const CLOSE_LOOK: f64 = 400.0;

pub(in crate::ui) fn zoom_to_selection(state: &StudioState) -> Command {
    let viewpoint = state.project.world.as_ref().and_then(|world| {
        let at = match world.region().anchor_at(&state.selection.entry) {
            Some(anchor) => world.anchors[anchor].as_ref().ok()?.at,
            None if let Some(route) = world.region().route_at(&state.selection.entry) => {
                world.laid(route).focus()?
            }
            None => {
                let chosen = state.chosen()?;
                chosen.instance.or(chosen.placed.instances.first())?.at()
            }
        };
        Some(Viewpoint::around(at, CLOSE_LOOK, world.ground.lattice()))
    });
    Command::new("Zoom the maps to the selection", move |_, context| {
        viewpoint.unwrap_or_default().store(context);
    })
    .key(Key::F)
    .possible_if(viewpoint.is_some())
}

impl Pane for MapPane {
    fn info(&self) -> PaneInfo {
        self.kind.info()
    }

    fn controls(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if let Some(ground) = workspace.state.project.ground() {
            self.choose_layer(ui, ground, workspace);
        }
        if Viewpoint::load(ui.ctx()) != Viewpoint::default() && ui.button("Fit").clicked() {
            Viewpoint::default().store(ui.ctx());
        }
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(ground) = workspace.ground_or_placeholder(ui) else { return };
        let state = workspace.state;
        let overlay = self.overlay(ui.ctx(), workspace);
        self.footer(ui, ground, overlay.as_ref());
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name(format!("{} view", self.kind.name()));
        let framing = self.take_input(ui, &response, ground, workspace);

        let layer = match overlay {
            Some(MapOverlay::Instead(_)) => MapLayer::Plain,
            _ => self.shown_layer(ground).1,
        };
        workspace.requests.unsettled |=
            self.picture.paint(ui, &painter, framing.map, (ground, layer), &state.themes.palette);
        // A coarse preview has large cells at any zoom, and is gone before its close-up would be ready.
        let finished = state.project.world.as_ref().map_or(ground, |world| &world.ground);
        if close_up::is_close(ui, &framing, finished.lattice()) {
            workspace.requests.unsettled |=
                self.close_up.paint(ui, &painter, &framing, (ground, layer), &state.themes.palette);
        }
        let wipe = self.show_baseline(ui, &painter, &framing, layer, workspace);
        if let Some(MapOverlay::Instead(texture) | MapOverlay::Over(Some(texture), _)) = &overlay {
            texture.paint(&painter, framing.map);
        }
        self.show_studies(ui, &painter, &framing, wipe, workspace);
        board_lines::show(&painter, &framing, state);
        camera_mark::show(&painter, &framing, state);
        let marker_size = (framing.map.size().max_elem() / 26.0).clamp(16.0, 26.0).round();
        self.markers.show(&painter, &response, &framing, marker_size, state);

        let view = ToolView { ground: &framing, markers: &self.markers };
        self.pointer.show(ui, &painter, &response, view, self.kind.name(), workspace);
        cursor(ui, &painter, &response, &framing, ground, workspace);

        let in_sight = response.rect.intersect(framing.map);
        if self.kind == MapKind::Heightmap {
            let on_the_map = |corner| framing.place(corner).unwrap_or_default();
            note_area_in_view(ui.ctx(), [in_sight.min, in_sight.max].map(on_the_map));
        }
        legend::scale_bar(&painter, in_sight, framing.points_a_metre);
        let corner = in_sight.left_top() + vec2(8.0, 8.0);
        if state.project.preview.is_some() {
            badge(&painter, corner, "Preview");
        } else if let Some(MapOverlay::Over(texture, caption)) = overlay {
            let key = texture.iter().flat_map(|texture| &texture.overlay.key);
            tint_badge(&painter, corner, &Vec::from_iter(key.map(|(_, color)| *color)), &caption);
        }
    }

    fn forget_region(&mut self, context: &Context) {
        Viewpoint::default().store(context);
        self.pointer = Pointer::default();
    }
}

fn fields_to_show(region: &Region) -> Vec<EntryRef> {
    let traits = region.traits.keys().map(|name| EntryRef::new(EntryKind::Trait, name));
    region.fields.iter().map(CustomField::entry).chain(traits).collect()
}

impl MapPane {
    pub fn new(kind: MapKind) -> Self {
        Self {
            kind,
            layer: None,
            close_up: CloseUp::default(),
            baseline_close_up: CloseUp::default(),
            shown_field: None,
            picture: Picture::default(),
            baseline_picture: Picture::default(),
            overlays: Overlays::default(),
            markers: Markers::default(),
            legend_height: 0.0,
            pointer: Pointer::default(),
        }
    }

    /// The chosen layer or, if this ground's edition lacks that, the first.
    fn shown_layer(&self, ground: &Ground) -> (&'static str, MapLayer) {
        let layers = self.kind.layers(ground);
        *layers.iter().find(|(title, _)| Some(*title) == self.layer).unwrap_or(&layers[0])
    }

    fn choose_layer(&mut self, ui: &mut Ui, ground: &Ground, workspace: &Workspace) {
        let (shown, _) = self.shown_layer(ground);
        let current = self.shown_field.as_ref().map_or(shown, |field| &field.id);
        let combo = ComboBox::from_id_salt(self.kind.name())
            .width(116.0)
            .height(400.0)
            .selected_text(current);
        let menu = combo.show_ui(ui, |ui| {
            for (title, _) in self.kind.layers(ground) {
                let is_current = self.shown_field.is_none() && title == shown;
                if ui.selectable_label(is_current, title).clicked() {
                    self.layer = Some(title);
                    self.shown_field = None;
                }
            }
            if let (MapKind::Biomes, Some(world)) = (self.kind, &workspace.state.project.world) {
                for field in fields_to_show(world.region()) {
                    let kind = if field.kind == EntryKind::Trait { "Trait" } else { "Field" };
                    let title = format!("{kind}: {}", field.id);
                    ui.selectable_value(&mut self.shown_field, Some(field), title);
                }
            }
        });
        menu.response.accessible_name(format!("{} layer", self.kind.name()));
    }

    /// Offers the pointer to the tools, and pans with a drag that none of them takes.
    fn take_input(
        &mut self,
        ui: &Ui,
        response: &Response,
        ground: &Ground,
        workspace: &mut Workspace,
    ) -> Framing {
        let mut viewpoint = Viewpoint::load(ui.ctx());
        let as_drawn = viewpoint.framing(response.rect, ground.lattice());
        let view = ToolView { ground: &as_drawn, markers: &self.markers };
        let steering = self.pointer.take_input(ui, response, view, workspace);
        viewpoint.steer(ui, response, ground.lattice(), steering);
        viewpoint.store(ui.ctx());
        viewpoint.framing(response.rect, ground.lattice())
    }

    fn overlay(&mut self, context: &Context, workspace: &mut Workspace) -> Option<MapOverlay> {
        let state = workspace.state;
        let region = state.project.world.as_ref()?.region();
        self.shown_field.take_if(|shown| !fields_to_show(region).contains(shown));
        if let Some(answer) = state.probe.answer() {
            return Some(MapOverlay::Over(Some(answer.texture.clone()), answer.caption.clone()));
        }
        let selected = &state.selection.entry;
        match (&self.shown_field, self.kind) {
            (Some(shown), _) => {
                Some(MapOverlay::Instead(self.overlays.of_field(shown, context, workspace)?))
            }
            (None, MapKind::Heightmap) if selected.kind == EntryKind::Field => {
                let texture = self.overlays.of_field(selected, context, workspace)?;
                let field = state.project.world.as_ref()?.fields.find_named(&selected.id)?;
                let (low, high) = field.number().usual;
                let caption = format!(
                    "{}, {} to {}",
                    selected.id,
                    field.show(low as f32),
                    field.show(high as f32)
                );
                Some(MapOverlay::Over(Some(texture), caption))
            }
            (None, MapKind::Heightmap) => self.overlays.for_heightmap(context, workspace),
            (None, MapKind::Biomes) => None,
        }
    }

    /// Paints the baseline to the west of the wipe, and says where on the screen that is.
    fn show_baseline(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        framing: &Framing,
        layer: MapLayer,
        workspace: &mut Workspace,
    ) -> Option<f32> {
        let state = workspace.state;
        let comparison = compare::on_the_maps(state).filter(|_| layer != MapLayer::Plain)?;
        let baseline = comparison.baseline()?;
        let in_sight = painter.clip_rect().intersect(framing.map);
        let x = in_sight.center().x + comparison.wipe() * in_sight.width();
        let lattice = baseline.ground.lattice();
        let size = vec2(lattice.width() as f32, lattice.depth() as f32) * framing.points_a_metre;
        let west = painter.with_clip_rect(in_sight.with_max_x(x));
        let framing = Framing { map: Rect::from_min_size(framing.map.min, size), ..*framing };
        let shown = (&baseline.ground, layer);
        let palette = &state.themes.palette;
        workspace.requests.unsettled |=
            self.baseline_picture.paint(ui, &west, framing.map, shown, palette);
        workspace.requests.unsettled |=
            self.baseline_close_up.paint(ui, &west, &framing, shown, palette);
        Some(x)
    }

    /// The wipe and the changes since a baseline, and the evidence of the radar's chosen axis.
    fn show_studies(
        &self,
        ui: &Ui,
        painter: &Painter,
        framing: &Framing,
        wipe: Option<f32>,
        workspace: &mut Workspace,
    ) {
        let state = workspace.state;
        if self.kind == MapKind::Heightmap
            && let (Some(world), Some(axis)) = (&state.project.world, radar::chosen_axis(state))
        {
            study_marks::evidence(painter, framing, &world.grade().axes[axis as usize].evidence);
        }
        if let Some(x) = wipe {
            let in_sight = painter.clip_rect().intersect(framing.map);
            let dragged = study_marks::wipe(ui, painter, in_sight, x, self.kind.name());
            if dragged != 0.0 {
                workspace.ask(compare::move_wipe(dragged / in_sight.width()));
            }
        }
        if let Some(difference) = compare::on_the_maps(state).and_then(|one| one.difference()) {
            study_marks::changes(painter, framing, difference);
        }
    }

    fn footer(&mut self, ui: &mut Ui, ground: &Ground, overlay: Option<&MapOverlay>) {
        // A stroke may add a biome to the legend, and the map must not shrink under the brush.
        if self.legend_height == 0.0 || !ui.input(|input| input.pointer.any_down()) {
            let shows_materials = self.shown_layer(ground).1 == MapLayer::Materials;
            self.legend_height = legend::height(ground, ui.available_width(), shows_materials);
        }
        let footer = Panel::bottom(self.kind.name())
            .frame(Frame::new().inner_margin(egui::Margin::symmetric(8, 5)))
            .resizable(false)
            .show_separator_line(false)
            .exact_size(self.legend_height);
        footer.show(ui, |ui| match overlay {
            Some(MapOverlay::Instead(texture)) => {
                let key = texture.overlay.key.iter();
                legend::swatches(
                    ui,
                    key.map(|(name, color)| (*color, name.clone(), String::new())),
                );
            }
            _ => self.picture.legend(ui),
        });
    }
}

/// Shows the selected pattern's rules at the pointer, or else where the pointer is in another view.
fn cursor(
    ui: &Ui,
    painter: &Painter,
    response: &Response,
    framing: &Framing,
    ground: &Ground,
    workspace: &Workspace,
) {
    let state = workspace.state;
    if let Some(pointer) = response.hover_pos()
        && let Some(at) = framing.place(pointer)
        && ground.lattice().contains(at)
    {
        if let Some(findings) = state.diagnosis.findings()
            && state.settings.shows_rules
            && state.toolbox.choice == ToolChoice::Select
            && !response.context_menu_opened()
        {
            rule_checklist::show(ui, response.rect, pointer, &findings.inquiry.at(at));
        }
    } else if let Some(at) = state.cursor.and_then(|at| framing.project(at)) {
        painter.circle_stroke(at, 4.0, Stroke::new(3.0, theme().backdrop));
        painter.circle_stroke(at, 4.5, Stroke::new(1.5, theme().text));
    }
}
