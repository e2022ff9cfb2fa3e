//! What a map's colours and distances mean.

use eframe::egui::{Align2, FontId, Mesh, Painter, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::base::color::Color;
use crate::base::math::round_step;
use crate::base::words::{label, percent};
use crate::paint::{Legend, MapLayer, Palette, Style};
use crate::terrain::{Field, Ground, Quantity};
use crate::ui::theme::{color32, theme};
use crate::ui::widgets::badge::badge;

const ROW: f32 = 15.0;
/// The least width of one biome's entry.
const COLUMN: f32 = 150.0;

fn small() -> FontId {
    FontId::proportional(10.5)
}

fn columns(width: f32) -> usize {
    ((width / COLUMN) as usize).max(1)
}

/// Both maps leave the same room, so that they stay the same size, unless one lists the materials.
pub(super) fn height(ground: &Ground, width: f32, shows_materials: bool) -> f32 {
    let entries = match &ground.materials {
        Some(materials) if shows_materials => materials.in_use.len(),
        _ => ground.biomes.ranked().len(),
    };
    10.0 + ROW * entries.div_ceil(columns(width - 16.0)).clamp(2, 8) as f32
}

pub(super) fn ramp(ui: &mut Ui, ground: &Ground, layer: MapLayer, legend: &Legend) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
    let bar =
        Rect::from_min_size(response.rect.min + vec2(0.0, 3.0), vec2(response.rect.width(), 9.0));
    let mut ramp = Mesh::default();
    for step in 0..96_u8 {
        let [from, to] = [step, step + 1].map(|step| f32::from(step) / 96.0);
        let slice = Rect::from_min_max(bar.lerp_inside([from, 0.0]), bar.lerp_inside([to, 1.0]));
        ramp.add_colored_rect(slice, color32(legend.ramp.at(from)));
    }
    painter.add(ramp);
    let middle = match layer {
        MapLayer::Relief => format!("contours every {} m", Style::contour_interval(ground)),
        _ => gist(&legend.field),
    };
    let [low, high] =
        [legend.low, legend.high].map(|value| legend.field.show(value).replace(".0 ", " "));
    for (share, align, text, color) in [
        (0.0, Align2::LEFT_TOP, low, theme().text),
        (0.5, Align2::CENTER_TOP, middle, theme().muted),
        (1.0, Align2::RIGHT_TOP, high, theme().text),
    ] {
        painter.text(bar.lerp_inside([share, 1.4]), align, text, small(), color);
    }
}

/// What a field measures, in few words.
fn gist(field: &Field) -> String {
    let Quantity::Signal(signal) = field.quantity else { return field.name.clone() };
    let first_clause = signal.help.split(':').next().unwrap_or_default();
    first_clause.trim_end_matches('.').to_lowercase()
}

pub(super) fn biomes(ui: &mut Ui, ground: &Ground, palette: &Palette) {
    swatches(
        ui,
        ground
            .biomes
            .ranked()
            .into_iter()
            .map(|(biome, part)| (palette.of_biome(biome), label(&biome.id), percent(part))),
    );
}

/// The sea and the lakes are shown as water, so their soils are left out.
pub(super) fn materials(ui: &mut Ui, ground: &Ground, palette: &Palette) {
    let all = ground.materials.iter().flat_map(|materials| &materials.in_use);
    let shown = all.filter(|material| !matches!(&*material.id, "sea" | "lake"));
    swatches(
        ui,
        shown.map(|material| (palette.of_material(material), label(&material.id), String::new())),
    );
}

/// Each entry is a colour, its name and a note.
pub(super) fn swatches(ui: &mut Ui, entries: impl Iterator<Item = (Color, String, String)>) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
    let across = columns(response.rect.width());
    let width = response.rect.width() / across as f32;
    for (number, (color, name, note)) in entries.enumerate() {
        let start = response.rect.min
            + vec2((number % across) as f32 * width, ((number / across) as f32 + 0.5) * ROW);
        painter.rect_filled(
            Rect::from_center_size(start + vec2(5.0, 0.0), vec2(10.0, 10.0)),
            2,
            color32(color),
        );
        let name =
            painter.text(start + vec2(15.0, 0.0), Align2::LEFT_CENTER, name, small(), theme().text);
        painter.text(
            name.right_center() + vec2(4.0, 0.0),
            Align2::LEFT_CENTER,
            note,
            small(),
            theme().muted,
        );
    }
}

pub(super) fn scale_bar(painter: &Painter, area: Rect, points_a_metre: f32) {
    let metres = round_step(f64::from(0.22 * area.width() / points_a_metre));
    let text = if metres >= 1000.0 {
        format!("{} km", metres / 1000.0)
    } else {
        format!("{} m", metres as f32)
    };
    let left = area.left() + 8.0;
    let foot = area.bottom() - 8.0;
    let right = left + metres as f32 * points_a_metre;
    let bracket =
        vec![pos2(left, foot - 4.0), pos2(left, foot), pos2(right, foot), pos2(right, foot - 4.0)];
    painter.line(bracket.clone(), Stroke::new(3.5, theme().backdrop.gamma_multiply(0.75)));
    painter.line(bracket, Stroke::new(1.5, theme().text));
    badge(painter, pos2(right + 5.0, foot - 13.0), &text);
}
