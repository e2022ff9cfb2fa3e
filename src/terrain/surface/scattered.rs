//! The surface's height at many points that lie anywhere.

use rayon::prelude::*;

use super::Surface;
use super::batch::{Batch, LANES};
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::terrain::spline::InCell;

impl Surface {
    /// The same as [`Self::heights_at`] for a few that lie close together.
    pub fn heights_of_a_few<const N: usize>(&self, points: [Point; N]) -> [f32; N] {
        self.find(&Batch::new(points, self.map())).height
    }

    /// Each is what [`Self::height_at`] gives. Points that lie near each other are worked out together.
    pub fn heights_at(&self, points: &[Point]) -> Vec<f32> {
        let map = self.map();
        let mut order: Vec<(u32, u32)> = (points.par_iter().enumerate())
            .map(|(number, &point)| (place_on_a_z_curve(point, map), number as u32))
            .collect();
        order.par_sort_unstable();
        let heights_of = |some: &[(u32, u32)]| {
            let some = Vec::from_iter(some.iter().map(|&(_, number)| points[number as usize]));
            self.find(&Batch::<LANES>::of(&some, map)).height
        };
        let found: Vec<[f32; LANES]> = order.par_chunks(LANES).map(heights_of).collect();
        let mut heights = vec![0.0; points.len()];
        for (&(_, number), &height) in order.iter().zip(found.as_flattened()) {
            heights[number as usize] = height;
        }
        heights
    }
}

/// The bits of its cell's column and row, in turn. Cells that are near each other mostly get near numbers.
fn place_on_a_z_curve(point: Point, map: Lattice) -> u32 {
    let cell = InCell::of(map.confine(point), map);
    let spread = |number: isize| {
        let mut bits = u32::from(number as u16);
        for (shift, mask) in
            [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
        {
            bits = (bits | bits << shift) & mask;
        }
        bits
    };
    spread(cell.column) | spread(cell.row) << 1
}
