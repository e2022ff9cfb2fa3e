//! The heightmap and biome panes, which pan and zoom together and share a cursor.

mod camera;
mod checks;
mod grab;
mod handles;
mod legend;
mod overlay_texture;
mod picture;
mod studied;
mod viewpoint;

use std::sync::Arc;

use eframe::egui::{
    self, ComboBox, Frame, Painter, Panel, Rect, Response, Sense, Stroke, Ui, vec2,
};

use super::background::Background;
use super::commands;
use super::markers::{Markers, Projection};
use super::theme::theme;
use super::workspace::{Visit, Workspace};
use crate::compile::World;
use crate::paint::{MapLayer, Overlay, Palette};
use crate::spec::{Axis, Stage};
use crate::terrain::Ground;
use grab::Grab;
pub(super) use legend::{badge, tint_badge};
pub(super) use overlay_texture::OverlayTexture;
pub(super) use picture::PICTURE;
use picture::Picture;
use viewpoint::Framing;
pub(super) use viewpoint::Viewpoint;

/// The layers that a map offers, each with its title. Signals that follow from the biomes are on the biome map.
fn layers(ground: &Ground, is_heightmap: bool) -> Vec<(&'static str, MapLayer)> {
    let mut layers = vec![if is_heightmap {
        ("Relief", MapLayer::Relief)
    } else {
        ("Biomes", MapLayer::Biomes)
    }];
    for (signal, field) in ground.fields.signals() {
        if (field.stage() < Stage::Biomes) == is_heightmap {
            layers.extend(MapLayer::of_signal(signal));
        }
    }
    if is_heightmap {
        layers.push(("Plain grey", MapLayer::Grey));
    }
    layers
}

/// What lies over a map, and how it is explained.
enum MapOverlay {
    /// It takes the layer's place, and its key the legend's.
    Instead(OverlayTexture),
    /// It lies over the layer, and a badge says what it is.
    Over(Option<OverlayTexture>, String),
}

#[derive(Default)]
pub(super) struct MapPane {
    /// The heightmap is tinted where the selected pattern may go, and the biome map can show traits.
    is_heightmap: bool,
    layer: usize,
    /// Shown in the layer's place.
    shown_trait: Option<String>,
    picture: Picture,
    baseline: Picture,
    trait_overlay: Background<(Arc<World>, String, Arc<Palette>), OverlayTexture>,
    evidence_overlay: Background<(Arc<World>, Axis, Arc<Palette>), Option<OverlayTexture>>,
    markers: Markers,
    grab: Option<Grab>,
}

impl MapPane {
    pub fn heightmap() -> Self {
        Self { is_heightmap: true, ..Self::default() }
    }

    pub fn biomes() -> Self {
        Self::default()
    }

