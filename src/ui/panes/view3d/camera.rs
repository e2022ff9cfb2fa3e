//! The camera: orbiting, flying, or standing on the ground.

use eframe::egui::{Key, PointerButton, Response, Ui};

use super::scenery::Scenery;
use crate::base::geometry::Point;
use crate::ui::state::Visit;

/// A little more than a person's, since a mesh can lie above the surface that it stands for.
const EYE_LEVEL: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Orbit,
    Fly,
    Walk,
}

/// Lengths are shares of the map, so that the view survives a change of its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rig {
    pub mode: Mode,
    /// What an orbit looks at, and otherwise the place under the eye.
    place: Point,
    /// From an orbit's eye to its place, or from a flying eye down to the ground.
    distance: f64,
    /// The way that the camera looks, and how far down, in degrees.
    pub yaw: f64,
    pub pitch: f64,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            mode: Mode::Orbit,
            place: Point::new(0.5, 0.56),
            distance: 1.02,
            yaw: 345.0,
            pitch: 30.0,
        }
    }
}

impl Rig {
    pub fn place(&self, scenery: &Scenery) -> Point {
        Point::new(self.place.x * scenery.lattice.width(), self.place.z * scenery.lattice.depth())
    }

    fn go_to(&mut self, place: Point, scenery: &Scenery) {
        let margin = if self.mode == Mode::Fly { 1.0 } else { 0.0 };
        let share = |metres: f64, of: f64| (metres / of).clamp(-margin, 1.0 + margin);
        self.place = Point::new(
            share(place.x, scenery.lattice.width()),
            share(place.z, scenery.lattice.depth()),
        );
    }

    /// The place under the eye, and the eye's height over it.
    pub fn eye(&self, scenery: &Scenery) -> (Point, f64) {
        let place = self.place(scenery);
        let distance = self.distance * scenery.lattice.longer_side();
        match self.mode {
            Mode::Walk => (place, EYE_LEVEL),
            Mode::Fly => (place, distance.max(EYE_LEVEL)),
            Mode::Orbit => {
                let (rise, run) = self.pitch.to_radians().sin_cos();
                let below = place - Point::toward(self.yaw) * (run * distance);
                let altitude = rise * distance
                    + f64::from(scenery.position(place).y - scenery.position(below).y);
                (below, altitude.max(0.03 * distance))
            }
        }
    }

    /// Keeps as much of the view as the new mode can.
    pub fn switch(&mut self, mode: Mode, scenery: &Scenery) {
        let (below, altitude) = self.eye(scenery);
        let was = std::mem::replace(&mut self.mode, mode);
        match mode {
            _ if was == mode => {}
            Mode::Fly => {
                self.go_to(below, scenery);
                self.distance = altitude / scenery.lattice.longer_side();
            }
            Mode::Walk => {
                self.visit(Visit { at: self.place(scenery), stands: true, facing: None }, scenery)
            }
            Mode::Orbit => {
                self.go_to(below, scenery);
                self.distance = 0.25;
                self.pitch = 30.0;
            }
        }
    }

    pub fn visit(&mut self, Visit { at, stands, facing }: Visit, scenery: &Scenery) {
        self.mode = if stands { Mode::Walk } else { self.mode };
        self.go_to(at, scenery);
        self.distance = self.distance.min(if self.mode == Mode::Orbit { 0.25 } else { 0.03 });
        if self.mode == Mode::Walk {
            let (yaw, reach) = facing.map_or_else(
                || (best_view(at, scenery), 0.0),
                |to| ((to - at).yaw(), (to - at).length()),
            );
            let fall =
                facing.map_or(0.0, |to| f64::from(scenery.position(at).y - scenery.position(to).y));
            self.yaw = yaw;
            self.pitch = fall.atan2(reach).to_degrees().clamp(-20.0, 10.0) + 4.0;
        }
    }

    pub fn steer(&mut self, ui: &Ui, response: &Response, scenery: &Scenery) {
        let right = f64::from(response.drag_delta().x);
        let down = f64::from(response.drag_delta().y);
        let forward = Point::toward(self.yaw);
        let side = scenery.lattice.longer_side();
        let turns =
            response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift);
        if turns || self.mode != Mode::Orbit {
            let (pace, lowest) = if self.mode == Mode::Orbit { (0.3, 2.0) } else { (0.18, -80.0) };
            (self.yaw, self.pitch) =
                (self.yaw + pace * right, (self.pitch + pace * down).clamp(lowest, 89.0));
        } else if response.dragged() {
            let pace = 0.7 * self.distance * side / f64::from(response.rect.height());
            self.go_to(
                self.place(scenery) + (forward * (1.6 * down) - forward.right() * right) * pace,
                scenery,
            );
        }
        if !response.hovered() && !response.dragged() {
            return;
        }
        let zoom = f64::from(
            ui.input(|input| input.zoom_delta().ln() + input.smooth_scroll_delta.y / 300.0),
        );
        if self.mode == Mode::Orbit {
            self.distance = (self.distance / zoom.exp()).clamp(0.002, 4.0);
            return;
        }
        let is_free = !ui.ctx().text_edit_focused();
        let mut step = [0.0; 3];
        ui.input(|input| {
            let held = |key| {
                f64::from(u8::from(is_free && !input.modifiers.command && input.key_down(key)))
            };
            let seconds =
                f64::from(input.stable_dt.min(0.2)) * if input.modifiers.shift { 4.0 } else { 1.0 };
            step = [(Key::W, Key::S), (Key::D, Key::A), (Key::E, Key::Q)]
                .map(|(more, less)| (held(more) - held(less)) * seconds);
        });
        step[0] += 2.0 * zoom;
        if step != [0.0; 3] {
            self.travel(step, scenery);
            ui.request_repaint();
        }
    }

    /// Moves for so many seconds ahead, to the right and up. Higher is faster.
    fn travel(&mut self, [ahead, aside, up]: [f64; 3], scenery: &Scenery) {
        let (from, altitude) = self.eye(scenery);
        let forward = Point::toward(self.yaw);
        let speed = 0.8 * altitude + 0.004 * scenery.lattice.longer_side();
        let (dive, level) =
            if self.mode == Mode::Fly { self.pitch.to_radians().sin_cos() } else { (0.0, 1.0) };
        self.go_to(from + (forward * (ahead * level) + forward.right() * aside) * speed, scenery);
        let ground_fall =
            f64::from(scenery.position(from).y - scenery.position(self.place(scenery)).y);
        self.distance = ((altitude + ground_fall + (up - ahead * dive) * speed)
            / scenery.lattice.longer_side())
        .clamp(0.0, 3.0);
    }
}

/// The yaw in which the ground nearby is lowest and the most lies beyond it.
fn best_view(from: Point, scenery: &Scenery) -> f64 {
    let side = scenery.lattice.longer_side();
    let here = scenery.position(from).y;
    let openness = |yaw: f64| {
        let along = |share: f64| from + Point::toward(yaw) * (share * side);
        let blocked = [0.002, 0.006, 0.015, 0.04]
            .map(|share| (scenery.position(along(share)).y - here) / (share * side) as f32)
            .into_iter()
            .fold(-0.25, f32::max);
        [0.15, 0.3, 0.45, 0.6]
            .into_iter()
            .filter(|&share| scenery.lattice.contains(along(share)))
            .count() as f32
            - 30.0 * blocked
    };
    (0..24)
        .map(|step| 15.0 * f64::from(step))
        .max_by(|&a, &b| openness(a).total_cmp(&openness(b)))
        .unwrap_or_default()
}
