//! Tests a region's `expect` list.

use serde::Serialize;

use super::World;
use super::comparisons::{self, Comparison};
use super::stages::Stages;
use crate::base::cancel::Cancelled;
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Point;
use crate::base::math::round_to;
use crate::grade::GOOD;
use crate::placement::Walk;
use crate::spec::{Expectation, Interval, Reach, Word};

#[derive(Clone, Serialize)]
pub(crate) struct Tested {
    /// What is expected, as programs know it by. Its wording never changes.
    pub expectation: String,
    /// The same, for people.
    #[serde(skip)]
    pub words: String,
    /// What its figure counts, where that is not plain from those words.
    #[serde(skip)]
    pub unit: &'static str,
    /// It is infinite, and so null in JSON, where a start has no figure.
    pub actual: f64,
    pub passed: bool,
    #[serde(flatten)]
    pub comparison: Option<Comparison>,
    /// A warning at the expectation's line, if it failed.
    #[serde(skip)]
    pub failure: Option<Diagnostic>,
}

impl Tested {
    /// `fault` finishes a sentence that begins with what was expected.
    pub(super) fn new(expectation: String, actual: f64, fault: Option<String>) -> Self {
        let failure = fault
            .map(|fault| Diagnostic::warning(format!("expected that {expectation}, and {fault}")));
        Self {
            passed: failure.is_none(),
            unit: "",
            failure,
            actual: round_to(actual, 4),
            words: expectation.clone(),
            expectation,
            comparison: None,
        }
    }

    fn of_a_number(subject: &str, wanted: Interval, actual: f64) -> Self {
        let mut tested = Self::new(format!("{subject} {wanted}"), actual, None);
        tested.passed = wanted.contains(actual as f32);
        tested.words = format!("{subject} {}", wanted.in_words());
        let message = format!("expected that {}, and it is {}", tested.words, tested.actual);
        tested.failure = (!tested.passed).then(|| Diagnostic::warning(message));
        tested
    }
}

/// Those that are enabled, in order.
pub(super) fn test_all(world: &World, stages: &mut Stages) -> Result<Vec<Tested>, Cancelled> {
    let mut all = Vec::new();
    for (position, expectation) in
        world.region().expect.iter().enumerate().filter(|(_, one)| one.enabled)
    {
        let mut tested = test(world, expectation, stages)?;
        tested.failure = tested
            .failure
            .map(|failure| world.definition.locate(failure.about(format!("expect.{position}"))));
        all.push(tested);
    }
    Ok(all)
}

fn test(
    world: &World,
    expectation: &Expectation,
    stages: &mut Stages,
) -> Result<Tested, Cancelled> {
    let Expectation { count, share, score, spread, .. } = *expectation;
    let count = count.unwrap_or(Interval::at_least(1.0));
    // One number is the most, as it is under `balance`.
    let spread = spread
        .map(|range| if range.min == range.max { Interval { min: None, ..range } } else { range });
    Ok(match expectation {
        Expectation { pattern: Some(id), per: Some(per), .. } => {
            comparisons::counts(world, id, per, count, spread)
        }
        Expectation { pattern: Some(id), .. } => Tested::of_a_number(
            &format!("the count of {id}"),
            count,
            world.instances(id).len() as f64,
        ),
        Expectation { biome: Some(id), .. } => {
            let biomes = &world.ground.biomes;
            let found =
                biomes.table.index(id).map_or(0.0, |index| biomes.shares[usize::from(index)]);
            let wanted = share.unwrap_or(Interval { above: Some(0.0), ..Interval::default() });
            Tested::of_a_number(&format!("the share of {id}"), wanted, found.into())
        }
        Expectation { axis: Some(axis), .. } => {
            let wanted = score.unwrap_or(Interval::at_least(GOOD));
            Tested::of_a_number(
                &format!("the score of {}", axis.name()),
                wanted,
                world.grade().axes[*axis as usize].score,
            )
        }
        Expectation { connected: Some(id), .. } => connected(world, id),
        Expectation { enclosed: Some(walk), .. } => enclosed(world, walk, stages)?,
        Expectation { walk: Some(journey), .. } => {
            comparisons::walks(world, journey, spread, stages)?
        }
        Expectation { territory: Some(walks), .. } => {
            comparisons::territories(world, walks, spread, stages)?
        }
        Expectation { anchor, .. } => exists(world, anchor.as_deref().unwrap_or_default()),
    })
}

fn exists(world: &World, id: &str) -> Tested {
    let passed = world.sites().any(|(anchor, _)| anchor.id == id);
    let failure = (!passed)
        .then(|| Diagnostic::warning(format!("expected the anchor {id}, and it is absent")));
    Tested { passed, failure, ..Tested::new(format!("{id} exists"), u8::from(passed).into(), None) }
}

/// Its figure is the number of places that are cut off.
fn connected(world: &World, id: &str) -> Tested {
    let found = world.routes().find(|(route, _)| route.id == id);
    let cut_off = found.map_or(&[][..], |(_, laid)| &laid.cut_off);
    let fault = match (found, cut_off) {
        (_, [first, ..]) => Some(format!("{} is cut off {}", first.name, first.reason)),
        (Some((route, _)), _) if !route.enabled => Some("it is disabled".to_owned()),
        (Some((_, laid)), _) => laid.absent.first().map(|name| format!("the world has no {name}")),
        (None, _) => None,
    };
    let tested = Tested::new(format!("{id} joins all its places"), cut_off.len() as f64, fault);
    Tested { unit: "cut off", ..tested }
}

/// Its figure is the number of samples on the edge that are reached.
fn enclosed(world: &World, keys: &Reach, stages: &mut Stages) -> Result<Tested, Cancelled> {
    let landmarks = world.so_far().landmarks(keys.names(), None);
    let walk = Walk::on(&world.ground, keys, &landmarks);
    let ways = stages.run_unannounced("ways out", walk, |walk, _| Ok(ways_out(&walk)))?;
    let fault = match ways.as_deref() {
        Some([]) => None,
        Some([at, ..]) => Some(format!("one does, at [{:.0}, {:.0}]", at.x, at.z)),
        None => Some("there is nowhere for one to start".to_owned()),
    };
    let expectation =
        format!("no walk from {} under {}° reaches the edge", keys.from, keys.max_slope);
    Ok(Tested::new(expectation, ways.as_deref().map_or(-1.0, |ways| ways.len() as f64), fault))
}

/// The places on the map's edge that a walk reaches, the nearest first. None if it has nowhere to start.
fn ways_out(walk: &Walk) -> Option<Vec<Point>> {
    let map = walk.relief.lattice;
    let metres = walk.metres();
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
