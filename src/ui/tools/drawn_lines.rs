//! Draws the borders of areas and the selected route, and finds the area, course or road under a click.

use eframe::egui::{Painter, Pos2, Stroke, vec2};

use super::guides;
use crate::base::geometry::Point;
use crate::base::shapes::{Polygon, Polyline, Segment};
use crate::compile::World;
use crate::routing::Laid;
use crate::spec::{EntryRef, FieldSource, Region};
use crate::ui::ground_view::GroundView;
use crate::ui::theme::theme;

/// How near the pointer must be to a line, in points.
const REACH: f64 = 7.0;

fn areas(region: &Region) -> Vec<(EntryRef, Polyline)> {
    let border = |corners: Vec<Point>| Polygon::new(corners).border().clone();
    let mut lines = Vec::new();
    for layer in region.terrain.all_layers().filter(|layer| layer.enabled) {
        lines.extend(layer.get("area").map(|corners| (layer.entry(), border(corners))));
    }
    for field in &region.fields {
        if let Some(FieldSource::Area(corners)) = field.source() {
            lines.push((field.entry(), border(corners.to_vec())));
        }
    }
    lines
}

/// Faintly, and only from above. The selected one has its handles instead.
pub(super) fn show(painter: &Painter, view: &dyn GroundView, world: &World, selected: &EntryRef) {
    let region = world.region();
    if let Some(position) = region.route_at(selected) {
        show_route(painter, view, world.laid(position));
    }
    for (_, border) in areas(region).iter().filter(|(entry, _)| entry != selected && !view.is_3d())
    {
        guides::line(painter, view, border, theme().text.gamma_multiply(0.35));
    }
}

/// Its roads, and a cross wherever it is stopped.
fn show_route(painter: &Painter, view: &dyn GroundView, laid: &Laid) {
    for line in laid.roads().iter().map(|road| road.line()) {
        let tolerance = 0.5 * view.metres_a_point(line.points()[0]);
        guides::line(painter, view, &line.simplified(tolerance), theme().warning);
    }
    for at in laid.cut_off.iter().filter_map(|one| view.project(one.at)) {
        for (width, color) in [(5.0, theme().backdrop), (2.5, theme().error)] {
            for arm in [vec2(6.0, 6.0), vec2(6.0, -6.0)] {
                painter.line_segment([at - arm, at + arm], Stroke::new(width, color));
            }
        }
    }
}

pub(super) fn entry_at(pointer: Pos2, view: &dyn GroundView, world: &World) -> Option<EntryRef> {
    let region = world.region();
    let roads = world
        .routes()
        .flat_map(|(route, laid)| laid.roads().iter().map(|road| (route.entry(), road.line())));
    let at = view.place(pointer)?;
    let courses = region.water.courses.iter().flat_map(|course| {
        let curves = course.line().curves(course.line().length() / 200.0);
        curves.into_iter().map(|curve| (course.entry(), curve))
    });
    let gap = |segment: Segment| segment.squared_gap(at - segment.middle).sqrt();
    let gaps = areas(region)
        .into_iter()
        .chain(courses)
        .chain(roads)
        .map(|(entry, line)| (entry, line.segments().map(gap).fold(f64::INFINITY, f64::min)));
    let (entry, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
    if gap <= REACH * view.metres_a_point(at) { Some(entry) } else { None }
}
