//! The axes about how heights are spread.

use super::survey::Survey;
use super::{Evidence, Lack, Measurement, curve, quantile};
use crate::base::grid::Grid;
use crate::base::math::smoothstep;
use crate::base::peaks::peaks;
use crate::base::words::counted;

// Heights are shares of the relief budget. Each curve is pairs of a measure and its score.

/// By the share of the budget that is used.
const RANGE: [(f32, f32); 4] = [(0.0, 0.0), (0.25, 0.3), (0.5, 0.6), (0.85, 1.0)];
/// Ground that stands out from its surroundings by less than this reads as flat.
const FLAT: f32 = 0.002;
/// By how alike neighbours are in how far they stand out. In static they have nothing in common.
const COHERENCE: [(f32, f32); 3] = [(0.15, 0.0), (0.3, 0.3), (0.45, 1.0)];

/// A peak counts above this height, if it stands this far above the way to any higher one.
const PEAK_HEIGHT: f32 = 0.7;
const PEAK_PROMINENCE: f32 = 0.04;
/// Between these heights, and these prominences, a peak counts in part.
const PARTIAL_HEIGHTS: [f32; 2] = [0.6, 0.8];
const PARTIAL_PROMINENCES: [f32; 2] = [0.01, 0.07];
/// The search for peaks goes no lower, which leaves room for the saddles of those that count.
const LOWEST_SEARCHED: f32 = 0.45;
/// By the number of peaks, once there is one.
const PEAKS: [(f32, f32); 3] = [(0.0, 0.6), (2.0, 0.75), (8.0, 1.0)];
/// Land below this is valley, without which peaks have nothing to rise from.
const VALLEY_HEIGHT: f32 = 0.1;
/// By the share of the land that is valley.
const VALLEYS: [(f32, f32); 3] = [(0.0, 0.0), (0.002, 0.6), (0.02, 1.0)];

/// From the 1st to the 99th percentile, so that one spike does not count.
pub(super) fn range_usage(survey: &Survey) -> Measurement {
    let heights: Vec<f32> =
        survey.land().map(|index| survey.scaled[index].clamp(0.0, 1.0)).collect();
    let measure = quantile(heights.clone(), 0.99) - quantile(heights, 0.01);
    let is_high = |index: usize| survey.scaled[index] > 0.5;
    Measurement {
        score: curve(&RANGE, measure),
        finding: format!("The land uses {:.0}% of the relief budget", 100.0 * measure),
        lack: Lack::Relief,
        evidence: land_where(survey, "Land in the upper half of the budget", is_high).into(),
        measure,
    }
}

/// Static has contrast but no shapes, which shows as neighbours that have nothing in common.
pub(super) fn local_contrast(survey: &Survey) -> Measurement {
    let residual = &survey.residual;
    let sizes = survey.land().map(|index| residual[index].abs()).collect();
    let measure = quantile(sizes, survey.calibration.typical_share);
    let mut covariance = 0.0;
    // Just above zero, so that level ground does not divide by zero.
    let mut variance = 1e-30;
    for index in survey.land() {
        let [.., east, _, south, _] = survey.lattice.shape.around_index(index);
        covariance += f64::from(residual[index] * (residual[east] + residual[south]) / 2.0);
        variance += f64::from(residual[index] * residual[index]);
    }
    let contrast = curve(&survey.calibration.contrast, measure);
    let coherence = curve(&COHERENCE, (covariance / variance) as f32);
    if coherence < contrast {
        let finding = "Neighbouring ground is unrelated, like static".to_owned();
        let jumps = |index: usize| residual[index].abs() > measure;
        return Measurement {
            score: coherence,
            measure,
            finding,
            lack: Lack::Shapes,
            evidence: land_where(survey, "Ground that jumps from its surroundings", jumps).into(),
        };
    }
    let roughness = residual.map(f32::abs).blurred(2.0);
    Measurement {
        score: contrast,
        finding: format!(
            "Typical ground is {:.1} m above or below its surroundings",
            measure * survey.span
        ),
        lack: Lack::Detail,
        evidence: land_where(survey, "Flat, featureless land", |index| roughness[index] < FLAT)
            .into(),
        measure,
    }
}

pub(super) fn signature_peaks(survey: &Survey) -> Measurement {
    let all = peaks(&survey.scaled, LOWEST_SEARCHED);
    let counted_peaks = all.iter().filter(|peak| {
        survey.scaled[peak.summit] > PEAK_HEIGHT && peak.prominence >= PEAK_PROMINENCE
    });
    let points: Vec<_> = counted_peaks.map(|peak| survey.lattice.point_of(peak.summit)).collect();
    // Past the first, peaks count by how clearly they pass, so that one on the line does not make the score jump.
    let worth: f32 = all
        .iter()
        .map(|peak| {
            smoothstep(PARTIAL_HEIGHTS[0], PARTIAL_HEIGHTS[1], survey.scaled[peak.summit])
                * smoothstep(PARTIAL_PROMINENCES[0], PARTIAL_PROMINENCES[1], peak.prominence)
        })
        .sum();
    let peak_count = points.len();
    let is_valley = |index: usize| survey.scaled[index] < VALLEY_HEIGHT;
    let valley_count = survey.land().filter(|&index| is_valley(index)).count();
    let valley_share = valley_count as f32 / survey.land().count() as f32;
    let for_peaks = match peak_count {
        0 => curve(&survey.calibration.peakless, survey.scaled.extent().1),
        _ => curve(&PEAKS, worth),
    };
    let for_valleys = curve(&VALLEYS, valley_share);
    let valleys = land_where(survey, "The peaks counted, and the valleys", is_valley);
    Measurement {
        score: for_peaks.min(for_valleys),
        measure: peak_count as f32,
        finding: format!(
            "{} above {PEAK_HEIGHT} of the relief, and {:.1}% of the land below {VALLEY_HEIGHT}",
            counted(peak_count, "distinct peak"),
            100.0 * valley_share
        ),
        lack: if for_peaks <= for_valleys { Lack::Peaks } else { Lack::Valleys },
        evidence: Evidence { points, ..valleys }.into(),
    }
}

fn land_where(
    survey: &Survey,
    caption: &'static str,
    holds: impl Fn(usize) -> bool + Sync,
) -> Evidence {
    let area =
        Grid::from_index(survey.lattice.shape, |index| survey.is_land[index] && holds(index));
    Evidence { caption, area: Some(area), ..Evidence::default() }
}
