//! The order in which one index tries the map.
//!
//! Sites arrive all over a square as a Poisson process, and each is tried at its time of arrival divided by
//! its weight. The square is halved again and again, and only the parts that may hold the next site are looked
//! into (Maddison, Tarlow and Minka 2014). So a rule that forbids some ground only drops sites from the order.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::ceilings::Ceilings;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;

/// A square smaller than this share of a cell offers only its first site.
const FINEST: f64 = 0.4;

/// Something that waits for its turn.
struct Waiting {
    /// For a square, the earliest turn that any of its sites can have.
    turn: f64,
    genome: Genome,
    /// A site, or a square's north-west corner.
    at: Point,
    /// A square's side, and the time at which its first site arrives.
    square: Option<(f64, f64)>,
}

impl Ord for Waiting {
    // The heap gives the greatest, which is to be the earliest.
    fn cmp(&self, other: &Self) -> Ordering {
        other.turn.total_cmp(&self.turn)
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Waiting {}

pub(super) struct SiteStream {
    map: Lattice,
    side: f64,
    weights: Grid<f32>,
    ceilings: Ceilings,
    waiting: BinaryHeap<Waiting>,
}

impl SiteStream {
    /// `side` is that of the square that covers the map.
    pub fn new(weights: Grid<f32>, map: Lattice, side: f64) -> Self {
        Self {
            ceilings: Ceilings::new(&weights, map),
            weights,
            map,
            side,
            waiting: BinaryHeap::new(),
        }
    }

    /// Begins the order that a genome gives.
    pub fn start(&mut self, genome: Genome) {
        self.waiting.clear();
        self.add_square(Point::default(), self.side, 0.0, genome);
    }

    fn add_square(&mut self, corner: Point, side: f64, after: f64, genome: Genome) {
        let ceiling = f64::from(self.ceilings.over(corner, side));
        if ceiling > 0.0 {
            let time = after - libm::log(1.0 - genome.unit()) / (side * side);
            self.waiting.push(Waiting {
                turn: time / ceiling,
                genome,
                at: corner,
                square: Some((side, time)),
            });
        }
    }

    /// The next site, with a genome of its own. `is_hopeless` is asked about the centre and the radius of a
    /// circle, and the sites in it are passed over if it says yes.
    pub fn next(&mut self, is_hopeless: impl Fn(Point, f64) -> bool) -> Option<(Point, Genome)> {
        loop {
            let Waiting { genome, at, square, .. } = self.waiting.pop()?;
            let Some((side, time)) = square else { return Some((at, genome)) };
            let half = side / 2.0;
            if is_hopeless(at + Point::new(half, half), half * std::f64::consts::SQRT_2) {
                continue;
            }
            let site = at + Point::new(genome.at(0).unit(), genome.at(1).unit()) * side;
            let weight = f64::from(self.weights[self.map.nearest(site)]);
            if weight > 0.0 && self.map.contains(site) {
                self.waiting.push(Waiting {
                    turn: time / weight,
                    genome: genome.at(2),
                    at: site,
                    square: None,
                });
            }
            if half >= FINEST * self.map.cell {
                for (quarter, (east, south)) in
                    (3..).zip([(0.0, 0.0), (half, 0.0), (0.0, half), (half, half)])
                {
                    self.add_square(at + Point::new(east, south), half, time, genome.at(quarter));
                }
            }
        }
    }
}
