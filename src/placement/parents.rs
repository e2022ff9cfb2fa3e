//! The instances that a pattern's `per` names.
//!
//! Under a type they come from several patterns, whose indices would clash. So each index is then scrambled
//! with its pattern's seed, which can be undone, and which no other pattern has any say in.

use serde::Serialize;

use super::instance::Instance;
use super::placed::Placed;
use super::placed_so_far::PlacedSoFar;
use crate::base::content::Keyed;
use crate::base::genome::Genome;
use crate::spec::{Pattern, Region};

/// A scrambled index has this many bits, which leaves room for its children's numbers.
const SCRAMBLED_BITS: u32 = 40;

/// Each parent pattern's instances, with what their indices are scrambled by.
#[derive(Serialize)]
pub(super) struct Parents(Vec<(usize, Keyed<Placed>)>);

fn scrambling(child: &Pattern, parent: &Pattern) -> usize {
    if child.per.as_ref().is_some_and(|per| per.of == parent.id) {
        return 0;
    }
    (Genome::from_name(parent.seed()).bits() >> (64 - SCRAMBLED_BITS)) as usize
}

impl Parents {
    pub fn find(pattern: &Pattern, so_far: PlacedSoFar) -> Option<Self> {
        let region = so_far.region;
        let of = |parent: usize| {
            (
                scrambling(pattern, &region.patterns[parent]),
                Placed::by_instances(&so_far.placed[parent]),
            )
        };
        pattern.per.as_ref().map(|_| Self(region.parents_of(pattern).into_iter().map(of).collect()))
    }

    /// By index.
    pub fn instances(&self) -> Vec<Instance> {
        let mut all = Vec::new();
        for (scrambling, placed) in &self.0 {
            all.extend(
                placed
                    .instances
                    .iter()
                    .map(|&one| Instance { index: one.index ^ scrambling, ..one }),
            );
        }
        all.sort_by_key(|one| one.index);
        all
    }
}

/// The position of the pattern that an instance's parent belongs to, and the parent's index in that.
pub(crate) fn parent_of(
    pattern: &Pattern,
    instance: &Instance,
    region: &Region,
    placed: &[Keyed<Placed>],
) -> Option<(usize, usize)> {
    let scrambled = instance.parent?;
    let parents = region.parents_of(pattern);
    let mut found = parents
        .iter()
        .map(|&parent| (parent, scrambled ^ scrambling(pattern, &region.patterns[parent])));
    found.find(|&(parent, index)| parents.len() == 1 || placed[parent].instance(index).is_some())
}
