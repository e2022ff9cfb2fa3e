//! The grade, which is measured only when it is asked for.

use super::World;
use crate::grade::{self, BiomeShares, ReliefMeasurements};
use crate::spec::Word;

/// Whether a world is dull, as `landwright grade` gives it. A later release may grade a world otherwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// `crummy`, `marginal` or `good`, by the weakest axis that counts.
    pub verdict: &'static str,
    /// The mean of the axes that count, from 0 to 1.
    pub score: f64,
    /// The seven axes of the radar.
    pub axes: Vec<Axis>,
}

/// One axis of a [`Grade`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Axis {
    /// Such as `local_contrast`.
    pub name: &'static str,
    /// From 0 to 1.
    pub score: f64,
    /// False if it is waived, or has nothing to measure.
    pub counts: bool,
    /// What was found and, unless that is good, what to change.
    pub hint: String,
}

impl Grade {
    fn new(grade: &grade::Grade) -> Self {
        let axes = grade.axes.iter().map(|axis| Axis {
            name: axis.id.name(),
            score: axis.score,
            counts: axis.counts(),
            hint: axis.hint.clone(),
        });
        Self { verdict: grade.verdict.name(), score: grade.score, axes: axes.collect() }
    }
}

impl World {
    /// The first call measures it. A world that was made from a bare heightmap is graded on its heights alone.
    pub fn grade(&self) -> &Grade {
        let measure = || {
            if !self.0.is_bare {
                return Grade::new(self.compiled().grade());
            }
            let relief = ReliefMeasurements::measure(self.compiled().ground.relief(), false);
            Grade::new(&grade::Grade::new(&relief, BiomeShares::default(), None))
        };
        self.0.grade.get_or_make(|| self.on_its_threads(measure))
    }
}
