//! Summits and passes.

use super::Scored;
use crate::base::peaks::{Peak, peaks};
use crate::terrain::{Drainage, Relief};

/// Peaks that stand clear of their neighbours by a twenty-fifth of the land's relief.
fn distinct_peaks(relief: &Relief) -> impl Iterator<Item = Peak> {
    let least = (relief.extent.1 - relief.extent.0.max(relief.sea.level)) / 25.0;
    peaks(&relief.height, relief.sea.level).into_iter().filter(move |peak| peak.prominence >= least)
}

pub(super) fn summits(relief: &Relief) -> Scored {
    distinct_peaks(relief).map(|peak| (relief.height[peak.summit], peak.summit)).collect()
}

/// A pass is a deep notch in high ground; a low saddle between far-off hills is only a plain.
pub(super) fn passes(relief: &Relief, drainage: &Drainage) -> Scored {
    let shape = relief.lattice.shape;
    let score = |peak: Peak| {
        let saddle = peak.saddle?;
        let (column, row) = shape.column_row(saddle);
        if shape.is_edge(column, row) || drainage.cover[saddle].is_standing() {
            return None;
        }
        let elevation = relief.elev_pct[saddle];
        Some((peak.prominence * elevation * elevation, saddle))
    };
    distinct_peaks(relief).filter_map(score).collect()
}
