//! What the ground has between the grid's samples: uneven soil, rills, gullies, crags and the shore's berm.

use super::batch::{Batch, Smooth, by_lane};
use super::facets::Facets;
use super::gullies::Gullies;
use super::rills::Rills;
use crate::base::genome::Genome;
use crate::base::math::{lerp, lesser, smoothstep, whole_part};
use crate::terrain::noise::Octave;
use crate::terrain::relief::Relief;
use crate::terrain::water::Drainage;

/// Detail never passes this share of a cell, so that what the rules read on the grid stays true.
const MOST: f32 = 0.195;

/// The wavelengths of the soil's bumps in metres, and their heights as shares of those.
const SOIL: [(f64, f32); 6] =
    [(83.0, 0.009), (37.0, 0.013), (17.0, 0.012), (8.3, 0.01), (4.1, 0.012), (2.2, 0.022)];
/// The share of those that is left on a valley floor, and the metres of sediment that make one.
const ON_A_FLOOR: f32 = 0.45;
const FLOOR_DEPTH: f32 = 0.6;
/// The size in metres of the patches in which the ground is rougher or calmer.
const PATCHES: f64 = 140.0;
/// The bumps' sizes in the calmest patches and in the roughest.
const CALM: f32 = 0.65;
const ROUGH: f32 = 1.4;

/// On a floor: the height in metres of a terrace's edge, and the depth of a channel that a river has left.
const TERRACE: f32 = 0.3;
const OLD_CHANNEL: f32 = 0.35;

/// Metres. A gully that was cut deeper into a river's bank would let the water out.
const MOUTH_DEPTH: f32 = 0.32;

/// The height in metres of a bank in the soil, and the height between one and the next.
const SCARP: f32 = 0.55;
const SCARP_INTERVAL: f32 = 13.0;

/// The wavelength of the finest rills in metres. Each coarser set has this many times that of the last, up
/// to this many cells.
const FINEST_RILLS: f64 = 8.0;
const RILL_GROWTH: f64 = 2.4;
const COARSEST_RILLS: f64 = 3.0;
const MOST_RILL_SETS: usize = 5;
/// Their depth as a share of their wavelength, in a landscape that has the most.
const RILL_DEPTH: f32 = 0.09;

/// The sizes in metres of the blocks into which bare rock breaks, and their relief as a share of that.
const BLOCKS: [f64; 3] = [19.0, 8.3, 3.7];
const BLOCK_RELIEF: f32 = 0.065;
/// How far their joints are bent, as a share of their size.
const BLOCK_BEND: f32 = 0.4;
/// Even where the grid is all rock, scree and ledges of soil lie among the outcrops.
const MOST_BARE: f32 = 0.44;
/// The metres of height from one hard bed to the next, along which the outcrops lie.
const LEDGE_INTERVAL: f32 = 27.0;
/// The height in metres of an outcrop above the soil around it.
const OUTCROP: f32 = 0.5;
/// The height in metres of the stones that lie around it.
const RUBBLE: f32 = 0.11;

/// Metres above the sea of the berm at the top of a beach, and its height.
const BERM_LEVEL: f32 = 1.3;
const BERM: f32 = 0.3;

pub(super) struct Detail {
    amount: f32,
    soil: [Octave; 6],
    patches: Octave,
    /// Three sizes of rock, from the largest.
    crags: [Octave; 3],
    /// East and south.
    wobble: [Octave; 2],
    rills: Vec<Rills>,
    gullies: Gullies,
    facets: [Facets; 3],
}

pub(super) struct Added<const N: usize> {
    pub height: [f32; N],
    /// How far each point is bare rock.
    pub rock: [f32; N],
    /// What is left of the detail on a river's bank: the mouths of gullies.
    pub on_a_bank: [f32; N],
    /// From -1 to 1, so that no bank is parallel to its river.
    pub bank_wobble: [f32; N],
}

impl Detail {
    pub fn new(relief: &Relief, amount: f32, genome: Genome) -> Self {
        let map = relief.lattice;
        let octave = |name: &str, number: usize, wavelength: f64| {
            Octave::alone(genome.derive(name).at(number as u64), wavelength, map)
        };
        // A coarser grid leaves room for larger crags.
        let block_scale = (map.cell / 8.0).sqrt().clamp(1.0, 3.0);
        let mut rills = Vec::new();
        let mut wavelength = FINEST_RILLS;
        while rills.len() < MOST_RILL_SETS && wavelength <= (COARSEST_RILLS * map.cell).max(16.0) {
            rills.push(Rills::new(genome.derive("rills").at(rills.len() as u64), wavelength, map));
            wavelength *= RILL_GROWTH;
        }
        Self {
            amount,
            soil: std::array::from_fn(|number| octave("soil", number, SOIL[number].0)),
            patches: octave("patches", 0, PATCHES),
            crags: std::array::from_fn(|number| octave("crags", number, [34.0, 13.0, 5.5][number])),
            wobble: std::array::from_fn(|axis| octave("wobble", axis, (1.3 * map.cell).max(19.0))),
            gullies: Gullies::new(relief),
            facets: std::array::from_fn(|number| {
                Facets::new(
                    genome.derive("blocks").at(number as u64),
                    BLOCKS[number] * block_scale,
                    map,
                )
            }),
            rills,
        }
    }

