//! Points in buckets. Unlike the index of shapes, it is quick to add to between searches.

use super::geometry::Point;
use super::lattice::Lattice;

/// Buckets along the map's longer side, at most.
const FINEST: f64 = 512.0;
/// Looking at this many points is quicker than finding their buckets.
const FEW: usize = 12;
/// The end of a bucket's chain.
const END: u32 = u32::MAX;

pub(crate) struct PointGrid {
    map: Lattice,
    buckets: Lattice,
    /// The position in `points` of the latest point in each bucket.
    latest: Vec<u32>,
    /// Each point, and the position of the one before it in its bucket.
    points: Vec<(Point, u32)>,
}

impl PointGrid {
    /// An empty grid that suits searches of about `reach` metres.
    pub fn new(map: Lattice, reach: f64) -> Self {
        let buckets = map.with_cells((map.longer_side() / reach).clamp(2.0, FINEST) as usize);
        Self { map, latest: vec![END; buckets.shape.len()], buckets, points: Vec::new() }
    }

    /// With about one point to a bucket.
    pub fn of(map: Lattice, points: &[Point]) -> Self {
        let mut grid = Self::new(map, map.longer_side() / (points.len() as f64 + 1.0).sqrt());
        for &point in points {
            grid.add(point);
        }
        grid
    }

    pub fn add(&mut self, point: Point) {
        let bucket = self.buckets.nearest(point);
        self.points.push((point, self.latest[bucket]));
        self.latest[bucket] = self.points.len() as u32 - 1;
    }

    /// Whether any point is less than this many metres from a place.
    #[inline(always)]
    pub fn is_any_nearer(&self, place: Point, metres: f64) -> bool {
        self.is_any_near(place, metres, |_| true)
    }

    /// The same, among the points that `counts` takes. They are numbered in the order of their adding.
    #[inline(always)]
    pub fn is_any_near(&self, place: Point, metres: f64, counts: impl Fn(usize) -> bool) -> bool {
        let is_nearer = |point: Point, number: usize| {
            self.map.distance(point, place) < metres && counts(number)
        };
        if self.points.len() <= FEW {
            return self
                .points
                .iter()
                .enumerate()
                .any(|(number, &(point, _))| is_nearer(point, number));
        }
        let holds_one = |bucket: usize| {
            let mut position = self.latest[bucket];
            while let Some(&(point, before)) = self.points.get(position as usize) {
                if is_nearer(point, position as usize) {
                    return true;
                }
                position = before;
            }
            false
        };
        // A bucket holds the points up to half a cell from its sample.
        let reach = metres + 0.51 * self.buckets.cell;
        let own = self.buckets.nearest(place);
        if holds_one(own) {
            return true;
        }
        let [columns, rows] = self.buckets.spans_of_a_square(place, reach);
        for row in rows {
            for column in columns.clone() {
                let bucket = self.buckets.shape.clamped(column, row);
                if bucket != own && holds_one(bucket) {
                    return true;
                }
            }
        }
        false
    }
}
