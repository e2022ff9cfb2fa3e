//! Shapes on a map that may wrap: footprints, lines and areas, and an index that finds them by place.

mod index;
mod polygon;
mod polyline;

pub(crate) use index::ShapeIndex;
pub(crate) use polygon::Polygon;
pub(crate) use polyline::{Polyline, Segment};

use super::geometry::{Footprint, Point};
use super::lattice::Lattice;

/// Anything that a distance can be measured to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MapShape {
    Footprint(Footprint),
    Line(Polyline),
    Area(Polygon),
}

impl From<Footprint> for MapShape {
    fn from(footprint: Footprint) -> Self {
        Self::Footprint(footprint)
    }
}

impl From<Polyline> for MapShape {
    fn from(line: Polyline) -> Self {
        Self::Line(line)
    }
}

impl From<Polygon> for MapShape {
    fn from(area: Polygon) -> Self {
        Self::Area(area)
    }
}

/// What must be added to a point to give each of its copies, on this side of the seam and beyond it.
fn copies(map: Lattice) -> impl Iterator<Item = Point> {
    let turns: &[f64] = if map.shape.wrap { &[0.0, -1.0, 1.0] } else { &[0.0] };
    turns.iter().map(move |turn| Point::new(turn * map.width(), 0.0))
}

#[cfg(test)]
mod tests;
