//! Patterns that do not refer to each other do not see each other, so their shapes may collide.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;

use super::instance::{Instance, outline};
use super::placed::Placed;
use super::placed_so_far::PlacedSoFar;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::content::Keyed;
use crate::base::diagnostic::Diagnostic;
use crate::base::lattice::Lattice;
use crate::base::shapes::ShapeIndex;
use crate::base::words::{counted, grouped};
use crate::spec::{Geometry, Pattern};

/// Further pairs are summed up in one notice.
const MOST_LISTED: usize = 20;
/// Instances that one thread looks at in one go.
const BATCH: usize = 4096;

/// Of two patterns that overlap, the one that ranks higher is told to make way: points before
/// shapes, scatter before the rest, and else the later in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_point: bool,
    is_scatter: bool,
    position: usize,
}

fn rank(pattern: &Pattern, position: usize) -> Rank {
    Rank {
        is_point: pattern.geometry() == Geometry::Point,
        is_scatter: pattern.density.is_some(),
        position,
    }
}

/// For each pair of patterns, how many instances of the first lie on the second.
type Counts = BTreeMap<(usize, usize), usize>;

/// All that overlaps are found from. Each list has an item for each of the region's patterns.
#[derive(Serialize)]
pub(crate) struct Occupancy {
    lattice: Lattice,
    patterns: Vec<Pattern>,
    prerequisites: Vec<Vec<usize>>,
    placed: Vec<Keyed<Placed>>,
}

impl Occupancy {
    pub fn new(PlacedSoFar { region, ground, placed, .. }: PlacedSoFar) -> Self {
        Self {
            lattice: ground.lattice(),
            patterns: region.patterns.iter().map(Pattern::as_placed).collect(),
            prerequisites: (0..region.patterns.len())
                .map(|one| region.prerequisites(one))
                .collect(),
            placed: placed.iter().map(Placed::by_instances).collect(),
        }
    }

    /// A notice for each pair of unrelated patterns that share ground, with the rule that parts them.
    pub fn overlaps(&self, cancel: &Cancel) -> Result<Vec<Diagnostic>, Cancelled> {
        let refers = |from: usize, to: usize| self.prerequisites[from].binary_search(&to).is_ok();
        let mut pairs: Vec<_> = self.count(cancel)?.into_iter().collect();
        pairs.retain(|&((a, b), _)| !refers(a, b) && !refers(b, a));
        if pairs.len() > MOST_LISTED {
            pairs.sort_by_key(|&(_, instances)| Reverse(instances));
        }
        let rest = pairs.split_off(pairs.len().min(MOST_LISTED));

        let notice = |((own, other), instances): ((usize, usize), usize)| {
            let pattern = &self.patterns[own];
            let other = &self.patterns[other].id;
            let reach = outline(pattern.geometry(), 1.0).outer_radius().ceil();
            let instances = counted(instances, "instance");
            Diagnostic::notice(format!("`{}` overlaps `{other}`, with {instances}", pattern.id))
                .with_hint(format!(
                    "to part them, add `avoid: [{{of: {other}, within: {reach}}}]` to its `where`"
                ))
                .about(pattern.key())
        };
        let mut notices: Vec<_> = pairs.into_iter().map(notice).collect();
        if !rest.is_empty() {
            let patterns: BTreeSet<usize> = rest.iter().flat_map(|&((a, b), _)| [a, b]).collect();
            let message = format!(
                "besides those listed, {} of patterns overlap, among {} patterns",
                counted(rest.len(), "pair"),
                grouped(patterns.len())
            );
            let hint =
                "one `avoid` rule can name a type, which stands for all the patterns of that type";
            notices.push(Diagnostic::notice(message).with_hint(hint).about("features"));
        }
        Ok(notices)
    }

    fn count(&self, cancel: &Cancel) -> Result<Counts, Cancelled> {
        let patterns = &self.patterns;
        let ranks: Vec<Rank> = patterns.iter().zip(0..).map(|(one, at)| rank(one, at)).collect();
        let instances = |pattern: usize| &self.placed[pattern].instances;
        let present = || (0..patterns.len()).filter(|&pattern| !instances(pattern).is_empty());
        let lowest = present().min_by_key(|&pattern| ranks[pattern]);
        let highest = present().max_by_key(|&pattern| ranks[pattern]);

        // Nothing makes way for a point, nor for the pattern that makes way for all.
        let mut owners = Vec::new();
        let mut shapes = Vec::new();
        for pattern in present().filter(|&pattern| Some(pattern) != highest) {
            if patterns[pattern].geometry() != Geometry::Point {
                owners.extend(instances(pattern).iter().map(|_| pattern));
                shapes.extend(instances(pattern).iter().map(|instance| instance.footprint));
            }
        }
        if shapes.is_empty() {
            return Ok(Counts::new());
        }
        let index = ShapeIndex::new(self.lattice, shapes.iter().copied());

        let count_batch = |(pattern, batch): (usize, &[Instance])| {
            cancel.check()?;
            let mut counts = Counts::new();
            let mut under = Vec::new();
            for own in batch.iter().map(|instance| &instance.footprint) {
                under.clear();
                index.for_each_near(own.centre, own.outline.outer_radius(), |number| {
                    let other = &shapes[number];
                    let offset = self.lattice.offset(other.centre, own.centre);
                    if ranks[owners[number]] < ranks[pattern] && other.overlaps(own, offset) {
                        under.push(owners[number]);
                    }
                });
                under.sort_unstable();
                under.dedup();
                for &other in &under {
                    *counts.entry((pattern, other)).or_default() += 1;
                }
            }
            Ok(counts)
        };
        let batches: Vec<_> = present()
            .filter(|&pattern| Some(pattern) != lowest)
            .flat_map(|pattern| instances(pattern).chunks(BATCH).map(move |batch| (pattern, batch)))
            .collect();
        let counted: Result<Vec<Counts>, Cancelled> =
            batches.into_par_iter().map(count_batch).collect();
        let mut all = Counts::new();
        for (pair, instances) in counted?.into_iter().flatten() {
            *all.entry(pair).or_default() += instances;
        }
        Ok(all)
    }
}
