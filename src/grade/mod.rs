//! The seven ways in which a world can be dull, and the verdict over them.

pub(crate) mod advice;
mod calibration;
mod colors;
mod evidence;
mod horizon;
mod relief;
mod repetition;
mod survey;

use std::sync::Arc;

use serde::Serialize;

use crate::base::color::Color;
use crate::base::math::{curve, round_to};
use crate::spec::{Axis, Edition, Region, Word};
use crate::terrain::Relief;
use advice::Lack;
use calibration::Calibration;
pub(crate) use evidence::Evidence;
use survey::Survey;

/// Below this score an axis is crummy.
pub(crate) const CRUMMY: f64 = 0.3;
/// From this score up an axis is good.
pub(crate) const GOOD: f64 = 0.6;
/// The score where there is nothing to measure.
const NEUTRAL: f64 = 0.5;

/// How a world, or one axis of it, fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Crummy,
    Marginal,
    Good,
}

impl Verdict {
    pub fn of(score: f64) -> Self {
        match score {
            GOOD.. => Self::Good,
            CRUMMY.. => Self::Marginal,
            _ => Self::Crummy,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Crummy => "crummy",
            Self::Marginal => "marginal",
            Self::Good => "good",
        }
    }
}

/// What one axis found.
#[derive(Clone, Debug)]
pub(crate) struct Measurement {
    score: f32,
    measure: f32,
    /// The measure in words.
    finding: String,
    lack: Lack,
    evidence: Arc<Evidence>,
}

impl Measurement {
    fn of_no_land() -> Self {
        Self {
            score: 0.0,
            measure: 0.0,
            finding: "There is no land".to_owned(),
            lack: Lack::Land,
            evidence: Arc::default(),
        }
    }
}

/// The axes that depend on heights alone, which are the slow ones to measure.
#[derive(Debug)]
pub(crate) struct ReliefMeasurements {
    has_land: bool,
    calibration: &'static Calibration,
    measurements: Vec<(Axis, Measurement)>,
}

impl ReliefMeasurements {
    /// Without `to_scale`, a bare picture's width is unknown and so it has no horizon. It belongs to no
    /// edition either, and is graded as it always has been.
    pub fn measure(ground: &Relief, to_scale: bool) -> Self {
        let calibration = Calibration::of(if to_scale { ground.edition } else { Edition::First });
        let Some(survey) = Survey::new(ground, calibration) else {
            return Self { has_land: false, calibration, measurements: Vec::new() };
        };
        let (repetition, horizon) = rayon::join(
            || repetition::measure(&survey),
            || if to_scale { Some(horizon::measure(&survey)) } else { None },
        );
        let mut measurements = Vec::new();
        if survey.has_budget {
            measurements.push((Axis::RangeUsage, relief::range_usage(&survey)));
        }
        measurements.push((Axis::LocalContrast, relief::local_contrast(&survey)));
        measurements.push((Axis::SignaturePeakCount, relief::signature_peaks(&survey)));
        if let Some(horizon) = horizon {
            measurements.push((Axis::HorizonVariation, horizon));
        }
        measurements.push((Axis::SpatialNonRepetition, repetition));
        Self { has_land: true, calibration, measurements }
    }

    /// For a bare heightmap whose horizon has been measured elsewhere, in degrees all the way round.
    pub fn with_skyline(mut self, angles: Vec<f32>) -> Self {
        let measurement = horizon::of_skyline(angles, Vec::new(), self.calibration);
        self.measurements.push((Axis::HorizonVariation, measurement));
        self
    }
}

/// What the land's biomes give the grade. With none, the axis is skipped.
#[derive(Clone, Copy, Default)]
pub(crate) struct BiomeShares<'a> {
    /// Each biome's share of the land.
    pub shares: Option<&'a [f32]>,
    /// Each colour's share of the land.
    pub colors: Option<&'a [(f32, Color)]>,
}

/// None if the axis has nothing to measure, and is skipped.
fn measurement_of(
    id: Axis,
    relief: &ReliefMeasurements,
    cover: BiomeShares,
) -> Option<Measurement> {
    if !relief.has_land {
        return Some(Measurement::of_no_land());
    }
    match id {
        Axis::BiomeDiversity => cover.shares.map(colors::biome_diversity),
        Axis::PaletteRichness => {
            cover.colors.map(|colors| colors::palette_richness(colors, relief.calibration))
        }
        _ => {
            let (_, measurement) = relief.measurements.iter().find(|(axis, _)| *axis == id)?;
            Some(measurement.clone())
        }
    }
}

