//! The fourth stage: the first rule that matches gives each sample its biome, and so its cost.

use std::collections::BTreeMap;

use super::biome_patches::absorb_small_patches;
use super::fields::Fields;
use super::relief::Relief;
use super::water::{Cover, Drainage};
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::spec::{Biome, BiomePreset, BiomeRule, Biomes};

#[derive(Debug)]
pub(crate) struct BiomeMap {
    pub table: Biomes,
    /// Positions in the table's types.
    pub index: Grid<u8>,
    pub cost: Grid<u16>,
    /// Each biome's share of the land, which is all that is neither sea nor lake.
    pub shares: Vec<f32>,
    /// In the order in which they were painted.
    repaintings: Vec<Repainting>,
}

/// The ground that one pattern gives its own biome.
#[derive(Clone, Debug)]
pub(crate) struct Repainting {
    pub pattern: String,
    pub biome: u8,
    /// In rising order.
    pub samples: Vec<usize>,
}

/// The enabled rules, in a form that is quick to test.
pub(super) struct Classifier<'a>(Vec<RuleBounds<'a>>);

pub(super) struct RuleBounds<'a> {
    rule: &'a BiomeRule,
    pub biome: u8,
    bounds: Vec<SignalBounds<'a>>,
}

/// The values of one signal that a rule accepts, both ends included.
struct SignalBounds<'a> {
    signal: &'a str,
    low: f32,
    high: f32,
}

impl<'a> Classifier<'a> {
    pub fn new(table: &'a Biomes) -> Self {
        let mut tests = Vec::new();
        for rule in table.rules.iter().filter(|rule| rule.enabled) {
            let Some(biome) = table.index(rule.biome()) else { continue };
            let mut bounds = Vec::new();
            for (name, interval) in &rule.when {
                let (low, high) = interval.inclusive();
                bounds.push(SignalBounds { signal: name.as_str(), low, high });
            }
            tests.push(RuleBounds { rule, biome, bounds });
        }
        Self(tests)
    }

    /// Writes the biome of each sample's first match, for many samples at once.
    #[inline(always)]
    fn classify(&self, biomes: &mut [u8], read: impl Fn(&str) -> Vec<f32>) {
        let mut signals = BTreeMap::new();
        let mut matches = vec![true; biomes.len()];
        // From the last rule to the first, so that an earlier match overwrites a later one.
        for test in self.0.iter().rev() {
            matches.fill(true);
            for &SignalBounds { signal, low, high } in &test.bounds {
                let values = signals.entry(signal).or_insert_with(|| read(signal));
                for (matches, &value) in matches.iter_mut().zip(values.iter()) {
                    *matches &= (low <= value) & (value <= high);
                }
            }
            for (biome, &matches) in biomes.iter_mut().zip(&matches) {
                *biome = if matches { test.biome } else { *biome };
            }
        }
    }

    pub fn first_match(&self, read: impl Fn(&str) -> f32) -> Option<&RuleBounds<'a>> {
        let holds =
            |bounds: &SignalBounds| (bounds.low..=bounds.high).contains(&read(bounds.signal));
        self.0.iter().find(|test| test.bounds.iter().all(holds))
    }
}

/// This many degrees of slope add as much as building on flat grassland costs.
const DEGREES_A_FULL_COST: f64 = 12.0;
/// The most that slope can add, in the same unit.
const MOST_SLOPE_COST: f64 = 1.5;

/// An integer percent of flat grassland.
pub(super) fn build_cost(base: u16, slope: f32) -> u16 {
    let for_slope = (f64::from(slope) / DEGREES_A_FULL_COST).min(MOST_SLOPE_COST);
    base + (for_slope * 100.0 + 0.5) as u16
}

/// With the `climate` preset, the default `min_patch` is the square of the map's width, divided by this.
const PATCH_DIVISOR: f64 = 10_000.0;

/// In square metres.
fn least_patch(table: &Biomes, map: Lattice) -> f64 {
    let is_by_climate = table.preset == BiomePreset::Climate;
    let usual = if is_by_climate { map.width() * map.width() / PATCH_DIVISOR } else { 0.0 };
    table.min_patch.unwrap_or(usual)
}

