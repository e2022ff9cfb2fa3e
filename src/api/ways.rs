//! Ways between two positions, by road and overland.

use super::World;
use crate::base::geometry::Point;
use crate::placement::Walk;

/// Points nearer than this many metres are one.
const SAME_POINT: f64 = 1e-3;

/// A way from one position to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Way {
    /// On the ground, or on a bridge's deck. On a wrapped world they run on past the east or the west edge.
    pub points: Vec<[f64; 3]>,
    /// Metres on the map.
    pub length: f64,
}

impl World {
    /// The shortest way along the roads between two `[x, z]`. It starts and ends on the roads nearest to them.
    /// `None` if either has no road within `reach` metres, or no roads join them.
    pub fn way_by_road(&self, from: [f64; 2], to: [f64; 2], reach: f64) -> Option<Way> {
        let network = self.compiled().network()?;
        let reach = reach.clamp(0.0, 2.0 * self.map().longer_side());
        let on_a_road = |[x, z]: [f64; 2]| {
            let point = self.point_at(x, z).filter(|_| !reach.is_nan())?;
            network.nearest(point, reach).map(|(on, _)| on)
        };
        let points = network.trip(on_a_road(from)?, on_a_road(to)?)?;
        Some(self.way_through(points.iter().map(|point| (point.at, point.height))))
    }

    /// The shortest walk between two `[x, z]`, from sample to sample of the grid, as the `reach` rule and the
    /// `walk` expectation measure it. It fords rivers. `None` if the sea, lakes and ground steeper than
    /// `max_slope` degrees leave no way.
    pub fn way_overland(&self, from: [f64; 2], to: [f64; 2], max_slope: f32) -> Option<Way> {
        let from = self.point_at(from[0], from[1])?;
        let to = self.point_at(to[0], to[1])?;
        let world = self.compiled();
        let samples =
            self.on_its_threads(|| Walk::between([from, to], max_slope, &world.ground))?;
        // The ends take the place of the samples nearest to them, so that the way does not double back.
        let between = samples.get(1..samples.len() - 1).unwrap_or_default();
        let mut points = vec![from];
        points.extend(between.iter().map(|&sample| self.map().point_of(sample)));
        points.push(to);
        Some(self.way_through(points.into_iter().map(|point| (point, world.footing(point)))))
    }

    fn way_through(&self, points: impl Iterator<Item = (Point, f32)>) -> Way {
        let map = self.map();
        let mut way = Way { points: Vec::new(), length: 0.0 };
        for (point, height) in points {
            let mut at = map.wrapped(point);
            if let Some(&[x, _, z]) = way.points.last() {
                let last = Point::new(x, z);
                let step = map.offset(last, at);
                if step.length() < SAME_POINT {
                    continue;
                }
                way.length += step.length();
                if map.shape.wrap {
                    at = last + step;
                }
            }
            way.points.push([at.x, height.into(), at.z]);
        }
        way
    }
}
