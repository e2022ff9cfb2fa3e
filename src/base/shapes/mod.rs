//! Shapes on a map that may wrap: footprints, lines and areas, and an index that finds them by place.

mod contours;
mod coverage;
mod index;
mod polygon;
mod polyline;

pub(crate) use contours::contours;
pub(crate) use coverage::{NearLine, gaps_around};
pub(crate) use index::ShapeIndex;
pub(crate) use polygon::Polygon;
pub(crate) use polyline::{Polyline, Segment};

use super::geometry::{Footprint, Point};
use super::lattice::Lattice;

/// Anything that a distance can be measured to.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) enum MapShape {
    Footprint(Footprint),
    Line(Polyline),
    Area(Polygon),
}

impl MapShape {
    pub fn footprint(&self) -> Option<Footprint> {
        if let Self::Footprint(footprint) = self { Some(*footprint) } else { None }
    }

    /// A footprint's centre, or points along a line or a border that are at most `step` apart.
    pub fn points(&self, step: f64) -> Vec<Point> {
        match self {
            Self::Footprint(footprint) => vec![footprint.centre],
            Self::Line(line) => line.in_steps(step).points().to_vec(),
            Self::Area(area) => area.border().in_steps(step).points().to_vec(),
        }
    }

    /// The samples under it. A footprint has at least the nearest, and a line has those that it passes.
    pub fn samples(&self, map: Lattice) -> Vec<usize> {
        let near = self.points(0.25 * map.cell).into_iter().map(|at| map.nearest(at));
        let mut samples = match self {
            Self::Footprint(footprint) => Vec::from_iter(samples_under(*footprint, map)),
            Self::Line(_) => Vec::new(),
            Self::Area(area) => {
                let gaps = gaps_around(area, 0.0, map);
                (0..map.shape.len()).filter(|&sample| gaps[sample] == 0.0).collect()
            }
        };
        samples.extend(near);
        samples
    }
}

/// The samples that lie inside a footprint, of which there may be none.
pub(crate) fn samples_under(shape: Footprint, map: Lattice) -> impl Iterator<Item = usize> {
    let is_inside =
        move |&sample: &usize| shape.gap(map.offset(shape.centre, map.point_of(sample))) == 0.0;
    map.square(shape.centre, shape.outline.outer_radius()).filter(is_inside)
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
pub fn copies(map: Lattice) -> impl Iterator<Item = Point> {
    let turns: &[f64] = if map.shape.wrap { &[0.0, -1.0, 1.0] } else { &[0.0] };
    turns.iter().map(move |turn| Point::new(turn * map.width(), 0.0))
}

#[cfg(test)]
mod tests;
