//! Rivers as smooth lines that widen downstream.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::{Cover, Drainage};
use crate::base::shapes::Polyline;
use crate::terrain::station::{CutCourse, Station};

/// One river from its source, or from a lake, to its end. At a confluence the larger stream goes on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct River {
    /// That of its course, if it was drawn.
    pub id: Option<String>,
    /// On a wrapped map these run on past the seam, so that the line is never broken.
    pub course: Vec<Station>,
    pub end: End,
    /// The position of the river that it ends in.
    pub(super) joins: Option<usize>,
    pub(super) leaves_a_lake: bool,
}

impl River {
    pub fn line(&self) -> Polyline {
        Polyline::new(self.course.iter().map(|station| station.at).collect())
    }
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

/// The drawn rivers come first, and then the natural ones.
pub(super) fn trace(drainage: &Drainage, courses: &[CutCourse]) -> Vec<River> {
    let mut rivers = Vec::new();
    let mut mouths = Vec::new();
    // The river that runs through each sample.
    let mut owners = HashMap::new();
    for course in courses {
        let Some((&mouth, own)) = course.samples.split_last() else { continue };
        let end = match drainage.cover[mouth] {
            Cover::Sea => End::Sea,
            Cover::Lake => End::Lake,
            _ if drainage.receiver(mouth) == mouth => End::Edge,
            _ => End::River,
        };
        if end == End::River {
            mouths.push((rivers.len(), mouth));
        }
        owners.extend(own.iter().map(|&sample| (sample, rivers.len())));
        let id = Some(course.id.clone());
        rivers.push(River {
            id,
            course: course.stations.clone(),
            end,
            joins: None,
            leaves_a_lake: false,
        });
    }
    let natural = Natural { drainage, drawn: owners.keys().copied().collect() };
    for index in 0..drainage.lattice.shape.len() {
        let is_source = natural.has(index, Cover::River)
            && natural.largest_donor(index, Cover::River).is_none();
        if is_source && let Some((river, mut samples)) = river_from(&natural, index) {
            if river.end == End::River {
                mouths.extend(samples.pop().map(|mouth| (rivers.len(), mouth)));
            }
            owners.extend(samples.into_iter().map(|sample| (sample, rivers.len())));
            rivers.push(river);
        }
    }
    for (river, mouth) in mouths {
        rivers[river].joins = owners.get(&mouth).copied().filter(|&owner| owner != river);
    }
    rivers
}

/// The water that no course has taken over.
struct Natural<'a> {
    drainage: &'a Drainage,
    drawn: HashSet<usize>,
}

impl Natural<'_> {
    fn has(&self, index: usize, cover: Cover) -> bool {
        self.drainage.cover[index] == cover && !self.drawn.contains(&index)
    }

    /// Of the samples with this cover that drain straight into `index`, the one that brings most water.
    fn largest_donor(&self, index: usize, cover: Cover) -> Option<usize> {
        let donors = self.drainage.donors(index).filter(|&donor| self.has(donor, cover));
        donors.max_by_key(|&donor| self.drainage.drained[donor])
    }
}

/// Follows the water down from a source, and gives the samples on the way too. One sample alone makes no river.
fn river_from(natural: &Natural, source: usize) -> Option<(River, Vec<usize>)> {
    let drainage = natural.drainage;
    let mut samples = Vec::new();
    // A river that drains a lake starts in it.
    samples.extend(natural.largest_donor(source, Cover::Lake));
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
            _ if natural.drawn.contains(&next) => break End::River,
            _ if natural.largest_donor(next, Cover::River) != Some(sample) => break End::River,
            _ => sample = next,
        }
    };
    if samples.len() < 2 {
        return None;
    }
    let course = smoothed(stations(drainage, &samples, sample));
    Some((
        River { id: None, course, end, joins: None, leaves_a_lake: samples[0] != source },
        samples,
    ))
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
        stations.push(Station { at, level: drainage.water_level[sample], width, depth: 0.0 });
    }
    stations
}

/// Takes the grid's corners out of a line, keeping its ends: one averaging pass, then Chaikin's cut.
fn smoothed(raw: Vec<Station>) -> Vec<Station> {
    let first = raw[0];
    let last = raw[raw.len() - 1];

    let mut averaged = vec![first];
    for three in raw.windows(3) {
        let midpoint = three[0].toward(three[2], 0.5);
        averaged.push(three[1].toward(midpoint, 0.5));
    }
    averaged.push(last);

    let mut cut = vec![first];
    for two in averaged.windows(2) {
        cut.push(two[0].toward(two[1], 0.25));
        cut.push(two[0].toward(two[1], 0.75));
    }
    cut.push(last);
    cut
}
