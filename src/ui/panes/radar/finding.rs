//! What the chosen axis found, and what to do about it.

use eframe::egui::{Rect, ScrollArea, Sense, Stroke, Ui, Vec2, vec2};

use super::color_of;
use crate::base::math::round_to;
use crate::base::words::label;
use crate::grade::AxisGrade;
use crate::spec::{EntryRef, Word};

use crate::ui::state::Workspace;
use crate::ui::theme::{color32, muted, theme};

pub(super) fn show(ui: &mut Ui, axis: &AxisGrade, is_chosen: bool, workspace: &mut Workspace) {
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.colored_label(color_of(axis), title(axis, is_chosen));
        ui.label(muted(axis.hint.replace('`', "")).small());
        if !axis.key.is_empty() {
            let entry = EntryRef::holding(&axis.key);
            if ui.link(format!("Go to {entry}")).clicked() {
                workspace.select(entry);
            }
        }
        if is_chosen {
            show_evidence(ui, axis);
        } else {
            ui.label(muted("Click an axis for its evidence.").small());
        }
    });
}

fn title(axis: &AxisGrade, is_chosen: bool) -> String {
    let name = label(axis.id.name());
    if !is_chosen {
        return format!("Weakest: {}", name.to_lowercase());
    }
    let Some(measure) = axis.measure else { return name };
    let decimals = if measure < 0.1 { 4 } else { 2 };
    format!("{name}, measured at {}", round_to(measure, decimals))
}

/// A strip with the axis's colours or its skyline, if it has either.
fn show_evidence(ui: &mut Ui, axis: &AxisGrade) {
    /// The strip is at least this angle high, so that a flat skyline looks flat.
    const LEAST_TOP: f32 = 5.0;
    let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    for (number, &color) in axis.evidence.colors.iter().enumerate() {
        let corner = strip.min + vec2(20.0 * number as f32, 2.0);
        ui.painter().rect_filled(Rect::from_min_size(corner, Vec2::splat(17.0)), 3, color32(color));
    }
    let skyline = &axis.evidence.skyline;
    let tallest = skyline.iter().copied().fold(LEAST_TOP, f32::max);
    let points = skyline.iter().enumerate().map(|(ray, angle)| {
        strip.lerp_inside([ray as f32 / (skyline.len() - 1) as f32, 1.0 - angle / tallest])
    });
    ui.painter().line(points.collect(), Stroke::new(1.5, theme().warning));
}
