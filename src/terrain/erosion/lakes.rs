//! Which hollows stay lakes. Left alone, rivers would cut through every rim and silt up every bed.

use crate::base::components::components;
use crate::base::distance::distance_to;
use crate::base::grid::{Grid, Shape};
use crate::base::math::lerp;
use crate::spec::Erosion;
use crate::terrain::layers::Drawing;
use crate::terrain::spill::water_level;

/// What the kept lakes mean for each sample. None where no lake is kept.
pub(super) struct Shelter(Option<Fields>);

struct Fields {
    /// Erosion goes no lower than this: a lake's level around it, falling away with distance.
    floor: Grid<f32>,
    /// Cells of the lattice on which the lakes were chosen, to the nearest lake.
    away: Grid<f32>,
}

struct Lake {
    level: f32,
    bed: Vec<usize>,
}

impl Shelter {
    pub fn choose(survey: &Drawing, sea_level: f32, relief: f32, keys: Erosion) -> Self {
        let lakes = lakes(survey, sea_level, keys);
        let shape = survey.lattice.shape;
        let mut floor = Grid::filled(shape, survey.height.extent().0 - relief);
        let mut away = Grid::filled(shape, f32::INFINITY);
        let fall = 2.0 * relief / survey.lattice.cells() as f32;
        for Lake { level, bed } in &lakes {
            let mut in_bed = vec![false; shape.len()];
            bed.iter().for_each(|&index| in_bed[index] = true);
            let cells = distance_to(shape, |index| in_bed[index]);
            floor.update(|index, floor| {
                let beyond = (cells[index] - 3.0).max(0.0);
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

    pub fn floor(&self, index: usize) -> f32 {
        self.0.as_ref().map_or(f32::NEG_INFINITY, |fields| fields.floor[index])
    }

    /// Whether a hollow here keeps its water rather than silting up.
    pub fn is_lake(&self, index: usize) -> bool {
        self.0.as_ref().is_some_and(|fields| fields.away[index] < 3.0)
    }

    /// `ground`, raised to a lake's level on the ring that holds the lake in.
    pub fn dammed(&self, index: usize, ground: f32) -> f32 {
        let ring = self.0.as_ref().filter(|fields| (1.4..3.6).contains(&fields.away[index]));
        ring.map_or(ground, |fields| ground.max(fields.floor[index]))
    }
}

/// Every drawn basin and crater, and the deepest natural hollows.
fn lakes(survey: &Drawing, sea_level: f32, keys: Erosion) -> Vec<Lake> {
    let Drawing { lattice, height, hollows: drawn, .. } = survey;
    let spill = water_level(height, sea_level);
    let flooded = |index: usize| height[index] > sea_level && spill[index] > height[index];
    let (mut kept, mut natural) = (Vec::new(), Vec::new());
    for mut bed in components(lattice.shape, flooded) {
        bed.sort_by(|&a, &b| height[a].total_cmp(&height[b]));
        let (rim, bottom) = (spill[bed[0]], height[bed[0]]);
        let middle =
            drawn.iter().map(|&middle| lattice.nearest(middle)).find(|middle| bed.contains(middle));
        let is_drawn = middle.is_some();
        // A river lowers the rim, and of a wide hollow only the deepest part stays under water.
        let largest = lattice.shape.len() as f32 * if is_drawn { 0.03 } else { 0.006 * keys.lakes };
        let lowered = rim - (rim - bottom) * keys.strength * if is_drawn { 0.7 } else { 0.5 };
        let level = bed.get(largest as usize).map_or(lowered, |&shore| lowered.min(height[shore]));
        let level = middle.map_or(level, |middle| level.max(lerp(height[middle], rim, 0.3)));
        bed.retain(|&index| height[index] < level);
        match is_drawn {
            true if !bed.is_empty() => kept.push(Lake { level, bed }),
            false if bed.len() >= 8 => natural.push((rim - bottom, Lake { level, bed })),
            _ => {}
        }
    }
    natural.sort_by(|a, b| b.0.total_cmp(&a.0));
    let deepest = natural.into_iter().take((8.0 * keys.lakes).ceil() as usize);
    kept.extend(deepest.map(|(_, lake)| lake));
    kept
}
