//! The same region under many genomes.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::genome::Genome;
use crate::base::math::round_to;
use crate::compile::{Tested, World};
use crate::grade::Verdict;
use crate::spec::{Axis, Edit, Word};

/// Larger worlds are compiled one at a time, which then uses every core by itself.
const MOST_SAMPLES_SIDE_BY_SIDE: usize = 1 << 21;
/// Several, so that one slow world does not leave the other threads idle.
const BATCHED_PER_THREAD: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Swept {
    /// Its place in the sequence.
    pub index: u64,
    pub genome: Genome,
    pub verdict: Verdict,
    pub score: f64,
    /// The score of its weakest measured axis.
    pub weakest: f64,
    /// Whether every expectation holds.
    pub passed: bool,
    pub counts: BTreeMap<String, usize>,
    pub axes: Vec<f64>,
    /// Whether each expectation holds.
    pub expectations: Vec<bool>,
    /// For each expectation that compares starts, their spread.
    pub spreads: Vec<Option<f64>>,
    pub attempt: u32,
}

impl Swept {
    fn new(index: u64, genome: Genome, world: &World) -> Self {
        let grade = world.grade();
        let expectations: Vec<bool> =
            world.expectations.iter().map(|tested| tested.passed).collect();
        let mut counts = BTreeMap::new();
        for (pattern, placed) in world.patterns() {
            counts.insert(pattern.id.clone(), placed.instances.len());
        }
        Self {
            index,
            genome,
            verdict: grade.verdict,
            score: grade.score,
            weakest: grade.weakest().map_or(grade.score, |axis| axis.score),
            passed: !expectations.contains(&false),
            spreads: world
                .expectations
                .iter()
                .map(|tested| Some(tested.comparison.as_ref()?.spread))
                .collect(),
            attempt: world.region().attempt,
            counts,
            axes: grade.axes.iter().map(|axis| axis.score).collect(),
            expectations,
        }
    }

    /// The better first: by the weakest axis, and then by the score.
    pub fn ranking(&self, other: &Self) -> Ordering {
        other
            .weakest
            .total_cmp(&self.weakest)
            .then(other.score.total_cmp(&self.score))
            .then(self.index.cmp(&other.index))
    }
}

/// A genome under which the region has an error.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Failed {
    pub index: u64,
    pub genome: Genome,
    pub error: Diagnostic,
}

/// Compiles these places of one fixed sequence of genomes, and tells of each world in no set order.
/// Returns the genomes that gave none.
pub(crate) fn sweep(
    base: &World,
    places: Range<u64>,
    cancel: &Cancel,
    tell: impl Fn(Swept, &World) + Sync,
) -> Result<Vec<Failed>, Cancelled> {
    let try_genome = |index: u64| {
        let genome = Genome::from_name("sweep").at(index);
        let world = match base.varied(&[Edit::set("meta.genome", genome.to_string())], cancel)? {
            Ok(world) => world,
            Err(error) => return Ok(Some(Failed { index, genome, error: *error })),
        };
        tell(Swept::new(index, genome, &world), &world);
        Ok(None)
    };
    // In batches, since a waiting thread starts on other worlds and would otherwise hold any number.
    let batch = if base.ground.lattice().shape.len() > MOST_SAMPLES_SIDE_BY_SIDE {
        1
    } else {
        BATCHED_PER_THREAD * rayon::current_num_threads()
    };
    let mut failed = Vec::new();
    for first in places.clone().step_by(batch) {
        let indices = first..places.end.min(first.saturating_add(batch as u64));
        let outcomes: Result<Vec<_>, Cancelled> = indices.into_par_iter().map(try_genome).collect();
        failed.extend(outcomes?.into_iter().flatten());
    }
    Ok(failed)
}

#[derive(Serialize)]
pub(crate) struct Summary {
    pub count: usize,
    pub passed: usize,
    pub passed_at_once: usize,
    pub verdicts: BTreeMap<Verdict, usize>,
    pub axes: Vec<Spread>,
    pub expectations: Vec<Frequency>,
    /// For each pattern, how many worlds have each count.
    pub counts: BTreeMap<String, BTreeMap<usize, usize>>,
}

#[derive(Serialize)]
pub(crate) struct Spread {
    pub id: Axis,
    pub min: f64,
    pub median: f64,
    pub max: f64,
}

#[derive(Serialize)]
pub(crate) struct Frequency {
    pub expectation: String,
    /// The same, for people.
    #[serde(skip)]
    pub words: String,
    /// The share of the worlds in which it holds.
    pub share: f64,
}

impl Summary {
    pub fn passes_in_words(&self) -> String {
        let Self { count, passed, passed_at_once, .. } = self;
        let at_once = if passed_at_once < passed {
            format!(", and in {passed_at_once} at the first attempt")
        } else {
            String::new()
        };
        format!("All hold in {passed} of {count}{at_once}.")
    }

    pub fn new<'a>(base: &World, worlds: impl Iterator<Item = &'a Swept> + Clone) -> Self {
        let how_many =
            |holds: &dyn Fn(&Swept) -> bool| worlds.clone().filter(|world| holds(world)).count();
        let count = worlds.clone().count();
        let spread = |&id: &Axis| {
            let mut scores: Vec<f64> =
                worlds.clone().map(|world| world.axes[id as usize]).collect();
            scores.sort_by(f64::total_cmp);
            Some(Spread {
                id,
                min: *scores.first()?,
                median: scores[count / 2],
                max: scores[count - 1],
            })
        };
        let frequency = |(position, tested): (usize, &Tested)| {
            let share =
                how_many(&|world| world.expectations[position]) as f64 / count.max(1) as f64;
            Frequency {
                expectation: tested.expectation.clone(),
                words: tested.words.clone(),
                share: round_to(share, 4),
            }
        };
        let mut counts: BTreeMap<String, BTreeMap<usize, usize>> = BTreeMap::new();
        for (pattern, &instances) in worlds.clone().flat_map(|world| &world.counts) {
            *counts.entry(pattern.clone()).or_default().entry(instances).or_default() += 1;
        }
        Self {
            passed: how_many(&|world| world.passed),
            passed_at_once: how_many(&|world| world.passed && world.attempt == 0),
            verdicts: [Verdict::Crummy, Verdict::Marginal, Verdict::Good]
                .map(|verdict| (verdict, how_many(&|world| world.verdict == verdict)))
                .into(),
            axes: Axis::ALL.iter().filter_map(spread).collect(),
            expectations: base.expectations.iter().enumerate().map(frequency).collect(),
            count,
            counts,
        }
    }
}
