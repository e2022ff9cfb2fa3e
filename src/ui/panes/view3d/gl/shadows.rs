//! The shadows that things cast near the eye, as a picture of their depths from the sun.

use glam::dcamera::rh::{proj::opengl, view};
use glam::{DVec3, dvec3};
use three_d::{
    ClearState, Context, CoreError, DepthTexture2D, Mat4, SquareMatrix, Viewport, Wrapping,
};

use super::programs::from_offsets;
use crate::base::geometry::Point;
use crate::ui::panes::view3d::camera::Mode;
use crate::ui::panes::view3d::shot::Shot;

/// Metres from the middle of what a picture of 1,024 texels covers to its edge: at eye level, and at most. From
/// farther off, the shadows are too small to see.
const LEAST_REACH: f64 = 80.0;
const MOST_REACH: f64 = 700.0;
/// Metres toward the sun and away from it, beyond the reach, within which a thing still counts.
const DEPTH: f64 = 300.0;

pub(super) struct Shadows {
    pub depths: DepthTexture2D,
    /// From offsets to the picture's clip space.
    pub matrix: Mat4,
    /// Its middle and its reach. None if there are no shadows.
    pub covered: Option<(DVec3, f64)>,
}

impl Shadows {
    pub fn new(context: &Context, side: u32) -> Self {
        let depths = DepthTexture2D::new::<f32>(
            context,
            side,
            side,
            Wrapping::ClampToEdge,
            Wrapping::ClampToEdge,
        );
        Self { depths, matrix: Mat4::identity(), covered: None }
    }

    /// The metres across one texel, or 0 if there are no shadows.
    pub fn texel(&self) -> f64 {
        self.covered.map_or(0.0, |(_, reach)| 2.0 * reach / f64::from(self.depths.width()))
    }

    pub fn aim(&mut self, context: &Context, Shot { scenery, sight, budget, .. }: &Shot) {
        let land = &scenery.land;
        let origin = sight.origin();
        let looked_at = if sight.mode == Mode::Orbit { sight.focus } else { origin };
        let distance = sight.position(looked_at, land.rough_height(looked_at)).distance(sight.eye);
        let sharpness = (f64::from(budget.shadow_side) / 1024.0).sqrt();
        // It doubles in steps, so that its texels keep their places as the eye moves.
        let doublings = (if sight.mode == Mode::Orbit { 0.6 } else { 3.0 } * distance
            / (LEAST_REACH * sharpness))
            .log2()
            .ceil()
            .max(0.0);
        let reach = LEAST_REACH * sharpness * doublings.exp2();
        if sight.mode == Mode::Globe || reach > MOST_REACH * sharpness {
            self.covered = None;
            return;
        }
        if self.depths.width() != budget.shadow_side {
            *self = Self::new(context, budget.shadow_side);
        }
        let ahead = Point::new(sight.rays[0].x, sight.rays[0].z);
        let middle =
            if sight.mode == Mode::Orbit { looked_at } else { origin + ahead * (0.7 * reach) };
        let centre = dvec3(middle.x, land.rough_height(middle), middle.z);
        self.covered = Some((centre, reach));

        let view = view::look_to_mat4(DVec3::ZERO, -scenery.daylight.sunward.as_dvec3(), DVec3::Y);
        let DVec3 { x, y, z } =
            (view.transform_point3(centre) / self.texel()).round() * self.texel();
        let depth = reach + DEPTH;
        let lens = opengl::orthographic(
            x - reach,
            x + reach,
            y - reach,
            y + reach,
            -z - depth,
            -z + depth,
        );
        self.matrix = from_offsets(lens * view, origin);
    }

    pub fn draw(&self, casters: impl FnOnce(Mat4, Viewport)) -> Result<(), CoreError> {
        let viewport = Viewport::new_at_origo(self.depths.width(), self.depths.height());
        self.depths.as_depth_target().clear(ClearState::depth(1.0)).write::<CoreError>(|| {
            casters(self.matrix, viewport);
            Ok(())
        })?;
        Ok(())
    }
}
