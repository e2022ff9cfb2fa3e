//! The 3D view's camera and its loaded chunks, on a map.

use eframe::egui::{Color32, Mesh, Painter, Rect, Shape, Stroke, Vec2};

use super::viewpoint::Framing;

use crate::ui::ground_view::GroundView;
use crate::ui::panes::view3d::{CameraMark, View3d, level_color};
use crate::ui::state::StudioState;
use crate::ui::theme::{color32, theme};

pub(super) fn show(painter: &Painter, framing: &Framing, state: &StudioState) {
    let Some(view) = state.panes.get::<View3d>() else { return };
    let Some(CameraMark { at, yaw, stream }) = view.camera_mark() else { return };
    let mut shapes = Mesh::default();
    let rects = stream.shown.iter().map(|&quad| {
        let [north_west, south_east] =
            stream.tree.corners(quad).map(|corner| framing.project(corner).unwrap_or_default());
        (quad.level, Rect::from_min_max(north_west, south_east))
    });
    // Where only a part of the map is loaded, that part is lightened.
    let is_partial =
        rects.clone().map(|(_, rect)| rect.area()).sum::<f32>() < 0.999 * framing.map.area();
    for (level, rect) in rects {
        if view.shows_chunks() {
            shapes.add_colored_rect(
                rect.shrink(0.5),
                color32(level_color(level, &state.themes.palette)).gamma_multiply(0.4),
            );
        } else if is_partial {
            shapes.add_colored_rect(rect, Color32::from_white_alpha(40));
        }
    }
    painter.add(shapes);

    // A camera that is off the map is shown at its edge.
    let eye = painter
        .clip_rect()
        .intersect(framing.map)
        .shrink(5.0)
        .clamp(framing.project(*at).unwrap_or_default());
    let ray = |turn: f64| eye + Vec2::angled((yaw + turn - 90.0).to_radians() as f32) * 26.0;
    painter.add(Shape::convex_polygon(
        vec![eye, ray(-32.0), ray(0.0), ray(32.0)],
        Color32::from_white_alpha(90),
        Stroke::new(1.0, Color32::WHITE),
    ));
    painter.circle(eye, 3.5, theme().accent, Stroke::new(1.0, Color32::WHITE));
}
