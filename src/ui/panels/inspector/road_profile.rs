//! A route's heights as a small chart: its roads end to end, over the ground that they were built on.

use std::sync::Arc;

use eframe::egui::{Align2, FontId, Mesh, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::terrain::{Road, RoadPoint};
use crate::ui::state::Workspace;
use crate::ui::theme::theme;

/// In points.
const HEIGHT: f32 = 72.0;

/// Pointing at it shows that place on the maps.
pub(super) fn show(ui: &mut Ui, roads: &[Arc<Road>], workspace: &mut Workspace) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let response = response.accessible_name("Route profile");
    painter.rect_filled(response.rect, 4, theme().backdrop);
    let chart =
        Rect::from_min_max(response.rect.min + vec2(42.0, 9.0), response.rect.max - vec2(6.0, 9.0));
    // A route's points are evenly spaced, so their number stands for the distance.
    let count: usize = roads.iter().map(|road| road.points.len()).sum();
    let heights =
        roads.iter().flat_map(|road| &road.points).flat_map(|point| [point.height, point.ground]);
    let low = heights.clone().fold(f32::INFINITY, f32::min);
    let high = heights.fold(low + 1.0, f32::max);
    for (height, y) in [(high, chart.top()), (low, chart.bottom())] {
        painter.text(
            pos2(chart.left() - 4.0, y),
            Align2::RIGHT_CENTER,
            format!("{height:.0} m"),
            FontId::proportional(10.0),
            theme().muted,
        );
    }
    let place = |number: usize, height: f32| {
        chart.lerp_inside([number as f32 / count as f32, (high - height) / (high - low)])
    };
    let stride = count.div_ceil(chart.width().max(1.0) as usize);
    let pointed = response
        .hover_pos()
        .map(|pointer| ((pointer.x - chart.left()) / chart.width() * count as f32) as usize);
    let mut first = 0;
    for road in roads {
        let shown = Vec::from_iter((first..).zip(&road.points).step_by(stride));
        let mut under = Mesh::default();
        for &(number, point) in &shown {
            under.add_colored_rect(
                Rect::from_min_max(place(number, point.ground), place(number + stride, low)),
                theme().muted.gamma_multiply(0.3),
            );
        }
        painter.add(under);
        painter.line(
            shown.iter().map(|&(number, point)| place(number, point.height)).collect(),
            Stroke::new(1.5, theme().warning),
        );
        for bridge in &road.bridges {
            let middle = bridge.start().midpoint(*bridge.end());
            painter.circle_filled(
                place(first + middle, road.points[middle].height),
                2.5,
                theme().accent,
            );
        }
        if let Some(number) = pointed
            && let Some(&RoadPoint { at, height, ground, .. }) =
                number.checked_sub(first).and_then(|own| road.points.get(own))
        {
            painter.circle_stroke(place(number, height), 3.5, Stroke::new(1.5, theme().text));
            response.clone().on_hover_text_at_pointer(format!(
                "{height:.0} m high, {:+.1} m from the ground",
                height - ground
            ));
            workspace.point_at(
                workspace.state.project.ground().map_or(at, |ground| ground.lattice().confine(at)),
            );
        }
        first += road.points.len();
    }
}
