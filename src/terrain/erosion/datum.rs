//! The heights that erosion measures from.

use crate::base::grid::Grid;
use crate::base::lattice::Lattice;

/// How far under the sea rivers cut at an `inlets` of 1, as a share of the relief.
const INLET_DEPTH: f32 = 0.05;
/// With no sea on the map, rivers cut toward this share of the relief below the lowest ground.
const INLAND_FALL: f32 = 0.1;

#[derive(Clone, Copy)]
pub(in crate::terrain) struct Datum {
    /// Minus infinity where there is no sea.
    pub sea_level: f32,
    /// The height that rivers cut down toward. It lies under the sea, as it did in the ice ages, so
    /// that the sea floods their lower valleys into bays and inlets.
    pub base_level: f32,
    /// From the lowest land to the highest.
    pub relief: f32,
}

impl Datum {
    pub fn new(drawn: &Grid<f32>, sea_level: f32, inlets: f32) -> Self {
        let (lowest, highest) = drawn.extent();
        let relief = (highest - lowest.max(sea_level)).max(1e-3);
        let base_level = if lowest > sea_level {
            lowest - (INLAND_FALL * relief).min(0.5 * (lowest - sea_level))
        } else {
            sea_level - (INLET_DEPTH * inlets * relief).min(0.5 * (sea_level - lowest))
        };
        Self { sea_level, base_level, relief }
    }

    /// The fall across one cell of a slope that takes the whole map to descend the relief. Slopes
    /// are judged by it, so that gentle hills and high mountains both get valleys and plains.
    pub fn unit(self, lattice: Lattice) -> f32 {
        self.relief / lattice.cells() as f32
    }

    /// The height of the lowest land: the shore, or the base level if there is none.
    pub fn foot(self) -> f32 {
        self.sea_level.max(self.base_level)
    }
}
