//! Draws each kind of procedural sprite.

use image::RgbaImage;

use super::design::{Design, Subject};
use super::glyph::Glyph;
use super::pen::{INK, Pen, arch, circle, polygon, rectangle};
use crate::base::color::Color;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::spec::{Family, Gender, Role, Word};

const IVORY: Color = Color::hex(0xfb_f6e9);
const PLASTER: Color = Color::hex(0xea_dcc0);
const STONE: Color = Color::hex(0xc9_c7c2);
const TIMBER: Color = Color::hex(0x6b_4428);
const LAMPLIGHT: Color = Color::hex(0xff_d968);
const AMBER: Color = Color::hex(0xff_b020);
const TILE: Color = Color::hex(0xc8_563c);
const SLATE: Color = Color::hex(0x46_6fae);
const JADE: Color = Color::hex(0x2f_9a86);
const VIOLET: Color = Color::hex(0x86_59c6);
const GRASS: Color = Color::hex(0x7f_a852);

pub(super) fn paint(design: &Design, size: u32) -> RgbaImage {
    let mut pen = Pen::new(size);
    let genome = design.genome;
    match &design.subject {
        Subject::Unit { color, gender, role } => unit(&mut pen, *color, *gender, *role, genome),
        Subject::Building { roof } => building(&mut pen, *roof, genome),
        Subject::Wonder(family) => wonder(&mut pen, *family, genome),
        Subject::City { tier } => city(&mut pen, *tier),
        Subject::Marker { glyph, color } => marker(&mut pen, &Glyph::named(glyph, genome), *color),
    }
    pen.finish()
}

fn unit(pen: &mut Pen, color: Color, gender: Gender, role: Role, genome: Genome) {
    pen.shape(circle(52.0, 52.0, 45.0), color.mix(INK, 0.35));
    pen.fill(circle(52.0, 52.0, 36.0), color);
    // The id picks a field, as on a shield, and studs on the rim, so that two units of one role and race still differ.
    let sectors = [1, 2, 4, 6][genome.derive("field").pick(4)];
    let turn = 45.0 * genome.derive("turn").pick(4) as f64;
    for sector in 0..sectors {
        let edge = (0..=12).map(|step| {
            let along = f64::from(sector) + f64::from(step) / 24.0;
            Point::toward(turn + 360.0 * along / f64::from(sectors)) * 36.0
        });
        let corners: Vec<_> = edge
            .chain([Point::default()])
            .map(|at| (52.0 + at.x as f32, 52.0 + at.z as f32))
            .collect();
        pen.fill(polygon(&corners), color.mix(IVORY, 0.24));
    }
    for stud in (0..12).filter(|&stud| genome.at(stud).unit() < 0.5) {
        let at = Point::toward(5.0 + 23.5 * stud as f64) * 39.7;
        pen.fill(circle(52.0 + at.x as f32, 52.0 + at.z as f32, 2.4), color.mix(IVORY, 0.75));
    }
    let silhouette = Glyph::named(role.name(), genome);
    pen.within(53.0, 53.0, 51.0, |pen| {
        silhouette.draw(pen, INK, 4.5);
        silhouette.draw(pen, IVORY, 0.0);
    });
    pen.shape(circle(18.0, 18.0, 15.5), IVORY);
    pen.within(18.0, 18.0, 21.0, |pen| Glyph::named(gender.name(), genome).draw(pen, INK, 1.5));
}