fn why_skipped(id: Axis, region: Option<&Region>) -> &'static str {
    match (id, region) {
        (Axis::RangeUsage, None) => "No budget is stated; give `--relief`.",
        (Axis::RangeUsage, Some(_)) => "No budget is stated; set `terrain.elevation`.",
        _ => "A bare heightmap has nothing for this to measure.",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct AxisGrade {
    pub id: Axis,
    pub score: f64,
    pub skipped: bool,
    pub waived: bool,
    pub measure: Option<f64>,
    /// What was found and, unless that is good, what to change.
    pub hint: String,
    /// The key that the hint names first.
    #[serde(skip)]
    pub key: String,
    #[serde(skip)]
    pub lack: Option<Lack>,
    #[serde(skip)]
    pub evidence: Arc<Evidence>,
}

impl AxisGrade {
    fn new(id: Axis, measurement: Option<Measurement>, region: Option<&Region>) -> Self {
        let waived = region.is_some_and(|region| region.grade.waive.contains(&id));
        let Some(Measurement { score, measure, finding, lack, evidence }) = measurement else {
            return Self {
                id,
                score: NEUTRAL,
                skipped: true,
                waived,
                measure: None,
                hint: why_skipped(id, region).to_owned(),
                key: String::new(),
                lack: None,
                evidence: Arc::default(),
            };
        };
        let score = round_to(score.into(), 3);
        let (advice, key) = if score < GOOD { lack.advice(region) } else { Default::default() };
        let hint =
            if score >= GOOD { format!("{finding}.") } else { format!("{finding}; {advice}.") };
        let measure = Some(round_to(measure.into(), 5));
        Self { id, score, skipped: false, waived, measure, hint, key, lack: Some(lack), evidence }
    }

    pub fn counts(&self) -> bool {
        !self.skipped && !self.waived
    }

    /// The score, or why there is none that counts.
    pub fn standing(&self) -> String {
        if self.skipped {
            "skipped".to_owned()
        } else if self.waived {
            format!("{:.2} waived", self.score)
        } else {
            format!("{:.2}", self.score)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Grade {
    pub verdict: Verdict,
    pub score: f64,
    pub axes: Vec<AxisGrade>,
    layer_verdict: LayerVerdict,
}

/// The grade as 16 integers, each a value times 65,536. `docs/grade.md` gives the layout.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct LayerVerdict {
    kind: &'static str,
    values: [i64; 16],
}

impl LayerVerdict {
    fn new(verdict: Verdict, score: f64, weakest: f64, axes: &[AxisGrade]) -> Self {
        // One bit for each axis.
        let bits = |flag: fn(&AxisGrade) -> bool| {
            axes.iter().map(|axis| f64::from(u8::from(flag(axis)) << axis.id as u8)).sum()
        };
        let head = [
            1.0,
            f64::from(verdict as u8),
            score,
            weakest,
            bits(|axis| axis.skipped),
            bits(|axis| axis.waived),
        ];
        let numbers = head.into_iter().chain(axes.iter().map(|axis| axis.score));
        let mut values = [0; 16];
        for (value, number) in values.iter_mut().zip(numbers) {
            *value = (number * 65_536.0).round() as i64;
        }
        Self { kind: "readability", values }
    }
}

impl Grade {
    pub fn in_words(&self) -> String {
        let weakest = match self.weakest() {
            Some(axis) => format!(", by its weakest axis ({} {:.2})", axis.id.name(), axis.score),
            None => String::new(),
        };
        format!("{}{weakest}; mean score {:.2}", self.verdict.name(), self.score)
    }

    /// The counted axis with the lowest score.
    pub fn weakest(&self) -> Option<&AxisGrade> {
        self.axes.iter().filter(|axis| axis.counts()).min_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// A bare heightmap has no `region`.
    pub fn new(relief: &ReliefMeasurements, cover: BiomeShares, region: Option<&Region>) -> Self {
        let axes: Vec<AxisGrade> = Axis::ALL
            .iter()
            .map(|&id| AxisGrade::new(id, measurement_of(id, relief, cover), region))
            .collect();
        let counted: Vec<f64> =
            axes.iter().filter(|axis| axis.counts()).map(|axis| axis.score).collect();
        // A world with no land is crummy even if every axis is waived.
        let best_possible = if relief.has_land { 1.0 } else { 0.0 };
        let weakest = counted.iter().copied().fold(best_possible, f64::min);
        let score = if counted.is_empty() {
            NEUTRAL
        } else {
            round_to(counted.iter().sum::<f64>() / counted.len() as f64, 3)
        };
        let verdict = Verdict::of(weakest);
        let layer_verdict = LayerVerdict::new(verdict, score, weakest, &axes);
        Self { verdict, score, axes, layer_verdict }
    }
}

/// The value below which `share` of the values lie. There must be at least one.
fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    let rank = ((values.len() - 1) as f32 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

#[cfg(test)]
mod tests;
