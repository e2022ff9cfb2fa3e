//! One placed feature: where it stands, its shape, and whether it stays dry.

use crate::base::geometry::{Footprint, Outline, Point};
use crate::base::math::round_to;
use crate::spec::{Geometry, Interval, Water};
use crate::terrain::Ground;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Instance {
    pub index: usize,
    pub footprint: Footprint,
    /// The ground, or the surface of the sea or a lake.
    pub height: f32,
    pub yaw: f64,
    pub scale: f64,
    /// Where its signals are read.
    pub sample: usize,
    /// With `per`, the index of the instance that this belongs to.
    pub parent: Option<usize>,
    pub pinned: bool,
}

/// The value at `share` of the way through a range.
pub(super) fn along(range: Interval, fallback: f64, share: f64) -> f64 {
    let (low, high) = range.ends(fallback);
    if low == high { low } else { round_to(low + (high - low) * share, 2).clamp(low, high) }
}

/// The shape at `share` of the way from its least size to its greatest.
pub(super) fn outline(geometry: Geometry, share: f64) -> Outline {
    let size = |range| along(range, 1.0, share);
    match geometry {
        Geometry::Point => Outline::Point,
        Geometry::Circle { radius } => Outline::Circle { radius: size(radius) },
        Geometry::Rectangle { width, height } => {
            Outline::Rectangle { width: size(width), height: size(height) }
        }
    }
}

impl Instance {
    pub(super) fn turned(self, yaw: f64) -> Self {
        let yaw = round_to(yaw.rem_euclid(360.0), 1) % 360.0;
        Self { yaw, footprint: Footprint { forward: Point::toward(yaw), ..self.footprint }, ..self }
    }

    pub fn at(&self) -> Point {
        self.footprint.centre
    }

    /// Whether no sample of these waters lies under the shape.
    pub(super) fn is_clear_of(&self, waters: &[Water], ground: &Ground) -> bool {
        let lattice = ground.lattice();
        let drainage = ground.drainage();
        let reach = self.footprint.outline.outer_radius();
        let under =
            |sample| self.footprint.gap(lattice.offset(self.at(), lattice.point_of(sample))) == 0.0;
        reach == 0.0
            || waters.iter().all(|&water| {
                f64::from(drainage.cells_to(water)[self.sample] - 1.0) * lattice.cell > reach
                    || !lattice
                        .square(self.at(), reach)
                        .any(|sample| drainage.cover[sample] == water.into() && under(sample))
            })
    }
}
