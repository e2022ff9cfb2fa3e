//! Squares of ground for a view: chunks where they suit, cut in four near the eye, and joined in fours far from it.

use std::collections::BinaryHeap;

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::math::sort_key;

/// Metres. No square is cut into smaller ones than about this, unless a chunk is smaller still.
const LEAST_SIDE: f64 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub(crate) struct Quad {
    /// 0 is a chunk, and each level doubles the side of the one below it.
    pub level: i32,
    column: u32,
    row: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quadtree {
    pub map: Lattice,
    /// Cells along a chunk's side.
    pub size: usize,
}

impl Quadtree {
    pub fn side(self, quad: Quad) -> f64 {
        self.size as f64 * self.map.cell * libm::exp2(quad.level.into())
    }

    /// The north-west and the south-east corner of as much of it as is on the map.
    pub fn corners(self, quad: Quad) -> [Point; 2] {
        [0, 1].map(|step| {
            let at =
                Point::new((quad.column + step).into(), (quad.row + step).into()) * self.side(quad);
            Point::new(at.x.min(self.map.width()), at.z.min(self.map.depth()))
        })
    }

    fn children(self, Quad { level, column, row }: Quad) -> impl Iterator<Item = Quad> {
        let child = move |(east, south)| Quad {
            level: level - 1,
            column: 2 * column + east,
            row: 2 * row + south,
        };
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(child).into_iter().filter(move |&child| {
            let [from, to] = self.corners(child);
            (to.x - from.x).min(to.z - from.z) > 1e-6 * self.map.cell
        })
    }

    /// At most `most` squares that cover the map once. The coarsest is cut first, until none is above 1. One for
    /// which `coarseness` gives nothing is left out.
    pub fn cover(self, most: usize, coarseness: impl Fn(Quad) -> Option<f64>) -> Vec<Quad> {
        /// A row's number must fit its type, however large the map.
        const DEEPEST: i32 = 24;
        let top = self.map.cells().div_ceil(self.size).next_power_of_two().ilog2() as i32;
        let ranked = |quad: Quad| Some((sort_key(coarseness(quad)? as f32), quad));
        let mut open = BinaryHeap::from_iter(ranked(Quad { level: top, column: 0, row: 0 }));
        let mut done = Vec::new();
        while let Some((rank, quad)) = open.pop() {
            let is_least = quad.level <= 0 && self.side(quad) < 2.0 * LEAST_SIDE
                || top - quad.level == DEEPEST;
            if rank <= sort_key(1.0) || is_least || done.len() + open.len() + 4 > most {
                done.push(quad);
            } else {
                open.extend(self.children(quad).filter_map(ranked));
            }
        }
        done
    }
}
