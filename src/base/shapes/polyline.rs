//! Open lines, such as the path of a ridge.

use super::copies;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;

/// Straight steps through one or more points.
///
/// On a wrapped map a line crosses the seam by running on past the edge, so it is never broken.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Polyline(Vec<Point>);

impl Polyline {
    pub fn new(points: Vec<Point>) -> Self {
        assert!(!points.is_empty(), "a line needs a point");
        Self(points)
    }

    pub fn points(&self) -> &[Point] {
        &self.0
    }

    /// A line of one point has one segment, of no length.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let last = self.0.len() - 1;
        (0..last.max(1)).map(move |step| Segment::new(self.0[step], self.0[last.min(step + 1)]))
    }

    /// The same line with each corner cut off at a fifth of the way along its sides.
    pub fn with_corners_cut(&self) -> Self {
        let mut points = vec![self.0[0]];
        for ends in self.0.windows(2) {
            points.extend([0.2, 0.8].map(|share| ends[0] + (ends[1] - ends[0]) * share));
        }
        points.push(self.0[self.0.len() - 1]);
        Self(points)
    }
}

/// One straight step of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub middle: Point,
    /// From the middle to the end.
    pub half: Point,
    /// One over the squared length of `half`.
    scale: f64,
}

impl Segment {
    pub fn new(from: Point, to: Point) -> Self {
        let half = (to - from) * 0.5;
        Self { middle: from + half, half, scale: 1.0 / half.dot(half).max(1e-9) }
    }

    /// The squared distance to the place at `offset` from the middle.
    #[inline(always)]
    pub fn squared_gap(&self, offset: Point) -> f64 {
        let along = (offset.dot(self.half) * self.scale).clamp(-1.0, 1.0);
        let gap = offset - self.half * along;
        gap.dot(gap)
    }

    /// Metres to a point, by the shortest way round the map.
    pub fn gap(&self, map: Lattice, point: Point) -> f64 {
        let offset = map.offset(self.middle, point);
        let squares = copies(map).map(|shift| self.squared_gap(offset + shift));
        squares.fold(f64::INFINITY, f64::min).sqrt()
    }
}
