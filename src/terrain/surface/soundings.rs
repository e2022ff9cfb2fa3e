//! What a builder needs to know of the ground at a place: its height, and how near the water is.

use super::Surface;
use super::batch::{Batch, LANES, corners};
use super::river_beds::widest_half;
use crate::base::geometry::{Footprint, Point};
use crate::base::shapes::Segment;

/// Metres. Water that is any farther than this counts as this far.
pub(crate) const FAR_FROM_WATER: f32 = 9.0;
/// Metres from a river's edge within which earthworks give way to its bed.
pub(crate) const WATER_BERTH: f32 = 2.0;
/// A shore is taken to rise by this for each metre.
const SHORE_SLOPE: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sounding {
    pub height: f32,
    /// Metres to the edge of a river, a lake or the sea. It is negative in the water.
    pub dry: f32,
    /// The level of that water, or minus infinity if it is far.
    pub water_level: f32,
}

impl Surface {
    /// It is quickest when points that follow each other lie close together.
    pub fn soundings(&self, points: &[Point]) -> Vec<Sounding> {
        let map = self.map();
        let mut soundings = Vec::with_capacity(points.len());
        for some in points.chunks(LANES) {
            let batch = Batch::<LANES>::of(some, map);
            let found = self.find(&batch);
            for lane in 0..some.len() {
                let mut sounding = Sounding {
                    height: found.height[lane],
                    dry: found.from_a_river[lane],
                    // In a wide, steep river, the water of a stretch upstream stands over that of the nearest.
                    water_level: found.nearest_level[lane].max(found.river_level[lane]),
                };
                let cell = batch.cells[lane];
                let covers = corners(&self.drainage.cover, cell);
                for corner in (0..4).filter(|&corner| covers[corner].is_standing()) {
                    let level = corners(&self.drainage.water_level, cell)[corner];
                    // The grid has water on the whole square around a sample, and the surface wherever it is lower.
                    let east = (cell.across - (corner % 2) as f32).abs();
                    let south = (cell.down - (corner / 2) as f32).abs();
                    let by_the_grid = (east.max(south) - 0.5) * map.cell as f32 + 0.5 * WATER_BERTH;
                    let by_height = (sounding.height - level) / SHORE_SLOPE;
                    sounding.dry =
                        sounding.dry.min(by_the_grid).min(by_height).max(-FAR_FROM_WATER);
                    sounding.water_level = sounding.water_level.max(level);
                }
                soundings.push(sounding);
            }
        }
        soundings
    }

    /// Whether a point lies between a river's banks.
    pub fn is_in_a_channel(&self, point: Point) -> bool {
        let mut is_near = false;
        self.beds.for_each_near(point, 0.0, |_, _| is_near = true);
        is_near && self.find(&Batch::new([point], self.map())).from_a_river[0] < 0.3
    }

    /// The way that the nearest river runs, if its water is within some metres of a point.
    pub fn river_direction(&self, point: Point, metres: f64) -> Option<Point> {
        let mut nearest = (metres, None);
        self.beds.for_each_near(point, metres, |from, to| {
            let gap = Segment::new(from.at, to.at).gap(self.map(), point)
                - f64::from(widest_half(from.width));
            if gap < nearest.0 && from.at != to.at {
                nearest = (gap, Some((to.at - from.at).unit()));
            }
        });
        nearest.1
    }

    /// Whether a shape is more than some metres from every river, however its banks wander.
    pub fn is_clear_of_rivers(&self, shape: Footprint, metres: f64) -> bool {
        let mut is_clear = true;
        self.beds.for_each_near(shape.centre, shape.outline.outer_radius() + metres, |from, to| {
            let start = self.map().offset(shape.centre, from.at);
            let half = widest_half(from.width.max(to.width));
            is_clear = is_clear
                && shape.gap_to_line(start, start + (to.at - from.at)) > metres + f64::from(half);
        });
        is_clear
    }
}
