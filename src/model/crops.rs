//! A farmer's field, whose rows follow the ground.

use glam::{Vec3, vec3};

use super::builder::{Builder, shade};
use crate::base::color::Color;

const CROPS: [Color; 4] =
    [Color::hex(0xd2b152), Color::hex(0x8fae45), Color::hex(0xc9a748), Color::hex(0x83623f)];
/// Metres between two rows, and between two places along one at which it meets the ground.
const ROW: f32 = 2.2;
const STEP: f32 = 9.0;
const MOST_ROWS: f32 = 48.0;
const MOST_STEPS: f32 = 24.0;

/// `ground` gives the height at an X and a Z of the model's own.
pub(super) fn field(field: &mut Builder, width: f32, depth: f32, ground: impl Fn(f32, f32) -> f32) {
    let crop = field.pick("crop", &CROPS);
    let rows = (depth / if field.is_fine { ROW } else { STEP }).clamp(1.0, MOST_ROWS) as usize;
    let steps = (width / STEP).clamp(1.0, MOST_STEPS) as usize;
    let furrow = |row: usize| {
        let z = depth * (row as f32 / rows as f32 - 0.5);
        let place = |step: usize| width * (step as f32 / steps as f32 - 0.5);
        Vec::from_iter((0..=steps).map(place).map(|x| vec3(x, ground(x, z), z)))
    };
    let mut behind = furrow(0);
    for row in 0..rows {
        let ahead = furrow(row + 1);
        for step in 0..steps {
            let [a, b, c, d] = [ahead[step], ahead[step + 1], behind[step + 1], behind[step]];
            let color = shade(crop, field.between("row", row, -0.08, 0.04));
            if field.is_fine {
                let [left, right] = [a.midpoint(d), b.midpoint(c)].map(|at| at + Vec3::Y * 0.55);
                let [a, b, c, d] = [a, b, c, d].map(|at| at + Vec3::Y * 0.12);
                field.face(&[a, b, right, left], color);
                field.face(&[left, right, c, d], color);
            } else {
                // From afar the ground's mesh is coarse, and would cut through anything lower.
                field.face(&[a, b, c, d].map(|at| at + Vec3::Y * 0.7), color);
            }
        }
        behind = ahead;
    }
}
