//! Which part of the map is in view.

use eframe::egui::{Pos2, Rect, Response, Ui, Vec2, vec2};

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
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
    /// Pans with a drag and zooms about the pointer.
    pub(super) fn steer(&mut self, ui: &Ui, response: &Response, lattice: Lattice) -> Framing {
        let (pane, metres) = (response.rect, vec2(lattice.width() as f32, lattice.depth() as f32));
        let fit = (pane.size() / metres).min_elem().max(1e-9);
        let size = |zoom: f32| metres * fit * zoom;
        self.centre -= response.drag_delta() / size(self.zoom);
        if let Some(pointer) = response.hover_pos() {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
            let (zoom, from_middle) =
                ((self.zoom * factor).clamp(1.0, CLOSEST), pointer - pane.center());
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
}

impl Projection for Framing {
    fn project(&self, at: Point) -> Option<Pos2> {
        Some(self.map.min + vec2(at.x as f32, at.z as f32) * self.points_a_metre)
    }
}
