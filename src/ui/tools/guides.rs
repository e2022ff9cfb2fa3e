//! Lines on the ground that show what is drawn, in either kind of view.

use eframe::egui::{Color32, Painter, Stroke};

use crate::base::geometry::{Footprint, Outline, Point};
use crate::base::shapes::{Polygon, Polyline};
use crate::ui::ground_view::GroundView;
use crate::ui::theme::theme;

/// With a dark edge, so that it reads over any ground.
pub(super) fn line(painter: &Painter, view: &dyn GroundView, line: &Polyline, color: Color32) {
    let edge = theme().backdrop.gamma_multiply(0.6 * f32::from(color.a()) / 255.0);
    for stretch in view.drape(line) {
        painter.line(stretch.clone(), Stroke::new(3.0, edge));
        painter.line(stretch, Stroke::new(1.2, color));
    }
}

pub(super) fn ring(
    painter: &Painter,
    view: &dyn GroundView,
    centre: Point,
    radius: f64,
    color: Color32,
) {
    if let Some(circle) = Polygon::around(Footprint {
        outline: Outline::Circle { radius },
        ..Footprint::point(centre)
    }) {
        line(painter, view, circle.border(), color);
    }
}
