//! The result of placing one pattern.

use rayon::prelude::*;

use super::instance::Instance;
use crate::base::content::{ContentKey, Keyed};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::{Footprint, Outline};
use crate::base::words::grouped;

/// What a pattern got, and why.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placed {
    /// By index.
    pub instances: Vec<Instance>,
    /// Why chance placed nothing, if it had no turn.
    pub absence: Option<String>,
    /// How many samples are left after each rule.
    pub funnel: Vec<(usize, String)>,
    /// How many fewer there are than the stated least.
    pub shortfall: usize,
    /// How much scatter was taken off what is built.
    pub cleared: usize,
    /// In edition 1, whether there was no room for some of the count that was drawn.
    pub is_unfilled: bool,
    pub remarks: Vec<Diagnostic>,
    /// The key of all that other patterns and trait fields can read of the instances.
    pub(super) instances_key: ContentKey,
}

fn key_of(instances: &[Instance]) -> ContentKey {
    let mut bytes = Vec::new();
    for instance in instances {
        let Footprint { centre, outline, .. } = instance.footprint;
        let [kind, width, height] = match outline {
            Outline::Point => [0.0, 0.0, 0.0],
            Outline::Circle { radius } => [1.0, radius, radius],
            Outline::Rectangle { width, height } => [2.0, width, height],
        };
        for number in [instance.index as f64, centre.x, centre.z, instance.yaw, kind, width, height]
        {
            bytes.extend_from_slice(&number.to_le_bytes());
        }
    }
    ContentKey::of_bytes(&bytes)
}

impl Placed {
    /// Works out the key of the instances, which must not change afterwards.
    pub(super) fn sealed(self) -> Self {
        let keys: Vec<ContentKey> = self.instances.par_chunks(1024).map(key_of).collect();
        Self { instances_key: ContentKey::of(&keys), ..self }
    }

    /// The same result, keyed by its instances alone, so that an edit which moves none goes no further.
    pub(super) fn by_instances(placed: &Keyed<Self>) -> Keyed<Self> {
        Keyed::new(placed.instances_key, Keyed::shared(placed).clone())
    }

    /// Whether there are too many instances to show each with its sprite.
    pub fn is_crowd(&self) -> bool {
        self.instances.len() > 150
    }

    /// Whether there is none, or fewer than the least that was asked for.
    pub fn is_wanting(&self) -> bool {
        self.instances.is_empty() || self.shortfall > 0
    }

    pub fn instance(&self, index: usize) -> Option<&Instance> {
        self.instances
            .binary_search_by_key(&index, |one| one.index)
            .ok()
            .map(|position| &self.instances[position])
    }

    /// "263,169 samples → 141,002 land → 412 with slope ≤ 4"
    pub fn funnel_text(&self) -> String {
        self.funnel
            .iter()
            .map(|(left, label)| format!("{} {label}", grouped(*left)))
            .collect::<Vec<_>>()
            .join(" → ")
    }
}
