//! A camera made concrete for one land and one pane.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use eframe::egui::{Id, Pos2, Rect};
use glam::dcamera::rh::{proj::opengl, view};
use glam::{DMat4, DVec3, dvec3};

use super::camera::{Mode, Rig};
use super::population::Population;
use super::scenery::Land;
use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::math::smoothstep;
use crate::compile::World;
use crate::ui::ground_view::GroundView;
use crate::ui::mark::Mark;

/// The tangent of half the vertical field of view, in a pane at least [`USUAL_ASPECT`] wide.
const OUTSIDE_HALF_HEIGHT: f64 = 0.325;
const INSIDE_HALF_HEIGHT: f64 = 0.42;
const USUAL_ASPECT: f64 = 1.7;
/// The share of a globe's radius that its mountains rise by, at most. A small world would be no ball otherwise.
const GLOBE_RELIEF: f64 = 0.025;
/// From afar, slopes are shaded as if this much steeper, or gentle ground would look flat.
const FAR_STEEPENING: f32 = 0.9;
/// The line from a marker to the eye is tested against the ground in this many steps.
const SIGHT_STEPS: u8 = 20;
/// Within this many cells of the eye, places are on the surface and not on the grid.
const NEAR_CELLS: f64 = 30.0;
/// A marker steps back when its model is this many points across, or its shape this many.
const PLAIN_MODEL: f64 = 9.0;
const PLAIN_SHAPE: f64 = 110.0;

pub(super) struct Lens<'a> {
    land: &'a Keyed<Land>,
    pane: Rect,
    pub sight: Sight,
    /// What can be picked, and the world that it belongs to.
    pub population: Option<(&'a Arc<World>, &'a Keyed<Population>)>,
}

/// Its positions are in the scene: the world with its heights stretched, or bent into a globe.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sight {
    pub map: Lattice,
    pub mode: Mode,
    pub stretch: f64,
    /// The factor by which slopes are steepened for shading.
    pub steepening: f32,
    pub eye: DVec3,
    /// What an orbit looks at, and otherwise the place under the camera.
    pub focus: Point,
    /// From the scene to clip space.
    pub matrix: DMat4,
    /// The ray through the middle of the pane, and what its right and its top edge add to that.
    pub rays: [DVec3; 3],
    /// The radians that one point of the screen covers.
    pub point_angle: f64,
    /// From 0 where the map is seen from within, to 1 where it is a model on a table.
    pub detachment: f32,
}

/// The orbit that a view starts in, from just far enough away to show every corner of the map.
pub(super) fn overview(land: &Keyed<Land>, pane: Rect) -> Rig {
    const STEP: f64 = 1.03;
    const MOST_STEPS: usize = 50;
    let (width, depth) = (land.map.width(), land.map.depth());
    let corners =
        [(0.0, 0.0), (width, 0.0), (0.0, depth), (width, depth)].map(|(x, z)| Point::new(x, z));
    let shows_all = |rig: Rig| {
        let sight = Lens::new(rig, land, pane).sight;
        corners.iter().all(|&corner| {
            [land.extent.0.into(), land.rough_height(corner)].iter().all(|&height| {
                let clip = sight.matrix * sight.position(corner, height).extend(1.0);
                clip.x.abs().max(clip.y.abs()) < 0.96 * clip.w
            })
        })
    };
    let mut rig = Rig::default();
    for _ in 0..MOST_STEPS {
        if shows_all(rig) {
            break;
        }
        rig = rig.backed_off(STEP);
    }
    rig
}

pub(super) fn globe_radius(map: Lattice) -> f64 {
    map.width() / TAU
}

/// The radius of the highest ground on a globe, at most.
pub(super) fn globe_top(stretch: f64, map: Lattice) -> f64 {
    globe_radius(map) * (1.0 + stretch * GLOBE_RELIEF)
}

fn globe_flattening(land: &Land) -> f64 {
    let (low, high) = land.extent;
    (GLOBE_RELIEF * globe_radius(land.map) / f64::from(high.max(-low))).min(1.0)
}

/// The way from a globe's middle to a place, whose north and south edges are the poles.
pub(super) fn on_the_globe(at: Point, map: Lattice) -> DVec3 {
    let (east, ahead) = (TAU * at.x / map.width()).sin_cos();
    let (up, out) = (PI * (0.5 - at.z / map.depth())).sin_cos();
    dvec3(out * east, up, out * ahead)
}

impl Sight {
    pub fn position(&self, at: Point, height: f64) -> DVec3 {
        match self.mode {
            Mode::Globe => {
                on_the_globe(at, self.map) * (globe_radius(self.map) + self.stretch * height)
            }
            _ => dvec3(at.x, self.stretch * height, at.z),
        }
    }

