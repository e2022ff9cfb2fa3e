//! What a study draws on a map: an axis's evidence, and the wipe to a baseline.

use eframe::egui::{CursorIcon, Painter, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::viewpoint::Framing;
use crate::base::geometry::Point;
use crate::ui::widgets::badge::badge;

use crate::grade::Evidence;

use crate::study::Difference;
use crate::ui::ground_view::GroundView;
use crate::ui::theme::theme;

const MOST_CHANGES: usize = 600;
/// More changes than this have small marks, which do not bury the map.
const FEW_CHANGES: usize = 30;

pub(super) fn evidence(painter: &Painter, framing: &Framing, evidence: &Evidence) {
    let on_screen =
        |places: &[Point]| Vec::from_iter(places.iter().filter_map(|&at| framing.project(at)));
    for (width, color) in [(4.0, theme().backdrop), (2.0, theme().warning)] {
        painter.line(on_screen(&evidence.line), Stroke::new(width, color));
        for at in on_screen(&evidence.points) {
            painter.circle_stroke(at, 6.0, Stroke::new(width, color));
        }
    }
}

/// Draws the line between the baseline and the world, and returns how far it was dragged.
pub(super) fn wipe(ui: &Ui, painter: &Painter, pane: Rect, x: f32, name: &str) -> f32 {
    painter.vline(x, pane.y_range(), Stroke::new(2.0, theme().text));
    // The grip is at the foot, away from the markers and the handles.
    let foot = pane.bottom() - 44.0;
    let plate = Rect::from_center_size([x, foot].into(), vec2(8.0, 26.0));
    painter.rect(plate, 2, theme().text, Stroke::new(1.5, theme().backdrop), StrokeKind::Outside);
    badge(painter, [x - 62.0, foot - 8.0].into(), "Baseline");
    badge(painter, [x + 10.0, foot - 8.0].into(), "Now");
    let grip = ui.interact(
        Rect::from_center_size([x, pane.center().y].into(), vec2(12.0, pane.height())),
        ui.make_persistent_id((name, "wipe")),
        Sense::drag(),
    );
    grip.accessible_name(format!("{name} wipe"))
        .on_hover_cursor(CursorIcon::ResizeHorizontal)
        .drag_delta()
        .x
}

/// A ring where something was added, a cross where it was removed, and a line from where it moved.
pub(super) fn changes(painter: &Painter, framing: &Framing, difference: &Difference) {
    let scale = if difference.instances.len() > FEW_CHANGES { 0.35 } else { 1.0 };
    let stroke = |color| Stroke::new(1.0 + 1.5 * scale, color);
    for change in difference.anchors.iter().chain(&difference.instances).take(MOST_CHANGES) {
        match [change.from, change.to].map(|at| at.and_then(|at| framing.project(at))) {
            [Some(from), Some(to)] => {
                painter.line_segment([from, to], Stroke::new(1.5, theme().warning));
                painter.circle_filled(from, 2.5, theme().warning);
            }
            [None, Some(to)] => {
                painter.circle_stroke(to, 13.0 * scale, stroke(theme().good));
            }
            [Some(from), None] => {
                for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|arm| arm * (1.0 + 4.0 * scale)) {
                    painter.line_segment([from - arm, from + arm], stroke(theme().error));
                }
            }
            [None, None] => {}
        }
    }
}
