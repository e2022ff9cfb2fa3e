//! The heightmap and biome panes, which pan and zoom together and share a cursor.

mod camera_mark;
mod close_up;
mod handles;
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
use crate::terrain::Ground;
use crate::ui::commands::visit;
use crate::ui::ground_view::GroundView;
use crate::ui::markers::Markers;
use crate::ui::state::{Command, Pane, PaneInfo, StudioState, Workspace};
use crate::ui::theme::theme;
use crate::ui::tools::{MoveInstance, Select, ToolRunner, ToolView};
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
    /// Shown in the layer's place.
    shown_trait: Option<String>,
    picture: Picture,
    close_up: CloseUp,
    baseline_picture: Picture,
    baseline_close_up: CloseUp,
    overlays: Overlays,
    markers: Markers,
    tools: ToolRunner,
}

/// The metres that a close look at the selection takes in.
const CLOSE_LOOK: f64 = 400.0;

pub(in crate::ui) fn zoom_to_selection(state: &StudioState) -> Command {
    let viewpoint = state.project.world.as_ref().and_then(|world| {
        let at = match world.region().anchor_at(&state.selection.entry) {
            Some(anchor) => world.anchors[anchor].as_ref().ok()?.at,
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
        workspace.requests.unsettled |=
            self.close_up.paint(ui, &painter, &framing, (ground, layer), &state.themes.palette);
        if let Some(MapOverlay::Instead(texture) | MapOverlay::Over(Some(texture), _)) = &overlay {
            texture.paint(&painter, framing.map);
        }
        self.show_studies(ui, &painter, &framing, layer, workspace);
        camera_mark::show(&painter, &framing, state);
        let marker_size = (framing.map.size().max_elem() / 26.0).clamp(16.0, 26.0).round();
        self.markers.show(&painter, &response, &framing, marker_size, state);

        let view = ToolView { ground: &framing, markers: &self.markers };
        for (handle, tool) in handles::show(ui, &painter, &framing, self.kind.name(), workspace) {
            self.tools.offer(tool, &handle, view, workspace);
        }
        self.tools.advance(ui.ctx(), view, workspace);
        visit::context_menu(&response, workspace);
        cursor(ui, &painter, &response, &framing, ground, workspace);

        let in_sight = response.rect.intersect(framing.map);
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
        self.tools = ToolRunner::Idle;
    }
}

impl MapPane {
    pub fn new(kind: MapKind) -> Self {
        Self {
            kind,
            layer: None,
            close_up: CloseUp::default(),
            baseline_close_up: CloseUp::default(),
            shown_trait: None,
            picture: Picture::default(),
            baseline_picture: Picture::default(),
            overlays: Overlays::default(),
            markers: Markers::default(),
            tools: ToolRunner::Idle,
        }
    }

    /// The chosen layer or, if this ground's edition lacks that, the first.
    fn shown_layer(&self, ground: &Ground) -> (&'static str, MapLayer) {
        let layers = self.kind.layers(ground);
        *layers.iter().find(|(title, _)| Some(*title) == self.layer).unwrap_or(&layers[0])
    }

    fn choose_layer(&mut self, ui: &mut Ui, ground: &Ground, workspace: &Workspace) {
        let (shown, _) = self.shown_layer(ground);
        let current = self.shown_trait.as_deref().unwrap_or(shown);
        let combo = ComboBox::from_id_salt(self.kind.name())
            .width(116.0)
            .height(400.0)
            .selected_text(current);
        let menu = combo.show_ui(ui, |ui| {
            for (title, _) in self.kind.layers(ground) {
                let is_current = self.shown_trait.is_none() && title == shown;
                if ui.selectable_label(is_current, title).clicked() {
                    self.layer = Some(title);
                    self.shown_trait = None;
                }
            }
            if let (MapKind::Biomes, Some(world)) = (self.kind, &workspace.state.project.world) {
                for (_, field) in world.fields.traits() {
                    let title = format!("Trait: {}", field.name);
                    ui.selectable_value(&mut self.shown_trait, Some(field.name.clone()), title);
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
        self.tools.offer(Select::default(), response, view, workspace);
        self.tools.offer(MoveInstance::default(), response, view, workspace);
        viewpoint.steer(ui, response, ground.lattice(), self.tools.is_idle());
        viewpoint.store(ui.ctx());
        viewpoint.framing(response.rect, ground.lattice())
    }

    fn overlay(&mut self, context: &Context, workspace: &mut Workspace) -> Option<MapOverlay> {
        let traits = &workspace.state.project.world.as_ref()?.region().traits;
        if self.shown_trait.as_ref().is_some_and(|name| !traits.contains_key(name)) {
            self.shown_trait = None;
        }
        match (&self.shown_trait, self.kind) {
            (Some(name), _) => self.overlays.for_trait(name, context, workspace),
            (None, MapKind::Heightmap) => self.overlays.for_heightmap(context, workspace),
            (None, MapKind::Biomes) => None,
        }
    }

    /// The wipe to a baseline or, with none, the evidence of the radar's chosen axis.
    fn show_studies(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        framing: &Framing,
        layer: MapLayer,
        workspace: &mut Workspace,
    ) {
        let state = workspace.state;
        let comparison = compare::on_the_maps(state);
        let Some((comparison, baseline)) = comparison.and_then(|one| Some((one, one.baseline()?)))
        else {
            if self.kind == MapKind::Heightmap
                && let (Some(world), Some(axis)) = (&state.project.world, radar::chosen_axis(state))
            {
                study_marks::evidence(painter, framing, &world.grade.axes[axis as usize].evidence);
            }
            return;
        };
        if layer != MapLayer::Plain {
            let in_sight = painter.clip_rect().intersect(framing.map);
            let x = in_sight.center().x + comparison.wipe() * in_sight.width();
            let lattice = baseline.ground.lattice();
            let size =
                vec2(lattice.width() as f32, lattice.depth() as f32) * framing.points_a_metre;
            let west = painter.with_clip_rect(in_sight.with_max_x(x));
            let framing = Framing { map: Rect::from_min_size(framing.map.min, size), ..*framing };
            let shown = (&baseline.ground, layer);
            let palette = &state.themes.palette;
            workspace.requests.unsettled |=
                self.baseline_picture.paint(ui, &west, framing.map, shown, palette);
            workspace.requests.unsettled |=
                self.baseline_close_up.paint(ui, &west, &framing, shown, palette);
            let dragged = study_marks::wipe(ui, painter, in_sight, x, self.kind.name());
            if dragged != 0.0 {
                workspace.ask(compare::move_wipe(dragged / in_sight.width()));
            }
        }
        if let Some(difference) = comparison.difference() {
            study_marks::changes(painter, framing, difference);
        }
    }

    fn footer(&self, ui: &mut Ui, ground: &Ground, overlay: Option<&MapOverlay>) {
        let footer = Panel::bottom(self.kind.name())
            .frame(Frame::new().inner_margin(egui::Margin::symmetric(8, 5)))
            .resizable(false)
            .show_separator_line(false)
            .exact_size(legend::height(
                ground,
                ui.available_width(),
                self.shown_layer(ground).1 == MapLayer::Materials,
            ));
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

/// Shares the place under the pointer with the other views, or shows theirs.
fn cursor(
    ui: &Ui,
    painter: &Painter,
    response: &Response,
    framing: &Framing,
    ground: &Ground,
    workspace: &mut Workspace,
) {
    let state = workspace.state;
    if let Some(pointer) = response.hover_pos()
        && let Some(at) = framing.place(pointer)
        && ground.lattice().contains(at)
    {
        workspace.point_at(at);
        if response.double_clicked() {
            workspace.ask(visit::look_at(at));
        }
        if let Some(findings) = state.diagnosis.findings()
            && state.settings.shows_rules
            && !response.context_menu_opened()
        {
            rule_checklist::show(ui, response.rect, pointer, &findings.inquiry.at(at));
        }
    } else if let Some(at) = state.cursor.and_then(|at| framing.project(at)) {
        painter.circle_stroke(at, 4.0, Stroke::new(3.0, theme().backdrop));
        painter.circle_stroke(at, 4.5, Stroke::new(1.5, theme().text));
    }
}
