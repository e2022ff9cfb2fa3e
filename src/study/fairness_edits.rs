//! The expectations with which a designer begins to prove a map fair.

use serde_json::{Value, json};

use crate::compile::World;
use crate::spec::{Edit, Pattern};
use crate::yaml::Change;

/// The spread that a new comparison allows.
const USUAL_SPREAD: f64 = 0.15;
/// A pattern with more instances than this is taken for scenery.
const MOST_STARTS: usize = 16;

/// The patterns whose instances could be where players start.
pub(crate) fn possible_starts(world: &World) -> impl Iterator<Item = &Pattern> {
    let all = world.patterns().filter(|(pattern, placed)| {
        pattern.per.is_none() && (2..=MOST_STARTS).contains(&placed.instances.len())
    });
    all.map(|(pattern, _)| pattern)
}

pub(crate) fn equal_territories(start: &str) -> Value {
    json!({"territory": {"of": start}, "spread": USUAL_SPREAD})
}

pub(crate) fn equal_walks(start: &str, to: &str) -> Value {
    json!({"walk": {"from": start, "to": to}, "spread": USUAL_SPREAD})
}

pub(crate) fn equal_counts(start: &str, pattern: &str) -> Value {
    json!({"pattern": pattern, "per": start, "spread": 0})
}

/// Compares the territories, the walks between the starts, and the count of and the walk to each pattern
/// that is placed around them or balanced between them.
pub(crate) fn compare_starts(start: &Pattern, world: &World) -> Vec<Edit> {
    let start = &start.id;
    let mut expectations = vec![equal_territories(start), equal_walks(start, start)];
    for pattern in world.region().patterns.iter().filter(|pattern| pattern.enabled) {
        if pattern.per.as_ref().is_some_and(|per| per.of == *start) {
            expectations.push(equal_counts(start, &pattern.id));
        } else if pattern.balance.is_none() {
            continue;
        }
        expectations.push(equal_walks(start, &pattern.id));
    }
    let append = |expectation| Edit::new("expect", Change::Insert(usize::MAX, expectation));
    expectations.into_iter().map(append).collect()
}
