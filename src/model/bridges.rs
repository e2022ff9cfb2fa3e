//! A bridge is made to fit its deck: stone arches for a wide road, and a timber trestle for a narrow one.

use glam::{Vec3, vec3};

use super::builder::{Builder, shade};
use super::buildings::{STONES, TIMBER};
use super::harbour::PLANKS;
use crate::base::color::Color;

/// Metres: the narrowest deck that is of stone, and the longest span of one arch.
const STONE_WIDTH: f32 = 4.5;
const LONGEST_ARCH: f32 = 18.0;
const PAVING: Color = Color::hex(0x9d9382);

pub(super) struct Deck<'a> {
    /// At least two, evenly spaced along its middle.
    pub points: &'a [Vec3],
    pub width: f32,
    /// Metres down to the water or the ground, where that is farthest.
    pub clearance: f32,
}

impl Deck<'_> {
    fn length(&self) -> f32 {
        self.points.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
    }

    /// The place at a share of the way along it, some metres to its left and above it.
    fn at(&self, share: f32, left: f32, up: f32) -> Vec3 {
        let along = share * (self.points.len() - 1) as f32;
        let step = (along as usize).min(self.points.len() - 2);
        let [from, to] = [self.points[step], self.points[step + 1]];
        from.lerp(to, along - step as f32)
            + Vec3::Y.cross(to - from).normalize_or(Vec3::X) * left
            + Vec3::Y * up
    }
}

pub(super) fn usual_bridge(bridge: &mut Builder) {
    let width = bridge.pick("width", &[6.0, 4.0]);
    let points = [vec3(0.0, 0.0, -10.0), vec3(0.0, 0.5, 0.0), vec3(0.0, 0.0, 10.0)];
    fitted_bridge(bridge, &Deck { points: &points, width, clearance: 3.5 });
}

pub(super) fn fitted_bridge(bridge: &mut Builder, deck: &Deck) {
    if deck.width >= STONE_WIDTH { arches(bridge, deck) } else { trestle(bridge, deck) }
}

fn arches(bridge: &mut Builder, deck: &Deck) {
    let stone = STONES[1];
    let count = (deck.length() / LONGEST_ARCH).ceil().clamp(1.0, 64.0) as usize;
    let rise = (deck.clearance - 0.3).clamp(0.5, LONGEST_ARCH / 2.0);
    let footing = deck.clearance + 4.0;
    // Across one arch, from pier to pier: the share of the way, and the metres from the deck down to the underside.
    let curve = [-1.0, -0.92, -0.7, -0.38, 0.0, 0.38, 0.7, 0.92, 1.0_f32]
        .map(|out| (0.5 + 0.41 * out, 0.3 + rise * (1.0 - (1.0 - out * out).sqrt())));
    let profile =
        [&[(0.0, footing), (0.09, footing)], &curve[..], &[(0.91, footing), (1.0, footing)]]
            .concat();
    let [inner, outer] = [deck.width / 2.0, deck.width / 2.0 + 0.45];
    let section = |share: f32, depth: f32| {
        // The stones of the arch, the wall above them, the coping, and the paving.
        let outline = [
            (outer + 0.08, -depth),
            (outer, 0.4 - depth),
            (outer, 0.5),
            (outer + 0.1, 0.55),
            (outer + 0.1, 0.75),
            (inner, 0.75),
            (inner, 0.06),
        ];
        let mirrored = outline.iter().rev().map(|&(left, up)| (-left, up));
        Vec::from_iter(
            outline.into_iter().chain(mirrored).map(|(left, up)| deck.at(share, left, up)),
        )
    };
    for (arch, ends) in (0..count).flat_map(|arch| profile.windows(2).map(move |ends| (arch, ends)))
    {
        let [from, to] = [ends[0], ends[1]]
            .map(|(share, depth)| section((arch as f32 + share) / count as f32, depth));
        let block = shade(
            stone,
            bridge.between("block", arch * 100 + (ends[0].0 * 99.0) as usize, -0.05, 0.02),
        );
        let coping = shade(stone, 0.12);
        let ring = shade(block, -0.3);
        let half = [ring, block, ring, coping, coping, block];
        for (side, color) in
            half.into_iter().chain([PAVING]).chain(half.into_iter().rev()).chain([ring]).enumerate()
        {
            let next = (side + 1) % from.len();
            bridge.face(&[from[side], from[next], to[next], to[side]], color);
        }
    }
    for (share, side) in [(0.0, -1.0), (0.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let left = side * inner.midpoint(outer);
        bridge.beam(deck.at(share, left, -2.0), deck.at(share, left, 1.1), 0.75, stone);
    }
}

fn trestle(bridge: &mut Builder, deck: &Deck) {
    let edge = deck.width / 2.0 + 0.15;
    let planks = if bridge.is_fine { (deck.length() / 0.6).clamp(2.0, 400.0) as usize } else { 4 };
    for plank in 0..planks {
        let [from, to] = [plank, plank + 1].map(|plank| plank as f32 / planks as f32);
        let top = [(from, -edge), (to, -edge), (to, edge), (from, edge)]
            .map(|(share, left)| deck.at(share, left, 0.08));
        bridge.sheet(&top, shade(PLANKS, bridge.between("plank", plank, -0.16, 0.05)));
    }
    let bays = (deck.length() / 2.5).clamp(2.0, 100.0) as usize;
    for (post, left) in (0..=bays).flat_map(|post| [(post, -edge), (post, edge)]) {
        let [share, before] = [post, post.saturating_sub(1)].map(|post| post as f32 / bays as f32);
        let foot = if post % 2 == 0 { -deck.clearance - 3.0 } else { -0.3 };
        bridge.beam(deck.at(share, left, foot), deck.at(share, left, 1.2), 0.22, TIMBER);
        for (up, thickness) in [(-0.1, 0.32), (0.55, 0.09), (1.05, 0.13)] {
            bridge.beam(deck.at(before, left, up), deck.at(share, left, up), thickness, TIMBER);
        }
    }
}
