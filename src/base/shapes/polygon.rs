//! Closed areas.

use super::{Polyline, copies};
use crate::base::geometry::{Footprint, Outline, Point};
use crate::base::lattice::Lattice;

/// The ground inside a closed line. As a [`Polyline`] may, it can run on past the seam.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Polygon {
    /// It ends where it starts.
    border: Polyline,
    north_west: Point,
    south_east: Point,
}

impl Polygon {
    /// There must be at least one corner.
    pub fn new(mut corners: Vec<Point>) -> Self {
        corners.extend(corners.first().copied());
        let border = Polyline::new(corners);
        let [north_west, south_east] = border.corners();
        Self { border, north_west, south_east }
    }

    /// The ground under a footprint, in steps short enough to be draped over it. None for a point.
    pub fn around(Footprint { centre, forward, outline }: Footprint) -> Option<Self> {
        let mut corners = Vec::new();
        match outline {
            Outline::Point => return None,
            Outline::Circle { radius } => {
                for degrees in (0..360).step_by(9) {
                    corners.push(centre + Point::toward(degrees.into()) * radius);
                }
            }
            Outline::Rectangle { width, height } => {
                let place = |(across, along): (f64, f64)| {
                    centre + forward.right() * (across * width) + forward * (along * height)
                };
                let ends = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)];
                for side in ends.map(place).windows(2) {
                    let steps = [0.0, 0.25, 0.5, 0.75];
                    corners.extend(steps.map(|share| side[0] + (side[1] - side[0]) * share));
                }
            }
        }
        Some(Self::new(corners))
    }

    pub fn border(&self) -> &Polyline {
        &self.border
    }

    /// The middle of the box around it, and the way from there to that box's south-east corner.
    pub(super) fn bounds(&self) -> (Point, Point) {
        let half = (self.south_east - self.north_west) * 0.5;
        (self.north_west + half, half)
    }

    /// By the even-odd rule, so a border may cross itself.
    pub fn contains(&self, map: Lattice, point: Point) -> bool {
        let (middle, _) = self.bounds();
        let nearest_copy = middle + map.offset(middle, point);
        copies(map).any(|shift| self.crossings_east_of(nearest_copy + shift) % 2 == 1)
    }

    fn crossings_east_of(&self, point: Point) -> usize {
        let mut crossings = 0;
        for side in self.border.points().windows(2) {
            let (from, to) = (side[0], side[1]);
            if (from.z > point.z) != (to.z > point.z) {
                let x = from.x + (to.x - from.x) * (point.z - from.z) / (to.z - from.z);
                crossings += usize::from(x > point.x);
            }
        }
        crossings
    }
}
