//! Houses, mills, towers and castles. Their walls go on below the ground, so that none floats on a slope.

use glam::{Vec3, vec3};

use super::builder::{Builder, outward, shade};
use crate::base::color::Color;

/// Metres by which a wall reaches below its building's origin.
const FOOTING: f32 = 3.0;
pub(super) const TIMBER: Color = Color::hex(0x54392a);
pub(super) const STONES: [Color; 3] =
    [Color::hex(0xa39d92), Color::hex(0xb3a78f), Color::hex(0x96958f)];
const GLASS: Color = Color::hex(0x2b3644);
const PLASTERS: [Color; 4] =
    [Color::hex(0xeee4cc), Color::hex(0xe6cf9f), Color::hex(0xf0ece0), Color::hex(0xdcc3a6)];
const ROOFS: [Color; 5] = [
    Color::hex(0xa9523a),
    Color::hex(0xb9954f),
    Color::hex(0x5d6673),
    Color::hex(0x8d4634),
    Color::hex(0xb56540),
];
const SHUTTERS: [Color; 3] = [Color::hex(0x46704f), Color::hex(0x45628a), Color::hex(0x8c3d32)];

/// On a wall that faces +Z, from the middle of its sill.
fn window(wall: &mut Builder, x: f32, y: f32, shutters: Color) {
    wall.panel(vec3(x, y, 0.05), 1.5, 1.05, shutters);
    wall.panel(vec3(x, y, 0.08), 0.8, 1.05, GLASS);
    wall.panel(vec3(x, y, 0.11), 0.07, 1.05, PLASTERS[2]);
    wall.panel(vec3(x, y + 0.5, 0.11), 0.8, 0.07, PLASTERS[2]);
}

/// A round-headed opening, on a wall that faces +Z.
fn archway(wall: &mut Builder, foot: Vec3, width: f32, height: f32, color: Color) {
    let radius = width / 2.0;
    let mut outline = vec![foot - Vec3::X * radius, foot + Vec3::X * radius];
    for step in 0..=4 {
        let way = outward(45.0 * step as f32) * radius;
        outline.push(foot + vec3(way.z, height - radius + way.x, 0.0));
    }
    wall.face(&outline, color);
}

/// Ten metres by seven, with its roof.
pub(super) fn house(house: &mut Builder) {
    const STOREY: f32 = 2.6;
    let [width, depth] = [9.2, 6.2];
    let storeys = house.pick("storeys", &[1, 2, 1, 2, 1]);
    let eaves = 0.5 + STOREY * storeys as f32;
    let rise = house.between("rise", 0, 2.6, 3.6);
    let plaster = house.pick("plaster", &PLASTERS);
    let stone = house.pick("stone", &STONES);
    house.block(Vec3::Y * -FOOTING, vec3(width, eaves + FOOTING, depth), plaster);
    house.gable_roof(
        Vec3::Y * eaves,
        vec3(width, rise, depth),
        0.45,
        [house.pick("roof", &ROOFS), plaster],
    );
    if !house.is_fine {
        return;
    }
    house.block(
        Vec3::Y * -FOOTING,
        vec3(width + 0.3, FOOTING + 0.55, depth + 0.3),
        shade(stone, -0.15),
    );
    house.block(
        vec3(house.pick("chimney", &[-3.2, 3.0]), eaves, -0.7),
        vec3(0.8, rise + 0.9, 0.8),
        stone,
    );
    let shutters = house.pick("shutters", &SHUTTERS);
    let is_framed = house.pick("framed", &[true, true, false]);
    let door = house.pick("door", &[1, 2]);
    house.on_each_side(width, depth, |wall, side, across| {
        let bays = if side % 2 == 0 { 4 } else { 2 };
        let x = |bay: f32| across * (bay / bays as f32 - 0.5);
        for (storey, bay) in (0..storeys).flat_map(|storey| (0..bays).map(move |bay| (storey, bay)))
        {
            let middle = x(bay as f32 + 0.5);
            if (side, storey, bay) == (0, 0, door) {
                archway(wall, vec3(middle, 0.1, 0.18), 1.15, 2.25, TIMBER);
                wall.block(vec3(middle, -1.0, 0.5), vec3(1.6, 1.15, 0.8), stone);
            } else if side == 0
                || wall.between("window", 20 * side + 5 * storey + bay, 0.0, 1.0) < 0.65
            {
                window(wall, middle, 1.35 + STOREY * storey as f32, shutters);
            }
        }
        if is_framed {
            for post in 0..=bays {
                wall.panel(
                    vec3(x(post as f32) * (1.0 - 0.2 / across), 0.5, 0.04),
                    0.2,
                    eaves - 0.5,
                    TIMBER,
                );
            }
            for floor in 1..=storeys {
                wall.panel(vec3(0.0, 0.3 + STOREY * floor as f32, 0.04), across, 0.2, TIMBER);
            }
        }
    });
}