impl BiomeMap {
    pub fn new(relief: &Relief, drainage: &Drainage, fields: &Fields, table: &Biomes) -> Self {
        let shape = relief.lattice.shape;
        let classifier = Classifier::new(table);
        let otherwise = table.index("temperate_grassland").unwrap_or_default();
        let mut index = Grid::from_rows(
            shape,
            #[inline(always)]
            |row, biomes| {
                biomes.fill(otherwise);
                classifier.classify(biomes, |name| fields.named(name).row(row));
                for (biome, cover) in biomes.iter_mut().zip(drainage.cover.row(row)) {
                    *biome = match cover {
                        Cover::Sea => Biomes::SEA,
                        Cover::Lake => Biomes::LAKE,
                        _ => *biome,
                    };
                }
            },
        );
        let cell_area = relief.lattice.cell * relief.lattice.cell;
        let least = (least_patch(table, relief.lattice) / cell_area).ceil() as usize;
        if least > 1 {
            absorb_small_patches(&mut index, least);
        }
        if let Some(sectors) = relief.sectors {
            index = sectors
                .copied_whole(&index, |sample, biome| index[sample].min(biome) > Biomes::LAKE);
        }
        Self::of(index, relief, table, Vec::new())
    }

    /// The same map with some of its land painted over.
    pub fn repainted(&self, repaintings: Vec<Repainting>, relief: &Relief) -> Self {
        let mut index = self.index.clone();
        for Repainting { biome, samples, .. } in &repaintings {
            for &sample in samples.iter().filter(|&&sample| self.index[sample] > Biomes::LAKE) {
                index[sample] = *biome;
            }
        }
        Self::of(index, relief, &self.table, repaintings)
    }

    /// The pattern that gave a sample of land its biome, if one did.
    pub fn repainter_at(&self, sample: usize) -> Option<&str> {
        let last =
            self.repaintings.iter().rfind(|one| one.samples.binary_search(&sample).is_ok())?;
        Some(&last.pattern)
    }

    fn of(index: Grid<u8>, relief: &Relief, table: &Biomes, repaintings: Vec<Repainting>) -> Self {
        let cost = Grid::from_index(index.shape(), |sample| {
            build_cost(table.types[usize::from(index[sample])].cost, relief.slope[sample])
        });
        let mut counts = vec![0_usize; table.types.len()];
        for &biome in index.values() {
            counts[usize::from(biome)] += 1;
        }
        // The sea and the lake come first in the table, and are no part of the land.
        counts[..=usize::from(Biomes::LAKE)].fill(0);
        let total = counts.iter().sum::<usize>().max(1) as f64;
        let shares = counts.iter().map(|&count| (count as f64 / total) as f32).collect();
        Self { table: table.clone(), index, cost, shares, repaintings }
    }

    pub fn at(&self, sample: usize) -> &Biome {
        &self.table.types[usize::from(self.index[sample])]
    }

    /// The positions in the table of the biomes that the map has, sea and lake among them.
    pub fn present(&self) -> Vec<u8> {
        let mut is_present = [false; 256];
        for &biome in self.index.values() {
            is_present[usize::from(biome)] = true;
        }
        (0..=u8::MAX).filter(|&biome| is_present[usize::from(biome)]).collect()
    }

    /// The biomes that the land has, each with its share, the largest first.
    pub fn ranked(&self) -> Vec<(&Biome, f32)> {
        let all = self.table.types.iter().zip(self.shares.iter().copied());
        let mut present: Vec<_> = all.filter(|(_, share)| *share > 0.0).collect();
        present.sort_by(|a, b| b.1.total_cmp(&a.1));
        present
    }

    /// The first rule that matches at a sample. On land, that is the one that chose the biome, unless
    /// its patch was too small.
    pub fn rule_at(&self, fields: &Fields, sample: usize) -> Option<&BiomeRule> {
        let classifier = Classifier::new(&self.table);
        let matched = classifier.first_match(|name| fields.named(name).at(sample))?;
        Some(matched.rule)
    }
}
