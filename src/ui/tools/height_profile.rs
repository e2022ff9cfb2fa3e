//! The ground's heights along a measured line, as a small chart.

use eframe::egui::{Align2, FontId, Mesh, Painter, Pos2, Rect, Stroke, pos2, vec2};

use crate::base::shapes::Polyline;
use crate::terrain::Ground;
use crate::ui::theme::theme;

const STEPS: f64 = 160.0;
/// In points.
const HEIGHT: f32 = 104.0;
const MOST_WIDTH: f32 = 420.0;

/// What a walk along a line comes to.
struct Profile {
    /// The metres along it, and the height there.
    points: Vec<(f32, f32)>,
    climb: f32,
    descent: f32,
    /// In degrees.
    steepest: f32,
}

impl Profile {
    fn new(line: &Polyline, ground: &Ground) -> Self {
        let map = ground.lattice();
        let places = line.in_steps((line.length() / STEPS).max(map.cell / 4.0));
        let mut profile = Self { points: Vec::new(), climb: 0.0, descent: 0.0, steepest: 0.0 };
        let mut before = None;
        let mut along = 0.0;
        for &at in places.points() {
            let on_the_grid = || map.bilinear(&ground.relief().height, map.confine(at));
            let height =
                ground.drainage().standing_level(at).or_else(on_the_grid).unwrap_or_default();
            if let Some((from, from_height)) = before.replace((at, height)) {
                let step = map.distance(from, at) as f32;
                let rise: f32 = height - from_height;
                along += step;
                profile.climb += rise.max(0.0);
                profile.descent -= rise.min(0.0);
                profile.steepest = profile.steepest.max(rise.abs().atan2(step).to_degrees());
            }
            profile.points.push((along, height));
        }
        profile
    }
}

/// Along the bottom of a pane.
pub(super) fn show(painter: &Painter, pane: Rect, line: &Polyline, ground: &Ground) {
    let length = line.length() as f32;
    if length == 0.0 {
        return;
    }
    let Profile { points, climb, descent, steepest } = Profile::new(line, ground);
    let size = vec2((pane.width() - 16.0).min(MOST_WIDTH), HEIGHT);
    let plate = Rect::from_min_size(pane.right_bottom() - size - vec2(8.0, 30.0), size);
    painter.rect_filled(plate, 5, theme().backdrop.gamma_multiply(0.92));
    let write = |at: Pos2, align, text: String, color| {
        painter.text(at, align, text, FontId::proportional(10.5), color)
    };
    let totals =
        format!("{length:.0} m · up {climb:.0} m · down {descent:.0} m · steepest {steepest:.0}°");
    write(plate.left_top() + vec2(8.0, 5.0), Align2::LEFT_TOP, totals, theme().text);

    let chart = Rect::from_min_max(
        plate.left_top() + vec2(50.0, 26.0),
        plate.right_bottom() - vec2(8.0, 10.0),
    );
    let heights = points.iter().map(|&(_, height)| height);
    let low = heights.clone().fold(f32::INFINITY, f32::min);
    let high = heights.fold(low + 1.0, f32::max);
    for (height, y) in [(high, chart.top()), (low, chart.bottom())] {
        write(
            pos2(chart.left() - 5.0, y),
            Align2::RIGHT_CENTER,
            format!("{height:.0} m"),
            theme().muted,
        );
    }
    let top = Vec::from_iter(points.iter().map(|&(along, height)| {
        chart.lerp_inside([along / length, (high - height) / (high - low)])
    }));
    let mut under = Mesh::default();
    for step in top.windows(2) {
        let slice = Rect::from_min_max(
            pos2(step[0].x, step[0].y.midpoint(step[1].y)),
            pos2(step[1].x, chart.bottom()),
        );
        under.add_colored_rect(slice, theme().warning.gamma_multiply(0.25));
    }
    painter.add(under);
    painter.line(top, Stroke::new(1.5, theme().warning));
}
