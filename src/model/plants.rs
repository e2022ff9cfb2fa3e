//! Trees and shrubs. A trunk goes on below the ground, so that it never floats on a slope.

use glam::{Vec3, vec3};

use super::builder::{Builder, outward, shade};
use crate::base::color::Color;

const BARK: Color = Color::hex(0x5e4632);
const NEEDLES: [Color; 3] = [Color::hex(0x2f5a38), Color::hex(0x38653a), Color::hex(0x2c5540)];
const LEAVES: [Color; 4] =
    [Color::hex(0x5b8c38), Color::hex(0x4c7f36), Color::hex(0x719a3c), Color::hex(0x55873f)];

pub(super) fn conifer(tree: &mut Builder) {
    let height = tree.between("height", 0, 12.0, 17.0);
    let radius = height * tree.between("radius", 0, 0.19, 0.24);
    let bare = height * tree.between("bare", 0, 0.13, 0.22);
    let needles = tree.pick("needles", &NEEDLES);
    if !tree.is_fine {
        return tree.lathe(
            Vec3::ZERO,
            5,
            &[(0.0, -1.0, BARK), (radius, bare, shade(needles, -0.4)), (0.0, height, needles)],
        );
    }
    tree.lathe(Vec3::ZERO, 5, &[(0.36, -2.0, BARK), (0.22, bare + 1.5, BARK)]);
    for tier in 0..5 {
        let share = tier as f32 / 5.0;
        let foot = bare + (height - bare) * share * 0.95;
        let top = (foot + (height - bare) * 0.38).min(height);
        let reach = radius * (1.0 - 0.88 * share);
        let lit = shade(needles, 0.3 * share - 0.08);
        tree.at(Vec3::ZERO, tree.between("turn", tier, 0.0, 60.0), |tree| {
            let rings =
                [(0.0, foot + 0.8, lit), (reach, foot, shade(needles, -0.3)), (0.0, top, lit)];
            tree.lathe(Vec3::ZERO, 7, &rings);
        });
    }
}

pub(super) fn broadleaf(tree: &mut Builder) {
    let height = tree.between("height", 0, 9.0, 13.0);
    let radius = height * tree.between("radius", 0, 0.34, 0.44);
    let leaves = tree.pick("leaves", &LEAVES);
    let fork = vec3(0.0, 0.3 * height, 0.0);
    tree.lathe(
        Vec3::ZERO,
        if tree.is_fine { 6 } else { 3 },
        &[(0.55, -2.0, BARK), (0.3, 0.5 * height, BARK)],
    );
    if !tree.is_fine {
        return tree.lump(Vec3::Y * 0.63 * height, vec3(radius, 0.36 * height, radius), 0, leaves);
    }
    tree.lump(
        Vec3::Y * 0.74 * height,
        vec3(0.7 * radius, 0.26 * height, 0.7 * radius),
        0,
        shade(leaves, 0.06),
    );
    for bough in 1..=4 {
        let way = outward(90.0 * bough as f32 + tree.between("way", bough, -25.0, 25.0));
        let end = way * 0.55 * radius + Vec3::Y * height * tree.between("rise", bough, 0.48, 0.64);
        let size = radius * tree.between("size", bough, 0.45, 0.62);
        tree.beam(fork, end, 0.26, BARK);
        tree.lump(
            end,
            vec3(size, 0.8 * size, size),
            bough,
            shade(leaves, tree.between("shade", bough, -0.1, 0.04)),
        );
    }
}

pub(super) fn palm(tree: &mut Builder) {
    let height = tree.between("height", 0, 7.5, 11.0);
    let lean = tree.between("lean", 0, 0.5, 2.6);
    let leaves = tree.pick("leaves", &LEAVES);
    let trunk = |share: f32| vec3(lean * share * share, height * share, 0.0);
    let joints = if tree.is_fine { 6 } else { 1 };
    for joint in 0..joints {
        let [from, to] = [joint, joint + 1].map(|joint| 1.15 * joint as f32 / joints as f32 - 0.15);
        tree.beam(
            trunk(from),
            trunk(to),
            0.46 - 0.16 * from,
            shade(Color::hex(0x8a6c48), 0.1 * (joint % 2) as f32),
        );
    }
    let fronds = if tree.is_fine { 11 } else { 5 };
    for frond in 0..fronds {
        let rise = tree.between("rise", frond, 0.1, 1.5);
        let color = shade(leaves, 0.15 * rise - 0.12);
        tree.at(trunk(1.0), 360.0 * frond as f32 / fronds as f32, |crown| {
            let rib = vec3(0.0, rise, 2.0);
            for side in [-0.75, 0.75] {
                let edge = rib + vec3(side, -0.35, 0.0);
                crown.sheet(&[Vec3::ZERO, rib, edge], color);
                crown.sheet(&[rib, vec3(0.0, 1.3 * rise - 1.7, 4.1), edge], color);
            }
        });
    }
}

pub(super) fn shrub(shrub: &mut Builder) {
    let size = shrub.between("size", 0, 0.8, 1.2);
    let leaves = shade(shrub.pick("leaves", &LEAVES), -0.1);
    shrub.lump(Vec3::Y * 0.5 * size, vec3(1.1, 0.9, 1.1) * size, 0, leaves);
    if !shrub.is_fine {
        return;
    }
    for side in 1..=2 {
        let at = outward(shrub.between("way", side, 0.0, 360.0)) * size + Vec3::Y * 0.25;
        shrub.lump(at, vec3(0.75, 0.6, 0.75) * size, side, shade(leaves, 0.1));
    }
}
