//! Which hollows stay lakes. Left alone, rivers would cut through every rim and silt up every bed.

use super::datum::Datum;
use crate::base::components::components;
use crate::base::distance::distance_to;
use crate::base::grid::{Grid, Shape};
use crate::base::math::lerp;
use crate::spec::Erosion;
use crate::terrain::layers::Drawing;
use crate::terrain::spill::water_level;

/// How many cells from a lake lies the ground that holds it in.
const RING: std::ops::Range<f32> = 1.4..3.6;
/// Within this many cells of a lake, erosion's floor is the lake's level.
const SHORE: f32 = 3.0;
/// How many cells from a lake lies the ground that shows whether it is in a valley.
const SURROUNDINGS: std::ops::Range<f32> = SHORE..6.0;

/// The most of the map that the lake of a drawn hollow covers, and a natural one at a `lakes` of 1.
const LARGEST_DRAWN: f32 = 0.03;
const LARGEST_NATURAL: f32 = 0.006;
/// How far a river lowers the rim of each at a strength of 1, as a share of the hollow's depth.
const DRAWN_LOWERING: f32 = 0.7;
const NATURAL_LOWERING: f32 = 0.5;
/// The water over a drawn hollow's middle reaches at least this share of the way to its rim.
const LEAST_DRAWN_FILL: f32 = 0.3;
/// A natural hollow of fewer samples, or shallower than this share of the relief, is a puddle.
const LEAST_SAMPLES: usize = 8;
const LEAST_DEPTH: f32 = 0.008;
/// Natural lakes that are kept at a `lakes` of 1.
const MOST_NATURAL: f32 = 8.0;

/// What the kept lakes mean for each sample. None where no lake is kept.
#[derive(Default)]
pub(in crate::terrain) struct LakeProtection(Option<Fields>);

struct Fields {
    /// Erosion goes no lower than this: a lake's level around it, falling away with distance.
    floor: Grid<f32>,
    /// Cells of the lattice on which the lakes were chosen, to the nearest lake.
    away: Grid<f32>,
}

struct Lake {
    level: f32,
    /// Cells from each sample to its bed.
    away: Grid<f32>,
}

impl LakeProtection {
    /// `worn` is the ground as erosion would leave it if no lake were kept.
    pub fn choose(survey: &Drawing, worn: &Grid<f32>, datum: Datum, keys: &Erosion) -> Self {
        let lakes = lakes(survey, worn, datum, keys);
        let relief = datum.relief;
        let shape = survey.lattice.shape;
        let mut floor = Grid::filled(shape, survey.height.extent().0 - relief);
        let mut away = Grid::filled(shape, f32::INFINITY);
        let fall = 2.0 * relief / survey.lattice.cells() as f32;
        for Lake { level, away: cells } in &lakes {
            floor.update(|index, floor| {
                let beyond = (cells[index] - SHORE).max(0.0);
                floor.max(level - fall * beyond * (1.0 + 2.0 * beyond))
            });
            away.update(|index, away| away.min(cells[index]));
        }
        Self((!lakes.is_empty()).then_some(Fields { floor, away }))
    }

    pub fn resampled(&self, shape: Shape) -> Self {
        Self(self.0.as_ref().map(|Fields { floor, away }| Fields {
            floor: floor.resampled(shape),
            away: away.resampled(shape),
        }))
    }

    #[inline(always)]
    pub fn floor(&self, index: usize) -> f32 {
        self.0.as_ref().map_or(f32::NEG_INFINITY, |fields| fields.floor[index])
    }

    /// Whether [`Self::held`] may change anything here.
    #[inline(always)]
    pub fn is_near(&self, index: usize) -> bool {
        self.0.as_ref().is_some_and(|fields| fields.away[index] < RING.end)
    }

    /// Whether a hollow here keeps its water rather than silting up.
    #[inline(always)]
    pub fn is_lake(&self, index: usize) -> bool {
        self.0.as_ref().is_some_and(|fields| fields.away[index] < SHORE)
    }

    /// Applies [`Self::held`] to every sample.
    pub fn hold(&self, height: &mut Grid<f32>, drawn: &Grid<f32>) {
        if self.0.is_some() {
            height.update(
                #[inline(always)]
                |index, ground| {
                    if self.is_near(index) {
                        self.held(index, ground, drawn[index])
                    } else {
                        ground
                    }
                },
            );
        }
    }

