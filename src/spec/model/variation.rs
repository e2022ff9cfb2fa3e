//! How one property varies between a pattern's instances.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Variation {
    pub pick: Vec<Value>,
    pub unique: Option<bool>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    step: Option<f64>,
}

/// An amount that is not whole takes about this many values, or up to ten times as many.
const FINE_STEPS: f64 = 100.0;

impl Variation {
    pub fn is_unique(&self) -> bool {
        self.unique == Some(true)
    }

    pub fn has_an_amount(&self) -> bool {
        self.min.or(self.max).or(self.step).is_some()
    }

    /// The least amount, the step between two, and how many there are.
    pub fn amounts(&self) -> (f64, f64, usize) {
        let least = self.min.unwrap_or_default();
        let span = self.max.unwrap_or(least) - least;
        let is_whole = least.fract() == 0.0 && span.fract() == 0.0 && span != 1.0;
        let fine = || libm::exp10(libm::log10(span / FINE_STEPS).floor());
        let step = self.step.unwrap_or_else(|| if is_whole || span == 0.0 { 1.0 } else { fine() });
        // A little is added, so that a rounding error does not lose the greatest.
        (least, step, ((span / step + 1e-9) as usize).saturating_add(1))
    }

    /// How many values it can give.
    pub fn choices(&self) -> usize {
        if self.pick.is_empty() { self.amounts().2 } else { self.pick.len() }
    }
}
