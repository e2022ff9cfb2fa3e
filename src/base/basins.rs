//! Splits a field into the basins of its pits, and finds the passes between them.
//!
//! Questions about flooding then take only the passes in order, and not every sample (after
//! Cordonnier, Bovy and Braun 2019).

use rayon::prelude::*;

use super::grid::Grid;
use super::math::{lesser, ranked};
use super::stencil::Around;

/// The basin of the outlets and of all that runs down to them.
pub(crate) const DRAINED: u32 = 0;
/// Marks a label, as against the index of a sample farther down.
const LABELLED: u32 = 1 << 31;
/// Rows that one task takes.
const BAND: usize = 32;
/// How many pairs of basins a task remembers the lowest pass of.
const RECENT_PAIRS: usize = 1024;

pub(crate) struct Basins {
    pub labels: Grid<u32>,
    /// The lowest sample of each basin from 1 on.
    pub pits: Vec<usize>,
    /// The lowest crossing between each pair of touching basins, at least once. The lowest first.
    pub passes: Vec<Pass>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pass {
    /// The higher of its two samples, as [`ranked`] packs it.
    pub crest: u64,
    /// The lower label first.
    pub between: (u32, u32),
}

impl Basins {
    /// Equal heights are ordered by index, so that a flat is not a field of pits.
    pub fn new(height: &Grid<f32>, is_outlet: impl Fn(&Around<f32>) -> bool + Sync) -> Self {
        let next = height.map_around(
            #[inline(always)]
            |around| {
                let mut lowest = around.value;
                for direction in 0..8 {
                    lowest = lesser(lowest, around.values[direction]);
                }
                let mut next = if around.value == lowest { around.index } else { u32::MAX };
                for direction in 0..8 {
                    next = next.min(if around.values[direction] == lowest {
                        around.indices[direction]
                    } else {
                        u32::MAX
                    });
                }
                if is_outlet(&around) { LABELLED | DRAINED } else { next }
            },
        );
        let (labels, pits) = label(next);
        Self { passes: passes(height, &labels), labels, pits }
    }
}

/// Follows `next` from each sample down to its pit. Gives each sample's basin, and the pits.
fn label(mut next: Grid<u32>) -> (Grid<u32>, Vec<usize>) {
    let shape = next.shape();
    let samples = BAND * shape.columns;
    let bands = next.values_mut().par_chunks_mut(samples).enumerate();
    let pits: Vec<usize> =
        bands.flat_map_iter(|(number, band)| shorten(band, number * samples)).collect();
    for (label, &pit) in (1..).zip(&pits) {
        next[pit] = LABELLED | label;
    }
    let labels = Grid::from_rows(shape, |row, labels| {
        // Neighbours often point at the same sample, whose label is then looked up only once.
        let mut last = LABELLED;
        let mut label = LABELLED;
        for (slot, &ahead) in labels.iter_mut().zip(next.row(row)) {
            if ahead != last {
                last = ahead;
                label = ahead;
                while label & LABELLED == 0 {
                    label = next[label as usize];
                }
            }
            *slot = label & !LABELLED;
        }
    });
    (labels, pits)
}

/// Points each sample of a band at its pit, or at where its way leaves the band. Gives the pits.
fn shorten(band: &mut [u32], first: usize) -> Vec<usize> {
    let pits = (first..)
        .zip(&*band)
        .filter(|&(index, &next)| next as usize == index)
        .map(|(index, _)| index)
        .collect();
    let count = band.len();
    let mut skip = |sample: usize| {
        let ahead = (band[sample] as usize).wrapping_sub(first);
        band[sample] = band[std::hint::select_unpredictable(ahead < band.len(), ahead, sample)];
    };
    // A sweep finishes the ways that run against it, and halves the others. The few left are followed later.
    let samples = 0..count;
    samples.clone().for_each(&mut skip);
    samples.clone().rev().for_each(&mut skip);
    samples.for_each(&mut skip);
    pits
}

fn passes(height: &Grid<f32>, labels: &Grid<u32>) -> Vec<Pass> {
    let shape = height.shape();
    // A bit for each direction in which a lower label lies.
    let borders = labels.map_around(
        #[inline(always)]
        |around| {
            let mut bits = 0_u32;
            for direction in 0..8 {
                bits |= u32::from(around.values[direction] < around.value) << direction;
            }
            bits as u8
        },
    );
    let band = |number: usize| {
        let mut found = Lowest::default();
        for row in number * BAND..shape.rows.min((number + 1) * BAND) {
            for (column, &bits) in
                borders.row(row).iter().enumerate().filter(|(_, bits)| **bits != 0)
            {
                let own = shape.index(column, row);
                let around = shape.around(column, row);
                let mut bits = bits;
                while bits != 0 {
                    let near = around[bits.trailing_zeros() as usize];
                    found.add(Pass {
                        crest: ranked(height[own], own).max(ranked(height[near], near)),
                        between: (labels[near], labels[own]),
                    });
                    bits &= bits - 1;
                }
            }
        }
        found.passes
    };
    let mut passes: Vec<Pass> =
        (0..shape.rows.div_ceil(BAND)).into_par_iter().flat_map_iter(band).collect();
    passes.sort_unstable();
    passes
}

/// Keeps the lowest pass for each pair that it remembers. One that it forgets is only listed again.
struct Lowest {
    passes: Vec<Pass>,
    /// Positions in `passes`, by a hash of the pair.
    recent: [u32; RECENT_PAIRS],
}

impl Default for Lowest {
    fn default() -> Self {
        Self { passes: Vec::new(), recent: [0; RECENT_PAIRS] }
    }
}

impl Lowest {
    #[inline(always)]
    fn add(&mut self, pass: Pass) {
        let (a, b) = pass.between;
        let hash = a.wrapping_mul(0x9e37_79b1).wrapping_add(b);
        let slot = &mut self.recent[hash as usize % RECENT_PAIRS];
        match self.passes.get_mut(*slot as usize) {
            Some(known) if known.between == pass.between => {
                known.crest = known.crest.min(pass.crest)
            }
            _ => {
                *slot = self.passes.len() as u32;
                self.passes.push(pass);
            }
        }
    }
}

/// Which basins have been joined, each group under its lowest number.
pub(crate) struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// Joins the groups of two members. Gives the one that goes on and the one that ends, unless
    /// they were one already.
    pub fn join(&mut self, a: u32, b: u32) -> Option<(usize, usize)> {
        let a = self.root(a);
        let b = self.root(b);
        if a == b {
            return None;
        }
        let kept = a.min(b);
        let ended = a.max(b);
        self.0[ended as usize] = kept;
        Some((kept as usize, ended as usize))
    }

    /// The member that stands for this one's group.
    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            // Skipping a parent on the way makes the next search shorter.
            let parent = self.0[member as usize];
            let grandparent = self.0[parent as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }
}
