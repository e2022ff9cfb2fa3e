//! Peaks, their prominence, and the saddles that join them.

use super::basins::{Basins, DRAINED, Groups};
use super::grid::Grid;
use super::math::{ranked, ranked_index};

/// A sample higher than its eight neighbours. Of equal heights the earlier sample counts as higher.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Peak {
    pub summit: usize,
    /// The highest saddle that leads to higher ground; none for the highest peak of an island.
    pub saddle: Option<usize>,
    /// How far the summit stands above that saddle, or above the floor.
    pub prominence: f32,
}

/// Every peak of the ground above `floor`, most prominent first.
///
/// Lowers a water line from the top: an island appears at each summit, and where two islands meet
/// the lower one has found its saddle.
pub(crate) fn peaks(height: &Grid<f32>, floor: f32) -> Vec<Peak> {
    let depth = height.map(|height| -height);
    let Basins { pits, passes, .. } = Basins::new(
        &depth,
        #[inline(always)]
        |around| around.value >= -floor,
    );
    // Peaks are numbered from the highest down, so that the higher goes on where two meet.
    let mut by_height: Vec<usize> = (0..pits.len()).collect();
    by_height.sort_unstable_by_key(|&pit| ranked(depth[pits[pit]], pits[pit]));
    // Each basin's peak number, by its label. The labels of pits start at 1.
    let mut numbers = vec![0; pits.len() + 1];
    for (number, pit) in (0..).zip(&by_height) {
        numbers[pit + 1] = number;
    }
    let island = |&pit: &usize| Peak {
        summit: pits[pit],
        saddle: None,
        prominence: height[pits[pit]] - floor,
    };
    let mut peaks = Vec::from_iter(by_height.iter().map(island));
    let mut groups = Groups::new(pits.len());
    for pass in passes.iter().filter(|pass| pass.between.0 != DRAINED) {
        let (a, b) = pass.between;
        if let Some((_, lower)) = groups.join(numbers[a as usize], numbers[b as usize]) {
            let peak = &mut peaks[lower];
            let saddle = ranked_index(pass.crest);
            peak.saddle = Some(saddle);
            peak.prominence = height[peak.summit] - height[saddle];
        }
    }
    peaks.sort_by(|a, b| b.prominence.total_cmp(&a.prominence));
    peaks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Shape;

    #[test]
    fn prominence_is_measured_from_the_saddle_to_higher_ground() {
        let profile = vec![1.0, 9.0, 4.0, 7.0, 6.0, 6.5, -1.0, 2.0];
        let found = peaks(&Grid::from_values(Shape::flat(8, 1), profile), 0.0);
        let found: Vec<_> = found.iter().map(|p| (p.summit, p.saddle, p.prominence)).collect();
        assert_eq!(found, [(1, None, 9.0), (3, Some(2), 3.0), (7, None, 2.0), (5, Some(4), 0.5)]);
    }
}