fn building(pen: &mut Pen, roof: Color, genome: Genome) {
    let between = |name, low, high| genome.derive(name).between(low, high) as f32;
    let half = between("width", 31.0, 40.0);
    let eaves = between("eaves", 42.0, 52.0);
    let ridge = between("ridge", 10.0, 18.0);
    if genome.derive("pennant").unit() < 0.5 {
        let pennant = [(50.0, ridge + 12.0), (50.0, 3.0), (72.0, 8.0), (52.0, 14.0)];
        pen.shape(polygon(&pennant), roof.mix(IVORY, 0.5));
    }
    if genome.derive("chimney").unit() < 0.6 {
        let left = if between("side", 0.0, 1.0) < 0.5 { 25.0 } else { 65.0 };
        pen.shape(rectangle(left, ridge + 4.0, 10.0, 28.0), STONE);
    }
    let wall_color = [PLASTER, STONE, PLASTER.mix(TIMBER, 0.3)][genome.derive("wall").pick(3)];
    let wall =
        [(54.0 - half, eaves), (46.0 + half, eaves), (50.0 + half, 93.0), (50.0 - half, 93.0)];
    pen.shape(polygon(&wall), wall_color);
    let gable = [(50.0, ridge), (57.0 + half, eaves + 3.0), (43.0 - half, eaves + 3.0)];
    pen.shape(polygon(&gable), roof);
    let shadow = [(50.0, ridge), (57.0 + half, eaves + 3.0), (50.0, eaves + 3.0)];
    pen.fill_with_opacity(polygon(&shadow).as_ref(), INK, 45);
    pen.shape(arch(50.0, 68.0, 16.0, 25.0), TIMBER);
    let windows =
        [(36.0 - half / 2.0 + 4.0, 62.0), (49.0 + half / 2.0, 62.0), (44.5, eaves - 15.0)];
    for &(left, top) in &windows[..=genome.derive("windows").pick(3)] {
        pen.shape(rectangle(left, top, 11.0, 11.0), LAMPLIGHT);
    }
}

fn wonder(pen: &mut Pen, family: Family, genome: Genome) {
    for (radius, opacity) in [(49.0, 60), (44.0, 110), (38.0, 220)] {
        pen.fill_with_opacity(circle(50.0, 50.0, radius).as_ref(), AMBER, opacity);
    }
    let accent = [SLATE, TILE, JADE, VIOLET][genome.derive("accent").pick(4)];
    let tiers = 3 + genome.derive("tiers").pick(2) as u8;
    // Lesser spires stand to one side, to both or to neither, as the id has it.
    for (side, middle) in [(0, 21.0), (1, 79.0)] {
        if genome.derive("spire").at(side).unit() < 0.5 {
            let top = genome.derive("height").at(side).between(20.0, 42.0) as f32;
            spire(pen, middle, top, accent);
        }
    }
    match family {
        Family::Tower => tower(pen, tiers, accent),
        Family::Dome => dome(pen, tiers, accent),
        Family::Ziggurat => ziggurat(pen, tiers, accent),
    }
}

fn spire(pen: &mut Pen, middle: f32, top: f32, accent: Color) {
    pen.shape(rectangle(middle - 5.0, top + 12.0, 10.0, 74.0 - top), IVORY);
    let cap = [(middle, top), (middle + 7.0, top + 13.0), (middle - 7.0, top + 13.0)];
    pen.shape(polygon(&cap), accent);
}

fn tower(pen: &mut Pen, tiers: u8, accent: Color) {
    pen.shape(polygon(&[(42.0, 30.0), (58.0, 30.0), (65.0, 90.0), (35.0, 90.0)]), IVORY);
    pen.shape(polygon(&[(50.0, 4.0), (63.0, 30.0), (37.0, 30.0)]), accent);
    for floor in 0..tiers - 1 {
        pen.fill(arch(50.0, 37.0 + 15.0 * f32::from(floor), 7.0, 10.0), INK);
    }
    pen.shape(rectangle(27.0, 84.0, 46.0, 9.0), STONE);
}

fn dome(pen: &mut Pen, doors: u8, accent: Color) {
    pen.shape(polygon(&[(50.0, 8.0), (54.0, 28.0), (46.0, 28.0)]), LAMPLIGHT);
    pen.shape(arch(50.0, 24.0, 54.0, 32.0), accent);
    pen.shape(rectangle(18.0, 56.0, 64.0, 29.0), IVORY);
    let bay = 56.0 / f32::from(doors);
    for door in 0..doors {
        pen.fill(arch(22.0 + bay * (f32::from(door) + 0.5), 64.0, 8.5, 21.0), INK);
    }
    pen.shape(rectangle(12.0, 84.0, 76.0, 8.0), STONE);
}

