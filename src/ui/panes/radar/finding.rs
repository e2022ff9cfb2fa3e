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
        let name = label(axis.id.name());
        let measure = axis.measure.filter(|_| is_chosen).map_or(String::new(), |measure| {
            format!(", measured at {}", round_to(measure, if measure < 0.1 { 4 } else { 2 }))
        });
        ui.colored_label(
            color_of(axis),
            if is_chosen {
                format!("{name}{measure}")
            } else {
                format!("Weakest: {}", name.to_lowercase())
            },
        );
        ui.label(muted(axis.hint.replace('`', "")).small());
        if !axis.key.is_empty() {
            let entry = EntryRef::holding(&axis.key);
            if ui.link(format!("Go to {entry}")).clicked() {
                workspace.select(entry);
            }
        }
        if !is_chosen {
            ui.label(muted("Click an axis for its evidence.").small());
            return;
        }
        let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        for (number, &color) in axis.evidence.colors.iter().enumerate() {
            ui.painter().rect_filled(
                Rect::from_min_size(strip.min + vec2(20.0 * number as f32, 2.0), Vec2::splat(17.0)),
                3,
                color32(color),
            );
        }
        let skyline = &axis.evidence.skyline;
        let tallest = axis.evidence.skyline.iter().copied().fold(5.0, f32::max);
        let points = skyline.iter().enumerate().map(|(ray, angle)| {
            strip.lerp_inside([ray as f32 / (skyline.len() - 1) as f32, 1.0 - angle / tallest])
        });
        ui.painter().line(points.collect(), Stroke::new(1.5, theme().warning));
    });
}
