//! The keys of a pattern's `where`.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{ImageMask, Interval, Referent, SIGNALS, Surface, Water, Within, Word};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub surface: Vec<Surface>,
    pub near: Vec<Within>,
    pub avoid: Vec<Within>,
    pub reach: Option<Reach>,
    pub traits: BTreeMap<String, Value>,
    pub mask: Option<ImageMask>,
    clear_of: Option<Vec<Water>>,
    /// The keys that only their own rule reads, with [`Self::get`].
    #[serde(flatten)]
    others: Map<String, Value>,
    /// Every name in these keys, which the table of keys says where to find.
    #[serde(skip)]
    pub references: Vec<RuleReference>,
}

/// A name that a rule uses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RuleReference {
    /// Its dotted key, below `where`.
    pub key: String,
    pub referent: Referent,
    pub name: String,
}

impl Rules {
    /// The value of a key, if it is written. `T` must match what the table of keys says of it.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let value = self.others.get(key)?;
        Some(T::deserialize(value).expect("a rule's type matches its keys"))
    }

    /// The name of each signal and field that must lie in a range, with the rule's key and that range.
    pub fn ranges(&self) -> Vec<(String, String, Interval)> {
        let mut ranges = Vec::new();
        for name in SIGNALS.iter().map(|signal| signal.name) {
            ranges.extend(self.get(name).map(|range| (name.to_owned(), name.to_owned(), range)));
        }
        for (name, range) in self.get::<BTreeMap<String, Interval>>("fields").unwrap_or_default() {
            ranges.push((name.clone(), format!("fields.{name}"), range));
        }
        ranges
    }

    pub fn clear_of(&self) -> &[Water] {
        match &self.clear_of {
            Some(written) => written,
            None if self.surface == [Surface::Land] => &[Water::Sea, Water::Lake],
            None => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reach {
    pub from: String,
    pub max_slope: f32,
    pub within: Option<f64>,
    pub blocked_by: Vec<String>,
}

impl Reach {
    /// From nowhere, with the sea and the lakes in the way.
    pub fn overland(max_slope: f32) -> Self {
        let blocked_by = [Water::Sea, Water::Lake].map(|water| water.name().to_owned()).to_vec();
        Self { from: String::new(), max_slope, within: None, blocked_by }
    }

    /// Where the walk starts, and what is in its way.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.from).chain(&self.blocked_by)
    }
}
