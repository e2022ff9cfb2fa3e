//! The heightmap and biome panes, which pan and zoom together and share a cursor.

mod legend;
mod viewpoint;

use eframe::egui::{
    self, Color32, ColorImage, ComboBox, Frame, Panel, Sense, Stroke, TextureHandle, Ui,
};

pub(super) use legend::badge;
pub(super) use viewpoint::Viewpoint;

use super::background::Background;
use super::markers::{self, Projection, WHOLE};
use super::theme::THEME;
use super::workspace::Workspace;
use crate::paint::{self, Layer, Legend, Style};
use crate::spec::Signal;
use crate::terrain::Ground;

/// The most pixels along a map picture's longer side.
const LARGEST: usize = 4096;

pub(super) struct MapPane {
    name: &'static str,
    layers: &'static [(&'static str, Layer)],
    chosen: usize,
    picture: Background<(Ground, Style), (TextureHandle, Option<Legend>)>,
}

impl MapPane {
    pub fn heightmap() -> Self {
        let layers = &[
            ("Relief", Layer::Relief),
            ("Slope", Layer::Signal(Signal::Slope)),
            ("Percentile", Layer::Signal(Signal::ElevPct)),
            ("Water distance", Layer::Signal(Signal::WaterDist)),
            ("Temperature", Layer::Signal(Signal::Temperature)),
            ("Catchment", Layer::Signal(Signal::Catchment)),
            ("Growth", Layer::Signal(Signal::Growth)),
            ("Plain grey", Layer::Grey),
        ];
        Self { name: "Heightmap", layers, chosen: 0, picture: Background::default() }
    }

    pub fn biomes() -> Self {
        let layers = &[("Biomes", Layer::Biomes), ("Build cost", Layer::Signal(Signal::Cost))];
        Self { name: "Biome map", layers, chosen: 0, picture: Background::default() }
    }

    pub fn controls(&mut self, ui: &mut Ui, viewpoint: &mut Viewpoint) {
        let combo = ComboBox::from_id_salt(self.name).width(116.0).height(400.0);
        combo
            .show_index(ui, &mut self.chosen, self.layers.len(), |index| self.layers[index].0)
            .accessible_name(format!("{} layer", self.name));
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
        let footer = Panel::bottom(self.name)
            .frame(Frame::new().inner_margin(egui::Margin::symmetric(8, 5)));
        footer
            .resizable(false)
            .show_separator_line(false)
            .exact_size(legend::height(ground, ui.available_width()))
            .show(ui, |ui| {
                if let Some(((shown, style), (_, scale))) = self.picture.ready() {
                    legend::show(ui, shown, style.layer, scale.as_ref());
                }
            });
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name(format!("{} view", self.name));
        let framing = viewpoint.steer(ui, &response, ground.lattice());

        // Pictures come in few sizes, so that zooming and resizing seldom repaint.
        let needed = (framing.map.size().max_elem() * ui.pixels_per_point()) as usize;
        let useful = (8 * ground.lattice().cells())
            .clamp(512, LARGEST.min(ui.input(|input| input.max_texture_side)));
        let style = Style {
            layer: self.layers[self.chosen].1,
            side: needed.next_power_of_two().clamp(512, useful),
            shaded: true,
        };
        let context = ui.ctx().clone();
        workspace.requests.unsettled |=
            self.picture.update(ui.ctx(), (ground.clone(), style), move |(ground, style), _| {
                let picture = paint::map(ground, *style);
                let picture = ColorImage::from_rgba_premultiplied(
                    [picture.width() as usize, picture.height() as usize],
                    &picture,
                );
                (
                    context.load_texture("map", picture, egui::TextureOptions::LINEAR),
                    style.layer.legend(ground),
                )
            });
        if let Some((_, (texture, _))) = self.picture.ready() {
            painter.image(texture.id(), framing.map, WHOLE, Color32::WHITE);
        }

        let size = (framing.map.size().max_elem() / 26.0).clamp(16.0, 26.0).round();
        markers::show(&painter, &response, &framing, size, workspace);
        let pointed = response
            .hover_pos()
            .map(|pointer| framing.place(pointer))
            .filter(|&at| ground.lattice().contains(at));
        workspace.shared.cursor = pointed.or(workspace.shared.cursor);
        if response.double_clicked() {
            workspace.shared.visit = pointed;
        }
        if let Some(at) =
            workspace.shared.cursor.filter(|_| pointed.is_none()).and_then(|at| framing.project(at))
        {
            painter.circle_stroke(at, 4.0, Stroke::new(3.0, THEME.backdrop));
            painter.circle_stroke(at, 4.5, Stroke::new(1.5, THEME.text));
        }
        legend::scale_bar(&painter, response.rect.intersect(framing.map), framing.points_a_metre);
        if workspace.project.preview.is_some() {
            legend::badge(&painter, response.rect.left_top() + egui::vec2(8.0, 8.0), "Preview");
        }
    }
}
