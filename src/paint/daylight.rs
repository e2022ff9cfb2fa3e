//! The sun and the sky at a time of day, and the shadows that the ground casts.

use glam::{Vec3, vec3};

use crate::base::grid::Grid;
use crate::base::math::{greater, lerp, smoothstep};

/// Degrees above the horizon at noon, and at the first and the last hour.
const NOON: f32 = 56.0;
const DUSK: f32 = 3.0;

/// Colours are linear, and 1 is white.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Daylight {
    /// East, up and south.
    pub sunward: Vec3,
    pub sun: Vec3,
    /// What falls on a level surface in the shade.
    pub ambient: Vec3,
    /// What the palette's sky and haze are multiplied by.
    pub sky: Vec3,
    pub haze: Vec3,
}

impl Daylight {
    /// The sun rises in the east at 5, is south at 12, and sets in the west at 19.
    pub fn at(hour: f64) -> Self {
        let past_noon = ((hour - 12.0) / 7.0).clamp(-1.0, 1.0) as f32;
        let height = lerp(DUSK, NOON, libm::cosf(past_noon * std::f32::consts::FRAC_PI_2));
        let (up, level) = libm::sincosf(height.to_radians());
        let (west, south) = libm::sincosf((100.0 * past_noon).to_radians());
        let day = smoothstep(0.0, 32.0, height);
        Self {
            sunward: vec3(-west * level, up, south * level),
            sun: vec3(1.9, 0.85, 0.35).lerp(vec3(1.25, 1.13, 0.92), day),
            ambient: vec3(0.26, 0.25, 0.36).lerp(vec3(0.36, 0.42, 0.54), day),
            sky: vec3(0.55, 0.5, 0.62).lerp(Vec3::ONE, day),
            haze: vec3(1.25, 0.68, 0.42).lerp(Vec3::ONE, day),
        }
    }

    /// How much of the sun reaches each sample past the ground toward it, from 0 to 1.
    pub fn sunlit(&self, heights: &Grid<f32>, cell: f32) -> Grid<f32> {
        let shape = heights.shape();
        let Vec3 { x, y, z } = self.sunward;
        // Lines of samples are taken from the sun's side, and each hands its shadows on to the next.
        let by_columns = x.abs() > z.abs();
        let (ahead, aside) = if by_columns { (x, z) } else { (z, x) };
        let (lines, length) =
            if by_columns { (shape.columns, shape.rows) } else { (shape.rows, shape.columns) };
        let fall = cell * y / ahead.abs();
        let drift = aside / ahead.abs();
        let mut lit = Grid::filled(shape, 1.0);
        let mut shadows = vec![heights.extent().0; length];
        let mut next = shadows.clone();
        for line in (0..lines).map(|line| if ahead > 0.0 { lines - 1 - line } else { line }) {
            for (along, top) in next.iter_mut().enumerate() {
                let beside = along.saturating_add_signed(drift.signum() as isize).min(length - 1);
                let shadow = lerp(shadows[along], shadows[beside], drift.abs()) - fall;
                let sample =
                    if by_columns { shape.index(line, along) } else { shape.index(along, line) };
                lit[sample] = smoothstep(0.35 * cell, -0.05 * cell, shadow - heights[sample]);
                *top = greater(shadow, heights[sample]);
            }
            std::mem::swap(&mut shadows, &mut next);
        }
        lit
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Shape;

    #[test]
    fn a_hill_s_shadow_points_away_from_the_sun() {
        let tower = Grid::from_fn(Shape::flat(41, 41), |column, row| {
            if column.abs_diff(20).max(row.abs_diff(20)) < 4 { 150.0 } else { 0.0 }
        });
        for (hour, shaded, lit) in
            [(6.0, (10, 20), (30, 20)), (12.0, (20, 13), (20, 27)), (18.0, (30, 20), (10, 20))]
        {
            let light = Daylight::at(hour).sunlit(&tower, 10.0);
            assert_eq!(
                [light.at(shaded.0, shaded.1), light.at(lit.0, lit.1)],
                [0.0, 1.0],
                "{hour}"
            );
        }
    }
}
