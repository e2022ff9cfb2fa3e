//! What the maps and the 3D view have in common, so that markers and tools work in either.

use std::sync::Arc;

use eframe::egui::{Id, Pos2};

use super::mark::Mark;
use crate::base::geometry::Point;
use crate::base::math::{round_step, round_to};
use crate::base::shapes::Polyline;
use crate::compile::World;

/// In 3D, a line follows the ground in about this many steps.
const DRAPED_STEPS: f64 = 96.0;

/// How a view shows the ground.
pub(super) trait GroundView {
    /// Where a place on the ground appears, whether or not anything is in front of it.
    fn project(&self, at: Point) -> Option<Pos2>;

    /// The place that is seen at a point of the screen.
    fn place(&self, on_screen: Pos2) -> Option<Point>;

    /// How many metres one point of the screen covers, near a place.
    fn metres_a_point(&self, near: Point) -> f64;

    /// Changes whenever any place would appear elsewhere.
    fn identity(&self) -> Id;

    fn is_hidden(&self, _at: Point) -> bool {
        false
    }

    /// How far above its place a marker floats, in points.
    fn lift(&self) -> f32 {
        0.0
    }

    /// Only there do markers float.
    fn is_3d(&self) -> bool {
        self.lift() > 0.0
    }

    /// Whether it draws the instances of the pattern at this position as models.
    fn shows_models_of(&self, _pattern: usize) -> bool {
        false
    }

    /// Whether an instance of that pattern, of some radius, shows so well by itself that its marker can step back.
    fn is_plain_to_see(&self, _pattern: usize, _at: Point, _radius: f64) -> bool {
        false
    }

    /// The model that is seen at a point of the screen, and the world that it belongs to.
    fn model_at(&self, _on_screen: Pos2) -> Option<(&Arc<World>, Mark)> {
        None
    }

    /// The stretches of a line that are in sight, each draped over the ground.
    fn drape(&self, line: &Polyline) -> Vec<Vec<Pos2>> {
        let step = line.length() / DRAPED_STEPS;
        let line = if self.is_3d() && step > 0.0 { &line.in_steps(step) } else { line };
        let points = Vec::from_iter(line.points().iter().map(|&at| self.project(at)));
        points.split(Option::is_none).map(|seen| seen.iter().flatten().copied().collect()).collect()
    }

    /// A length with no more digits than the pointer can tell apart, for writing into the file.
    fn rounded(&self, metres: f64, near: Point) -> f64 {
        let step = round_step(self.metres_a_point(near));
        round_to((metres / step).round() * step, 6)
    }

    fn rounded_point(&self, at: Point) -> Point {
        Point::new(self.rounded(at.x, at), self.rounded(at.z, at))
    }

    fn rounded_place(&self, on_screen: Pos2) -> Option<Point> {
        Some(self.rounded_point(self.place(on_screen)?))
    }
}
