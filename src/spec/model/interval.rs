//! Ranges of numbers as a file gives them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// `min` and `max` are inclusive; `above` and `below` are exclusive. Any may be absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Interval {
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub above: Option<f64>,
    pub below: Option<f64>,
}

impl Interval {
    pub fn at_least(min: f64) -> Self {
        Self { min: Some(min), ..Self::default() }
    }

    /// The least and the greatest `f32` inside. Signals are compared as the `f32`s that a bundle
    /// stores, so `0.3` means the same in a rule as in an exported field.
    pub fn inclusive(self) -> (f32, f32) {
        let low = self.min.map_or(f32::NEG_INFINITY, |min| min as f32);
        let high = self.max.map_or(f32::INFINITY, |max| max as f32);
        (
            self.above.map_or(low, |above| low.max((above as f32).next_up())),
            self.below.map_or(high, |below| high.min((below as f32).next_down())),
        )
    }

    pub fn contains(self, value: f32) -> bool {
        let (low, high) = self.inclusive();
        low <= value && value <= high
    }

    /// As a sentence has it, after its subject: `is exactly 4`.
    pub fn in_words(self) -> String {
        let ends = [
            ("at least", self.min),
            ("above", self.above),
            ("at most", self.max),
            ("below", self.below),
        ];
        let given = ends.iter().filter_map(|(words, end)| Some(format!("{words} {}", (*end)?)));
        match (self.min, self.max, &given.collect::<Vec<_>>()[..]) {
            (Some(min), Some(max), [_, _]) if min == max => format!("is exactly {min}"),
            (Some(min), Some(max), [_, _]) => format!("is from {min} to {max}"),
            (.., []) => "is anything".to_owned(),
            (.., given) => format!("is {}", given.join(" and ")),
        }
    }

    /// Both ends, where a missing one repeats the other.
    pub fn ends(self, fallback: f64) -> (f64, f64) {
        let low = self.min.or(self.max).unwrap_or(fallback);
        (low, self.max.unwrap_or(low))
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends = [("≥", self.min), (">", self.above), ("≤", self.max), ("<", self.below)];
        let given = ends.iter().filter_map(|(sign, end)| Some(format!("{sign} {}", (*end)?)));
        match given.collect::<Vec<_>>().join(" and ") {
            text if text.is_empty() => formatter.write_str("anything"),
            text => formatter.write_str(&text),
        }
    }
}
