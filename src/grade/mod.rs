//! The seven ways in which a world can be dull, and the verdict over them.

pub(crate) mod advice;
mod colors;
mod evidence;
mod horizon;
mod relief;
mod repetition;
mod survey;

use std::sync::Arc;

use serde::Serialize;

use crate::base::color::Color;
use crate::base::math::round_to;
use crate::spec::{Axis, Region, Word};
use crate::terrain::Relief;
use advice::Lack;
pub(crate) use evidence::Evidence;
use survey::Survey;

/// Below this score an axis is crummy.
pub(crate) const CRUMMY: f64 = 0.3;
/// From this score up an axis is good.
pub(crate) const GOOD: f64 = 0.6;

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
        ["crummy", "marginal", "good"][self as usize]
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

/// The axes that depend on heights alone, which are the dear ones.
#[derive(Debug)]
pub(crate) struct ReliefMeasurements {
    has_land: bool,
    readings: Vec<(Axis, Measurement)>,
}

impl ReliefMeasurements {
    /// Without `to_scale`, a bare picture's width is unknown and so it has no horizon.
    pub fn measure(ground: &Relief, to_scale: bool) -> Self {
        let Some(survey) = Survey::new(ground) else {
            return Self { has_land: false, readings: Vec::new() };
        };
        let (repetition, horizon) = rayon::join(
            || repetition::measure(&survey),
            || to_scale.then(|| horizon::measure(&survey)),
        );
        let readings = [
            (Axis::RangeUsage, (!ground.budget.derived).then(|| relief::range_usage(&survey))),
            (Axis::LocalContrast, Some(relief::local_contrast(&survey))),
            (Axis::SignaturePeakCount, Some(relief::signature_peaks(&survey))),
            (Axis::HorizonVariation, horizon),
            (Axis::SpatialNonRepetition, Some(repetition)),
        ];
        Self {
            has_land: true,
            readings: readings
                .into_iter()
                .filter_map(|(axis, reading)| Some((axis, reading?)))
                .collect(),
        }
    }
}

impl ReliefMeasurements {
    /// For a bare heightmap whose horizon has been measured elsewhere, in degrees all the way round.
    pub fn with_skyline(mut self, angles: Vec<f32>) -> Self {
        self.readings.push((Axis::HorizonVariation, horizon::of_skyline(angles, Vec::new())));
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
    pub fn counts(&self) -> bool {
        !self.skipped && !self.waived
    }

    /// The score, or why there is none that counts.
    pub fn standing(&self) -> String {
        match (self.skipped, self.waived) {
            (true, _) => "skipped".to_owned(),
            (_, true) => format!("{:.2} waived", self.score),
            _ => format!("{:.2}", self.score),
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

impl Grade {
    pub fn in_words(&self) -> String {
        let weakest = self.weakest().map_or(String::new(), |axis| {
            format!(", by its weakest axis ({} {:.2})", axis.id.name(), axis.score)
        });
        format!("{}{weakest}; mean score {:.2}", self.verdict.name(), self.score)
    }

    /// The counted axis with the lowest score.
    pub fn weakest(&self) -> Option<&AxisGrade> {
        self.axes.iter().filter(|axis| axis.counts()).min_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// A bare heightmap has no `region`.
    pub fn new(relief: &ReliefMeasurements, cover: BiomeShares, region: Option<&Region>) -> Self {
        let waived = region.map_or(&[][..], |region| &region.grade.waive);
        let grade = |&id: &Axis| {
            let reading = match id {
                _ if !relief.has_land => Some(Measurement {
                    score: 0.0,
                    measure: 0.0,
                    finding: "There is no land".to_owned(),
                    lack: Lack::Land,
                    evidence: Arc::default(),
                }),
                Axis::BiomeDiversity => cover.shares.map(colors::biome_diversity),
                Axis::PaletteRichness => cover.colors.map(colors::palette_richness),
                _ => relief
                    .readings
                    .iter()
                    .find(|(axis, _)| *axis == id)
                    .map(|(_, reading)| reading.clone()),
            };
            let score = reading.as_ref().map_or(0.5, |reading| round_to(reading.score.into(), 3));
            let (lack, evidence) =
                reading.as_ref().map(|reading| (reading.lack, reading.evidence.clone())).unzip();
            let (advice, key) =
                lack.filter(|_| score < GOOD).map(|lack| lack.advice(region)).unwrap_or_default();
            let hint = match &reading {
                Some(Measurement { finding, .. }) if score >= GOOD => format!("{finding}."),
                Some(Measurement { finding, .. }) => format!("{finding}; {advice}."),
                None if id == Axis::RangeUsage && region.is_none() => {
                    "No budget is stated; give `--relief`.".to_owned()
                }
                None if id == Axis::RangeUsage => {
                    "No budget is stated; set `terrain.elevation`.".to_owned()
                }
                None => "A bare heightmap has nothing for this to measure.".to_owned(),
            };
            let measure = reading.map(|reading| round_to(reading.measure.into(), 5));
            AxisGrade {
                id,
                score,
                skipped: measure.is_none(),
                waived: waived.contains(&id),
                measure,
                hint,
                key,
                lack,
                evidence: evidence.unwrap_or_default(),
            }
        };
        let axes: Vec<AxisGrade> = Axis::ALL.iter().map(grade).collect();
        let counted: Vec<f64> =
            axes.iter().filter(|axis| axis.counts()).map(|axis| axis.score).collect();
        let weakest = counted.iter().copied().fold(f64::from(u8::from(relief.has_land)), f64::min);
        let score = if counted.is_empty() {
            0.5
        } else {
            round_to(counted.iter().sum::<f64>() / counted.len() as f64, 3)
        };
        let verdict = Verdict::of(weakest);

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
        let mut numbers = head.into_iter().chain(axes.iter().map(|axis| axis.score));
        let values =
            std::array::from_fn(|_| (numbers.next().unwrap_or(0.0) * 65_536.0).round() as i64);
        Self { verdict, score, axes, layer_verdict: LayerVerdict { kind: "readability", values } }
    }
}

/// Joins `(measure, score)` points by straight lines, and holds the end scores beyond them.
fn curve(points: &[(f32, f32)], measure: f32) -> f32 {
    let next = points.partition_point(|point| point.0 < measure).clamp(1, points.len() - 1);
    let (x0, y0) = points[next - 1];
    let (x1, y1) = points[next];
    crate::base::math::lerp(y0, y1, ((measure - x0) / (x1 - x0)).clamp(0.0, 1.0))
}

/// The value below which `share` of the values lie. There must be at least one.
fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    let rank = ((values.len() - 1) as f32 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

#[cfg(test)]
mod tests;