    #[inline(always)]
    pub fn at<const N: usize>(
        &self,
        batch: &Batch<N>,
        smooth: &Smooth<N>,
        relief: &Relief,
        drainage: &Drainage,
    ) -> Added<N> {
        let patches = batch.noise(&self.patches);
        let mut bumps = [[0.0; N]; 6];
        for (values, octave) in bumps.iter_mut().zip(&self.soil) {
            *values = batch.noise(octave);
        }
        let mut height = soil(&bumps, &patches, smooth);
        self.add_rills(&mut height, batch, smooth, &patches, &bumps, relief);

        let cell = relief.lattice.cell as f32;
        let reach = lesser(0.3, 3.0 / cell);
        let mut wobble = [batch.noise(&self.wobble[0]), batch.noise(&self.wobble[1])];
        for shift in wobble.as_flattened_mut() {
            *shift *= reach;
        }
        let gullies = self.gullies.depths(batch, [&wobble[0], &wobble[1]], relief, drainage);
        for lane in 0..N {
            height[lane] -= gullies[lane] * (0.8 + 0.5 * bumps[0][lane]);
        }
        add_scarps(&mut height, smooth, &bumps, &patches);
        scar_the_floor(&mut height, smooth, &bumps, &patches);
        shape_the_shore(&mut height, smooth, &bumps[1], relief.sea.level);
        let rock = self.add_crags(&mut height, batch, smooth, &bumps);

        let most = MOST * cell;
        for height in &mut height {
            // This leaves small values as they are, and brings large ones smoothly to the limit.
            let share = self.amount * *height / most;
            *height = most * share / (1.0 + share * share * share * share).sqrt().sqrt();
        }
        let bank_wobble = by_lane(|lane| 0.25 * bumps[2][lane] + 0.75 * bumps[1][lane]);
        let on_a_bank =
            by_lane(|lane| -lesser(self.amount * gullies[lane], lesser(MOUTH_DEPTH, most)));
        Added { height, rock, on_a_bank, bank_wobble }
    }

    #[inline(always)]
    fn add_rills<const N: usize>(
        &self,
        height: &mut [f32; N],
        batch: &Batch<N>,
        smooth: &Smooth<N>,
        patches: &[f32; N],
        bumps: &[[f32; N]; 6],
        relief: &Relief,
    ) {
        let depth = RILL_DEPTH * relief.character.rills;
        let mut sizes = [0.0; N];
        for lane in 0..N {
            let slope = smoothstep(0.12, 0.75, smooth.slope[lane]);
            let bare = relief.character.rills + 0.15 + patches[lane];
            sizes[lane] = depth * slope * lerp(0.12, 1.0, smoothstep(0.3, 1.2, bare));
        }
        for (number, rills) in self.rills.iter().enumerate() {
            // Each set is bent by the bumps that are about three times its size.
            let bend = by_lane(|lane| 0.25 * bumps[2_usize.saturating_sub(number)][lane]);
            let values = rills.at(batch, smooth, &bend);
            for lane in 0..N {
                height[lane] += sizes[lane] * rills.wavelength * values[lane];
            }
        }
    }

    /// Gives how far each point is bare rock. An outcrop has a crisp outline, and is broken into blocks.
    #[inline(always)]
    fn add_crags<const N: usize>(
        &self,
        height: &mut [f32; N],
        batch: &Batch<N>,
        smooth: &Smooth<N>,
        bumps: &[[f32; N]; 6],
    ) -> [f32; N] {
        let mut bare = [0.0; N];
        if smooth.rock.iter().all(|&rock| rock == 0.0) {
            return bare;
        }
        let [large, middling, small] =
            [batch.noise(&self.crags[0]), batch.noise(&self.crags[1]), batch.noise(&self.crags[2])];
        let mut blocks = [0.0; N];
        // Each size is bent by two noises that are a few times larger.
        let bends = [[&bumps[0], &large], [&bumps[1], &large], [&bumps[2], &middling]];
        for (facets, bends) in self.facets.iter().zip(bends) {
            let east = by_lane(|lane| BLOCK_BEND * facets.size * bends[0][lane]);
            let south = by_lane(|lane| BLOCK_BEND * facets.size * bends[1][lane]);
            let found = facets.at(batch, [&east, &south]);
            for lane in 0..N {
                // Some rock is massive, and some is shattered.
                let broken = smoothstep(-0.9, 0.6, bends[0][lane] - bends[1][lane]);
                blocks[lane] += BLOCK_RELIEF * facets.size * broken * found[lane];
            }
        }
        for lane in 0..N {
            let rock = smooth.rock[lane];
            let beds = smooth.height[lane] / LEDGE_INTERVAL + 0.7 * bumps[0][lane];
            let ledge = 1.0 - 4.0 * (beds - whole_part(beds) - 0.5).abs();
            // Hard beds and the highest blocks are the first to break through the soil.
            let ragged = 0.13 * (ledge + large[lane]) + 0.05 * small[lane] + 0.1 * blocks[lane];
            let exposure = MOST_BARE * rock + ragged;
            let is_rocky = smoothstep(0.0, 0.12, rock);
            bare[lane] = is_rocky * smoothstep(0.34, 0.48, exposure);
            // The soil is heaped toward an outcrop, and strewn with what has fallen from it.
            let apron = is_rocky * smoothstep(0.1, 0.6, exposure);
            height[lane] += apron * (OUTCROP + RUBBLE * bumps[5][lane]) + bare[lane] * blocks[lane];
        }
        bare
    }
}

