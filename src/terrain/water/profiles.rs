//! Fits rivers to the surface: their bends, where they join, their depth, and a level that never climbs.

use rayon::prelude::*;

use super::rivers::{End, River};
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};
use crate::terrain::meanders::meander;
use crate::terrain::relief::Relief;
use crate::terrain::spline;
use crate::terrain::station::Station;

/// Metres. A narrower bed would be lost between the samples of an export at one metre.
const LEAST_WIDTH: f32 = 2.6;
const LEAST_DEPTH: f32 = 0.4;
/// Depth grows with the root of the width, by this many metres for each root of a metre.
const DEPTH: f32 = 0.3;
/// The water lies this share of its depth below the lower bank.
const FREEBOARD: f32 = 0.8;
/// The fall for each metre at which a side stream drops to the river that it joins.
const JOINING_FALL: f32 = 0.2;
/// Stations, at the end of a side stream and around its mouth, among which it may first meet that river.
const MEETING: usize = 56;

#[derive(Clone, Copy, serde::Serialize)]
pub(super) struct Fitting {
    /// Scales the bends. At 0 the lines stay as they were traced.
    pub meander: f32,
    /// Whether beds are cut into the ground. If not, the water lies on top of it.
    pub has_beds: bool,
    pub genome: Genome,
}

/// `standing` gives the level of the sea or the lake that is at a place, if one is.
pub(super) fn fit(
    rivers: &mut [River],
    relief: &Relief,
    fitting: Fitting,
    standing: impl Fn(Point) -> Option<f32>,
) {
    let map = relief.lattice;
    rivers.par_iter_mut().for_each(|river| {
        for station in &mut river.course {
            station.width = station.width.max(LEAST_WIDTH);
            if station.depth == 0.0 {
                station.depth = (DEPTH * station.width.sqrt()).max(LEAST_DEPTH);
            }
        }
        if fitting.meander > 0.0 && river.id.is_none() {
            river.course =
                meander(&river.course, &relief.height, map, fitting.meander, fitting.genome);
        }
    });
    for number in joined_first(rivers) {
        let mut course = std::mem::take(&mut rivers[number].course);
        let river = &rivers[number];
        if let Some(joined) = river.joins {
            // A course keeps the whole of its line.
            let meander = if river.id.is_some() { 0.0 } else { fitting.meander };
            join(&mut course, &rivers[joined].course, map, Fitting { meander, ..fitting });
        }
        if fitting.has_beds {
            let mut lakes = vec![None; course.len()];
            if river.id.is_some() {
                lakes = course.iter().map(|station| standing(station.at)).collect();
            } else if river.leaves_a_lake {
                lakes[0] = Some(course[0].level);
            }
            sink(&mut course, river.end, &lakes, relief);
        } else {
            float(&mut course, relief);
        }
        rivers[number].course = course;
    }
}

/// Each river after the one that it joins.
fn joined_first(rivers: &[River]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..rivers.len());
    order.sort_by_cached_key(|&river| {
        // Two courses may end in each other.
        std::iter::successors(Some(river), |&river| rivers[river].joins).take(rivers.len()).count()
    });
    order
}

/// Ends a side stream in the river that it joins, at that river's level and depth.
fn join(course: &mut Vec<Station>, main: &[Station], map: Lattice, fitting: Fitting) {
    let nearest = |among: &[Station], to: Point| {
        let gaps = among.iter().map(|station| map.distance(to, station.at)).enumerate();
        gaps.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    };
    let mut last = course.len() - 1;
    let (middle, _) = nearest(main, course[last].at);
    let around = &main[middle.saturating_sub(MEETING)..main.len().min(middle + MEETING)];
    if fitting.meander > 0.0 {
        let touches = |&position: &usize| {
            let (found, gap) = nearest(around, course[position].at);
            gap < f64::from(around[found].width + course[position].width)
        };
        // With no bed it gets no mouth below, and a line needs two stations.
        let first = last.saturating_sub(MEETING).max(usize::from(!fitting.has_beds));
        last = (first..last).find(touches).unwrap_or(last);
        course.truncate(last + 1);
    }
    let met = around[nearest(around, course[last].at).0];
    // Smoothing alone parts two lines by up to a cell, which would leave a dam between their beds.
    if fitting.has_beds {
        let at = course[last].at + map.offset(course[last].at, met.at);
        course.push(Station { at, ..course[last] });
        last += 1;
    }
    course[last].level = met.level;
    let mouth = course[last].at;
    for station in course.iter_mut().rev().take(MEETING) {
        let widths = ((station.at - mouth).length() / f64::from(met.width)) as f32;
        station.depth = lerp(met.depth, station.depth, smoothstep(0.5, 2.5, widths));
    }
}

/// Lowers the water below both banks. Where the ground rises in its way, it cuts through. `lakes` has the
/// level of the standing water that each station is in.
fn sink(course: &mut [Station], end: End, lakes: &[Option<f32>], relief: &Relief) {
    let ground = |at: Point| spline::height_at(&relief.height, relief.lattice, at);
    let last = course.len() - 1;
    let mouth = course[last];
    let lowest = if end == End::Edge { f32::NEG_INFINITY } else { mouth.level };
    // It stays above each lake that it has yet to reach.
    let mut floors = vec![lowest; last + 1];
    for position in (0..last).rev() {
        floors[position] = floors[position + 1].max(lakes[position + 1].unwrap_or(lowest));
    }
    let mut level = f32::INFINITY;
    for position in 0..=last {
        let Station { at, width, depth, .. } = course[position];
        let way = course[(position + 1).min(last)].at - course[position.saturating_sub(1)].at;
        let across = way.right() * (0.7 * f64::from(width) / way.length().max(1e-9));
        let middle = ground(at);
        let lower_bank = middle.min(ground(at - across)).min(ground(at + across));
        level = level.min(lakes[position].unwrap_or(lower_bank - FREEBOARD * depth));
        if end != End::Edge {
            level = level.min(lowest + most_rise((at - mouth.at).length() as f32, mouth.width));
        }
        let level = level.max(floors[position]);
        course[position].level = level;
        // In the sea or a lake the ground is deeper than any bed.
        course[position].depth = depth.max(level - middle);
    }
}

/// How far above its mouth a river may be at some metres from it. This binds only near the mouth.
fn most_rise(metres: f32, width: f32) -> f32 {
    let widths = metres / width;
    JOINING_FALL * metres * (1.0 + widths * widths)
}

/// Raises the water over the ground, and over whatever would dam it further down.
fn float(course: &mut [Station], relief: &Relief) {
    let mut level = f32::NEG_INFINITY;
    for station in course.iter_mut().rev() {
        let ground = spline::height_at(&relief.height, relief.lattice, station.at);
        level = level.max(station.level).max(ground + LEAST_DEPTH);
        station.level = level;
        station.depth = level - ground;
    }
}
