//! Tests a region's `expect` list.

use serde::Serialize;

use crate::base::diagnostic::Diagnostic;
use crate::base::math::round_to;
use crate::compile::World;
use crate::grade::GOOD;
use crate::spec::{Expectation, Interval, Word};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Tested {
    /// What is expected, in words.
    pub expectation: String,
    pub actual: f64,
    pub passed: bool,
    /// A warning at the expectation's line, if it failed.
    #[serde(skip)]
    pub failure: Option<Diagnostic>,
}

pub(crate) fn test_expectations(world: &World) -> Vec<Tested> {
    let test = |(position, expectation): (usize, &Expectation)| {
        let anchor = expectation.anchor.as_ref();
        let (subject, wanted, actual) = measure(world, expectation);
        let expectation = format!("{subject} {wanted}");
        let passed = wanted.contains(actual as f32);
        let actual = round_to(actual, 4);
        let (expectation, message) = match anchor {
            Some(id) => {
                (format!("{id} exists"), format!("expected the anchor {id}, and it is absent"))
            }
            None => (expectation.clone(), format!("expected {expectation}, and it is {actual}")),
        };
        let failure = Diagnostic::warning(message).about(format!("expect.{position}"));
        Tested {
            failure: (!passed).then(|| world.definition.locate(failure)),
            expectation,
            actual,
            passed,
        }
    };
    world.region().expect.iter().enumerate().filter(|(_, one)| one.enabled).map(test).collect()
}

fn measure(world: &World, expectation: &Expectation) -> (String, Interval, f64) {
    let Expectation { count, share, score, .. } = *expectation;
    let region = world.region();
    let some = Interval::at_least(1.0);
    match expectation {
        Expectation { pattern: Some(id), .. } => {
            (format!("the count of {id}"), count.unwrap_or(some), world.instances(id).len() as f64)
        }
        Expectation { biome: Some(id), .. } => {
            let found = region
                .biomes
                .index(id)
                .map_or(0.0, |index| world.ground.biomes.shares[usize::from(index)]);
            (
                format!("the share of {id}"),
                share.unwrap_or(Interval { above: Some(0.0), ..Interval::default() }),
                found.into(),
            )
        }
        Expectation { axis: Some(axis), .. } => (
            format!("the score of {}", axis.name()),
            score.unwrap_or(Interval::at_least(GOOD)),
            world.grade.axes[*axis as usize].score,
        ),
        Expectation { anchor, .. } => {
            let id = anchor.as_deref().unwrap_or_default();
            (
                format!("the count of {id}"),
                some,
                world.sites().filter(|(anchor, _)| anchor.id == id).count() as f64,
            )
        }
    }
}
