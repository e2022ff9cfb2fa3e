//! The camera: orbiting, flying, walking, or circling a globe.

use eframe::egui::{Key, PointerButton, Response, Ui};
use glam::{DVec3, dvec3};

use super::lens::{globe_top, on_the_globe};
use super::scenery::Land;
use crate::base::geometry::Point;
use crate::base::math::{round_to, smoothstep};
use crate::paint::EYE_LEVEL;
use crate::spec::Viewpoint;
use crate::ui::state::Visit;

/// How far an orbit is from a place that it visits, and a flying eye at most, as shares of the map.
const VISIT_ORBIT_DISTANCE: f64 = 0.12;
const VISIT_FLY_HEIGHT: f64 = 0.03;
/// From the surface of a globe that fills the pane, as a share of the map.
const GLOBE_DISTANCE: f64 = 0.42;
/// Short of straight down, where the view would have no way up.
const STEEPEST_PITCH: f64 = 89.0;
/// A slower frame than this many seconds does not move the camera any further.
const LONGEST_FRAME: f32 = 0.4;
const SHIFT_SPEEDUP: f64 = 5.0;
const RUNNING_SPEEDUP: f64 = 2.0;
/// Metres a second, at a jog.
const PACE: f64 = 4.0;
/// Degrees. It is what the character controllers of Unity, Unreal and Godot climb by default.
pub(super) const STEEPEST_CLIMB: f64 = 45.0;
/// Metres over which a climb is judged, and that the camera follows the figure by.
const STRIDE: f64 = 0.7;
const USUAL_FOLLOWING: f64 = 6.0;
const LONGEST_FOLLOWING: f64 = 30.0;

/// Seconds of travel in each direction, which are negative for the opposite one.
#[derive(Clone, Copy, Default, PartialEq)]
struct Travel {
    ahead: f64,
    right: f64,
    up: f64,
}

impl Travel {
    /// What the held keys ask for in this frame.
    fn from_keys(ui: &Ui, mode: Mode) -> Self {
        let is_typing = ui.ctx().text_edit_focused();
        ui.input(|input| {
            if is_typing || input.modifiers.command {
                return Self::default();
            }
            let speedup = match (input.modifiers.shift, mode) {
                (false, _) => 1.0,
                (true, Mode::Walk) => RUNNING_SPEEDUP,
                (true, _) => SHIFT_SPEEDUP,
            };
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
    Globe,
}

/// Lengths are shares of the map, so that the view survives a change of its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rig {
    pub mode: Mode,
    /// What an orbit looks at, where the figure stands, or the place under a flying eye.
    place: Point,
    /// From an orbit's eye to its place, or from a flying eye down to the ground.
    distance: f64,
    /// The way that the camera looks, and how far down, in degrees.
    pub yaw: f64,
    pub pitch: f64,
    /// The factor by which heights are stretched, except on a walk.
    pub exaggeration: f64,
    /// Metres from the figure's eyes back to the camera.
    following: f64,
    /// Metres by which the figure stands above the ground, as it does on a bridge.
    pub lift: f64,
    /// The degrees of the slope that last stopped the figure.
    pub stopped_by: Option<f64>,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            mode: Mode::Orbit,
            place: Point::new(0.5, 0.56),
            distance: 1.0,
            yaw: 345.0,
            pitch: 33.0,
            exaggeration: 1.0,
            following: USUAL_FOLLOWING,
            lift: 0.0,
            stopped_by: None,
        }
    }
}

impl Rig {
    pub fn place(&self, land: &Land) -> Point {
        Point::new(self.place.x * land.map.width(), self.place.z * land.map.depth())
    }

    pub fn backed_off(self, factor: f64) -> Self {
        Self { distance: self.distance * factor, ..self }
    }

    pub fn stretch(&self) -> f64 {
        if self.mode == Mode::Walk { 1.0 } else { self.exaggeration }
    }

