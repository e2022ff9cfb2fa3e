//! The axes about biomes, each given as its share of the land and its colour.

use super::calibration::Calibration;
use super::{Evidence, Lack, Measurement, curve};
use crate::base::color::Color;
use crate::base::words::counted;

// Each curve is pairs of a measure and its score. A score of 0.3 ends crummy, and 0.6 starts good.

/// By bits of entropy, of which 1 is two equal biomes.
const DIVERSITY: [(f32, f32); 4] = [(0.0, 0.0), (0.6, 0.3), (1.3, 0.6), (2.3, 1.0)];
/// A colour on less of the land than this is not seen.
const LEAST_SHARE: f32 = 0.005;
/// Hues fewer degrees apart than this count as one.
const HUE_STEP: f32 = 15.0;
/// A colour this near the grey axis, in 8-bit levels, has no hue.
const LEAST_CHROMA: f32 = 10.0;

pub(super) fn biome_diversity(shares: &[f32]) -> Measurement {
    let largest = (0..shares.len()).max_by(|&a, &b| shares[a].total_cmp(&shares[b]));
    let present = shares.iter().filter(|&&share| share > 0.0);
    let measure = present.map(|&share| -share * libm::log2f(share)).sum::<f32>().abs();
    Measurement {
        score: curve(&DIVERSITY, measure),
        finding: format!("The land is as varied as {:.1} equal biomes", libm::exp2f(measure)),
        lack: Lack::Biomes,
        evidence: Evidence {
            caption: "The largest biome",
            biome: largest.map(|biome| biome as u8),
            ..Evidence::default()
        }
        .into(),
        measure,
    }
}

/// A colour counts if its hue differs from those of all the commoner ones that count.
pub(super) fn palette_richness(biomes: &[(f32, Color)], calibration: &Calibration) -> Measurement {
    let mut used: Vec<_> = biomes.iter().filter(|(share, _)| *share >= LEAST_SHARE).collect();
    used.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut hues = Vec::new();
    let mut colors = Vec::new();
    for &(_, color) in used {
        let hue = hue(color);
        if hues.iter().all(|&other| hues_differ(hue, other)) {
            hues.push(hue);
            colors.push(color);
        }
    }
    let measure = hues.len() as f32;
    Measurement {
        score: curve(&calibration.richness, measure),
        finding: format!("The land shows {}", counted(hues.len(), "distinct hue")),
        lack: Lack::Hues,
        evidence: Evidence { colors, ..Evidence::default() }.into(),
        measure,
    }
}

fn hues_differ(a: Option<f32>, b: Option<f32>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => (HUE_STEP..=360.0 - HUE_STEP).contains(&(a - b).abs()),
        (Some(_), None) | (None, Some(_)) => true,
        (None, None) => false,
    }
}

/// Degrees around the colour wheel. Greys have none, and all count as one.
fn hue(color: Color) -> Option<f32> {
    let [red, green, blue] = color.0.map(f32::from);
    let across = red - (green + blue) / 2.0;
    // Green and blue lie 120° from red, and this is the sine of that angle.
    let up = 0.866 * (green - blue);
    let has_hue = across * across + up * up > LEAST_CHROMA * LEAST_CHROMA;
    if has_hue { Some(libm::atan2f(up, across).to_degrees()) } else { None }
}
