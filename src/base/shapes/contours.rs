//! The lines along which a field passes through zero, by marching squares.

use std::collections::{BTreeMap, BTreeSet};

use super::Polyline;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;

/// A side of a cell, by the samples at its ends: the one that is above zero, and then the other.
type Side = (usize, usize);

/// Each has the values above zero on its right. One that closes ends where it starts.
pub(crate) fn contours(values: &Grid<f32>, map: Lattice) -> Vec<Polyline> {
    let mut next = steps(values);
    let ends = BTreeSet::from_iter(next.values().copied());
    let open = Vec::from_iter(next.keys().copied().filter(|side| !ends.contains(side)));
    let mut open = open.into_iter();
    let place = |(inside, outside): Side| {
        let share = values[inside] / (values[inside] - values[outside]);
        let from = map.point_of(inside);
        from + map.offset(from, map.point_of(outside)) * f64::from(share)
    };
    let mut lines = Vec::new();
    while let Some(mut side) = open.next().or_else(|| next.keys().next().copied()) {
        let mut at = place(side);
        let mut points: Vec<Point> = vec![at];
        while let Some(following) = next.remove(&side) {
            side = following;
            at = at + map.offset(at, place(side));
            points.push(at);
        }
        lines.push(Polyline::new(points));
    }
    lines
}

/// For each side that a line comes into a cell by, the side that it leaves by.
fn steps(values: &Grid<f32>) -> BTreeMap<Side, Side> {
    let shape = values.shape();
    let mut next = BTreeMap::new();
    for row in 0..shape.rows as isize - 1 {
        for column in 0..shape.cells_across() as isize {
            let clockwise = [(0, 0), (1, 0), (1, 1), (0, 1)]
                .map(|(east, south)| shape.clamped(column + east, row + south));
            let corner = |number: usize| clockwise[number % 4];
            let is_inside = |number: usize| values[corner(number)] > 0.0;
            for entry in (0..4).filter(|&number| is_inside(number) && !is_inside(number + 1)) {
                if let Some(exit) = (entry + 2..entry + 5).find(|&number| is_inside(number)) {
                    next.insert(
                        (corner(entry), corner(entry + 1)),
                        (corner(exit), corner(exit - 1)),
                    );
                }
            }
        }
    }
    next
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disk_has_one_closed_line_that_runs_clockwise() {
        let map = Lattice::covering(100.0, 100.0, 41, false);
        let inside = |sample| (30.0 - map.distance(map.centre(), map.point_of(sample))) as f32;
        let [line] = &contours(&Grid::from_index(map.shape, inside), map)[..] else { panic!() };
        assert!((line.length() - std::f64::consts::TAU * 30.0).abs() < 0.5);
        assert!(line.segments().all(|one| one.half.right().dot(map.centre() - one.middle) >= 0.0));
    }
}