    /// From 0 where the map is seen from within, to 1 where it is a model on a table.
    pub fn detachment(&self) -> f32 {
        match self.mode {
            Mode::Orbit => smoothstep(0.2, 0.6, self.distance as f32),
            Mode::Globe => 1.0,
            Mode::Fly | Mode::Walk => 0.0,
        }
    }

    /// Its place and the height of its feet, unless the camera looks through its eyes.
    pub fn figure(&self, land: &Land) -> Option<(Point, f64)> {
        let at = self.place(land);
        (self.mode == Mode::Walk && self.following > 1.0).then(|| (at, land.height(at) + self.lift))
    }

    fn go_to(&mut self, place: Point, land: &Land) {
        let margin = if self.mode == Mode::Fly { 1.0 } else { 0.0 };
        let place = if self.mode == Mode::Globe { land.map.wrapped(place) } else { place };
        let share = |metres: f64, of: f64| (metres / of).clamp(-margin, 1.0 + margin);
        self.place = Point::new(share(place.x, land.map.width()), share(place.z, land.map.depth()));
    }

    fn level(&self, at: Point, land: &Land) -> f64 {
        self.stretch() * land.height(at)
    }

    /// Where the eye is in the scene, and the way that it looks.
    pub fn eye(&self, land: &Land) -> (DVec3, DVec3) {
        let place = self.place(land);
        let distance = self.distance * land.map.longer_side();
        let level = Point::toward(self.yaw);
        let (dive, run) = self.pitch.to_radians().sin_cos();
        let ahead = dvec3(level.x * run, -dive, level.z * run);
        let foot = dvec3(place.x, self.level(place, land), place.z);
        let above_the_ground = |eye: DVec3, least: f64| {
            eye.with_y(eye.y.max(self.level(Point::new(eye.x, eye.z), land) + least))
        };
        match self.mode {
            Mode::Walk => {
                // Over the shoulder, so that the figure does not hide what it faces.
                let aside = dvec3(-level.z, 0.35, level.x) * 0.16 * self.following;
                let head = foot + DVec3::Y * (self.lift + EYE_LEVEL);
                (above_the_ground(head - ahead * self.following + aside, 0.9), ahead)
            }
            Mode::Fly => (foot + DVec3::Y * distance.max(EYE_LEVEL), ahead),
            Mode::Orbit => {
                let eye = above_the_ground(foot - ahead * distance, 0.03 * distance);
                (eye, (foot - eye).normalize())
            }
            Mode::Globe => {
                let off_the_poles = Point::new(
                    place.x,
                    place.z.clamp(0.01 * land.map.depth(), 0.99 * land.map.depth()),
                );
                let out = on_the_globe(off_the_poles, land.map);
                (out * (globe_top(self.stretch(), land.map) + distance), -out)
            }
        }
    }

    /// Keeps as much of the view as the new mode can.
    pub fn switch(&mut self, mode: Mode, land: &Land) {
        let (eye, _) = self.eye(land);
        let below =
            if self.mode == Mode::Globe { self.place(land) } else { Point::new(eye.x, eye.z) };
        let altitude = if self.mode == Mode::Globe {
            VISIT_FLY_HEIGHT * land.map.longer_side()
        } else {
            eye.y - self.level(below, land)
        };
        if std::mem::replace(&mut self.mode, mode) == mode {
            return;
        }
        match mode {
            Mode::Fly => {
                self.go_to(below, land);
                self.distance = altitude / land.map.longer_side();
            }
            Mode::Walk => {
                self.visit(Visit { at: self.place(land), stands: true, facing: None }, land)
            }
            Mode::Orbit => {
                self.go_to(self.place(land), land);
                self.distance = VISIT_ORBIT_DISTANCE;
                self.pitch = 30.0;
            }
            Mode::Globe => self.distance = GLOBE_DISTANCE,
        }
    }

