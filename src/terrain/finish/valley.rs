//! Cuts a drawn river's valley down to its floor.
//!
//! The ground is lowered by the depth of the cut, less and less away from the line. So the valley's sides
//! keep the spurs and gullies that the land had, and nothing changes where no cut is needed.

use std::collections::HashMap;

use super::profile::Profile;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{floor, lerp, smoothstep};
use crate::base::shapes::{NearLine, Polyline};
use crate::spec::Course;
use crate::terrain::layers::Drawing;
use crate::terrain::noise::Fractal;
use crate::terrain::plan::Plan;
use crate::terrain::station::{CutCourse, Station};

/// A cut reaches this many metres to each side for each metre of its depth, where it has the room.
const SPREAD: f32 = 2.6;
/// The ground beside the floor stays above it by this much for each metre.
const LEAST_RISE: f32 = 0.12;
/// The side of an embankment falls by this much for each metre.
const EMBANKMENT_FALL: f32 = 0.5;
/// Spurs stand out from the sides by up to this share, and are about this share of the valley's reach apart.
const SPURS: f32 = 0.55;
const SPURS_APART: f64 = 0.6;
/// Their noise changes this share as fast down a side as along it, so they run toward the river.
const DOWN_A_SPUR: f64 = 0.25;
/// A cut is worked out in steps of this share of its reach.
const STEP: f32 = 0.1;

/// A station, with how it cuts the ground around it.
struct Cutter {
    station: usize,
    depth: f32,
    /// The metres that it reaches.
    side: f32,
    near: NearLine,
}

impl Cutter {
    fn samples(&self) -> impl Iterator<Item = (usize, f32)> {
        self.near.samples().filter(|&(_, gap)| gap < self.side)
    }
}

/// The metres from a sample to the line, and the number of the station there. None beyond every station's reach.
type Nearest = Option<(f32, usize)>;

pub(super) fn cut(
    course: &Course,
    profile: &Profile,
    drawing: &mut Drawing,
    plan: &Plan,
) -> CutCourse {
    let lattice = drawing.lattice;
    let cell = lattice.cell as f32;
    let half_floor = (0.5 * course.width).max(0.75 * cell);
    let reach = (course.valley as f32).max(half_floor + 2.0 * cell);
    let cutters = || cutters(profile, half_floor, reach, lattice);
    let mut nearest: Grid<Nearest> = Grid::filled(lattice.shape, None);
    for cutter in cutters() {
        for (sample, gap) in cutter.samples() {
            if nearest[sample].is_none_or(|(least, _)| gap < least) {
                nearest[sample] = Some((gap, cutter.station));
            }
        }
    }
    let stretch = spurs(&nearest, profile, reach, plan, lattice);
    let mut lowering = Grid::filled(lattice.shape, 0.0_f32);
    for cutter in cutters().filter(|cutter| cutter.depth > 0.0) {
        for (sample, gap) in cutter.samples() {
            let out = stretch[sample] * (gap - half_floor).max(0.0) / (cutter.side - half_floor);
            let inward = (1.0 - out).max(0.0);
            lowering[sample] = lowering[sample].max(cutter.depth * inward * inward.sqrt());
        }
    }

    drawing.height.update(|sample, height| {
        let Some((gap, station)) = nearest[sample] else { return height };
        let level = profile.stations[station].level;
        let out = (gap - half_floor).max(0.0);
        let cut = (height - lowering[sample]).max(height.min(level + LEAST_RISE * out));
        let cut = lerp(cut, cut.min(level), smoothstep(cell, 0.0, out));
        if level <= profile.surfaces[station] {
            return cut;
        }
        let embankment = level - EMBANKMENT_FALL * (out - cell).max(0.0);
        lerp(cut, cut.max(embankment), smoothstep(reach, 0.8 * reach, gap))
    });

    let (samples, stations): (Vec<_>, Vec<_>) = samples_along(profile, lattice).into_iter().unzip();
    // Each sample on the way is lower than the one before, so that the water can be led along them.
    let mut level = f32::INFINITY;
    for (&sample, station) in samples[..samples.len() - 1].iter().zip(stations) {
        level = level.next_down().min(profile.stations[station].level);
        if station < profile.running {
            let ground = drawing.height[sample];
            drawing.height[sample] =
                if profile.is_flooded[sample] { ground.min(level) } else { level };
        }
    }
    CutCourse { id: course.id.clone(), stations: profile.stations.clone(), samples }
}

