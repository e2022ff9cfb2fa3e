//! The land on a lattice of one fixed size, so that a grade is about the world and not its grid.

use super::calibration::Calibration;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::terrain::Relief;

const CELLS: usize = 256;
/// A walker sees the relief within about one part in this many of the map.
const SURROUNDINGS: f32 = 85.0;
/// In cells. A narrower blur would leave a coarse grid as it is, and so no residual.
const LEAST_BLUR: f32 = 0.7;

pub(super) struct Survey {
    pub lattice: Lattice,
    pub calibration: &'static Calibration,
    /// Without one, the budget is the ground's own range, and how much of it is used says nothing.
    pub has_budget: bool,
    /// Heights from 0 at the foot of the relief budget to 1 at its top. The sea is level.
    pub scaled: Grid<f32>,
    /// The metres that 0 to 1 span.
    pub span: f32,
    pub is_land: Grid<bool>,
    /// The scaled heights less a blur of their surroundings: the relief that a walker sees.
    pub residual: Grid<f32>,
}

impl Survey {
    /// None if there is no land.
    pub fn new(relief: &Relief, calibration: &'static Calibration) -> Option<Self> {
        let lattice = relief.lattice.with_cells(CELLS.min(relief.lattice.cells()));
        let grades_own_range = calibration.grades_own_range && !relief.budget.stated;
        let (floor, top) =
            if grades_own_range { relief.own_land_span() } else { relief.land_span() };
        let has_budget = !grades_own_range && !relief.budget.derived;
        let height = relief.height_over_the_sea().resampled(lattice.shape);
        let is_land = height.map(|height| height > relief.sea.level);
        if !is_land.values().contains(&true) {
            return None;
        }
        let scaled = height.map(|height| (height.max(relief.sea.level) - floor) / (top - floor));
        let mut residual = scaled.blurred((lattice.cells() as f32 / SURROUNDINGS).max(LEAST_BLUR));
        residual.update(|index, blurred| scaled[index] - blurred);
        Some(Self {
            lattice,
            calibration,
            has_budget,
            scaled,
            span: top - floor,
            is_land,
            residual,
        })
    }

    pub fn land(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.lattice.shape.len()).filter(|&index| self.is_land[index])
    }
}
