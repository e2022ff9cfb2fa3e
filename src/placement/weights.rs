//! How much a pattern wants each sample: its mask, its preferences and its clusters.

use super::scene::Scene;
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep, sort_key};
use crate::spec::{Cluster, Leaning};
use crate::terrain::noise::Fractal;
use crate::terrain::{Cover, Field, Ground};

/// About this many samples stand for the whole map when a preferred field is ranked.
const RANKED_SAMPLES: usize = 509;
/// The fourth power of this is the weight of the worst ground beside the best: about one in 400.
const WORST_FACTOR: f32 = 0.22;
/// A shape hangs over the map's edge only when there is nowhere else for it.
const OVERHANG_WEIGHT: f32 = 1e-5;

/// The weight of each `allowed` sample. That never depends on which others are allowed, or tightening a
/// rule would shift it.
pub(super) fn weights(scene: &Scene, allowed: &Grid<bool>) -> Grid<f32> {
    let Scene { pattern, ground, .. } = scene;
    let mut weights = allowed.map(f32::from);
    if let Some(mask) = &scene.mask {
        weights.update(|sample, weight| weight * mask.at(sample));
    }
    for (name, leaning) in &pattern.prefer {
        prefer(&mut weights, ground.fields.signal(name), *leaning, ground);
    }
    avoid_edges(&mut weights, pattern.shape_width() / 2.0, ground.lattice());
    if let Some(cluster) = pattern.cluster {
        gather(&mut weights, cluster, scene.genome.derive("cluster"), ground.lattice());
    }
    weights
}

/// The sorted keys of a field's values over the land or, where there is no land, over the sea.
fn usual_values(field: &Field, ground: &Ground) -> Vec<u32> {
    let count = ground.lattice().shape.len();
    let mut samples = Vec::from_iter((0..count).step_by((count / RANKED_SAMPLES) | 1));
    let is_land = |sample: &usize| ground.drainage().cover[*sample] != Cover::Sea;
    if samples.iter().any(is_land) {
        samples.retain(is_land);
    }
    let mut usual = Vec::from_iter(samples.into_iter().map(|sample| sort_key(field.at(sample))));
    usual.sort_unstable();
    usual
}

fn prefer(weights: &mut Grid<f32>, field: &Field, leaning: Leaning, ground: &Ground) {
    let usual = usual_values(field, ground);
    weights.update_rows(
        #[inline(always)]
        |row, weights| {
            for (weight, value) in weights.iter_mut().zip(field.row(row)) {
                if *weight == 0.0 {
                    continue;
                }
                let value = sort_key(value);
                let rank =
                    usual.partition_point(|&other| other < value) as f32 / usual.len() as f32;
                let liking = if leaning == Leaning::High { rank } else { 1.0 - rank };
                let factor = lerp(WORST_FACTOR, 1.0, liking);
                *weight = *weight * (factor * factor) * (factor * factor);
            }
        },
    );
}

fn avoid_edges(weights: &mut Grid<f32>, radius: f64, lattice: Lattice) {
    let margin = (radius / lattice.cell).ceil() as usize;
    let shape = lattice.shape;
    weights.update_rows(|row, weights| {
        let is_near_north_or_south = row < margin || row.saturating_add(margin) >= shape.rows;
        let columns = if is_near_north_or_south {
            shape.columns
        } else if shape.wrap {
            0
        } else {
            margin.min(shape.columns)
        };
        let (west, rest) = weights.split_at_mut(columns);
        let east = rest.iter_mut().rev().take(columns);
        for weight in west.iter_mut().chain(east) {
            *weight *= OVERHANG_WEIGHT;
        }
    });
}

fn gather(weights: &mut Grid<f32>, cluster: Cluster, genome: Genome, lattice: Lattice) {
    let patches = Fractal::fbm(genome, 2.0 * cluster.size, 3).render_smooth(lattice);
    let in_gaps = (1.0 - cluster.strength) * (1.0 - cluster.strength);
    weights.update(|sample, weight| {
        weight * lerp(in_gaps, 1.0, smoothstep(0.05, 0.35, patches[sample]))
    });
}