/// A windmill.
pub(super) fn mill(mill: &mut Builder) {
    let height = mill.between("height", 0, 10.0, 13.0);
    let wall = mill.pick("wall", &[PLASTERS[0], PLASTERS[2], STONES[1]]);
    let roof = mill.pick("roof", &ROOFS);
    let rings = [
        (4.2, -FOOTING, wall),
        (4.0, 1.0, STONES[0]),
        (2.7, height, wall),
        (3.1, height, TIMBER),
        (0.0, height + 3.2, roof),
    ];
    mill.lathe(Vec3::ZERO, 8, &rings);
    archway(mill, vec3(0.0, 0.0, 3.85), 1.3, 2.3, TIMBER);
    let hub = vec3(0.0, height + 0.4, 4.2);
    mill.beam(hub.with_z(1.0), hub + Vec3::Z * 0.3, 0.6, TIMBER);
    for sail in 0..4 {
        let way = outward(90.0 * sail as f32 + mill.between("turn", 0, 15.0, 75.0));
        let along = vec3(way.x, way.z, 0.0) * 0.78 * height;
        let across = vec3(way.z, -way.x, 0.0) * 1.9;
        mill.beam(hub, hub + along, 0.25, TIMBER);
        mill.sheet(
            &[hub + along * 0.2, hub + along, hub + along + across, hub + along * 0.2 + across],
            PLASTERS[2],
        );
    }
}

/// Along the top of a wall that faces +Z.
fn battlements(wall: &mut Builder, width: f32, top: f32, stone: Color) {
    let count = (width / 2.2).round().max(2.0);
    for merlon in 0..if wall.is_fine { count as usize } else { 0 } {
        let x = (width - 1.2) * (merlon as f32 / (count - 1.0) - 0.5);
        wall.block(vec3(x, top, -0.3), vec3(1.2, 1.1, 0.6), stone);
    }
}

/// With no roof, it has battlements.
fn round_tower(tower: &mut Builder, radius: f32, height: f32, stone: Color, roof: Option<Color>) {
    let sides = if tower.is_fine { 12 } else { 6 };
    let head = radius + 0.55;
    let cap =
        roof.map_or((0.0, height, shade(stone, -0.1)), |roof| (0.0, height + 1.9 * radius, roof));
    let dark = shade(stone, -0.25);
    let rings = [
        (radius + 0.7, -2.0 * FOOTING, stone),
        (radius, 2.5, shade(stone, -0.1)),
        (radius, height - 2.6, stone),
        (head, height - 1.9, dark),
        (head, height, stone),
        (head + if roof.is_some() { 0.5 } else { 0.0 }, height, dark),
        cap,
    ];
    tower.lathe(Vec3::ZERO, sides, &rings);
    for side in 0..if tower.is_fine { sides } else { 0 } {
        tower.at(Vec3::ZERO, 30.0 * side as f32, |face| {
            if roof.is_none() {
                face.block(
                    vec3(0.0, height, 0.966 * head - 0.3),
                    vec3(0.3 * head, 1.0, 0.6),
                    stone,
                );
            }
            if side % 3 == 0 {
                archway(face, vec3(0.0, 0.6 * height, radius), 0.55, 1.7, GLASS);
            }
        });
    }
}

fn square_tower(tower: &mut Builder, size: Vec3, stone: Color) {
    tower.block(Vec3::Y * -2.0 * FOOTING, size + Vec3::Y * 2.0 * FOOTING, stone);
    tower.on_each_side(size.x, size.z, |wall, _, width| {
        battlements(wall, width, size.y, stone);
        let across = if wall.is_fine { (width / 5.0) as usize } else { 0 };
        for (floor, slit) in
            [0.55, 0.78].into_iter().flat_map(|floor| (0..across).map(move |slit| (floor, slit)))
        {
            let x = width * ((slit as f32 + 0.5) / across as f32 - 0.5);
            archway(wall, vec3(x, floor * size.y, 0.06), 0.8, 1.8, GLASS);
        }
    });
}

