//! Finds the shapes near a point without looking at the rest.

use crate::base::geometry::{Footprint, Point};
use crate::base::lattice::Lattice;

/// Buckets along the map's longer side, at most.
const FINEST: f64 = 512.0;
/// Looking at this many shapes is quicker than finding their buckets.
const FEW: usize = 12;
const END: u32 = u32::MAX;

pub(super) struct Nearby {
    map: Lattice,
    buckets: Lattice,
    /// The latest shape in each bucket.
    latest: Vec<u32>,
    /// Each shape, and the one before it in its bucket.
    shapes: Vec<(Footprint, u32)>,
    largest: f64,
}

impl Nearby {
    /// Suits questions that reach about `reach` metres.
    pub fn new(map: Lattice, reach: f64) -> Self {
        let buckets = map.with_cells((map.longer_side() / reach).clamp(2.0, FINEST) as usize);
        Self {
            map,
            latest: vec![END; buckets.shape.len()],
            buckets,
            shapes: Vec::new(),
            largest: 0.0,
        }
    }

    pub fn of(map: Lattice, shapes: &[Footprint], within: f64) -> Self {
        let largest = shapes.iter().map(|shape| shape.outline.outer_radius()).fold(0.0, f64::max);
        // Among many shapes, small buckets find a near one without a look at all the others.
        let crowded =
            (4.0 * map.longer_side() / (shapes.len() as f64).sqrt()).max((within + largest) / 8.0);
        let mut nearby = Self::new(map, crowded.min(within + largest));
        for &shape in shapes {
            nearby.add(shape);
        }
        nearby
    }

    pub fn add(&mut self, shape: Footprint) {
        let before = std::mem::replace(
            &mut self.latest[self.buckets.nearest(shape.centre)],
            self.shapes.len() as u32,
        );
        self.shapes.push((shape, before));
        self.largest = self.largest.max(shape.outline.outer_radius());
    }

    /// Each shape whose edge may be `within` reach of `point`: its number in the order of adding,
    /// the shape, and the offset from its centre to the point.
    pub fn around(
        &self,
        point: Point,
        within: f64,
    ) -> impl Iterator<Item = (usize, &Footprint, Point)> {
        let reach = within + self.largest + 0.51 * self.buckets.cell;
        let link = |number: u32| (number != END).then_some(number as usize);
        (self.buckets.square(point, reach))
            .flat_map(move |bucket| {
                std::iter::successors(link(self.latest[bucket]), move |&number| {
                    link(self.shapes[number].1)
                })
            })
            .map(move |number| {
                let shape = &self.shapes[number].0;
                (number, shape, self.map.offset(shape.centre, point))
            })
    }

    /// Metres to the edge of the nearest shape; infinite if there is none.
    pub fn least_gap(&self, point: Point) -> f64 {
        let mut within = self.buckets.cell;
        while self.shapes.len() > FEW && within < self.map.longer_side() {
            let gaps = self.around(point, within).map(|(_, shape, offset)| shape.gap(offset));
            match gaps.fold(f64::INFINITY, f64::min) {
                gap if gap <= within => return gap,
                _ => within *= 2.0,
            }
        }
        self.shapes
            .iter()
            .map(|(shape, _)| shape.gap(self.map.offset(shape.centre, point)))
            .fold(f64::INFINITY, f64::min)
    }

    /// Whether a glance shows that no shape comes `within` reach of the line this far south.
    pub fn is_plainly_beyond(&self, z: f64, within: f64) -> bool {
        self.shapes.len() <= FEW
            && self
                .shapes
                .iter()
                .all(|(shape, _)| (shape.centre.z - z).abs() > within + self.largest)
    }

    /// `test` must fail for any shape that is not `within` reach.
    #[inline(always)]
    pub fn any(&self, point: Point, within: f64, test: impl Fn(&Footprint, Point) -> bool) -> bool {
        let reach = within + self.largest + 1e-6;
        let passes = |&(shape, _): &(Footprint, u32)| {
            let offset = self.map.offset(shape.centre, point);
            offset.dot(offset) <= reach * reach && test(&shape, offset)
        };
        if self.shapes.len() <= FEW {
            return self.shapes.iter().any(passes);
        }
        let holds_one = |bucket: usize| {
            std::iter::successors(self.shapes.get(self.latest[bucket] as usize), |(_, before)| {
                self.shapes.get(*before as usize)
            })
            .any(passes)
        };
        holds_one(self.buckets.nearest(point))
            || self.buckets.square(point, reach + 0.51 * self.buckets.cell).any(holds_one)
    }
}