    /// The graphics card is given offsets from here, since it has too few digits for a large map.
    pub fn origin(&self) -> Point {
        if self.mode == Mode::Globe { Point::default() } else { Point::new(self.eye.x, self.eye.z) }
    }

    /// From the eye to about the nearest point of a rectangle of ground.
    pub fn distance_to(&self, [from, to]: [Point; 2], height: impl Fn(Point) -> f64) -> f64 {
        let under = if self.mode == Mode::Globe { self.focus } else { self.origin() };
        let middle = (from + to) * 0.5;
        let toward = middle
            + if self.mode == Mode::Globe {
                self.map.offset(middle, under)
            } else {
                under - middle
            };
        let nearest = Point::new(toward.x.clamp(from.x, to.x), toward.z.clamp(from.z, to.z));
        self.position(nearest, height(nearest)).distance(self.eye)
    }

    /// False only if the whole of a box is beyond one side of the view.
    pub fn may_see(&self, corners: [Point; 2], heights: [f64; 2]) -> bool {
        if self.mode == Mode::Globe {
            let horizon = (self.eye.length_squared() - globe_radius(self.map).powi(2)).sqrt();
            return self.distance_to(corners, |_| 0.0) < 1.25 * horizon;
        }
        // Each bit of a corner's number says which end of one axis it lies at.
        let clipped: [_; 8] = std::array::from_fn(|corner| {
            let at = Point::new(corners[corner & 1].x, corners[corner >> 1 & 1].z);
            self.matrix * self.position(at, heights[corner >> 2]).extend(1.0)
        });
        let is_beyond =
            |axis: usize, sign: f64| clipped.iter().all(|clip| sign * clip[axis] > clip.w);
        !(0..3).any(|axis| is_beyond(axis, 1.0) || is_beyond(axis, -1.0))
    }

    /// The same for a ball at an offset from the eye, judged by the left and the right side.
    pub fn may_see_ball(&self, offset: DVec3, radius: f64) -> bool {
        let [ahead, right, _] = self.rays;
        let slope = right.length();
        offset.dot(right).abs() / slope
            < slope * offset.dot(ahead) + radius * self.stretch.max(1.0) * (1.0 + slope)
    }
}

impl<'a> Lens<'a> {
    pub fn new(rig: Rig, land: &'a Keyed<Land>, pane: Rect) -> Self {
        let side = land.map.longer_side();
        let (eye, ahead) = rig.eye(land);
        let aspect = f64::from(pane.width().max(1.0) / pane.height().max(1.0));
        let is_outside = matches!(rig.mode, Mode::Orbit | Mode::Globe);
        // A tall pane shows more above and below, and not less to the sides.
        let up = if is_outside { OUTSIDE_HALF_HEIGHT } else { INSIDE_HALF_HEIGHT }
            * (USUAL_ASPECT / aspect).max(1.0);
        let altitude = match rig.mode {
            Mode::Globe => eye.length() - globe_top(rig.stretch(), land.map),
            _ => eye.y - rig.stretch() * land.rough_height(Point::new(eye.x, eye.z)),
        };
        let near = (0.1 * altitude.min(0.1 * side)).max(0.3_f64.min(1e-3 * side));
        let far = eye.length() + 2.0 * side;
        let right = ahead.cross(DVec3::Y).normalize();
        let sight = Sight {
            map: land.map,
            mode: rig.mode,
            stretch: rig.stretch()
                * if rig.mode == Mode::Globe { globe_flattening(land) } else { 1.0 },
            steepening: rig.stretch() as f32 * (1.0 + FAR_STEEPENING * rig.detachment()),
            focus: rig.place(land),
            matrix: opengl::perspective(2.0 * up.atan(), aspect, near, far)
                * view::look_to_mat4(eye, ahead, DVec3::Y),
            rays: [ahead, right * (up * aspect), right.cross(ahead) * up],
            point_angle: 2.0 * up / f64::from(pane.height().max(1.0)),
            detachment: rig.detachment(),
            eye,
        };
        Self { land, pane, sight, population: None }
    }

    fn position(&self, at: Point) -> DVec3 {
        let rough = self.sight.position(at, self.land.rough_height(at));
        let is_near = rough.distance(self.sight.eye) < NEAR_CELLS * self.land.map.cell;
        if is_near { self.sight.position(at, self.land.height(at)) } else { rough }
    }

    fn ray(&self, on_screen: Pos2) -> DVec3 {
        let [ahead, right, up] = self.sight.rays;
        let offset = 2.0 * (on_screen - self.pane.center()) / self.pane.size();
        (ahead + right * f64::from(offset.x) - up * f64::from(offset.y)).normalize()
    }