fn ziggurat(pen: &mut Pen, tiers: u8, accent: Color) {
    pen.shape(rectangle(41.0, 16.0, 18.0, 16.0), accent);
    let rise = 58.0 / f32::from(tiers);
    let spread = 30.0 / f32::from(tiers);
    for tier in (0..tiers).map(f32::from) {
        let top = 31.0 + rise * tier;
        let half = 14.0 + spread * (tier + 0.6);
        let corners = [
            (50.0 - half, top),
            (50.0 + half, top),
            (53.0 + half, top + rise),
            (47.0 - half, top + rise),
        ];
        pen.shape(polygon(&corners), IVORY);
    }
    let stairs = [(45.0, 31.0), (55.0, 31.0), (59.0, 89.0), (41.0, 89.0)];
    pen.shape(polygon(&stairs), accent.mix(IVORY, 0.5));
}

struct House {
    middle: f32,
    foot: f32,
    width: f32,
    height: f32,
    roof: Color,
}

impl House {
    fn draw(&self, pen: &mut Pen) {
        let Self { middle, foot, width, height, roof } = *self;
        let half = width / 2.0;
        let eaves = foot - height;
        pen.shape(rectangle(middle - half, eaves, width, height), PLASTER);
        let gable = [
            (middle, eaves - 0.7 * width),
            (middle + half + 3.0, eaves),
            (middle - half - 3.0, eaves),
        ];
        pen.shape(polygon(&gable), roof);
        pen.fill(arch(middle, eaves + 5.0, 6.0, 10.0), TIMBER);
    }
}

/// Each tier adds to the last: houses, a hall, a wall, and then towers.
fn city(pen: &mut Pen, tier: u8) {
    pen.shape(arch(50.0, 76.0, 58.0 + 7.0 * f32::from(tier), 16.0), GRASS);
    let houses: &[House] = match tier {
        1 => &[House { middle: 50.0, foot: 84.0, width: 28.0, height: 20.0, roof: AMBER }],
        2 => &[
            House { middle: 62.0, foot: 80.0, width: 26.0, height: 26.0, roof: TILE },
            House { middle: 36.0, foot: 86.0, width: 26.0, height: 19.0, roof: AMBER },
        ],
        3 => &[
            House { middle: 50.0, foot: 78.0, width: 20.0, height: 42.0, roof: SLATE },
            House { middle: 27.0, foot: 86.0, width: 24.0, height: 22.0, roof: TILE },
            House { middle: 73.0, foot: 86.0, width: 24.0, height: 20.0, roof: TILE },
        ],
        4 => &[
            House { middle: 50.0, foot: 78.0, width: 22.0, height: 48.0, roof: SLATE },
            House { middle: 26.0, foot: 80.0, width: 22.0, height: 30.0, roof: TILE },
            House { middle: 74.0, foot: 80.0, width: 22.0, height: 27.0, roof: TILE },
        ],
        _ => &[
            House { middle: 32.0, foot: 78.0, width: 18.0, height: 42.0, roof: TILE },
            House { middle: 68.0, foot: 78.0, width: 18.0, height: 42.0, roof: TILE },
            House { middle: 50.0, foot: 78.0, width: 24.0, height: 56.0, roof: LAMPLIGHT },
        ],
    };
    for house in houses {
        house.draw(pen);
    }
    if tier >= 4 {
        let mut wall = Vec::new();
        for step in 0..9_u8 {
            let left = 9.5 + 9.0 * f32::from(step);
            let top = if step % 2 == 0 { 67.0 } else { 73.0 };
            wall.extend([(left, top), (left + 9.0, top)]);
        }
        wall.extend([(90.5, 92.0), (9.5, 92.0)]);
        pen.shape(polygon(&wall), STONE);
        pen.fill(arch(50.0, 77.0, 14.0, 15.0), INK);
    }
    if tier >= 5 {
        for middle in [13.0, 87.0] {
            House { middle, foot: 92.0, width: 16.0, height: 38.0, roof: SLATE }.draw(pen);
        }
    }
}

fn marker(pen: &mut Pen, glyph: &Glyph, color: Color) {
    pen.fill(circle(50.0, 50.0, 49.0), INK);
    pen.fill(circle(50.0, 50.0, 46.0), IVORY);
    pen.fill(circle(50.0, 50.0, 41.0), color);
    pen.within(50.0, 49.0, 56.0, |pen| glyph.draw(pen, IVORY, 0.0));
}
