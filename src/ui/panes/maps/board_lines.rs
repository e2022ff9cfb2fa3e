//! The board's tiles, drawn over a map.

use eframe::egui::{Color32, Painter, Pos2, Stroke};

use super::viewpoint::Framing;
use crate::base::geometry::Point;
use crate::base::math::smoothstep;
use crate::ui::ground_view::GroundView;
use crate::ui::state::StudioState;

/// Tiles fade in between these widths in points, since the lines of smaller ones would hide the map.
const FAINTEST: f32 = 4.0;
const PLAINEST: f32 = 16.0;
const OPACITY: f32 = 0.3;

pub(super) fn show(painter: &Painter, framing: &Framing, state: &StudioState) {
    let Some(board) = state.project.world.as_ref().and_then(|world| world.board()) else { return };
    let width = board.pitch.x as f32 * framing.points_a_metre;
    if width <= FAINTEST {
        return;
    }
    let in_sight = painter.clip_rect().intersect(framing.map);
    let place = |corner: Pos2| {
        let metres = (corner - framing.map.min) / framing.points_a_metre;
        Point::new(metres.x.into(), metres.y.into())
    };
    let opacity = OPACITY * smoothstep(FAINTEST, PLAINEST, width).sqrt();
    let stroke = Stroke::new(1.0, Color32::BLACK.gamma_multiply(opacity));
    let painter = painter.with_clip_rect(in_sight);
    for line in board.lines(place(in_sight.min), place(in_sight.max)) {
        painter.line(line.into_iter().filter_map(|at| framing.project(at)).collect(), stroke);
    }
}