    fn name(&self) -> &'static str {
        if self.is_heightmap { "Heightmap" } else { "Biome map" }
    }

    pub fn controls(&mut self, ui: &mut Ui, viewpoint: &mut Viewpoint, workspace: &Workspace) {
        let Some(ground) = workspace.project.ground() else { return };
        let offered = layers(ground, self.is_heightmap);
        let current = self.shown_trait.clone().unwrap_or_else(|| offered[self.layer].0.to_owned());
        let combo =
            ComboBox::from_id_salt(self.name()).width(116.0).height(400.0).selected_text(current);
        let shown = combo.show_ui(ui, |ui| {
            for (position, (name, _)) in offered.iter().enumerate() {
                if ui
                    .selectable_label(self.shown_trait.is_none() && self.layer == position, *name)
                    .clicked()
                {
                    self.layer = position;
                    self.shown_trait = None;
                }
            }
            for name in workspace
                .project
                .world
                .iter()
                .filter(|_| !self.is_heightmap)
                .flat_map(|world| world.region().traits.keys())
            {
                ui.selectable_value(
                    &mut self.shown_trait,
                    Some(name.clone()),
                    format!("Trait: {name}"),
                );
            }
        });
        shown.response.accessible_name(format!("{} layer", self.name()));
        if *viewpoint != Viewpoint::default() && ui.button("Fit").clicked() {
            *viewpoint = Viewpoint::default();
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        ground: &Ground,
        viewpoint: &mut Viewpoint,
        workspace: &mut Workspace,
    ) {
        let texture = self.texture(ui, workspace);
        self.footer(ui, ground, texture.as_ref());
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name(format!("{} view", self.name()));
        self.grab = Grab::begun(&response, &self.markers)
            .or(self.grab.take().filter(|_| response.dragged()));
        let framing = viewpoint.steer(ui, &response, ground.lattice(), self.grab.is_none());
        if let Some(grab) = &mut self.grab {
            grab.follow(&response, &framing, workspace);
        }

        let layer = if let Some(MapOverlay::Instead(_)) = texture {
            MapLayer::Plain
        } else {
            layers(ground, self.is_heightmap)[self.layer].1
        };
        workspace.requests.unsettled |= self.picture.paint(
            ui,
            &painter,
            framing.map,
            (ground, layer),
            &workspace.themes.palette,
        );
        if let Some(MapOverlay::Instead(texture) | MapOverlay::Over(Some(texture), _)) = &texture {
            texture.paint(&painter, framing.map);
        }
        self.studies(ui, &painter, &framing, layer, workspace);
        camera::show(&painter, &framing, workspace);
        let size = (framing.map.size().max_elem() / 26.0).clamp(16.0, 26.0).round();
        self.markers.show(&painter, &response, &framing, size, workspace);
        handles::show(ui, &painter, &framing, self.name(), workspace);
        commands::place_menu(&response, workspace);
        cursor(ui, &painter, &response, &framing, ground, workspace);

        legend::scale_bar(&painter, response.rect.intersect(framing.map), framing.points_a_metre);
        let corner = response.rect.intersect(framing.map).left_top() + vec2(8.0, 8.0);
        if workspace.project.preview.is_some() {
            badge(&painter, corner, "Preview");
        } else if let Some(MapOverlay::Over(texture, caption)) = texture {
            tint_badge(
                &painter,
                corner,
                &Vec::from_iter(
                    texture
                        .iter()
                        .flat_map(|texture| &texture.overlay.key)
                        .map(|(_, color)| *color),
                ),
                &caption,
            );
        }
    }

    fn texture(&mut self, ui: &Ui, workspace: &mut Workspace) -> Option<MapOverlay> {
        let world = workspace.project.world.as_ref()?;
        let context = ui.ctx().clone();
        let palette = workspace.themes.palette.clone();
        self.shown_trait.take_if(|name| !world.region().traits.contains_key(name));
        if let Some(name) = &self.shown_trait {
            workspace.requests.unsettled |= self.trait_overlay.update(
                ui.ctx(),
                (world.clone(), name.clone(), palette),
                move |(world, name, palette), _| {
                    let (declared, field) =
                        world.fields.traits().find(|(_, field)| field.name == *name).unwrap();
                    OverlayTexture::new(&context, Overlay::of_trait(field, declared, palette))
                },
            );
            return self
                .trait_overlay
                .ready()
                .map(|(_, texture)| MapOverlay::Instead(texture.clone()));
        }
        if !self.is_heightmap || workspace.project.preview.is_some() {
            return None;
        }
        if let Some(comparison) = workspace.comparing() {
            return comparison
                .findings()
                .filter(|_| comparison.shows_heights)
                .map(|(_, texture)| MapOverlay::Instead(texture.clone()));
        }
        if let Some(axis) = workspace.shared.studies.axis {
            workspace.requests.unsettled |= self.evidence_overlay.update(
                ui.ctx(),
                (world.clone(), axis, palette),
                move |(world, axis, palette), _| {
                    studied::evidence_overlay(&context, world, *axis, palette)
                },
            );
            let caption = Some(world.grade.axes[axis as usize].evidence.caption)
                .filter(|caption| !caption.is_empty())?;
            return Some(MapOverlay::Over(
                self.evidence_overlay.ready()?.1.clone(),
                caption.to_owned(),
            ));
        }
        let (_, texture) =
            workspace.shared.diagnosis.findings().filter(|_| workspace.settings.shows_rules)?;
        Some(MapOverlay::Over(
            Some(texture.clone()),
            format!("Where {} may go", workspace.shared.selection.id()),
        ))
    }

    fn studies(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        framing: &Framing,
        layer: MapLayer,
        workspace: &mut Workspace,
    ) -> Option<()> {
        let Some(comparison) = workspace.comparing() else {
            let world = workspace.project.world.as_ref()?;
            let axis = workspace.shared.studies.axis.filter(|_| self.is_heightmap)?;
            studied::evidence(painter, framing, &world.grade.axes[axis as usize].evidence);
            return Some(());
        };
        let pane = painter.clip_rect().intersect(framing.map);
        let baseline = &comparison.baseline.as_ref()?.1.ground;
        let x = pane.center().x + comparison.wipe * pane.width();
        let mut dragged = 0.0;
        let mut unsettled = false;
        if layer != MapLayer::Plain {
            let size = vec2(baseline.lattice().width() as f32, baseline.lattice().depth() as f32)
                * framing.points_a_metre;
            let left = painter.with_clip_rect(pane.with_max_x(x));
            unsettled = self.baseline.paint(
                ui,
                &left,
                Rect::from_min_size(framing.map.min, size),
                (baseline, layer),
                &workspace.themes.palette,
            );
            dragged = studied::wipe(ui, painter, pane, x, self.name());
        }
        if let Some((difference, _)) = comparison.findings() {
            studied::changes(painter, framing, difference);
        }
        workspace.shared.studies.comparison.wipe =
            (comparison.wipe + dragged / pane.width()).clamp(-0.49, 0.49);
        workspace.requests.unsettled |= unsettled;
        Some(())
    }

    fn footer(&self, ui: &mut Ui, ground: &Ground, texture: Option<&MapOverlay>) {
        let footer = Panel::bottom(self.name())
            .frame(Frame::new().inner_margin(egui::Margin::symmetric(8, 5)));
        let footer = footer
            .resizable(false)
            .show_separator_line(false)
            .exact_size(legend::height(ground, ui.available_width()));
        footer.show(ui, |ui| match texture {
            Some(MapOverlay::Instead(texture)) => legend::swatches(
                ui,
                texture
                    .overlay
                    .key
                    .iter()
                    .map(|(name, color)| (*color, name.clone(), String::new())),
            ),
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
    let shared = &mut *workspace.shared;
    let pointed = response
        .hover_pos()
        .map(|pointer| (pointer, framing.place(pointer)))
        .filter(|&(_, at)| ground.lattice().contains(at));
    if let Some((pointer, at)) = pointed {
        shared.cursor = Some(at);
        shared.visit = response
            .double_clicked()
            .then_some(Visit { at, stands: false, facing: None })
            .or(shared.visit);
        if let Some((inquiry, _)) = shared
            .diagnosis
            .findings()
            .filter(|_| workspace.settings.shows_rules && !response.context_menu_opened())
        {
            checks::show(ui, response.rect, pointer, &inquiry.at(at));
        }
    } else if let Some(at) = shared.cursor.and_then(|at| framing.project(at)) {
        painter.circle_stroke(at, 4.0, Stroke::new(3.0, theme().backdrop));
        painter.circle_stroke(at, 4.5, Stroke::new(1.5, theme().text));
    }
}