    pub fn visit(&mut self, Visit { at, stands, facing }: Visit, land: &Land) {
        if stands {
            self.mode = Mode::Walk;
        }
        self.go_to(at, land);
        self.stopped_by = None;
        let furthest = if self.mode == Mode::Fly { VISIT_FLY_HEIGHT } else { VISIT_ORBIT_DISTANCE };
        self.distance = self.distance.min(furthest);
        if self.mode != Mode::Walk {
            return;
        }
        let mut degrees_down = 0.0;
        if let Some(to) = facing {
            degrees_down = (land.height(at) - land.height(to))
                .atan2((to - at).length())
                .to_degrees()
                .clamp(-20.0, 10.0);
            self.yaw = (to - at).yaw();
        } else {
            self.yaw = best_view(at, land);
        }
        // A little lower still, to show more ground than sky.
        self.pitch = degrees_down + 4.0;
    }

    pub fn take_up(&mut self, viewpoint: &Viewpoint, land: &Land) {
        let mode = if viewpoint.height.is_some() { Mode::Fly } else { Mode::Walk };
        let distance = viewpoint.height.unwrap_or(EYE_LEVEL) / land.map.longer_side();
        *self = Self {
            mode,
            distance,
            yaw: viewpoint.yaw,
            pitch: viewpoint.pitch,
            following: self.following,
            ..Self::default()
        };
        self.go_to(viewpoint.at, land);
        let Some(run) = viewpoint.orbit else { return };
        let eye = land.height(viewpoint.at) + viewpoint.height.unwrap_or(EYE_LEVEL);
        self.mode = Mode::Orbit;
        self.go_to(viewpoint.at + Point::toward(viewpoint.yaw) * run, land);
        let dive = eye - land.height(self.place(land));
        self.distance = dive.hypot(run) / land.map.longer_side();
        self.pitch = dive.atan2(run).to_degrees().min(STEEPEST_PITCH);
    }

    /// It has no id yet. A globe has none.
    pub fn as_viewpoint(&self, hour: f64, land: &Land) -> Option<Viewpoint> {
        let (eye, ahead) = self.eye(land);
        let at = if self.mode == Mode::Walk { self.place(land) } else { Point::new(eye.x, eye.z) };
        let height = (eye.y / self.stretch() - land.height(at)).max(EYE_LEVEL);
        (self.mode != Mode::Globe).then(|| Viewpoint {
            id: String::new(),
            at: Point::new(round_to(at.x, 1), round_to(at.z, 1)),
            height: (self.mode != Mode::Walk).then(|| round_to(height, 1)),
            yaw: round_to(self.yaw.rem_euclid(360.0), 0),
            pitch: round_to(-ahead.y.asin().to_degrees(), 0),
            orbit: (self.mode == Mode::Orbit)
                .then(|| round_to((self.place(land) - at).length().max(0.1), 1)),
            hour: round_to(hour, 1),
        })
    }

