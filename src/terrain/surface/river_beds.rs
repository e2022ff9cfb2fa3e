//! Cuts each river's bed and banks into the ground.

use super::batch::Batch;
use super::soundings::FAR_FROM_WATER;
use crate::base::geometry::{Footprint, Outline, Point};
use crate::base::lattice::Lattice;
use crate::base::math::{greater, lerp, lesser, smooth_greater, smoothstep};
use crate::base::shapes::ShapeIndex;
use crate::terrain::relief::Relief;
use crate::terrain::station::Station;
use crate::terrain::water::River;

/// Stretches that share one entry in the index.
const RUN: usize = 8;
/// The share of a river's half-width over which its bed is level.
const LEVEL_BED: f32 = 0.55;
/// A bank rises by this for each metre at the water's edge, and by this much more with each metre from it.
const BANK_SLOPE: f32 = 0.55;
/// Inside a bend the bank is a gentle bar, and outside it is cut steep. It is so by this share in a bend
/// with a radius of this many widths.
const LOPSIDED: f32 = 0.75;
const TIGHT_BEND: f64 = 7.0;
/// A bend is judged over this many stations each way.
const BEND_STATIONS: usize = 5;
const BANK_STEEPENING: f32 = 0.045;
/// The metres of height over which the top of a bank is rounded.
const BANK_ROUNDING: f32 = 0.12;
/// Metres from the water's edge within which a bank ends: the least, and the most, in a wall if it must.
const LEAST_REACH: f32 = 9.0;
const MOST_REACH: f32 = 30.0;
/// How far a bank wanders: as a share of the half-width, and in metres. Any more would fray a wide river.
const WOBBLE: f32 = 0.4;
const MOST_WOBBLE: f32 = 3.5;
/// Metres. However its banks wander, a bed must show in an export at one metre.
const LEAST_HALF_WIDTH: f32 = 1.25;

#[inline(always)]
fn wobble_of(half_width: f32) -> f32 {
    lesser(WOBBLE * half_width, MOST_WOBBLE)
}

/// The farthest from its line that the water of a river of this width may reach.
pub(super) fn widest_half(width: f32) -> f32 {
    (0.5 * width + wobble_of(0.5 * width)).max(LEAST_HALF_WIDTH)
}

/// The river between two stations.
struct Stretch {
    from: Station,
    to: Station,
    /// Metres from the water's edge beyond which it changes nothing.
    reach: f32,
    /// From -1 in a tight bend to the left to 1 in one to the right.
    bend: f32,
}

impl Stretch {
    /// Metres from its first station beyond which it changes nothing.
    fn radius(&self) -> f64 {
        let half_width = 0.5 * (1.0 + 2.0 * WOBBLE) * self.from.width.max(self.to.width);
        (self.to.at - self.from.at).length() + f64::from(half_width + self.reach)
    }
}

/// How the river turns around a station.
fn bend_at(course: &[Station], number: usize) -> f32 {
    let at = course[number].at;
    let coming = at - course[number.saturating_sub(BEND_STATIONS)].at;
    let going = course[(number + BEND_STATIONS).min(course.len() - 1)].at - at;
    let lengths = coming.length() * going.length() * 0.5 * (coming.length() + going.length());
    let curvature = (coming.x * going.z - coming.z * going.x) / (lengths + 1e-9);
    (curvature * TIGHT_BEND * f64::from(course[number].width)).clamp(-1.0, 1.0) as f32
}

pub(super) struct RiverBeds {
    map: Lattice,
    runs: Vec<Vec<Stretch>>,
    index: ShapeIndex,
}

/// What the rivers mean for each point of a batch.
pub(super) struct Near<const N: usize> {
    /// The highest that the ground may stand.
    ceiling: [f32; N],
    /// 1 away from any river, falling to 0 on its banks, which the detail must not breach.
    pub untouched: [f32; N],
    pub riverbed: [f32; N],
    pub level: [f32; N],
    /// Metres to the nearest water's edge, and the level there.
    pub out: [f32; N],
    pub nearest_level: [f32; N],
}

impl RiverBeds {
    pub fn new(rivers: &[River], relief: &Relief) -> Self {
        let map = relief.lattice;
        let mut runs = Vec::new();
        let mut circles = Vec::new();
        for river in rivers {
            for first in (0..river.course.len() - 1).step_by(RUN) {
                let stations = &river.course[first..river.course.len().min(first + RUN + 1)];
                let stretch = |number: usize| {
                    let [from, to] = [river.course[number], river.course[number + 1]];
                    let sample = map.nearest(map.wrapped(from.at));
                    let cut = (relief.height[sample] - from.level).max(0.0);
                    let reach = (LEAST_REACH + 2.0 * cut).min(MOST_REACH);
                    Stretch { from, to, reach, bend: bend_at(&river.course, number) }
                };
                let run = Vec::from_iter((first..first + stations.len() - 1).map(stretch));
                let centre = stations[stations.len() / 2].at;
                let around = run.iter().map(|one| (one.from.at - centre).length() + one.radius());
                let outline = Outline::Circle { radius: around.fold(0.0, f64::max) };
                circles.push(Footprint { outline, ..Footprint::point(centre) });
                runs.push(run);
            }
        }
        Self { map, runs, index: ShapeIndex::new(map, circles) }
    }

