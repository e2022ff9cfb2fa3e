//! The heightmap and biome panes, which pan and zoom together and share a cursor.

mod camera;
mod checks;
mod grab;
mod handles;
mod legend;
mod viewpoint;
mod wash;

use std::sync::Arc;

use eframe::egui::{
    self, Color32, ColorImage, ComboBox, Frame, Painter, Panel, Response, Sense, Stroke,
    TextureHandle, Ui, vec2,
};

use super::background::Background;
use super::commands;
use super::icons::WHOLE;
use super::markers::{Markers, Projection};
use super::theme::theme;
use super::workspace::{Visit, Workspace};
use crate::compile::World;
use crate::paint::{self, Layer, Legend, Overlay, Palette, Style};
use crate::spec::Signal;
use crate::terrain::Ground;
use grab::Grab;
pub(super) use legend::{badge, tint_badge};
use viewpoint::Framing;
pub(super) use viewpoint::Viewpoint;
pub(super) use wash::Wash;

/// The most pixels along a map picture's longer side.
const LARGEST: usize = 4096;

const OF_HEIGHTS: [(&str, Layer); 8] = [
    ("Relief", Layer::Relief),
    ("Slope", Layer::Signal(Signal::Slope)),
    ("Percentile", Layer::Signal(Signal::ElevPct)),
    ("Water distance", Layer::Signal(Signal::WaterDist)),
    ("Temperature", Layer::Signal(Signal::Temperature)),
    ("Catchment", Layer::Signal(Signal::Catchment)),
    ("Growth", Layer::Signal(Signal::Growth)),
    ("Plain grey", Layer::Grey),
];
const OF_BIOMES: [(&str, Layer); 2] =
    [("Biomes", Layer::Biomes), ("Build cost", Layer::Signal(Signal::Cost))];

/// All that a map's picture depends on.
type Painting = (Ground, Style, Arc<Palette>);

#[derive(Default)]
pub(super) struct MapPane {
    /// The heightmap is tinted where the selected pattern may go, and the biome map can show traits.
    is_heightmap: bool,
    layer: usize,
    /// Shown in the layer's place.
    shown_trait: Option<String>,
    picture: Background<Painting, (TextureHandle, Option<Legend>)>,
    trait_wash: Background<(Arc<World>, String, Arc<Palette>), Wash>,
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

    fn layers(&self) -> &'static [(&'static str, Layer)] {
        if self.is_heightmap { &OF_HEIGHTS } else { &OF_BIOMES }
    }

    pub fn controls(&mut self, ui: &mut Ui, viewpoint: &mut Viewpoint, workspace: &Workspace) {
        let current =
            self.shown_trait.clone().unwrap_or_else(|| self.layers()[self.layer].0.to_owned());
        let combo =
            ComboBox::from_id_salt(self.name()).width(116.0).height(400.0).selected_text(current);
        let shown = combo.show_ui(ui, |ui| {
            for (position, (name, _)) in self.layers().iter().enumerate() {
                if ui
                    .selectable_label(self.shown_trait.is_none() && self.layer == position, *name)
                    .clicked()
                {
                    (self.layer, self.shown_trait) = (position, None);
                }
            }
            for name in workspace
                .project
                .world
                .iter()
                .filter(|_| !self.is_heightmap)
                .flat_map(|world| world.traits.keys())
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
        let wash = self.wash(ui, workspace);
        self.footer(ui, ground, wash.as_ref());
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name(format!("{} view", self.name()));
        self.grab = Grab::begun(&response, &self.markers)
            .or(self.grab.take().filter(|_| response.dragged()));
        let framing = viewpoint.steer(ui, &response, ground.lattice(), self.grab.is_none());
        self.grab.iter_mut().for_each(|grab| _ = grab.follow(&response, &framing, workspace));

        workspace.requests.unsettled |=
            self.paint_ground(ui, &painter, ground, &framing, &workspace.looks.palette);
        wash.iter().for_each(|wash| wash.paint(&painter, framing.map));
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
        } else if let (Some(wash), true) = (wash, self.is_heightmap) {
            tint_badge(
                &painter,
                corner,
                &Vec::from_iter(wash.overlay.key.iter().map(|(_, color)| *color)),
                &format!("Where {} may go", workspace.shared.selection.id()),
            );
        }
    }

    fn wash(&mut self, ui: &Ui, workspace: &mut Workspace) -> Option<Wash> {
        let world = workspace.project.world.as_ref()?;
        self.shown_trait.take_if(|name| !world.traits.contains_key(name));
        if let Some(name) = &self.shown_trait {
            let context = ui.ctx().clone();
            workspace.requests.unsettled |= self.trait_wash.update(
                ui.ctx(),
                (world.clone(), name.clone(), workspace.looks.palette.clone()),
                move |(world, name, palette), _| {
                    Wash::new(
                        &context,
                        Overlay::of_trait(
                            &world.traits[name],
                            &world.region().traits[name],
                            palette,
                        ),
                    )
                },
            );
            return self.trait_wash.ready().map(|(_, wash)| wash.clone());
        }
        let is_tinted = self.is_heightmap
            && workspace.settings.shows_rules
            && workspace.project.preview.is_none();
        workspace.shared.inquest.findings().filter(|_| is_tinted).map(|(_, wash)| wash.clone())
    }

    fn footer(&self, ui: &mut Ui, ground: &Ground, wash: Option<&Wash>) {
        let footer = Panel::bottom(self.name())
            .frame(Frame::new().inner_margin(egui::Margin::symmetric(8, 5)));
        let footer = footer
            .resizable(false)
            .show_separator_line(false)
            .exact_size(legend::height(ground, ui.available_width()));
        footer.show(ui, |ui| {
            match (self.picture.ready(), wash.filter(|_| self.shown_trait.is_some())) {
                (_, Some(wash)) => legend::swatches(
                    ui,
                    wash.overlay
                        .key
                        .iter()
                        .map(|(name, color)| (*color, name.clone(), String::new())),
                ),
                (Some(((shown, style, _), (_, Some(scale)))), _) => {
                    legend::ramp(ui, shown, style.layer, scale)
                }
                (Some(((shown, _, palette), _)), _) => legend::biomes(ui, shown, palette),
                (None, _) => {}
            }
        });
    }

    /// Says whether a newer picture is still to come.
    fn paint_ground(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        ground: &Ground,
        framing: &Framing,
        palette: &Arc<Palette>,
    ) -> bool {
        // Pictures come in few sizes, so that zooming and resizing seldom repaint.
        let needed = (framing.map.size().max_elem() * ui.pixels_per_point()) as usize;
        let useful = (8 * ground.lattice().cells())
            .clamp(512, LARGEST.min(ui.input(|input| input.max_texture_side)));
        let layer =
            if self.shown_trait.is_some() { Layer::Plain } else { self.layers()[self.layer].1 };
        let style =
            Style { layer, side: needed.next_power_of_two().clamp(512, useful), shaded: true };
        let context = ui.ctx().clone();
        let unsettled = self.picture.update(
            ui.ctx(),
            (ground.clone(), style, palette.clone()),
            move |(ground, style, palette), _| {
                let picture = paint::map(ground, *style, palette);
                let picture = ColorImage::from_rgba_premultiplied(
                    [picture.width() as usize, picture.height() as usize],
                    &picture,
                );
                (
                    context.load_texture("map", picture, egui::TextureOptions::LINEAR),
                    style.layer.legend(ground, palette),
                )
            },
        );
        if let Some((_, (texture, _))) = self.picture.ready() {
            painter.image(texture.id(), framing.map, WHOLE, Color32::WHITE);
        }
        unsettled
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
            .inquest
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