#[inline(always)]
fn soil<const N: usize>(bumps: &[[f32; N]; 6], patches: &[f32; N], smooth: &Smooth<N>) -> [f32; N] {
    let mut height = [0.0; N];
    for (values, (wavelength, share)) in bumps.iter().zip(SOIL) {
        for lane in 0..N {
            height[lane] += wavelength as f32 * share * values[lane];
        }
    }
    for lane in 0..N {
        let on_a_floor = smoothstep(0.0, FLOOR_DEPTH, smooth.sediment[lane]);
        let patch = smoothstep(-0.3, 0.8, patches[lane] + 0.4 * bumps[0][lane]);
        let roughness = lerp(CALM, ROUGH, patch * patch) * (1.0 + lesser(smooth.slope[lane], 0.3));
        height[lane] *= roughness * lerp(1.0, ON_A_FLOOR, on_a_floor);
    }
    height
}

/// Soil that has slipped or been held back leaves low, crisp banks that run along the slope.
#[inline(always)]
fn add_scarps<const N: usize>(
    height: &mut [f32; N],
    smooth: &Smooth<N>,
    bumps: &[[f32; N]; 6],
    patches: &[f32; N],
) {
    for lane in 0..N {
        let slope = smooth.slope[lane];
        let wander = slope * (14.0 * bumps[0][lane] + 4.0 * bumps[1][lane] + 1.5 * bumps[2][lane]);
        let levels = (smooth.height[lane] + wander) / SCARP_INTERVAL;
        let past = levels - whole_part(levels) - 0.5;
        let metres_past = past * SCARP_INTERVAL / (slope + 0.01);
        // The ground gives back the bank's height evenly, on its way to the next.
        let step = smoothstep(-2.5, 2.5, metres_past) - 0.5 - past;
        let is_here = smoothstep(-0.1, 0.45, patches[lane] - 0.25 * bumps[0][lane]);
        let holds_soil = smoothstep(0.03, 0.1, slope) * smoothstep(0.55, 0.4, slope);
        height[lane] += SCARP * step * is_here * holds_soil;
    }
}

/// A river has wandered all over its floor, and left low terraces and the bends of old channels.
#[inline(always)]
fn scar_the_floor<const N: usize>(
    height: &mut [f32; N],
    smooth: &Smooth<N>,
    bumps: &[[f32; N]; 6],
    patches: &[f32; N],
) {
    for lane in 0..N {
        let on_a_floor = smoothstep(0.3 * FLOOR_DEPTH, 3.0 * FLOOR_DEPTH, smooth.sediment[lane]);
        let edge = patches[lane] + 0.3 * bumps[0][lane] + 0.03 * bumps[2][lane];
        let terrace = smoothstep(-0.035, 0.035, edge) - 0.5;
        let line = bumps[0][lane] + 0.15 * bumps[1][lane] - 0.2;
        let channel = smoothstep(0.11, 0.02, line.abs()) * smoothstep(0.05, -0.35, edge);
        height[lane] += on_a_floor * (TERRACE * terrace - OLD_CHANNEL * channel);
    }
}

/// Waves smooth the ground that they reach, and heap a berm above it.
#[inline(always)]
fn shape_the_shore<const N: usize>(
    height: &mut [f32; N],
    smooth: &Smooth<N>,
    wander: &[f32; N],
    sea_level: f32,
) {
    if sea_level == f32::NEG_INFINITY {
        return;
    }
    for lane in 0..N {
        let altitude = smooth.height[lane] - sea_level;
        let washed = smoothstep(2.0 * BERM_LEVEL, 0.5 * BERM_LEVEL, altitude.abs());
        let above = altitude - BERM_LEVEL * (1.0 + 0.25 * wander[lane]);
        let face = 0.02 + 1.5 * smooth.slope[lane];
        let berm =
            smoothstep(-face, face, above) - smoothstep(-BERM_LEVEL * 0.7, BERM_LEVEL * 0.7, above);
        let is_beach =
            smoothstep(0.01, 0.03, smooth.slope[lane]) * smoothstep(0.3, 0.15, smooth.slope[lane]);
        // Ground that is barely above the sea stays above it, and its bed stays below.
        let is_clear = smoothstep(0.0, 0.6, altitude.abs());
        height[lane] = is_clear * (height[lane] * (1.0 - 0.85 * washed) + BERM * is_beach * berm);
    }
}