    fn is_underground(&self, point: DVec3) -> bool {
        let under = Point::new(point.x, point.z);
        self.land.map.contains(under) && self.position(under).y >= point.y
    }

    /// How far along a ray it first meets the ground.
    fn distance_to_the_ground(&self, ray: DVec3) -> Option<f64> {
        let map = self.land.map;
        let mut along = 0.0;
        while along < 8.0 * map.longer_side() {
            // The steps lengthen with distance, where a pixel covers more ground.
            let mut step = 0.01 * along + 0.05 * map.cell;
            if self.is_underground(self.sight.eye + ray * (along + step)) {
                for _ in 0..8 {
                    step /= 2.0;
                    if !self.is_underground(self.sight.eye + ray * (along + step)) {
                        along += step;
                    }
                }
                return Some(along);
            }
            along += step;
        }
        None
    }

    fn place_on_the_globe(&self, ray: DVec3) -> Option<Point> {
        let Sight { map, eye, .. } = self.sight;
        let nearest = eye - ray * eye.dot(ray);
        let inside = globe_radius(map).powi(2) - nearest.length_squared();
        let way = (inside >= 0.0).then(|| (nearest - ray * inside.sqrt()).normalize())?;
        Some(Point::new(
            way.x.atan2(way.z).rem_euclid(TAU) / TAU * map.width(),
            (0.5 - way.y.asin() / PI) * map.depth(),
        ))
    }
}

impl GroundView for Lens<'_> {
    fn identity(&self) -> Id {
        let population = self.population.map(|(_, population)| Keyed::key_of(population));
        let matrix = self.sight.matrix.to_cols_array().map(f64::to_bits);
        Id::unique((matrix, self.sight.stretch.to_bits(), Keyed::key_of(self.land), population))
    }

    fn project(&self, at: Point) -> Option<Pos2> {
        let clip = self.sight.matrix * self.position(at).extend(1.0);
        let shares = [0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w];
        let is_round_the_back = self.sight.mode == Mode::Globe && self.is_hidden(at);
        (clip.w > 0.0 && !is_round_the_back)
            .then(|| self.pane.lerp_inside(shares.map(|share| share as f32)))
    }

    fn place(&self, on_screen: Pos2) -> Option<Point> {
        let ray = self.ray(on_screen);
        if self.sight.mode == Mode::Globe {
            return self.place_on_the_globe(ray);
        }
        let met = self.sight.eye + ray * self.distance_to_the_ground(ray)?;
        Some(self.land.map.confine(Point::new(met.x, met.z)))
    }

    fn metres_a_point(&self, near: Point) -> f64 {
        self.sight.point_angle * self.position(near).distance(self.sight.eye)
    }

    fn is_hidden(&self, at: Point) -> bool {
        let foot = self.position(at);
        let eye = self.sight.eye;
        if self.sight.mode == Mode::Globe {
            return foot.dot(eye - foot) < 0.0;
        }
        let top = foot + DVec3::Y * 0.012 * eye.distance(foot);
        // The steps are closest at the two ends, where the hills that hide it are.
        (1..SIGHT_STEPS).any(|step| {
            self.is_underground(
                top.lerp(eye, smoothstep(0.0, SIGHT_STEPS.into(), step.into()).into()),
            )
        })
    }

    fn lift(&self) -> f32 {
        15.0
    }

    fn shows_models_of(&self, pattern: usize) -> bool {
        self.population.is_some_and(|(_, population)| {
            population.sizes.get(pattern).is_some_and(|&size| size > 0.0)
        })
    }

    fn is_plain_to_see(&self, pattern: usize, at: Point, radius: f64) -> bool {
        let size =
            self.population.and_then(|(_, population)| population.sizes.get(pattern).copied());
        let metres = self.metres_a_point(at);
        self.population.is_some()
            && (f64::from(size.unwrap_or_default()) > PLAIN_MODEL * metres
                || 2.0 * radius > PLAIN_SHAPE * metres)
    }

    fn model_at(&self, on_screen: Pos2) -> Option<(&Arc<World>, Mark)> {
        let (world, population) = self.population?;
        let ray = self.ray(on_screen);
        let unstretched = dvec3(1.0, 1.0 / self.sight.stretch, 1.0);
        let (mark, distance) = population.hit(self.sight.eye * unstretched, ray * unstretched)?;
        self.distance_to_the_ground(ray)
            .is_none_or(|ground| distance < ground + 1.0)
            .then_some((world, mark))
    }
}
