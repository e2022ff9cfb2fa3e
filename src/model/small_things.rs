//! Rocks, tents, the figure, and the block that stands for any other type.

use glam::{Vec3, vec3};

use super::builder::{Builder, shade};
use super::buildings::{STONES, TIMBER};
use crate::base::color::Color;

/// About a metre in radius.
pub(super) fn rock(rock: &mut Builder) {
    let stone = shade(rock.pick("stone", &STONES), -0.14);
    let radii =
        vec3(1.0, rock.between("height", 0, 0.55, 0.95), rock.between("depth", 0, 0.65, 0.95));
    rock.lump(Vec3::Y * 0.15, radii, 0, stone);
    if rock.is_fine && rock.pick("chip", &[true, false]) {
        rock.lump(vec3(0.75, 0.0, 0.55), radii * 0.45, 1, shade(stone, 0.06));
    }
}

pub(super) fn tent(tent: &mut Builder) {
    let cloth =
        tent.pick("cloth", &[Color::hex(0xe2d5b4), Color::hex(0xb98c5a), Color::hex(0xa85a44)]);
    let height = tent.between("height", 0, 2.3, 2.9);
    let opening =
        |z: f32, back: f32| [vec3(-0.6, -0.1, z), vec3(0.6, -0.1, z), vec3(0.0, 1.7, z - back)];
    if tent.pick("round", &[true, false]) {
        let rings = [
            (2.4, -1.0, cloth),
            (2.1, 1.7, cloth),
            (2.3, 1.6, TIMBER),
            (0.0, height + 1.0, shade(cloth, -0.1)),
        ];
        tent.lathe(Vec3::ZERO, 8, &rings);
        tent.face(&opening(2.2, 0.18), shade(TIMBER, -0.4));
        tent.beam(Vec3::Y * height, Vec3::Y * (height + 1.7), 0.08, TIMBER);
    } else {
        tent.at(Vec3::Y * -0.7, 90.0, |tent| {
            tent.gable_roof(
                Vec3::ZERO,
                vec3(4.2, height + 0.5, 4.4),
                0.1,
                [cloth, shade(cloth, -0.1)],
            );
        });
        tent.face(&opening(2.14, 0.0), shade(TIMBER, -0.4));
    }
}

/// A metre each way above the ground, and as deep below it.
pub(super) fn block(block: &mut Builder) {
    let grey = shade(Color::hex(0xcfc8bb), block.between("grey", 0, -0.12, 0.0));
    block.block(Vec3::NEG_Y, vec3(1.0, 2.0, 1.0), grey);
}

/// A person of 1.8 m.
pub(super) fn figure(figure: &mut Builder) {
    let coat =
        figure.pick("coat", &[Color::hex(0xb8402f), Color::hex(0x35608a), Color::hex(0xc9962f)]);
    let skin = Color::hex(0xd9a884);
    for side in [-1.0, 1.0] {
        figure.beam(
            vec3(0.1 * side, 0.95, 0.0),
            vec3(0.11 * side, 0.28, 0.06 * side),
            0.16,
            Color::hex(0x4a4a55),
        );
        figure.block(vec3(0.11 * side, 0.0, 0.06 * side + 0.02), vec3(0.15, 0.3, 0.22), TIMBER);
        let wrist = vec3(0.25 * side, 0.92, -0.07 * side);
        figure.beam(vec3(0.19 * side, 1.43, 0.0), wrist, 0.1, shade(coat, -0.1));
        figure.beam(wrist, wrist - Vec3::Y * 0.1, 0.08, skin);
    }
    figure.lathe(
        Vec3::ZERO,
        8,
        &[
            (0.0, 0.8, coat),
            (0.23, 0.8, coat),
            (0.18, 1.05, coat),
            (0.22, 1.44, coat),
            (0.05, 1.53, coat),
        ],
    );
    figure.lump(vec3(0.0, 1.69, -0.03), vec3(0.115, 0.1, 0.115), 0, TIMBER);
    figure.block(vec3(0.0, 1.08, -0.22), vec3(0.28, 0.34, 0.14), Color::hex(0x8a6c48));
    figure.lathe(
        Vec3::ZERO,
        8,
        &[
            (0.05, 1.5, skin),
            (0.105, 1.6, skin),
            (0.115, 1.66, skin),
            (0.105, 1.75, TIMBER),
            (0.0, 1.8, TIMBER),
        ],
    );
}
