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
    let is_river = |index: usize| drainage.cover[index] == Cover::River;
    let main_donor = |index| {
        drainage
            .donors(index)
            .filter(|&donor| is_river(donor))
            .max_by_key(|&donor| drainage.drained[donor])
    };
    let sources = (0..drainage.lattice.shape.len())
        .filter(|&index| is_river(index) && main_donor(index).is_none());
    let follow = |source: usize| {
        let lake = drainage.donors(source).filter(|&donor| drainage.cover[donor] == Cover::Lake);
        let mut samples = Vec::from_iter(lake.max_by_key(|&donor| drainage.drained[donor]));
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
                _ if main_donor(next) != Some(sample) => break End::River,
                _ => sample = next,
            }
        };
        (samples.len() > 1)
            .then(|| River { course: smoothed(stations(drainage, &samples, sample)), end })
    };
    sources.filter_map(follow).collect()
}

/// `last_own` is the last sample of the river itself, whose width it keeps into what it joins.
fn stations(drainage: &Drainage, samples: &[usize], last_own: usize) -> Vec<Station> {
    let lattice = drainage.lattice;
    let mut at = lattice.point_of(samples[0]);
    let station = |&sample: &usize| {
        at = at + lattice.offset(at, lattice.point_of(sample));
        let catchment = drainage.catchment(sample).min(drainage.catchment(last_own));
        Station { at, level: drainage.water_level[sample], width: WIDTH * catchment.sqrt() }
    };
    samples.iter().map(station).collect()
}

/// Takes the grid's corners out of a line, keeping its ends: one averaging pass, then Chaikin's cut.
fn smoothed(raw: Vec<Station>) -> Vec<Station> {
    let between = |a: Station, b: Station, share: f32| Station {
        at: a.at + (b.at - a.at) * f64::from(share),
        level: lerp(a.level, b.level, share),
        width: lerp(a.width, b.width, share),
    };
    let (first, last) = (raw[0], raw[raw.len() - 1]);
    let averaged =
        raw.windows(3).map(|three| between(three[1], between(three[0], three[2], 0.5), 0.5));
    let averaged: Vec<Station> = [first].into_iter().chain(averaged).chain([last]).collect();
    let cut = averaged
        .windows(2)
        .flat_map(|two| [0.25, 0.75].map(|share| between(two[0], two[1], share)));
    [first].into_iter().chain(cut).chain([last]).collect()
}
