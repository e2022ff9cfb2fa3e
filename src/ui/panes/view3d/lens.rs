//! A camera made concrete for one scenery and one pane.

use eframe::egui::{Id, Pos2, Rect};
use three_d::{Camera, InnerSpace, Mat4, Vec3, Viewport, degrees, vec3};

use super::camera::{Mode, Rig};
use super::scenery::Scenery;
use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::base::math::smoothstep;
use crate::chunk::Viewer;
use crate::ui::ground_view::GroundView;

/// The tangent of half the vertical field of view, in a pane at least [`USUAL_ASPECT`] wide.
const MODEL_HALF_HEIGHT: f32 = 0.325;
const INSIDE_HALF_HEIGHT: f32 = 0.42;
const USUAL_ASPECT: f32 = 1.7;
/// The line from a marker to the eye is tested against the ground in this many steps.
const SIGHT_STEPS: u8 = 20;

pub(super) struct Lens<'a> {
    scenery: &'a Scenery,
    pane: Rect,
    pub viewer: Viewer,
    pub sight: Sight,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sight {
    pub eye: Vec3,
    /// From metres to clip space.
    pub matrix: Mat4,
    /// The ray through the middle of the pane, and what its right and its top edge add to that.
    pub rays: [Vec3; 3],
    /// Whether the map is seen as a model on a table, rather than from within.
    pub is_model: bool,
}

impl<'a> Lens<'a> {
    pub fn new(rig: Rig, scenery: &'a Scenery, pane: Rect) -> Self {
        let (below, altitude) = rig.eye(scenery);
        let side = scenery.lattice.longer_side();
        let eye = scenery.position(below) + vec3(0.0, altitude as f32, 0.0);
        let is_model = rig.mode == Mode::Orbit;
        let level = Point::toward(rig.yaw);
        let (dive, run) = rig.pitch.to_radians().sin_cos();
        let ahead = if is_model {
            (scenery.position(rig.place(scenery)) - eye).normalize()
        } else {
            vec3((level.x * run) as f32, -dive as f32, (level.z * run) as f32)
        };
        let viewport =
            Viewport::new_at_origo(pane.width().max(1.0) as u32, pane.height().max(1.0) as u32);
        // A tall pane shows more above and below, and not less to the sides.
        let half_height = if is_model { MODEL_HALF_HEIGHT } else { INSIDE_HALF_HEIGHT };
        let up = half_height * (USUAL_ASPECT / viewport.aspect()).max(1.0);
        let near = 0.1 * altitude.min(0.1 * side);
        let far = altitude + (below - scenery.lattice.centre()).length() + 2.0 * side;
        let target = eye + ahead * side as f32;
        let camera = Camera::new_perspective(
            viewport,
            eye,
            target,
            Vec3::unit_y(),
            degrees(2.0 * up.atan().to_degrees()),
            near as f32,
            far as f32,
        );
        let right = ahead.cross(Vec3::unit_y()).normalize();
        let rays = [ahead, right * (up * viewport.aspect()), right.cross(ahead) * up];
        let sight = Sight { eye, matrix: camera.projection() * camera.view(), rays, is_model };
        Self {
            scenery,
            pane,
            viewer: Viewer { focus: rig.place(scenery), eye: below, altitude },
            sight,
        }
    }
}

impl Sight {
    /// False only if the whole of a box is beyond one side of the view.
    pub fn may_see(&self, bounds: [[f32; 3]; 2]) -> bool {
        // Each bit of a corner's number says which end of one axis it lies at.
        let corners: [_; 8] = std::array::from_fn(|corner| {
            let position = [0, 1, 2].map(|axis| bounds[corner >> axis & 1][axis]);
            self.matrix * Vec3::from(position).extend(1.0)
        });
        for axis in 0..3 {
            for sign in [1.0, -1.0] {
                if corners.iter().all(|clip| sign * clip[axis] > clip.w) {
                    return false;
                }
            }
        }
        true
    }
}

impl GroundView for Lens<'_> {
    fn identity(&self) -> Id {
        let matrix: &[f32; 16] = self.sight.matrix.as_ref();
        Id::unique((matrix.map(f32::to_bits), Keyed::key_of(&self.scenery.geometry)))
    }

    fn project(&self, at: Point) -> Option<Pos2> {
        let clip = self.sight.matrix * self.scenery.position(at).extend(1.0);
        if clip.w > 0.0 {
            Some(self.pane.lerp_inside([0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w]))
        } else {
            None
        }
    }

    fn place(&self, on_screen: Pos2) -> Option<Point> {
        let [ahead, right, up] = self.sight.rays;
        let offset = 2.0 * (on_screen - self.pane.center()) / self.pane.size();
        self.scenery.hit(self.sight.eye, ahead + right * offset.x - up * offset.y)
    }

    fn metres_a_point(&self, near: Point) -> f64 {
        let [_, _, up] = self.sight.rays;
        let distance = (self.scenery.position(near) - self.sight.eye).magnitude();
        f64::from(2.0 * up.magnitude() * distance / self.pane.height())
    }

    fn is_hidden(&self, at: Point) -> bool {
        let foot = self.scenery.position(at);
        let eye = self.sight.eye;
        let top = foot + vec3(0.0, 0.012 * (eye - foot).magnitude(), 0.0);
        (1..SIGHT_STEPS).any(|step| {
            // The steps are closest at the two ends, where the hills that hide it are.
            let along = top + (eye - top) * smoothstep(0.0, SIGHT_STEPS.into(), step.into());
            let under = Point::new(along.x.into(), along.z.into());
            self.scenery.lattice.contains(under) && self.scenery.position(under).y > along.y
        })
    }

    fn lift(&self) -> f32 {
        15.0
    }
}
