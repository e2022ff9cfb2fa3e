//! Rivers as smooth lines that widen downstream.

use serde::Serialize;

use super::{Cover, Drainage};
use crate::base::geometry::Point;
use crate::base::math::lerp;

/// One river from its source, or from a lake, to its end. At a confluence the larger stream goes on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct River {
    /// On a wrapped map these run on past the seam, so that the line is never broken.
    pub course: Vec<Station>,
    pub end: End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Station {
    pub at: Point,
    pub level: f32,
    pub width: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum End {
    Sea,
    Lake,
    Edge,
    River,
}

/// Metres of width for each metre of the catchment's square root. Real rivers are narrower, but a
/// game's distances are compressed and its rivers are not.
const WIDTH: f32 = 0.008;

pub(super) fn trace(drainage: &Drainage) -> Vec<River> {
    let mut rivers = Vec::new();
    for index in 0..drainage.lattice.shape.len() {
        let is_source = drainage.cover[index] == Cover::River
            && largest_donor(drainage, index, Cover::River).is_none();
        if is_source {
            rivers.extend(river_from(drainage, index));
        }
    }
    rivers
}

/// Of the samples with this cover that drain straight into `index`, the one that brings most water.
fn largest_donor(drainage: &Drainage, index: usize, cover: Cover) -> Option<usize> {
    drainage
        .donors(index)
        .filter(|&donor| drainage.cover[donor] == cover)
        .max_by_key(|&donor| drainage.drained[donor])
}

/// Follows the water down from a source. One sample alone makes no river.
fn river_from(drainage: &Drainage, source: usize) -> Option<River> {
    let mut samples = Vec::new();
    // A river that drains a lake starts in it.
    samples.extend(largest_donor(drainage, source, Cover::Lake));
    samples.push(source);
    let mut sample = source;
    let end = loop {
        let next = drainage.receiver(sample);
        if next == sample {
            break End::Edge;
        }
        samples.push(next);
        match drainage.cover[next] {
            Cover::Sea => break End::Sea,
            Cover::Lake => break End::Lake,
            _ if largest_donor(drainage, next, Cover::River) != Some(sample) => break End::River,
            _ => sample = next,
        }
    };
    if samples.len() < 2 {
        return None;
    }
    Some(River { course: smoothed(stations(drainage, &samples, sample)), end })
}

/// `last_own` is the last sample of the river itself, whose width it keeps into what it joins.
fn stations(drainage: &Drainage, samples: &[usize], last_own: usize) -> Vec<Station> {
    let lattice = drainage.lattice;
    let mut at = lattice.point_of(samples[0]);
    let mut stations = Vec::with_capacity(samples.len());
    for &sample in samples {
        // Stepping by offsets carries the line past the seam of a wrapped map.
        at = at + lattice.offset(at, lattice.point_of(sample));
        let catchment = drainage.catchment(sample).min(drainage.catchment(last_own));
        let width = WIDTH * catchment.sqrt();
        stations.push(Station { at, level: drainage.water_level[sample], width });
    }
    stations
}

/// Takes the grid's corners out of a line, keeping its ends: one averaging pass, then Chaikin's cut.
fn smoothed(raw: Vec<Station>) -> Vec<Station> {
    let between = |a: Station, b: Station, share: f32| Station {
        at: a.at + (b.at - a.at) * f64::from(share),
        level: lerp(a.level, b.level, share),
        width: lerp(a.width, b.width, share),
    };
    let first = raw[0];
    let last = raw[raw.len() - 1];

    let mut averaged = vec![first];
    for three in raw.windows(3) {
        let midpoint = between(three[0], three[2], 0.5);
        averaged.push(between(three[1], midpoint, 0.5));
    }
    averaged.push(last);

    let mut cut = vec![first];
    for two in averaged.windows(2) {
        cut.push(between(two[0], two[1], 0.25));
        cut.push(between(two[0], two[1], 0.75));
    }
    cut.push(last);
    cut
}