    /// `footing` gives the height that the figure would stand at.
    pub fn steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        land: &Land,
        footing: impl Fn(Point) -> f64,
    ) {
        self.follow_the_drag(ui, response, land);
        if !response.hovered() && !response.dragged() {
            return;
        }
        let zoom = f64::from(
            ui.input(|input| input.zoom_delta().ln() + input.smooth_scroll_delta.y / 300.0),
        );
        let mut step = Travel::from_keys(ui, self.mode);
        match self.mode {
            Mode::Orbit | Mode::Globe => {
                self.distance = (self.distance / zoom.exp()).clamp(0.002, 4.0);
                return;
            }
            Mode::Walk => {
                self.following = (self.following - 6.0 * zoom).clamp(0.0, LONGEST_FOLLOWING)
            }
            Mode::Fly => step.ahead += 2.0 * zoom,
        }
        if step == Travel::default() {
            return;
        }
        let forward = Point::toward(self.yaw);
        if self.mode == Mode::Walk {
            self.walk((forward * step.ahead + forward.right() * step.right) * PACE, land, footing);
        } else {
            self.fly(step, land);
        }
        ui.request_repaint();
    }

    fn follow_the_drag(&mut self, ui: &Ui, response: &Response, land: &Land) {
        let right = f64::from(response.drag_delta().x);
        let down = f64::from(response.drag_delta().y);
        let forward = Point::toward(self.yaw);
        let pace = 0.7 * self.distance * land.map.longer_side() / f64::from(response.rect.height());
        let turns =
            response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift);
        if !response.dragged() {
            return;
        }
        if self.mode == Mode::Globe {
            self.go_to(self.place(land) - Point::new(right, down) * pace, land);
        } else if turns || self.mode != Mode::Orbit {
            let (pace, lowest) = if self.mode == Mode::Orbit { (0.3, 2.0) } else { (0.18, -80.0) };
            self.yaw += pace * right;
            self.pitch = (self.pitch + pace * down).clamp(lowest, STEEPEST_PITCH);
        } else {
            self.go_to(
                self.place(land) + (forward * (1.6 * down) - forward.right() * right) * pace,
                land,
            );
        }
    }

    /// Goes as far along a way as it can without climbing ground that is too steep, whether straight up it or across.
    pub fn walk(&mut self, way: Point, land: &Land, footing: impl Fn(Point) -> f64) {
        let steps = (2.0 * way.length() / STRIDE).ceil();
        self.stopped_by = None;
        for _ in 0..steps as usize {
            let from = self.place(land);
            let rise = |toward: Point| (footing(from + toward * STRIDE) - footing(from)) / STRIDE;
            let ahead = rise(way.unit());
            // The gentler side counts, so that the edge of a road or of a bridge is no slope.
            let [right, left] = [1.0, -1.0].map(|side| rise(way.unit().right() * side).abs());
            let degrees = ahead.hypot(right.min(left)).atan().to_degrees();
            if ahead > 0.05 && degrees > STEEPEST_CLIMB {
                self.stopped_by = Some(degrees);
                return;
            }
            self.go_to(from + way * (1.0 / steps), land);
        }
    }

    /// The higher the eye, the faster it goes.
    fn fly(&mut self, Travel { ahead, right, up }: Travel, land: &Land) {
        let from = self.place(land);
        let side = land.map.longer_side();
        let forward = Point::toward(self.yaw);
        let speed = (0.8 * self.distance + 0.004) * side;
        let (dive, level) = self.pitch.to_radians().sin_cos();
        self.go_to(from + (forward * (ahead * level) + forward.right() * right) * speed, land);
        let ground_fall = self.level(from, land) - self.level(self.place(land), land);
        self.distance =
            (self.distance + (ground_fall + (up - ahead * dive) * speed) / side).clamp(0.0, 3.0);
    }
}

/// The yaw in which the ground nearby is lowest and the most lies beyond it.
fn best_view(from: Point, land: &Land) -> f64 {
    // Distances to look at, as shares of the map.
    const NEARBY: [f64; 4] = [0.002, 0.006, 0.015, 0.04];
    const FAR_OFF: [f64; 4] = [0.15, 0.3, 0.45, 0.6];
    let side = land.map.longer_side();
    let openness = |yaw: f64| {
        let along = |share: f64| from + Point::toward(yaw) * (share * side);
        let rise = |share: f64| {
            (land.rough_height(along(share)) - land.rough_height(from)) / (share * side)
        };
        let on_the_map = FAR_OFF.iter().filter(|&&share| land.map.contains(along(share)));
        on_the_map.count() as f64 - 30.0 * NEARBY.map(rise).into_iter().fold(-0.25, f64::max)
    };
    (0..24)
        .map(|step| 15.0 * f64::from(step))
        .max_by(|&a, &b| openness(a).total_cmp(&openness(b)))
        .unwrap_or_default()
}