fn cutters(
    profile: &Profile,
    half_floor: f32,
    reach: f32,
    lattice: Lattice,
) -> impl Iterator<Item = Cutter> {
    let narrowest = half_floor + 2.0 * lattice.cell as f32;
    let mut last_wide = None;
    (0..profile.running).filter_map(move |station| {
        let Station { at, level, .. } = profile.stations[station];
        let mut depth = profile.surfaces[station] - level;
        let mut side = (narrowest + SPREAD * depth.abs()).min(reach);
        // The sides of a deep cut need far fewer stations than its floor does.
        if last_wide.is_some_and(|last| lattice.distance(last, at) < f64::from(STEP * side)) {
            depth = 0.0;
            side = narrowest;
        } else {
            last_wide = Some(at);
        }
        let near = NearLine::new(&Polyline::new(vec![at]), side.into(), lattice)?;
        Some(Cutter { station, depth, side, near })
    })
}

/// How many times its true distance from the line each sample counts as, which is most on a spur.
fn spurs(
    nearest: &Grid<Nearest>,
    profile: &Profile,
    reach: f32,
    plan: &Plan,
    lattice: Lattice,
) -> Grid<f32> {
    let genome = plan.stack.genome.derive("valleys");
    let noise = Fractal::fbm(genome, SPURS_APART * f64::from(reach), 3).render_smooth(lattice);
    let stretch = Grid::from_index(lattice.shape, |sample| {
        let Some((gap, station)) = nearest[sample] else { return 1.0 + SPURS / 2.0 };
        let foot = profile.stations[station].at;
        let outward =
            lattice.offset(foot, lattice.point_of(sample)) * (1.0 / f64::from(gap).max(1e-6));
        // Each side has noise of its own, from some way off the line.
        let read_at = foot + outward * (DOWN_A_SPUR * f64::from(gap + reach));
        let value = lattice.bilinear(&noise, lattice.confine(read_at)).unwrap_or_default();
        1.0 + SPURS * smoothstep(-0.7, 0.9, value)
    });
    stretch.blurred(1.0)
}

/// The samples that the line runs through, each with the number of its station. Each shares a side with
/// the one before, so that no stream can cross between two, and none comes twice.
fn samples_along(profile: &Profile, lattice: Lattice) -> Vec<(usize, usize)> {
    let place = |number: usize| {
        let at = profile.stations[number].at * (1.0 / lattice.cell);
        (floor(at.x + 0.5), floor(at.z + 0.5))
    };
    let (mut column, mut row) = place(0);
    let mut chain = vec![(lattice.shape.clamped(column, row), 0)];
    let mut positions = HashMap::from([(chain[0].0, 0)]);
    for number in 1..profile.stations.len() {
        let (to_column, to_row) = place(number);
        while (column, row) != (to_column, to_row) {
            if (to_column - column).abs() >= (to_row - row).abs() {
                column += (to_column - column).signum();
            } else {
                row += (to_row - row).signum();
            }
            let sample = lattice.shape.clamped(column, row);
            match positions.get(&sample) {
                Some(&earlier) => {
                    for (looped, _) in chain.split_off(earlier + 1) {
                        positions.remove(&looped);
                    }
                }
                None => {
                    positions.insert(sample, chain.len());
                    chain.push((sample, number));
                }
            }
        }
    }
    chain
}
