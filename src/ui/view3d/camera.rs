//! The orbiting camera.

use eframe::egui::{Id, PointerButton, Pos2, Rect, Response, Ui};
use three_d::{Camera, InnerSpace, Mat4, Vec3, Viewport, degrees, vec3};

use super::scenery::Scenery;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::ui::markers::Projection;

/// Lengths are shares of the map, so that the view survives a change of its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Orbit {
    focus: Point,
    distance: f64,
    /// The way that the camera looks, and how far down, in degrees.
    yaw: f64,
    pitch: f64,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { focus: Point::new(0.5, 0.56), distance: 0.92, yaw: 345.0, pitch: 30.0 }
    }
}

impl Orbit {
    pub fn steer(&mut self, ui: &Ui, response: &Response) {
        let (right, down) =
            (f64::from(response.drag_delta().x), f64::from(response.drag_delta().y));
        if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            self.yaw += 0.35 * right;
            self.pitch = (self.pitch + 0.25 * down).clamp(2.0, 89.0);
        } else if response.dragged() {
            let (forward, pace) =
                (Point::toward(self.yaw), 0.7 * self.distance / f64::from(response.rect.height()));
            let moved = self.focus + (forward * (1.6 * down) - forward.right() * right) * pace;
            self.focus = Point::new(moved.x.clamp(0.0, 1.0), moved.z.clamp(0.0, 1.0));
        }
        if response.hovered() {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            self.distance = (self.distance / f64::from(factor)).clamp(0.004, 4.0);
        }
    }

    pub fn visit(&mut self, place: Point, lattice: Lattice) {
        self.focus = Point::new(place.x / lattice.width(), place.z / lattice.depth());
        self.distance = self.distance.min(0.25);
    }
}

/// An orbit made concrete for one scenery and one pane.
pub(super) struct Lens<'a> {
    scenery: &'a Scenery,
    pane: Rect,
    pub focus: Point,
    pub eye: Vec3,
    /// From metres to clip space.
    pub matrix: Mat4,
}

impl<'a> Lens<'a> {
    pub fn new(orbit: Orbit, scenery: &'a Scenery, pane: Rect) -> Self {
        let lattice = scenery.lattice;
        let focus = Point::new(orbit.focus.x * lattice.width(), orbit.focus.z * lattice.depth());
        let distance = orbit.distance * lattice.longer_side();
        let (rise, run) = orbit.pitch.to_radians().sin_cos();
        let target = scenery.position(focus);
        let mut eye = scenery.position(focus - Point::toward(orbit.yaw) * (run * distance));
        eye.y = (target.y + (rise * distance) as f32).max(eye.y + 0.03 * distance as f32);
        let viewport =
            Viewport::new_at_origo(pane.width().max(1.0) as u32, pane.height().max(1.0) as u32);
        let (near, far) = (0.01 * distance as f32, (distance + 2.0 * lattice.longer_side()) as f32);
        let camera = Camera::new_perspective(
            viewport,
            eye,
            target,
            vec3(0.0, 1.0, 0.0),
            degrees(36.0),
            near,
            far,
        );
        Self { scenery, pane, focus, eye, matrix: camera.projection() * camera.view() }
    }

    /// The place under the eye, and the eye's height over it.
    pub fn eye_over_ground(&self) -> (Point, f64) {
        let below = Point::new(self.eye.x.into(), self.eye.z.into());
        (below, (self.eye.y - self.scenery.position(below).y).into())
    }
}

impl Projection for Lens<'_> {
    fn identity(&self) -> Id {
        let matrix: &[f32; 16] = self.matrix.as_ref();
        Id::unique((matrix.map(f32::to_bits), std::ptr::from_ref(self.scenery).addr()))
    }

    fn project(&self, at: Point) -> Option<Pos2> {
        let clip = self.matrix * self.scenery.position(at).extend(1.0);
        (clip.w > 0.0).then(|| {
            self.pane.lerp_inside([0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w])
        })
    }

    fn is_hidden(&self, at: Point) -> bool {
        let foot = self.scenery.position(at);
        let top = foot + vec3(0.0, 0.012 * (self.eye - foot).magnitude(), 0.0);
        (1..16_u8).any(|step| {
            // The steps are closest near the marker, where the hills that hide it are.
            let along = top + (self.eye - top) * (f32::from(step) / 16.0).powi(2);
            let under = Point::new(along.x.into(), along.z.into());
            self.scenery.lattice.contains(under) && self.scenery.position(under).y > along.y
        })
    }

    fn lift(&self) -> f32 {
        15.0
    }
}
