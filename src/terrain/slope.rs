//! How steep the ground is.

use crate::base::grid::Grid;
use crate::base::lattice::Lattice;

/// Degrees, from central differences.
pub(super) fn slope(height: &Grid<f32>, lattice: Lattice) -> Grid<f32> {
    let cell = lattice.cell as f32;
    let mut slope = height.map_around(
        #[inline(always)]
        |around| {
            let (east, south) = around.gradient();
            (east * east + south * south).sqrt() / cell
        },
    );
    slope.update(|_, rise| libm::atanf(rise).to_degrees());
    slope
}