fn flag(top: &mut Builder, foot: Vec3) {
    let tip = foot + Vec3::Y * 5.0;
    top.beam(foot, tip, 0.16, TIMBER);
    top.sheet(&[tip, tip - Vec3::Y * 1.6, tip + vec3(3.4, -0.9, 0.5)], Color::hex(0xc43a32));
}

pub(super) fn tower(tower: &mut Builder) {
    let height = tower.between("height", 0, 14.0, 19.0);
    let stone = tower.pick("stone", &STONES);
    if tower.pick("round", &[true, true, false]) {
        round_tower(
            tower,
            3.6,
            height,
            stone,
            tower.pick("roof", &[None, Some(ROOFS[0]), Some(ROOFS[2])]),
        );
    } else {
        square_tower(tower, vec3(7.0, height, 7.0), stone);
        flag(tower, Vec3::Y * height);
    }
    archway(tower, vec3(0.0, 0.0, 3.75), 1.4, 2.5, TIMBER);
}

/// 64 metres by 48.
pub(super) fn castle(castle: &mut Builder) {
    let [width, depth] = [54.0, 38.0];
    let stone = castle.pick("stone", &STONES);
    let roof = castle.pick("roof", &[ROOFS[0], ROOFS[2], ROOFS[3]]);
    let curtain = castle.between("curtain", 0, 7.5, 9.5);
    castle.on_each_side(width, depth, |wall, side, across| {
        wall.block(
            vec3(0.0, -2.0 * FOOTING, -1.2),
            vec3(across, curtain + 2.0 * FOOTING, 2.4),
            shade(stone, -0.04),
        );
        battlements(wall, across, curtain, stone);
        let height = curtain + wall.between("corner", side, 5.0, 8.5);
        wall.at(vec3(across / 2.0, 0.0, 0.0), 0.0, |corner| {
            round_tower(corner, 4.2, height, stone, Some(roof))
        });
    });
    castle.at(vec3(0.0, 0.0, depth / 2.0), 0.0, |gate| {
        square_tower(gate, vec3(11.0, curtain + 4.0, 7.0), stone);
        archway(gate, vec3(0.0, 0.0, 3.56), 5.2, 6.2, shade(stone, -0.3));
        archway(gate, vec3(0.0, 0.0, 3.62), 4.0, 5.5, TIMBER);
    });
    let side = castle.pick("side", &[-1.0, 1.0]);
    let keep = vec3(17.0, castle.between("keep", 0, 21.0, 27.0), 15.0);
    castle.at(vec3(8.0 * side, 0.0, -6.0), 0.0, |yard| {
        square_tower(yard, keep, stone);
        yard.at(vec3(8.0 * side, 0.0, 7.0), 0.0, |turret| {
            round_tower(turret, 2.4, keep.y + 5.0, stone, Some(roof))
        });
        flag(yard, Vec3::Y * keep.y);
    });
    castle.block(vec3(-11.0 * side, -FOOTING, -9.0), vec3(21.0, 10.0 + FOOTING, 10.0), stone);
    castle.gable_roof(vec3(-11.0 * side, 10.0, -9.0), vec3(21.0, 5.0, 10.0), 0.5, [roof, stone]);
}

pub(super) fn lighthouse(tower: &mut Builder) {
    let height = tower.between("height", 0, 18.0, 25.0);
    let paint =
        tower.pick("paint", &[Color::hex(0xc0392f), Color::hex(0x2f3640), Color::hex(0xc0392f)]);
    let stripes = tower.pick("stripes", &[3, 5]);
    let mut rings =
        vec![(4.4, -2.0 * FOOTING, paint), (4.2, 1.2, STONES[0]), (3.3, 1.2, STONES[0])];
    for stripe in 1..=stripes {
        let share = stripe as f32 / stripes as f32;
        rings.push((
            3.3 - 1.3 * share,
            1.2 + (height - 1.2) * share,
            if stripe % 2 == 1 { PLASTERS[2] } else { paint },
        ));
    }
    rings.extend([
        (3.0, height + 0.5, GLASS),
        (3.0, height + 1.1, GLASS),
        (1.5, height + 1.1, GLASS),
        (1.5, height + 3.2, Color::hex(0xffe9a0)),
        (2.0, height + 3.2, GLASS),
        (0.0, height + 5.0, paint),
    ]);
    tower.lathe(Vec3::ZERO, if tower.is_fine { 12 } else { 6 }, &rings);
    archway(tower, vec3(0.0, 1.2, 3.25), 1.1, 2.2, TIMBER);
}
