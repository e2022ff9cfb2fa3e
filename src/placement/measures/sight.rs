//! What can be seen from some places. Each sample has its own line of sight to each eye.

use rayon::prelude::*;
use serde::Serialize;

use super::sight_line::{Eye, Land, STRIDE, Sample, ceilings};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::placement::landmarks::Landmarks;
use crate::terrain::{Drainage, Relief};

/// A line or a water is looked out from at places that are this share of the map apart, and at most this many.
const EYES_APART: f64 = 0.008;
const MOST_EYES: usize = 256;

/// All that a view depends on.
#[derive(Serialize)]
pub(crate) struct Outlook<'a> {
    pub relief: &'a Keyed<Relief>,
    pub drainage: &'a Keyed<Drainage>,
    pub eyes: Vec<Point>,
    /// Metres above the ground or the water: of the eyes, and of what they look for.
    pub eye: f32,
    pub target: f32,
}

impl Outlook<'_> {
    /// The places from which a landmark looks out.
    pub fn eyes_of(name: &str, landmarks: &Landmarks, drainage: &Drainage) -> Vec<Point> {
        let map = drainage.lattice;
        let apart = EYES_APART * map.longer_side();
        let spread = |places: Vec<Point>| {
            let mut kept: Vec<Point> = Vec::new();
            for at in places {
                if kept.last().is_none_or(|&last| map.distance(last, at) >= apart) {
                    kept.push(at);
                }
            }
            Vec::from_iter(kept.iter().copied().step_by(kept.len().div_ceil(MOST_EYES).max(1)))
        };
        if let Some(water) = landmarks.water(name) {
            let wet = (0..map.shape.len()).filter(|&sample| drainage.cover[sample] == water.into());
            return spread(wet.map(|sample| map.point_of(sample)).collect());
        }
        landmarks
            .shapes(name)
            .iter()
            .flatten()
            .flat_map(|shape| spread(shape.points(apart)))
            .collect()
    }

    /// 1 where any of the eyes sees a sample, and 0 elsewhere.
    pub fn seen(&self, cancel: &Cancel) -> Result<Grid<f32>, Cancelled> {
        let map = self.relief.lattice;
        let surface = Grid::from_index(map.shape, |sample| {
            let is_wet = self.drainage.cover[sample].is_standing();
            if is_wet { self.drainage.water_level[sample] } else { self.relief.height[sample] }
        });
        let ceilings = ceilings(&surface);
        let eye_at = |&at: &Point| {
            let at = map.confine(at);
            Eye { at, height: map.bilinear(&surface, at).unwrap_or_default() + self.eye }
        };
        let eyes = Vec::from_iter(self.eyes.iter().map(eye_at));
        let land = Land { map, surface: &surface, ceilings: &ceilings, target: self.target };
        let Shape { columns, rows, .. } = ceilings.shape();
        let hidden_in = |block: usize| {
            cancel.check()?;
            let span = |first: usize, end: usize| first * STRIDE..end.min((first + 1) * STRIDE);
            let samples = span(block / columns, map.shape.rows).flat_map(|row| {
                span(block % columns, map.shape.columns).map(move |column| (column, row))
            });
            Ok(land.hidden_among(samples.collect(), &eyes))
        };
        let hidden: Vec<Vec<Sample>> =
            (0..columns * rows).into_par_iter().map(hidden_in).collect::<Result<_, _>>()?;
        let mut seen = Grid::filled(map.shape, 1.0);
        for (column, row) in hidden.into_iter().flatten() {
            seen[map.shape.index(column, row)] = 0.0;
        }
        Ok(seen)
    }
}
