//! Copies a drawing from one sector of a symmetric map to the others.

use super::drawing::Drawing;
use crate::base::grid::Grid;
use crate::terrain::symmetry::Sectors;

impl Sectors {
    pub fn copy_drawing(self, drawing: &mut Drawing, seam: f64) {
        let Drawing { height, volcanic, kept, sediment, levelled, hollows, .. } = drawing;
        let others = [volcanic, kept, sediment, levelled].into_iter().flatten();
        for grid in others.chain([height]) {
            *grid = self.copied(grid, seam);
        }
        hollows.retain(|&at| self.is_at_home(at));
        *hollows = hollows.iter().flat_map(|&at| self.symmetry.copies(at, self.lattice)).collect();
    }

    /// Repeats in every sector what has been drawn in any of them on symmetric ground. Where two copies
    /// meet, the stronger counts for more.
    pub fn copy_changes(self, drawing: &mut Drawing, before: &Grid<f32>) {
        let by_strength = |value: f32, _| f64::from(value) * f64::from(value);
        let change =
            Grid::from_index(before.shape(), |sample| drawing.height[sample] - before[sample]);
        let change = self.mixed(&change, by_strength);
        drawing.height.update(|sample, _| before[sample] + change[sample]);
        for grid in [&mut drawing.volcanic, &mut drawing.levelled].into_iter().flatten() {
            *grid = self.mixed(grid, by_strength);
        }
    }
}
