//! Tests a region's `expect` list.

use serde::Serialize;

use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Point;
use crate::base::math::round_to;
use crate::compile::World;
use crate::grade::GOOD;
use crate::spec::{Expectation, Interval, Reach, Word};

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
        if let Some(route) = &expectation.connected {
            return connected(world, route, position);
        }
        let anchor = expectation.anchor.as_ref();
        let enclosed = expectation.enclosed.as_ref().map(|walk| (walk, ways_out(world, walk)));
        let (subject, wanted, actual) = match &enclosed {
            Some((_, ways)) => {
                (String::new(), NONE, ways.as_ref().map_or(-1.0, |ways| ways.len() as f64))
            }
            None => measure(world, expectation),
        };
        let expectation = format!("{subject} {wanted}");
        let passed = wanted.contains(actual as f32);
        let actual = round_to(actual, 4);
        let (expectation, message) = match (anchor, enclosed) {
            (Some(id), _) => {
                (format!("{id} exists"), format!("expected the anchor {id}, and it is absent"))
            }
            (_, Some((walk, ref ways_out))) => {
                let expectation = format!(
                    "no walk from {} under {}° reaches the edge",
                    walk.from, walk.max_slope
                );
                let found = match ways_out.as_ref().map(|ways| ways.first()) {
                    Some(Some(at)) => format!("one does, at [{:.0}, {:.0}]", at.x, at.z),
                    _ => "there is nowhere for one to start".to_owned(),
                };
                (expectation.clone(), format!("expected that {expectation}, and {found}"))
            }
            _ => (expectation.clone(), format!("expected {expectation}, and it is {actual}")),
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

/// Its figure is the number of places that are cut off.
fn connected(world: &World, id: &str, position: usize) -> Tested {
    let found = world.routes().find(|(route, _)| route.id == id);
    let cut_off = found.map_or(&[][..], |(_, laid)| &laid.cut_off);
    let fault = match (found, cut_off) {
        (_, [first, ..]) => Some(format!("{} is cut off {}", first.name, first.reason)),
        (Some((route, _)), _) if !route.enabled => Some("it is disabled".to_owned()),
        (Some((_, laid)), _) => laid.absent.first().map(|name| format!("the world has no {name}")),
        (None, _) => None,
    };
    let expectation = format!("{id} joins all its places");
    let failure =
        fault.map(|fault| Diagnostic::warning(format!("expected that {expectation}, and {fault}")));
    Tested {
        passed: failure.is_none(),
        failure: failure
            .map(|failure| world.definition.locate(failure.about(format!("expect.{position}")))),
        actual: cut_off.len() as f64,
        expectation,
    }
}

const NONE: Interval = Interval { min: Some(0.0), max: Some(0.0), above: None, below: None };

/// The places on the map's edge that a walk reaches, the nearest first. None if it has nowhere to start.
fn ways_out(world: &World, walk: &Reach) -> Option<Vec<Point>> {
    let map = world.ground.lattice();
    let metres = world.walk(walk);
    let mut reached =
        Vec::from_iter((0..map.shape.len()).filter(|&sample| metres[sample].is_finite()));
    if reached.is_empty() {
        return None;
    }
    reached.retain(|&sample| {
        let (column, row) = map.shape.column_row(sample);
        map.shape.is_edge(column, row)
    });
    reached.sort_by(|&a, &b| metres[a].total_cmp(&metres[b]));
    Some(reached.into_iter().map(|sample| map.point_of(sample)).collect())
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
