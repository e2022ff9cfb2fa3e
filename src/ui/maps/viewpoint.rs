//! Which part of the map is in view.

use eframe::egui::{Id, Pos2, Rect, Response, Ui, Vec2, vec2};

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::math::{round_step, round_to};
use crate::ui::markers::Projection;

const CLOSEST: f32 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui) struct Viewpoint {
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
    /// Zooms about the pointer and, unless the drag is moving something, pans.
    pub(super) fn steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        lattice: Lattice,
        pans: bool,
    ) -> Framing {
        let pane = response.rect;
        let metres = vec2(lattice.width() as f32, lattice.depth() as f32);
        let fit = (pane.size() / metres).min_elem().max(1e-9);
        let size = |zoom: f32| metres * fit * zoom;
        if pans {
            self.centre -= response.drag_delta() / size(self.zoom);
        }
        if let Some(pointer) = response.hover_pos() {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
            let zoom = (self.zoom * factor).clamp(1.0, CLOSEST);
            let from_middle = pointer - pane.center();
            self.centre += from_middle / size(self.zoom) - from_middle / size(zoom);
            self.zoom = zoom;
        }
        let margin = Vec2::splat(0.5 / self.zoom);
        self.centre = self.centre.clamp(margin, Vec2::splat(1.0) - margin);
        let map =
            Rect::from_min_size(pane.center() - self.centre * size(self.zoom), size(self.zoom));
        Framing { map, points_a_metre: fit * self.zoom }
    }
}

impl Framing {
    pub fn place(&self, on_screen: Pos2) -> Point {
        let metres = (on_screen - self.map.min) / self.points_a_metre;
        Point::new(metres.x.into(), metres.y.into())
    }

    /// With no more digits than the pointer can tell apart, for writing into the file.
    pub fn rounded_place(&self, on_screen: Pos2) -> Point {
        let Point { x, z } = self.place(on_screen);
        Point::new(self.rounded(x), self.rounded(z))
    }

    pub fn rounded(&self, metres: f64) -> f64 {
        let step = round_step(1.0 / f64::from(self.points_a_metre));
        round_to((metres / step).round() * step, 6)
    }
}

impl Projection for Framing {
    fn identity(&self) -> Id {
        Id::unique([self.map.min.x, self.map.min.y, self.points_a_metre].map(f32::to_bits))
    }

    fn project(&self, at: Point) -> Option<Pos2> {
        Some(self.map.min + vec2(at.x as f32, at.z as f32) * self.points_a_metre)
    }
}
