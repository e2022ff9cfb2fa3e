//! The camera: orbiting, flying, or standing on the ground.

use eframe::egui::{Key, PointerButton, Response, Ui};

use super::scenery::Scenery;
use crate::base::geometry::Point;
use crate::ui::state::Visit;

/// A little more than a person's, since a mesh can lie above the surface that it stands for.
const EYE_LEVEL: f64 = 2.5;
/// How far an orbit is from a place that it visits, and a flying eye at most, as shares of the map.
const VISIT_ORBIT_DISTANCE: f64 = 0.25;
const VISIT_FLY_HEIGHT: f64 = 0.03;
/// Short of straight down, where the view would have no way up.
const STEEPEST_PITCH: f64 = 89.0;
/// A slower frame than this many seconds does not move the camera any further.
const LONGEST_FRAME: f32 = 0.2;
const SHIFT_SPEEDUP: f64 = 4.0;

/// Seconds of travel in each direction, which are negative for the opposite one.
#[derive(Clone, Copy, Default, PartialEq)]
struct Travel {
    ahead: f64,
    right: f64,
    up: f64,
}

impl Travel {
    /// What the held keys ask for in this frame.
    fn from_keys(ui: &Ui) -> Self {
        let is_typing = ui.ctx().text_edit_focused();
        ui.input(|input| {
            if is_typing || input.modifiers.command {
                return Self::default();
            }
            let speedup = if input.modifiers.shift { SHIFT_SPEEDUP } else { 1.0 };
            let seconds = f64::from(input.stable_dt.min(LONGEST_FRAME)) * speedup;
            let held = |key| if input.key_down(key) { 1.0 } else { 0.0 };
            Self {
                ahead: (held(Key::W) - held(Key::S)) * seconds,
                right: (held(Key::D) - held(Key::A)) * seconds,
                up: (held(Key::E) - held(Key::Q)) * seconds,
            }
        })
    }
}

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
        if self.mode == mode {
            return;
        }
        self.mode = mode;
        match mode {
            Mode::Fly => {
                self.go_to(below, scenery);
                self.distance = altitude / scenery.lattice.longer_side();
            }
            Mode::Walk => {
                self.visit(Visit { at: self.place(scenery), stands: true, facing: None }, scenery)
            }
            Mode::Orbit => {
                self.go_to(below, scenery);
                self.distance = VISIT_ORBIT_DISTANCE;
                self.pitch = 30.0;
            }
        }
    }

    pub fn visit(&mut self, Visit { at, stands, facing }: Visit, scenery: &Scenery) {
        if stands {
            self.mode = Mode::Walk;
        }
        self.go_to(at, scenery);
        let furthest =
            if self.mode == Mode::Orbit { VISIT_ORBIT_DISTANCE } else { VISIT_FLY_HEIGHT };
        self.distance = self.distance.min(furthest);
        if self.mode != Mode::Walk {
            return;
        }
        let mut degrees_down = 0.0;
        if let Some(to) = facing {
            let fall = f64::from(scenery.position(at).y - scenery.position(to).y);
            degrees_down = fall.atan2((to - at).length()).to_degrees().clamp(-20.0, 10.0);
            self.yaw = (to - at).yaw();
        } else {
            self.yaw = best_view(at, scenery);
        }
        // A little lower still, to show more ground than sky.
        self.pitch = degrees_down + 4.0;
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
            self.yaw += pace * right;
            self.pitch = (self.pitch + pace * down).clamp(lowest, STEEPEST_PITCH);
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
        let mut step = Travel::from_keys(ui);
        step.ahead += 2.0 * zoom;
        if step != Travel::default() {
            self.travel(step, scenery);
            ui.request_repaint();
        }
    }

    /// The higher the eye, the faster it goes.
    fn travel(&mut self, Travel { ahead, right, up }: Travel, scenery: &Scenery) {
        let (from, altitude) = self.eye(scenery);
        let forward = Point::toward(self.yaw);
        let speed = 0.8 * altitude + 0.004 * scenery.lattice.longer_side();
        let (dive, level) =
            if self.mode == Mode::Fly { self.pitch.to_radians().sin_cos() } else { (0.0, 1.0) };
        self.go_to(from + (forward * (ahead * level) + forward.right() * right) * speed, scenery);
        let ground_fall =
            f64::from(scenery.position(from).y - scenery.position(self.place(scenery)).y);
        let altitude = altitude + ground_fall + (up - ahead * dive) * speed;
        self.distance = (altitude / scenery.lattice.longer_side()).clamp(0.0, 3.0);
    }
}

/// The yaw in which the ground nearby is lowest and the most lies beyond it.
fn best_view(from: Point, scenery: &Scenery) -> f64 {
    // Distances to look at, as shares of the map.
    const NEARBY: [f64; 4] = [0.002, 0.006, 0.015, 0.04];
    const FAR_OFF: [f64; 4] = [0.15, 0.3, 0.45, 0.6];
    let side = scenery.lattice.longer_side();
    let here = scenery.position(from).y;
    let openness = |yaw: f64| {
        let along = |share: f64| from + Point::toward(yaw) * (share * side);
        let mut steepest_rise: f32 = -0.25;
        for share in NEARBY {
            let rise = (scenery.position(along(share)).y - here) / (share * side) as f32;
            steepest_rise = steepest_rise.max(rise);
        }
        let on_the_map = FAR_OFF.iter().filter(|&&share| scenery.lattice.contains(along(share)));
        on_the_map.count() as f32 - 30.0 * steepest_rise
    };
    (0..24)
        .map(|step| 15.0 * f64::from(step))
        .max_by(|&a, &b| openness(a).total_cmp(&openness(b)))
        .unwrap_or_default()
}