    /// `ground`, kept down to a lake's bed inside it and up to its level on the ring that holds it in,
    /// as far as the layers have `drawn` it so.
    pub fn held(&self, index: usize, ground: f32, drawn: f32) -> f32 {
        let Some(Fields { floor, away }) = &self.0 else { return ground };
        match away[index] {
            ..1.0 if drawn < floor[index] => ground.min(drawn),
            away if RING.contains(&away) => ground.max(floor[index].min(drawn)),
            _ => ground,
        }
    }
}

impl Lake {
    fn new(level: f32, bed: &[usize], shape: Shape) -> Self {
        let mut in_bed = vec![false; shape.len()];
        for &index in bed {
            in_bed[index] = true;
        }
        Self { level, away: distance_to(shape, |index| in_bed[index]) }
    }

    /// Whether its surroundings stay above it. A hollow in a mountainside that is worn away all round
    /// would be left standing on a pedestal.
    fn lies_in_a_valley(&self, worn: &Grid<f32>) -> bool {
        let ring =
            (0..worn.shape().len()).filter(|&index| SURROUNDINGS.contains(&self.away[index]));
        3 * ring.clone().filter(|&index| worn[index] < self.level).count() < ring.count()
    }
}

/// Every drawn basin and crater, and the deepest natural hollows.
fn lakes(survey: &Drawing, worn: &Grid<f32>, datum: Datum, keys: &Erosion) -> Vec<Lake> {
    let Datum { sea_level, relief, .. } = datum;
    let Drawing { lattice, height, hollows: drawn, .. } = survey;
    let spill = water_level(height, sea_level);
    let least_depth = LEAST_DEPTH * relief;
    let flooded = |index: usize| height[index] > sea_level && spill[index] > height[index];
    // A basin's own middle may be a knoll, from which its water is found by going down.
    let lower = |&index: &usize| {
        lattice
            .shape
            .around_index(index)
            .into_iter()
            .min_by(|&a, &b| height[a].total_cmp(&height[b]))
            .filter(|&near| height[near] < height[index])
    };
    let in_water = |&middle| {
        std::iter::successors(Some(lattice.nearest(middle)), lower).find(|&index| flooded(index))
    };
    let middles: Vec<usize> = drawn.iter().filter_map(in_water).collect();
    let mut kept = Vec::new();
    let mut natural = Vec::new();
    for mut bed in components(lattice.shape, flooded) {
        bed.sort_by(|&a, &b| height[a].total_cmp(&height[b]));
        let rim = spill[bed[0]];
        let bottom = height[bed[0]];
        let middle = middles.iter().copied().find(|middle| bed.contains(middle));
        let is_drawn = middle.is_some();
        // A river lowers the rim, and of a wide hollow only the deepest part stays under water.
        let largest = lattice.shape.len() as f32
            * if is_drawn { LARGEST_DRAWN } else { LARGEST_NATURAL * keys.lakes };
        let lowered = rim
            - (rim - bottom)
                * keys.strength
                * if is_drawn { DRAWN_LOWERING } else { NATURAL_LOWERING };
        let level = bed.get(largest as usize).map_or(lowered, |&shore| lowered.min(height[shore]));
        let level =
            middle.map_or(level, |middle| level.max(lerp(height[middle], rim, LEAST_DRAWN_FILL)));
        bed.retain(|&index| height[index] < level);
        match is_drawn {
            true if !bed.is_empty() => kept.push(Lake::new(level, &bed, lattice.shape)),
            false if bed.len() >= LEAST_SAMPLES && level - bottom > least_depth => {
                natural.push((rim - bottom, level, bed))
            }
            _ => {}
        }
    }
    natural.sort_by(|a, b| b.0.total_cmp(&a.0));
    let deepest = natural.into_iter().map(|(_, level, bed)| Lake::new(level, &bed, lattice.shape));
    kept.extend(
        deepest
            .filter(|lake| lake.lies_in_a_valley(worn))
            .take((MOST_NATURAL * keys.lakes).ceil() as usize),
    );
    kept
}
