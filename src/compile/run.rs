//! One compile under way: what its stages share, and what they have to say.

use std::collections::BTreeSet;

use super::custom_fields::CustomFields;
use super::features::Features;
use super::ground::BareGround;
use super::inputs::Inputs;
use super::stages::{Stages, Unkeyed};
use crate::base::cancel::Cancelled;
use crate::base::diagnostic::Diagnostic;
use crate::grade::{BiomeShares, Grade, ReliefMeasurements};
use crate::spec::{Reading, Region};
use crate::terrain::Ground;

/// Why a compile ended early.
pub(super) enum Halt {
    Cancelled,
    /// The reason is among the diagnostics.
    Failed,
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

pub(super) struct Run<'a> {
    pub stages: Stages<'a>,
    pub inputs: &'a Inputs,
    pub region: &'a Region,
    pub reading: Reading,
    pub diagnostics: Vec<Diagnostic>,
    /// Each sidecar and each tile of a pattern, with the path that it was found through.
    pub companions: BTreeSet<(String, String)>,
    /// The `reading` keys at which 1 would give another world.
    pub corrected: Vec<String>,
}

impl<'a> Run<'a> {
    pub fn new(
        stages: Stages<'a>,
        inputs: &'a Inputs,
        region: &'a Region,
        reading: Reading,
    ) -> Self {
        Self {
            stages,
            inputs,
            region,
            reading,
            diagnostics: Vec::new(),
            companions: BTreeSet::new(),
            corrected: Vec::new(),
        }
    }

    pub fn fail(&mut self, error: Diagnostic) -> Halt {
        self.diagnostics.push(error);
        Halt::Failed
    }

    /// The grade needs only the ground, so its relief is measured while the features are placed.
    pub fn features_and_grade(
        &mut self,
        bare: &BareGround,
        customs: &mut CustomFields,
    ) -> Result<(Features, Grade), Halt> {
        let relief = &bare.ground.relief;
        let is_measured = self.stages.has_result("grade", (relief, Unkeyed(())));
        let mut measured_meanwhile = None;
        let features = rayon::in_place_scope(|scope| {
            if !is_measured {
                scope.spawn(|_| {
                    measured_meanwhile = Some(ReliefMeasurements::measure(relief, true))
                });
            }
            let features = self.features(bare, customs);
            if !is_measured {
                // What is left of the measuring is the grade's own time.
                self.stages.progress.begin("grade");
            }
            features
        })?;
        let measurements = self.stages.run(
            "grade",
            1 << 18,
            (relief, Unkeyed(measured_meanwhile)),
            |(relief, Unkeyed(measured)), _| {
                Ok(measured.unwrap_or_else(|| ReliefMeasurements::measure(relief, true)))
            },
        )?;

        let grade = grade_of(&measurements, &features.ground, self.region);
        Ok((features, grade))
    }
}

pub(super) fn grade_of(relief: &ReliefMeasurements, ground: &Ground, region: &Region) -> Grade {
    let shares = &ground.biomes.shares;
    let colors = ground.biomes.table.types.iter().map(|biome| biome.color);
    let colors = Vec::from_iter(shares.iter().copied().zip(colors));
    let biomes = BiomeShares { shares: Some(shares), colors: Some(&colors) };
    Grade::new(relief, biomes, Some(region))
}
