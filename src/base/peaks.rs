//! Peaks, their prominence, and the saddles that join them.

use rayon::prelude::*;

use super::grid::Grid;
use super::math::{ranked, ranked_index};

/// A sample higher than its eight neighbours. Of equal heights the later sample counts as higher.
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
    const SUBMERGED: u32 = u32::MAX;
    let shape = height.shape();
    let above = (0..shape.len()).filter(|&index| height[index] > floor);
    let mut order: Vec<u64> = above.map(|index| ranked(height[index], index)).collect();
    order.par_sort_unstable();

    // Peaks are numbered from the highest down, so the lower number absorbs the other.
    let mut peaks: Vec<Peak> = Vec::new();
    let mut absorbed_by: Vec<u32> = Vec::new();
    let mut island = vec![SUBMERGED; shape.len()];
    for index in order.into_iter().rev().map(ranked_index) {
        let mut own = SUBMERGED;
        for neighbour in shape.around_index(index) {
            if island[neighbour] == SUBMERGED {
                continue;
            }
            let other = root(&mut absorbed_by, island[neighbour]);
            if own != SUBMERGED && own != other {
                let lower = &mut peaks[own.max(other) as usize];
                lower.saddle = Some(index);
                lower.prominence = height[lower.summit] - height[index];
                absorbed_by[own.max(other) as usize] = own.min(other);
            }
            own = own.min(other);
        }
        if own == SUBMERGED {
            own = peaks.len() as u32;
            absorbed_by.push(own);
            peaks.push(Peak { summit: index, saddle: None, prominence: height[index] - floor });
        }
        island[index] = own;
    }
    peaks.sort_by(|a, b| b.prominence.total_cmp(&a.prominence));
    peaks
}

fn root(parents: &mut [u32], mut member: u32) -> u32 {
    while parents[member as usize] != member {
        parents[member as usize] = parents[parents[member as usize] as usize];
        member = parents[member as usize];
    }
    member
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
