//! The 3D view's camera and its loaded chunks, on a map.

use eframe::egui::{Color32, Mesh, Painter, Rect, Shape, Stroke, Vec2};

use super::viewpoint::Framing;
use crate::chunk::ChunkId;
use crate::ui::ground_view::GroundView;
use crate::ui::panes::view3d::{CameraMark, View3d};
use crate::ui::state::StudioState;
use crate::ui::theme::{color32, theme};

pub(super) fn show(painter: &Painter, framing: &Framing, state: &StudioState) {
    let Some(view) = state.panes.get::<View3d>() else { return };
    let Some(CameraMark { at, yaw, stream }) = view.camera_mark() else { return };
    let tiling = stream.window.tiling;
    let mut shapes = Mesh::default();
    let [across, down] = tiling.counts();
    for (&id, (level, _)) in
        stream.meshes.iter().filter(|_| view.shows_chunks() || stream.meshes.len() < across * down)
    {
        let [north_west, south_east] =
            tiling.corners(id).map(|corner| framing.project(corner).unwrap_or_default());
        let rect = Rect::from_min_max(north_west, south_east);
        if view.shows_chunks() {
            shapes.add_colored_rect(
                rect.shrink(0.5),
                color32(state.themes.palette.category(*level as usize)).gamma_multiply(0.4),
            );
        }
        // The rim of what is loaded.
        let sides = [
            (-1, 0, rect.left_top(), rect.left_bottom()),
            (1, 0, rect.right_top(), rect.right_bottom()),
            (0, -1, rect.left_top(), rect.right_top()),
            (0, 1, rect.left_bottom(), rect.right_bottom()),
        ];
        for (east, south, from, to) in sides {
            let beyond = ChunkId {
                column: id.column.wrapping_add_signed(east),
                row: id.row.wrapping_add_signed(south),
            };
            if beyond.column < across && beyond.row < down && !stream.meshes.contains_key(&beyond) {
                shapes.add_colored_rect(Rect::from_min_max(from, to).expand(0.6), Color32::WHITE);
            }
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
