//! Asks a pattern's rules why: where it may go, what fails at one spot, and what would have to give.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use super::filter_samples::{Keeping, filter_samples};
use super::placed::Placed;
use super::rules::{Rule, Spot, rules_of};
use super::scene::Scene;
use super::weights::{thinned, weights};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::spec::Edit;

/// A larger grid is searched for near misses at only this many of its samples.
const MOST_SEARCHED: usize = 300_000;
/// How many sets of failing rules are worth trying.
const MOST_SETS: usize = 4;
/// An instance within this many metres of a spot is the one that is asked about.
const SAME_SPOT: f64 = 0.01;

pub(crate) struct Inquiry {
    lattice: Lattice,
    rules: Vec<Rule>,
    spacing: f64,
    /// Each instance's index and place.
    placed: Vec<(usize, Point)>,
    /// How likely each sample is to be tried, beside the likeliest; 0 where a rule fails.
    pub likelihood: Grid<f32>,
}

/// One rule's answer at one spot.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Check {
    pub rule: String,
    pub passed: bool,
    pub reading: String,
}

/// Edits that would let more ground pass.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loosening {
    pub edits: Vec<Edit>,
    /// One for each rule that is changed, and more the further it is changed.
    pub size: f64,
}

/// A spot where some rules fail.
struct Miss {
    spot: Spot,
    /// How large a [`Loosening`] would let it pass.
    size: f64,
}

impl Inquiry {
    /// `placed` is what the pattern got.
    pub fn new(scene: &Scene, placed: &Placed) -> Self {
        let lattice = scene.ground.lattice();
        let rules = rules_of(scene);
        let (allowed, _) = filter_samples(&rules, lattice, Keeping::Samples);
        let mut likelihood = thinned(weights(scene, &allowed), scene);
        let highest = likelihood.extent().1.max(f32::MIN_POSITIVE);
        likelihood.update(|_, weight| weight / highest);
        let placed = placed.instances.iter().map(|one| (one.index, one.at())).collect();
        Self { lattice, rules, spacing: scene.pattern.spacing(), placed, likelihood }
    }

    pub fn at(&self, at: Point) -> Vec<Check> {
        let spot = Spot { sample: self.lattice.nearest(at), at, slack: 0.0 };
        let check = |rule: &Rule| Check {
            rule: rule.label.clone(),
            passed: rule.holds(spot),
            reading: rule.test.reading(spot),
        };
        let mut checks: Vec<Check> = self.rules.iter().map(check).collect();
        if self.spacing > 0.0 {
            checks.extend(self.check_spacing(at));
        }
        checks
    }

    /// None if there is no other instance.
    fn check_spacing(&self, at: Point) -> Option<Check> {
        let distances =
            self.placed.iter().map(|&(index, other)| (index, self.lattice.distance(at, other)));
        // An instance does not keep itself away.
        let others = distances.filter(|(_, metres)| *metres > SAME_SPOT);
        let (index, metres) = others.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(Check {
            rule: "spacing".to_owned(),
            passed: metres >= self.spacing,
            reading: format!("no. {index} is {metres:.0} m away, needs ≥ {:.0}", self.spacing),
        })
    }

    /// For each set of rules that comes nearest to passing somewhere, ever larger loosenings of it.
    pub fn loosenings(&self) -> Vec<Vec<Loosening>> {
        let samples = self.lattice.shape.len();
        let near_miss = |sample: usize| {
            let spot = centre_of(sample, self.lattice);
            let failing: Vec<usize> =
                (0..self.rules.len()).filter(|&rule| !self.rules[rule].holds(spot)).collect();
            let size: f64 =
                failing.iter().map(|&rule| 1.0 + self.rules[rule].test.miss(spot)).sum();
            if failing.is_empty() { None } else { Some((failing, Miss { spot, size })) }
        };
        let misses: Vec<_> = (0..samples)
            .into_par_iter()
            .step_by((samples / MOST_SEARCHED) | 1)
            .filter_map(near_miss)
            .collect();
        let mut by_failing_rules: BTreeMap<Vec<usize>, Vec<Miss>> = BTreeMap::new();
        for (failing, miss) in misses {
            by_failing_rules.entry(failing).or_default().push(miss);
        }
        let mut sets = Vec::from_iter(by_failing_rules);
        for (_, misses) in &mut sets {
            misses.sort_by(|a, b| a.size.total_cmp(&b.size));
        }
        // By the nearest miss of each.
        sets.sort_by(|(_, a), (_, b)| a[0].size.total_cmp(&b[0].size));
        sets.iter().take(MOST_SETS).map(|(failing, misses)| self.ladder(failing, misses)).collect()
    }

    /// Each rung lets twice as many of the `misses` pass as the one before.
    fn ladder(&self, failing: &[usize], misses: &[Miss]) -> Vec<Loosening> {
        let spots: Vec<Spot> = misses.iter().map(|miss| miss.spot).collect();
        let counts = (0..)
            .map(|power| 1 << power)
            .take_while(|&count| count < spots.len())
            .chain([spots.len()]);
        let rung = |count: usize| {
            // Later rules go first, so that taking an entry out of a list does not shift the next edit's.
            let rules = failing.iter().rev().map(|&rule| &self.rules[rule]);
            Loosening {
                edits: rules
                    .flat_map(|rule| rule.test.loosened(&rule.key, &spots[..count]))
                    .collect(),
                size: misses[count - 1].size,
            }
        };
        let mut ladder: Vec<_> = counts.map(rung).collect();
        ladder.dedup_by(|a, b| a.edits == b.edits);
        ladder
    }
}

fn centre_of(sample: usize, lattice: Lattice) -> Spot {
    Spot { sample, at: lattice.point_of(sample), slack: 0.0 }
}
