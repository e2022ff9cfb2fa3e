//! Open lines, such as the path of a ridge.

use super::copies;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;

/// Straight steps through one or more points.
///
/// On a wrapped map a line crosses the seam by running on past the edge, so it is never broken.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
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

    pub fn length(&self) -> f64 {
        self.0.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum()
    }

    /// The mean of its points.
    pub fn middle(&self) -> Point {
        let sum = self.0.iter().fold(Point::default(), |sum, &point| sum + point);
        sum * (1.0 / self.0.len() as f64)
    }

    /// The north-west and the south-east corner of the box around it.
    pub fn corners(&self) -> [Point; 2] {
        let mut north_west = self.0[0];
        let mut south_east = north_west;
        for point in &self.0 {
            north_west = Point::new(north_west.x.min(point.x), north_west.z.min(point.z));
            south_east = Point::new(south_east.x.max(point.x), south_east.z.max(point.z));
        }
        [north_west, south_east]
    }

    /// The same line, with points added so that none is more than `step` from the next.
    pub fn in_steps(&self, step: f64) -> Self {
        let mut points = vec![self.0[0]];
        for ends in self.0.windows(2) {
            let count = ((ends[1] - ends[0]).length() / step).ceil().max(1.0);
            let shares = (1..=count as usize).map(|number| number as f64 / count);
            points.extend(shares.map(|share| ends[0] + (ends[1] - ends[0]) * share));
        }
        Self(points)
    }

    /// The places that lie these many metres along it, which must rise, each with the position of its segment.
    pub fn places(&self, metres: impl IntoIterator<Item = f64>) -> Vec<(Point, usize)> {
        let last = self.0.len() - 1;
        let way = |segment: usize| self.0[last.min(segment + 1)] - self.0[segment];
        let mut segment = 0;
        let mut passed = 0.0;
        let mut places = Vec::new();
        for along in metres {
            while segment + 1 < last && passed + way(segment).length() < along {
                passed += way(segment).length();
                segment += 1;
            }
            places.push((self.0[segment] + way(segment).unit() * (along - passed), segment));
        }
        places
    }

    /// As [`Self::places`], evenly spaced from end to end and at most `step` apart.
    pub fn even_places(&self, step: f64) -> Vec<(Point, usize)> {
        let length = self.length();
        let count = (length / step).ceil().max(1.0);
        self.places((0..=count as usize).map(|number| length * number as f64 / count))
    }

    /// A smooth curve through the points, as one line for each pair of them, in steps of about `step`.
    pub fn curves(&self, step: f64) -> Vec<Self> {
        let last = self.0.len() - 1;

        // No longer than the shorter side, so that a short step beside a long one makes no loop.
        let tangent = |number: usize| {
            let coming = self.0[number] - self.0[number.saturating_sub(1)];
            let going = self.0[(number + 1).min(last)] - self.0[number];
            if number == 0 || number == last {
                return coming + going;
            }
            (coming.unit() + going.unit()) * (0.5 * coming.length().min(going.length()))
        };
        let curve = |number: usize| {
            let from = self.0[number];
            let chord = self.0[number + 1] - from;
            let leaving = tangent(number) - chord;
            let arriving = tangent(number + 1) - chord;
            let count = (chord.length() / step).ceil().max(1.0);
            let point = |along: usize| {
                let share = along as f64 / count;
                let bow = leaving * (1.0 - share) - arriving * share;
                from + chord * share + bow * (share * (1.0 - share))
            };
            Self((0..=count as usize).map(point).collect())
        };
        (0..last).map(curve).collect()
    }

    /// As few of its points as keep it within `tolerance` of itself (Douglas and Peucker 1973).
    pub fn simplified(&self, tolerance: f64) -> Self {
        let last = self.0.len() - 1;
        let mut is_kept = vec![false; last + 1];
        is_kept[0] = true;
        is_kept[last] = true;
        let mut stretches = vec![(0, last)];
        while let Some((from, to)) = stretches.pop() {
            let chord = Segment::new(self.0[from], self.0[to]);
            let gaps = (from + 1..to).map(|at| (at, chord.squared_gap(self.0[at] - chord.middle)));
            if let Some((farthest, square)) = gaps.max_by(|a, b| a.1.total_cmp(&b.1))
                && square > tolerance * tolerance
            {
                is_kept[farthest] = true;
                stretches.extend([(from, farthest), (farthest, to)]);
            }
        }
        Self((0..=last).filter(|&at| is_kept[at]).map(|at| self.0[at]).collect())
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

    /// How far from its start to its end, from 0 to 1, it comes nearest to the place at `offset` from the middle.
    pub fn share_nearest(&self, offset: Point) -> f64 {
        0.5 + 0.5 * (offset.dot(self.half) * self.scale).clamp(-1.0, 1.0)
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
