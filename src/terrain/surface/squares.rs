//! A square lattice with random numbers at its corners, which is seamless on a wrapped map.

use crate::base::genome::{Genome, quick_unit};
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::math::{ROUNDER, whole_part};

pub(super) struct Squares {
    seed: u32,
    /// Metres.
    side: f32,
    /// Squares along the rows, and down the columns, for each metre east and south.
    along: [f32; 2],
    down: [f32; 2],
    /// Squares after which it repeats to the east, or 0 if it does not.
    period: f32,
    per_period: f32,
}

/// A point's square, by its north-west corner, and where in it the point lies.
#[derive(Clone, Copy)]
pub(super) struct InSquare {
    west: f32,
    north: f32,
    pub across: f32,
    pub down: f32,
}

impl Squares {
    pub fn new(genome: Genome, side: f64, map: Lattice) -> Self {
        let count = (map.width() / side).round().max(1.0);
        let per_metre = count / map.width();
        // It is turned, so that it lines up with nothing. One that must meet itself can only lean.
        let turn = Point::toward(genome.derive("turn").between(20.0, 70.0)) * per_metre;
        let [along, down] = if map.shape.wrap {
            [Point::new(per_metre, 0.4 * per_metre), Point::new(0.0, per_metre)]
        } else {
            [turn, turn.right()]
        };
        Self {
            seed: genome.bits() as u32,
            side: (1.0 / per_metre) as f32,
            along: [along.x as f32, along.z as f32],
            down: [down.x as f32, down.z as f32],
            period: if map.shape.wrap { count as f32 } else { 0.0 },
            per_period: (1.0 / count) as f32,
        }
    }

    /// Metres east and south, as squares along the lattice's own axes.
    #[inline(always)]
    fn turned(&self, east: f32, south: f32) -> [f32; 2] {
        [east * self.along[0] + south * self.along[1], east * self.down[0] + south * self.down[1]]
    }

    /// A direction on the map, on the lattice's own axes.
    #[inline(always)]
    pub fn direction(&self, east: f32, south: f32) -> [f32; 2] {
        self.turned(east * self.side, south * self.side)
    }

    #[inline(always)]
    pub fn locate(&self, east: f32, south: f32) -> InSquare {
        let [x, z] = self.turned(east, south);
        let west = whole_part(x);
        let north = whole_part(z);
        InSquare { west, north, across: x - west, down: z - north }
    }

    /// From 0 to 1: the `number`th draw of the corner that is some squares east and south of a point's own.
    #[inline(always)]
    pub fn draw(&self, place: InSquare, [east, south]: [f32; 2], number: u32) -> f32 {
        let column = place.west + east;
        let column = column - self.period * whole_part((column + 0.5) * self.per_period);
        let row = (place.north + south + ROUNDER).to_bits().wrapping_mul(0x85eb_ca77);
        quick_unit(
            (column + ROUNDER).to_bits(),
            self.seed.wrapping_add(number.wrapping_mul(0x68e3_1da4)) ^ row,
        )
    }
}
