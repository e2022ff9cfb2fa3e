//! The level to which each hollow fills before it spills.
//!
//! Basins are joined at their passes, lowest first, until each reaches an outlet. That gives a
//! priority flood's exact result without a queue of samples.

use crate::base::basins::{Basins, DRAINED, Groups};
use crate::base::grid::Grid;
use crate::base::math::{greater, ranked_index};

/// The lowest surface, never under the ground or `sea_level`, from which every sample drains.
pub(super) fn water_level(height: &Grid<f32>, sea_level: f32) -> Grid<f32> {
    let Basins { labels, pits, passes } = Basins::new(
        height,
        #[inline(always)]
        |around| (around.value <= sea_level) | around.is_edge(),
    );
    // A basin spills at the pass that first joins its group to the drained one.
    let mut groups = Groups::new(pits.len() + 1);
    let joins: Vec<_> = passes
        .iter()
        .filter_map(|pass| Some((groups.join(pass.between.0, pass.between.1)?, pass.crest)))
        .collect();
    let mut levels = vec![sea_level; pits.len() + 1];
    for ((kept, ended), crest) in joins.into_iter().rev() {
        levels[ended] = if kept == DRAINED as usize {
            height[ranked_index(crest)].max(sea_level)
        } else {
            levels[kept]
        };
    }
    Grid::from_rows(
        height.shape(),
        #[inline(always)]
        |row, out| {
            for ((slot, &ground), &label) in
                out.iter_mut().zip(height.row(row)).zip(labels.row(row))
            {
                *slot = greater(ground, levels[label as usize]);
            }
        },
    )
}
