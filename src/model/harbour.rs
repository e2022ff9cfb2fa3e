//! Quays and boats. The origin of each is at the water's level.

use glam::{Vec3, vec3};

use super::builder::{Builder, shade};
use super::buildings::TIMBER;
use crate::base::color::Color;

pub(super) const PLANKS: Color = Color::hex(0x9a7850);
const SAILCLOTH: [Color; 3] = [Color::hex(0xf0e9d8), Color::hex(0xb5573d), Color::hex(0xe9dcb8)];

/// 24 metres by 8.
pub(super) fn quay(quay: &mut Builder) {
    const DECK: f32 = 1.3;
    let planks = if quay.is_fine { 24 } else { 1 };
    let width = 24.0 / planks as f32;
    for plank in 0..planks {
        let color = shade(PLANKS, quay.between("plank", plank, -0.14, 0.06));
        quay.block(
            vec3((plank as f32 + 0.5) * width - 12.0, DECK - 0.3, 0.0),
            vec3(width - 0.05, 0.3, 8.0),
            color,
        );
    }
    for pile in 0..if quay.is_fine { 14 } else { 0 } {
        let foot =
            vec3(3.9 * (pile / 2) as f32 - 11.7, -8.0, if pile % 2 == 0 { 4.0 } else { -4.0 });
        quay.beam(foot, foot.with_y(DECK + 0.6), 0.42, TIMBER);
    }
    for load in 0..if quay.is_fine { 6 } else { 0 } {
        let at =
            vec3(quay.between("x", load, -10.0, 10.0), DECK, quay.between("z", load, -3.0, 1.0));
        if load % 2 == 0 {
            quay.at(at, 25.0 * load as f32, |chest| {
                chest.block(Vec3::ZERO, Vec3::splat(0.95), shade(PLANKS, 0.15))
            });
        } else {
            quay.lathe(
                at,
                7,
                &[
                    (0.33, 0.0, TIMBER),
                    (0.42, 0.5, TIMBER),
                    (0.33, 1.0, TIMBER),
                    (0.0, 1.0, PLANKS),
                ],
            );
        }
    }
}

pub(super) fn boat(boat: &mut Builder) {
    let length = boat.between("length", 0, 7.0, 10.5);
    let paint = boat
        .pick("paint", &[Color::hex(0x35608a), Color::hex(0x9c3d30), Color::hex(0x3f7058), PLANKS]);
    // How far forward each frame is, its half-width, and the height of its gunwale.
    let frames = [
        (-0.5, 0.1, 0.95),
        (-0.2, 0.16, 0.8),
        (0.15, 0.155, 0.82),
        (0.38, 0.09, 1.0),
        (0.5, 0.0, 1.3),
    ];
    let mut gunwale =
        Vec::from_iter(frames.iter().rev().map(|&(z, x, y)| vec3(x * length, y, z * length)));
    gunwale.extend(frames[..4].iter().map(|&(z, x, y)| vec3(-x * length, y, z * length)));
    let inset = |scale: Vec3, drop: f32| {
        Vec::from_iter(gunwale.iter().map(|&at| at * scale - Vec3::Y * drop))
    };
    let strake = inset(vec3(0.97, 1.0, 0.99), 0.22);
    let floor = inset(vec3(0.8, 0.0, 0.88), -0.3);
    boat.band(&inset(vec3(0.55, 0.0, 0.82), 0.5), &strake, paint);
    boat.band(&strake, &gunwale, SAILCLOTH[0]);
    boat.band(&gunwale, &floor, shade(PLANKS, -0.15));
    boat.face(&floor, PLANKS);
    let step = vec3(0.0, 0.3, 0.14 * length);
    let head = step + Vec3::Y * length;
    let clew = vec3(0.1 * length, 1.7, -0.42 * length);
    let cloth = boat.pick("sail", &SAILCLOTH);
    boat.beam(step, head, 0.16, TIMBER);
    boat.beam(step.with_y(1.6), clew, 0.12, TIMBER);
    boat.sheet(&[step.with_y(1.7), head - Vec3::Y * 0.3, clew], cloth);
    if boat.pick("jib", &[true, false]) {
        boat.sheet(&[gunwale[0], head - Vec3::Y, step + vec3(0.5, 1.3, 0.2)], cloth);
    }
}
