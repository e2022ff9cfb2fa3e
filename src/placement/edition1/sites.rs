//! The order in which a pattern tries the land.
//!
//! Sites arrive at each sample as a Poisson process whose rate is the sample's weight, and are tried
//! in order of arrival. A site's time depends on the pattern's seed and on that sample alone. So a
//! higher count only takes more of the same sequence, and a tighter rule only drops sites from it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::limits::SAMPLES;
use crate::base::math::round_to;
use crate::placement::rules::Spot;

/// Sites that one sample offers, at most.
const ARRIVALS: u8 = 24;
/// How far a site may lie from its sample, in cells. Under a half, so that it stays in the cell.
const JITTER: f64 = 0.48;

/// A time, a sample and the arrival's number there, in one integer that sorts in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival(u64);

// The time has the high 32 bits, the sample the next 27, and the number the last 5.
const _: () = assert!(SAMPLES <= 1 << 27 && ARRIVALS <= 1 << 5);

/// The parts of an [`Arrival`].
#[derive(Clone, Copy)]
struct Unpacked {
    sample: usize,
    time: f32,
    number: u8,
}

impl Arrival {
    fn new(sample: usize, time: f32, number: u8) -> Self {
        Self(u64::from(time.to_bits()) << 32 | (sample as u64) << 5 | u64::from(number))
    }

    fn unpack(self) -> Unpacked {
        Unpacked {
            sample: self.0 as u32 as usize >> 5,
            time: f32::from_bits((self.0 >> 32) as u32),
            number: self.0 as u8 & 31,
        }
    }
}

pub(super) struct Sites<'a> {
    lattice: Lattice,
    genome: Genome,
    weights: &'a Grid<f32>,
    /// The next arrival at each sample.
    queue: BinaryHeap<Reverse<Arrival>>,
    /// The last site given, whose successor is queued unless [`Self::exhaust`] is called.
    last: Option<Unpacked>,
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
        if let Some(last) = self.last
            && last.number + 1 < ARRIVALS
        {
            self.queue.push(self.arrival(last.sample, last.time, last.number + 1));
        }
        self.last = self.queue.pop().map(|Reverse(arrival)| arrival.unpack());
        let Unpacked { sample, number, .. } = self.last?;
        let jitter = |axis| {
            self.stream(sample, number).at(axis).between(-JITTER, JITTER) * self.lattice.cell
        };
        let at = self.lattice.point_of(sample) + Point::new(jitter(0), jitter(1));
        // Whole centimetres print short; on a tiny grid they would leave the cell.
        let decimals = if self.lattice.cell >= 1.0 { 2 } else { 6 };
        let at =
            self.lattice.confine(Point::new(round_to(at.x, decimals), round_to(at.z, decimals)));
        Some(Spot { sample, at, slack: 0.0 })
    }
}
