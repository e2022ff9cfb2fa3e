//! Finds shapes by place, however long or large they are, and across the seam of a wrapped map.
//!
//! Lines and borders are indexed segment by segment, so a search looks only at the part that is near.

use std::ops::ControlFlow;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::{MapShape, Polygon, Polyline, Segment, copies};
use crate::base::geometry::{Footprint, Point};
use crate::base::lattice::Lattice;

/// Added to every reach, so that rounding never hides a shape that only just touches.
const MARGIN: f64 = 1e-3;

/// A shape, or a part of one.
enum Piece {
    Footprint(Footprint),
    Segment(Segment),
    /// The inside of an area, whose border is in other pieces.
    Inside(Box<Polygon>),
}

impl Piece {
    /// The middle of the box around it, and the way from there to a corner.
    fn bounds(&self) -> (Point, Point) {
        match self {
            Self::Footprint(footprint) => {
                let radius = footprint.outline.outer_radius();
                (footprint.centre, Point::new(radius, radius))
            }
            Self::Segment(segment) => (segment.middle, segment.half),
            Self::Inside(area) => area.bounds(),
        }
    }

    #[inline(always)]
    fn gap(&self, map: Lattice, point: Point) -> f64 {
        match self {
            Self::Footprint(footprint) => footprint.gap(map.offset(footprint.centre, point)),
            Self::Segment(segment) => segment.gap(map, point),
            Self::Inside(area) if area.contains(map, point) => 0.0,
            Self::Inside(_) => f64::INFINITY,
        }
    }
}

/// Shapes are numbered in the order in which they are given.
pub(crate) struct ShapeIndex {
    map: Lattice,
    /// Each with the number of its shape.
    pieces: Vec<(usize, Piece)>,
    /// The box around each piece, with its position in `pieces`.
    boxes: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

#[inline(always)]
fn box_around(middle: Point, half: Point) -> AABB<[f64; 2]> {
    AABB::from_corners((middle - half).into(), (middle + half).into())
}

fn segments(line: &Polyline, number: usize) -> impl Iterator<Item = (usize, Piece)> {
    line.segments().map(move |segment| (number, Piece::Segment(segment)))
}

impl ShapeIndex {
    pub fn new(map: Lattice, shapes: impl IntoIterator<Item: Into<MapShape>>) -> Self {
        let mut pieces = Vec::new();
        for (number, shape) in shapes.into_iter().enumerate() {
            match shape.into() {
                MapShape::Footprint(footprint) => {
                    pieces.push((number, Piece::Footprint(footprint)))
                }
                MapShape::Line(line) => pieces.extend(segments(&line, number)),
                MapShape::Area(area) => {
                    pieces.extend(segments(area.border(), number));
                    pieces.push((number, Piece::Inside(Box::new(area))));
                }
            }
        }
        let mut boxes = Vec::with_capacity(pieces.len());
        for (position, (_, piece)) in pieces.iter().enumerate() {
            let (middle, half) = piece.bounds();
            let around = Rectangle::from_aabb(box_around(map.wrapped(middle), half));
            boxes.push(GeomWithData::new(around, position));
        }
        Self { map, pieces, boxes: RTree::bulk_load(boxes) }
    }

    /// Visits each piece that may be `within` reach of a point, some perhaps twice, until `visit` breaks.
    #[inline(always)]
    fn search(
        &self,
        point: Point,
        within: f64,
        mut visit: impl FnMut(usize, &Piece) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let home = self.map.wrapped(point);
        let reach = Point::new(within + MARGIN, within + MARGIN);
        for shift in copies(self.map) {
            let searched = box_around(home + shift, reach);
            self.boxes.locate_in_envelope_intersecting_int(searched, |found| {
                let (number, piece) = &self.pieces[found.data];
                visit(*number, piece)
            })?;
        }
        ControlFlow::Continue(())
    }

    /// What [`Self::for_each_near`] visits, each once and from the lowest. The tree's own order may change with
    /// its crate or with the compiler, so nothing of a world may hang on that.
    pub fn near_in_order(&self, point: Point, reach: f64) -> Vec<usize> {
        let mut near = Vec::new();
        self.for_each_near(point, reach, |number| near.push(number));
        near.sort_unstable();
        near.dedup();
        near
    }

    /// Whether the edge or the inside of any shape is at most this many metres from a point.
    #[inline(always)]
    pub fn is_any_within(&self, point: Point, metres: f64) -> bool {
        let found = self.search(point, metres.max(0.0), |_, piece| {
            if piece.gap(self.map, point) <= metres {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        found.is_break()
    }

    /// False if no shape comes `within` reach of the west-east line at `z`.
    pub fn may_reach_row(&self, z: f64, within: f64) -> bool {
        let band = box_around(Point::new(0.0, z), Point::new(f64::MAX, within + MARGIN));
        self.boxes.locate_in_envelope_intersecting(band).next().is_some()
    }

    /// Tells `found` the number of each shape that may be `within` reach of a point, perhaps more than once.
    pub fn for_each_near(&self, point: Point, within: f64, mut found: impl FnMut(usize)) {
        let _ = self.search(point, within, |number, _| {
            found(number);
            ControlFlow::Continue(())
        });
    }

    /// The number of the nearest shape, and the metres to it. Of several as near, the first.
    pub fn nearest(&self, point: Point) -> Option<(usize, f64)> {
        // The nearest box need not hold the nearest shape, but it says how far to search.
        let by_box = self.boxes.nearest_neighbor_iter(self.map.wrapped(point).into());
        let mut guesses = by_box.map(|found| {
            let (number, piece) = &self.pieces[found.data];
            (*number, piece.gap(self.map, point))
        });
        let mut best = guesses.find(|(_, gap)| gap.is_finite())?;
        let _ = self.search(point, best.1, |number, piece| {
            let gap = piece.gap(self.map, point);
            if (gap, number) < (best.1, best.0) {
                best = (number, gap);
            }
            ControlFlow::Continue(())
        });
        Some(best)
    }
}