    /// Visits the two stations of each stretch whose water may be within some metres of a point.
    pub fn for_each_near(
        &self,
        point: Point,
        metres: f64,
        mut visit: impl FnMut(Station, Station),
    ) {
        for stretch in
            self.index.near_in_order(point, metres).into_iter().flat_map(|run| &self.runs[run])
        {
            let reach = stretch.radius() - f64::from(stretch.reach) + 1.0;
            if self.map.distance(stretch.from.at, point) <= reach + metres {
                visit(stretch.from, stretch.to);
            }
        }
    }

    /// The stretches are taken in a fixed order, so that ties fall alike in any batch.
    #[inline(always)]
    pub fn near<const N: usize>(&self, batch: &Batch<N>, wobble: &[f32; N]) -> Near<N> {
        let mut near = Near {
            ceiling: [f32::INFINITY; N],
            untouched: [1.0; N],
            riverbed: [0.0; N],
            level: [f32::NEG_INFINITY; N],
            out: [FAR_FROM_WATER; N],
            nearest_level: [f32::NEG_INFINITY; N],
        };
        let runs = self.index.near_in_order(batch.centre, batch.radius);
        for stretch in runs.into_iter().flat_map(|run| &self.runs[run]) {
            if self.map.distance(stretch.from.at, batch.centre) <= stretch.radius() + batch.radius {
                near.add(stretch, &batch.offsets_from(stretch.from.at, self.map), wobble);
            }
        }
        near
    }
}

impl<const N: usize> Near<N> {
    #[inline(always)]
    fn add(&mut self, stretch: &Stretch, [east, south]: &[[f32; N]; 2], wobble: &[f32; N]) {
        let Stretch { from, to, reach, bend } = *stretch;
        let along_x = (to.at.x - from.at.x) as f32;
        let along_z = (to.at.z - from.at.z) as f32;
        let per_length = 1.0 / (along_x * along_x + along_z * along_z + 1e-6);
        for lane in 0..N {
            let x = east[lane];
            let z = south[lane];
            let past = (x * along_x + z * along_z) * per_length;
            let share = greater(0.0, lesser(1.0, past));
            let (x, z) = (x - share * along_x, z - share * along_z);
            let away = (x * x + z * z).sqrt();
            let half_width = 0.5 * lerp(from.width, to.width, share);
            let half_width =
                greater(half_width + wobble_of(half_width) * wobble[lane], LEAST_HALF_WIDTH);
            let out = away - half_width;
            // Upstream of its own start a stretch goes on rising, so that it does not undercut the one above.
            let level = lerp(from.level, to.level, greater(-2.0, lesser(1.0, past)));

            let in_the_bed = smoothstep(half_width, LEVEL_BED * half_width, away);
            let up = greater(out, 0.0);
            let to_the_right = (along_x * z - along_z * x) * per_length.sqrt() / (away + 1e-3);
            let inside = LOPSIDED * bend * to_the_right;
            let bank = up * (BANK_SLOPE * (1.0 - inside) + BANK_STEEPENING * up);
            let ending = greater(0.0, up / reach - 0.7);
            let wall = 20.0 * ending * ending / greater(0.3 - ending, 1e-6);
            let height = level - in_the_bed * lerp(from.depth, to.depth, share) + bank + wall;
            let height = if out < reach { height } else { f32::INFINITY };

            self.ceiling[lane] = lesser(self.ceiling[lane], height);
            self.untouched[lane] =
                lesser(self.untouched[lane], smoothstep(0.5, LEAST_REACH - 1.0, out));
            self.riverbed[lane] = greater(self.riverbed[lane], smoothstep(1.2, -0.2, out));
            let level = lerp(from.level, to.level, share);
            self.nearest_level[lane] =
                if out < self.out[lane] { level } else { self.nearest_level[lane] };
            self.out[lane] = lesser(self.out[lane], out);
            let level = if out < 0.3 { level } else { f32::NEG_INFINITY };
            self.level[lane] = greater(self.level[lane], level);
        }
    }

    #[inline(always)]
    pub fn carve(&self, heights: &mut [f32; N]) {
        for (height, ceiling) in heights.iter_mut().zip(self.ceiling) {
            let over = greater(*height - ceiling, -1.0);
            *height -= smooth_greater(over, 0.0, BANK_ROUNDING);
        }
    }
}
