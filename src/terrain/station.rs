//! The places along a river, whether it was traced or drawn.

use crate::base::geometry::Point;
use crate::base::math::lerp;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Station {
    pub at: Point,
    /// The water's surface.
    pub level: f32,
    pub width: f32,
    /// From there down to the bed. It is 0 in edition 1, whose rivers have none.
    pub depth: f32,
}

impl Station {
    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        Self {
            at: self.at + (other.at - self.at) * f64::from(share),
            level: lerp(self.level, other.level, share),
            width: lerp(self.width, other.width, share),
            depth: lerp(self.depth, other.depth, share),
        }
    }
}

/// A drawn river, once its valley has been cut.
#[derive(Clone, Debug)]
pub(super) struct CutCourse {
    pub id: String,
    /// Their levels are those of the valley's floor, and their depth is 0 unless the region gives one.
    pub stations: Vec<Station>,
    /// The samples that it runs through, each beside the one before, as far as its mouth.
    pub samples: Vec<usize>,
}
