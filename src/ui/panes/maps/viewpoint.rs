//! Which part of the map is in view.

use eframe::egui::{Context, Id, Pos2, Rect, Response, Ui, Vec2, vec2};

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::ui::ground_view::GroundView;
use crate::ui::tools::Steering;

/// Any map can be zoomed this far, and a large one until it shows this many metres across.
const CLOSEST: f32 = 64.0;
const CLOSEST_METRES: f64 = 150.0;
/// Positions on the screen lose their precision beyond this.
const MOST_ZOOM: f32 = 2000.0;

/// The two maps share one, which is kept in the window's memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Viewpoint {
    /// The place in the middle of the pane, as shares of the map's width and depth.
    centre: Vec2,
    /// 1 fits the whole map.
    zoom: f32,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { centre: Vec2::splat(0.5), zoom: 1.0 }
    }
}

/// Where the whole map lies on the screen.
pub(super) struct Framing {
    pub map: Rect,
    pub points_a_metre: f32,
}

impl Viewpoint {
    fn id() -> Id {
        Id::unique("map viewpoint")
    }

    pub fn load(context: &Context) -> Self {
        context.data(|data| data.get_temp(Self::id())).unwrap_or_default()
    }

    pub fn store(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Self::id(), self));
    }

    /// With a place in the middle, and this many metres across the map's longer side.
    pub fn around(at: Point, metres: f64, map: Lattice) -> Self {
        Self {
            centre: vec2((at.x / map.width()) as f32, (at.z / map.depth()) as f32),
            zoom: ((map.longer_side() / metres) as f32).clamp(1.0, MOST_ZOOM),
        }
    }

    pub fn framing(self, pane: Rect, lattice: Lattice) -> Framing {
        let metres = vec2(lattice.width() as f32, lattice.depth() as f32);
        let fit = (pane.size() / metres).min_elem().max(1e-9);
        let size = metres * fit * self.zoom;
        let map = Rect::from_min_size(pane.center() - self.centre * size, size);
        Framing { map, points_a_metre: fit * self.zoom }
    }

    /// Zooms about the pointer and, unless the drag is moving something, pans.
    pub fn steer(&mut self, ui: &Ui, response: &Response, lattice: Lattice, steering: Steering) {
        // A pane with no room has a map of no size.
        let size = self.framing(response.rect, lattice).map.size().max(Vec2::splat(1e-6));
        if steering.drags {
            self.centre -= response.drag_delta() / size;
        }
        if let Some(pointer) = response.hover_pos().filter(|_| steering.zooms) {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
            let closest =
                ((lattice.longer_side() / CLOSEST_METRES) as f32).clamp(CLOSEST, MOST_ZOOM);
            let zoom = (self.zoom * factor).clamp(1.0, closest);
            let from_middle = (pointer - response.rect.center()) / size;
            self.centre += from_middle * (1.0 - self.zoom / zoom);
            self.zoom = zoom;
        }
        let margin = Vec2::splat(0.5 / self.zoom);
        self.centre = self.centre.clamp(margin, Vec2::splat(1.0) - margin);
    }
}

impl GroundView for Framing {
    fn project(&self, at: Point) -> Option<Pos2> {
        Some(self.map.min + vec2(at.x as f32, at.z as f32) * self.points_a_metre)
    }

    fn place(&self, on_screen: Pos2) -> Option<Point> {
        let metres = (on_screen - self.map.min) / self.points_a_metre;
        Some(Point::new(metres.x.into(), metres.y.into()))
    }

    fn metres_a_point(&self, _near: Point) -> f64 {
        1.0 / f64::from(self.points_a_metre)
    }

    fn identity(&self) -> Id {
        Id::unique([self.map.min.x, self.map.min.y, self.points_a_metre].map(f32::to_bits))
    }
}
