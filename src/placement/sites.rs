//! The order in which a pattern tries the land.
//!
//! Sites arrive at each sample as a Poisson process whose rate is the sample's weight, and are tried
//! in order of arrival. A site's time depends on the pattern's seed and on that sample alone. So a
//! higher count only takes more of the same sequence, and a tighter rule only drops sites from it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::Scene;
use super::rules::Spot;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::limits::SAMPLES;
use crate::base::math::{lerp, round_to, smoothstep, sort_key};
use crate::spec::{Leaning, Pattern};
use crate::terrain::Cover;
use crate::terrain::noise::Fractal;

/// Sites that one sample offers, at most.
const ARRIVALS: u8 = 24;

/// How much each `allowed` sample is wanted. That never depends on which others are allowed, or
/// tightening a rule would shift it.
pub(super) fn weights(
    pattern: &Pattern,
    scene: Scene,
    genome: Genome,
    allowed: &Grid<bool>,
) -> Grid<f32> {
    let ground = scene.ground;
    let lattice = scene.ground.lattice();
    let mut weights = allowed.map(f32::from);
    if let Some(mask) = scene.mask {
        weights.update(|sample, weight| weight * mask[sample]);
    }
    for (&signal, &leaning) in &pattern.prefer {
        let samples = (0..lattice.shape.len()).step_by((lattice.shape.len() / 509) | 1);
        let on_land =
            samples.clone().filter(|&sample| ground.drainage().cover[sample] != Cover::Sea);
        let samples: Vec<usize> =
            if on_land.clone().next().is_some() { on_land.collect() } else { samples.collect() };
        let mut usual: Vec<u32> =
            samples.into_iter().map(|sample| sort_key(ground.signal(signal, sample))).collect();
        usual.sort_unstable();
        weights.update(
            #[inline(always)]
            |sample, weight| {
                if weight == 0.0 {
                    return 0.0;
                }
                let value = sort_key(ground.signal(signal, sample));
                let rank =
                    usual.partition_point(|&other| other < value) as f32 / usual.len() as f32;
                let liking = if leaning == Leaning::High { rank } else { 1.0 - rank };
                // The best ground is about 400 times as likely as the worst.
                let factor = lerp(0.22, 1.0, liking);
                weight * (factor * factor) * (factor * factor)
            },
        );
    }
    // A shape hangs over the map's edge only when there is nowhere else for it.
    let margin = (pattern.shape_width() / 2.0 / lattice.cell).ceil() as usize;
    let shape = lattice.shape;
    weights.update_rows(|row, line| {
        let is_out = |at: usize, of: usize| at < margin || at.saturating_add(margin) >= of;
        let sides = if is_out(row, shape.rows) {
            shape.columns
        } else if shape.wrap {
            0
        } else {
            margin.min(shape.columns)
        };
        let (west, rest) = line.split_at_mut(sides);
        for weight in west.iter_mut().chain(rest.iter_mut().rev().take(sides)) {
            *weight *= 1e-5;
        }
    });
    if let Some(cluster) = pattern.cluster {
        let patches =
            Fractal::fbm(genome.derive("cluster"), 2.0 * cluster.size, 3).render_smooth(lattice);
        let gaps = (1.0 - cluster.strength) * (1.0 - cluster.strength);
        weights.update(|sample, weight| {
            weight * lerp(gaps, 1.0, smoothstep(0.05, 0.35, patches[sample]))
        });
    }
    weights
}

/// A time, a sample and the arrival's number there, in one integer that sorts in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival(u64);

const _: () = assert!(SAMPLES <= 1 << 27 && ARRIVALS <= 1 << 5);

impl Arrival {
    fn new(sample: usize, time: f32, number: u8) -> Self {
        Self(u64::from(time.to_bits()) << 32 | (sample as u64) << 5 | u64::from(number))
    }

    fn parts(self) -> (usize, f32, u8) {
        (self.0 as u32 as usize >> 5, f32::from_bits((self.0 >> 32) as u32), self.0 as u8 & 31)
    }
}

pub(super) struct Sites<'a> {
    lattice: Lattice,
    genome: Genome,
    weights: &'a Grid<f32>,
    /// The next arrival at each sample.
    queue: BinaryHeap<Reverse<Arrival>>,
    /// The last site given, whose successor is queued unless [`Self::exhaust`] is called.
    last: Option<(usize, f32, u8)>,
}

impl<'a> Sites<'a> {
    /// `samples` must each have some weight.
    pub fn new(
        samples: &[usize],
        weights: &'a Grid<f32>,
        lattice: Lattice,
        genome: Genome,
    ) -> Self {
        let mut sites = Self { lattice, genome, weights, queue: BinaryHeap::new(), last: None };
        sites.queue = Vec::from_par_iter(
            samples.par_iter().with_min_len(8192).map(|&sample| sites.arrival(sample, 0.0, 0)),
        )
        .into();
        sites
    }

    fn stream(&self, sample: usize, number: u8) -> Genome {
        self.genome.at((sample as u64) << 8 | u64::from(number))
    }

    fn arrival(&self, sample: usize, after: f32, number: u8) -> Reverse<Arrival> {
        let wait = -libm::logf((1.0 - self.stream(sample, number).unit()) as f32);
        let time = after + wait / self.weights[sample];
        Reverse(Arrival::new(sample, time, number))
    }

    /// Says that no other point in the last site's cell can do either.
    pub fn exhaust(&mut self) {
        self.last = None;
    }
}

impl Iterator for Sites<'_> {
    type Item = Spot;

    fn next(&mut self) -> Option<Spot> {
        if let Some((sample, time, number)) = self.last.take().filter(|last| last.2 + 1 < ARRIVALS)
        {
            self.queue.push(self.arrival(sample, time, number + 1));
        }
        let (sample, _, number) = *self.last.insert(self.queue.pop()?.0.parts());
        let jitter =
            |axis| self.stream(sample, number).at(axis).between(-0.48, 0.48) * self.lattice.cell;
        let at = self.lattice.point_of(sample) + Point::new(jitter(0), jitter(1));
        // Whole centimetres print short; on a tiny grid they would leave the cell.
        let decimals = if self.lattice.cell >= 1.0 { 2 } else { 6 };
        let at =
            self.lattice.confine(Point::new(round_to(at.x, decimals), round_to(at.z, decimals)));
        Some(Spot { sample, at, slack: 0.0 })
    }
}
