//! Finds shapes by place, however much their sizes differ, and across the seam of a wrapped map.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::base::geometry::{Footprint, Point};
use crate::base::lattice::Lattice;

/// Added to every reach, so that rounding never hides a shape that only just touches.
const MARGIN: f64 = 1e-3;

pub(super) struct ShapeIndex {
    map: Lattice,
    shapes: Vec<Footprint>,
    /// The square around each shape, with its position in `shapes`.
    squares: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

fn square(centre: Point, reach: f64) -> AABB<[f64; 2]> {
    AABB::from_corners([centre.x - reach, centre.z - reach], [centre.x + reach, centre.z + reach])
}

impl ShapeIndex {
    pub fn new(map: Lattice, shapes: Vec<Footprint>) -> Self {
        let entry = |(number, shape): (usize, &Footprint)| {
            let around = square(map.wrapped(shape.centre), shape.outline.outer_radius());
            GeomWithData::new(Rectangle::from_aabb(around), number)
        };
        let squares = RTree::bulk_load(shapes.iter().enumerate().map(entry).collect());
        Self { map, shapes, squares }
    }

    /// Each shape whose edge may be `within` reach of `point`: its number, the shape, and the offset
    /// from its centre to the point. On a wrapped map a very large one may come twice.
    pub fn around(
        &self,
        point: Point,
        within: f64,
    ) -> impl Iterator<Item = (usize, &Footprint, Point)> {
        let turns: &[f64] = if self.map.shape.wrap { &[0.0, -1.0, 1.0] } else { &[0.0] };
        let home = self.map.wrapped(point);
        let found = turns.iter().flat_map(move |turn| {
            let image = home + Point::new(turn * self.map.width(), 0.0);
            self.squares.locate_in_envelope_intersecting(square(image, within + MARGIN))
        });
        found.map(move |entry| {
            let shape = &self.shapes[entry.data];
            (entry.data, shape, self.map.offset(shape.centre, point))
        })
    }

    /// The number of the shape whose edge is nearest; of several as near, the first.
    pub fn nearest(&self, point: Point) -> Option<usize> {
        let guess =
            &self.shapes[self.squares.nearest_neighbor(self.map.wrapped(point).into())?.data];
        let within = guess.gap(self.map.offset(guess.centre, point));
        let gaps =
            self.around(point, within).map(|(number, shape, offset)| (shape.gap(offset), number));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, number)| number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::genome::Genome;
    use crate::base::geometry::Outline;

    #[test]
    fn the_nearest_shape_is_the_one_that_a_look_at_all_of_them_finds() {
        for wrap in [false, true] {
            let map = Lattice::covering(1000.0, 600.0, 11, wrap);
            let place = |chance: Genome| {
                Point::new(chance.at(0).between(-100.0, 1100.0), chance.at(1).between(0.0, 600.0))
            };
            let shape = |chance: Genome| {
                let size = [0.0, 3.0, 150.0][chance.pick(3)];
                let outline = Outline::Rectangle { width: size, height: size / 4.0 };
                let forward = Point::toward(chance.at(2).between(0.0, 360.0));
                Footprint { centre: place(chance), forward, outline }
            };
            let shapes =
                Vec::from_iter((0..60).map(|at| shape(Genome::from_name("shapes").at(at))));
            let index = ShapeIndex::new(map, shapes.clone());
            for point in (0..2000).map(|at| place(Genome::from_name("points").at(at))) {
                let gap =
                    |number: &usize| shapes[*number].gap(map.offset(shapes[*number].centre, point));
                let expected = (0..shapes.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)));
                assert_eq!(index.nearest(point), expected);
            }
        }
    }
}
