//! How much a pattern wants each sample: its mask, its preferences and its clusters.

use super::scene::Scene;
use crate::base::content::Keyed;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep, sort_key};
use crate::spec::{Cluster, Edition, Leaning};
use crate::terrain::noise::Fractal;
use crate::terrain::{Cover, Field, Ground, Quantity};

/// About this many samples stand for the whole map when a preferred field is ranked.
const RANKED_SAMPLES: usize = 509;
/// The same, from edition 2.
const RANKED_PLACES: u32 = 1024;
/// The fourth power of this is the weight of the worst ground beside the best: about one in 400.
const WORST_FACTOR: f32 = 0.22;
/// About how much of the map lies in clusters.
const CLUSTERED_SHARE: f32 = 0.3;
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
        prefer(
            &mut weights,
            ground.fields.named(name),
            *leaning,
            scene.usual.as_ref().unwrap_or(ground),
        );
    }
    avoid_edges(&mut weights, pattern.shape_width() / 2.0, ground.lattice());
    if let Some(cluster) = pattern.cluster {
        gather(&mut weights, cluster, scene.genome.derive("cluster"), ground.lattice());
    }
    weights
}

/// Weights that `thin` has lowered as well.
pub(super) fn thinned(mut weights: Grid<f32>, scene: &Scene) -> Grid<f32> {
    if let Some(name) = &scene.pattern.thin {
        let kept = scene.ground.fields.named(name);
        weights.update(|sample, weight| weight * kept.at(sample).clamp(0.0, 1.0));
    }
    weights
}

/// About what the preferences and the clusters multiply a weight by, on average over the land.
pub(super) fn mean_weight(scene: &Scene) -> f32 {
    // The mean of the fourth power of a factor that is spread evenly from the worst to 1.
    let of_a_rank = (1.0 - libm::powf(WORST_FACTOR, 5.0)) / (5.0 * (1.0 - WORST_FACTOR));
    let mut mean = 1.0;
    for (name, _) in &scene.pattern.prefer {
        if !is_a_share(scene.ground.fields.named(name)) {
            mean *= of_a_rank;
        }
    }
    mean * scene.pattern.cluster.map_or(1.0, |cluster| lerp(in_gaps(cluster), 1.0, CLUSTERED_SHARE))
}

/// Such a field is liked by its own value and not by its rank, so that painting more of it changes
/// nothing elsewhere.
fn is_a_share(field: &Field) -> bool {
    matches!(field.quantity, Quantity::Custom(custom) if custom.is_a_share)
}

/// The samples nearest to a fixed set of places, which covers the map evenly and lines up with no grid.
/// It is the R2 sequence, whose steps are powers of the plastic number (Roberts 2018).
fn evenly_spread(map: Lattice) -> Vec<usize> {
    const STEPS: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];
    let place = |number: u32| {
        let [east, south] = STEPS.map(|step| (0.5 + step * f64::from(number)).fract());
        map.nearest(Point::new(east * map.width(), south * map.depth()))
    };
    (0..RANKED_PLACES).map(place).collect()
}

/// The sorted keys of a field's values over the land or, where there is no land, over the sea.
fn usual_values(field: &Field, ground: &Ground) -> Vec<u32> {
    let count = ground.lattice().shape.len();
    let mut samples = match ground.relief.edition {
        Edition::First => Vec::from_iter((0..count).step_by((count / RANKED_SAMPLES) | 1)),
        Edition::Second => evenly_spread(ground.lattice()),
    };
    let is_land = |sample: &usize| ground.drainage().cover[*sample] != Cover::Sea;
    if samples.iter().any(is_land) {
        samples.retain(is_land);
    }
    let mut usual = Vec::from_iter(samples.into_iter().map(|sample| sort_key(field.at(sample))));
    usual.sort_unstable();
    usual
}

fn prefer(weights: &mut Grid<f32>, field: &Keyed<Field>, leaning: Leaning, usual_ground: &Ground) {
    let usual =
        usual_values(usual_ground.fields.find_signal(&field.name).unwrap_or(field), usual_ground);
    let is_a_share = is_a_share(field);
    weights.update_rows(
        #[inline(always)]
        |row, weights| {
            for (weight, value) in weights.iter_mut().zip(field.row(row)) {
                if *weight == 0.0 {
                    continue;
                }
                let rank = if is_a_share {
                    value.clamp(0.0, 1.0)
                } else {
                    let value = sort_key(value);
                    usual.partition_point(|&other| other < value) as f32 / usual.len() as f32
                };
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

fn in_gaps(cluster: Cluster) -> f32 {
    (1.0 - cluster.strength) * (1.0 - cluster.strength)
}

fn gather(weights: &mut Grid<f32>, cluster: Cluster, genome: Genome, lattice: Lattice) {
    let patches = Fractal::fbm(genome, 2.0 * cluster.size, 3).render_smooth(lattice);
    let in_gaps = in_gaps(cluster);
    weights.update(|sample, weight| {
        weight * lerp(in_gaps, 1.0, smoothstep(0.05, 0.35, patches[sample]))
    });
}
