//! Where a player can walk to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Scene;
use crate::base::geometry::Footprint;
use crate::base::grid::{Grid, step_length};
use crate::base::math::{ranked, ranked_index};
use crate::spec::{Landmark, Pattern, Reach, Water, Word};

/// Which samples lie on a short enough walk, over eight neighbours, from the start.
pub(super) fn reachable(keys: &Reach, pattern: &Pattern, scene: Scene) -> Grid<bool> {
    let lattice = scene.ground.lattice();
    let open = open_ground(keys, pattern, scene);
    let limit = keys.within.map_or(f32::MAX, |metres| (metres / lattice.cell) as f32);
    let mut walked = Grid::filled(lattice.shape, f32::INFINITY);
    let mut front = BinaryHeap::new();
    for start in starts(keys, pattern, scene, &open) {
        walked[start] = 0.0;
        front.push(Reverse(ranked(0.0, start)));
    }
    while let Some(Reverse(next)) = front.pop() {
        let sample = ranked_index(next);
        let around = lattice.shape.around_index(sample);
        for (direction, near) in around.into_iter().enumerate() {
            // A diagonal step may not slip between two blocked samples, or it would cross any river.
            let squeezed = direction % 2 == 1
                && !open[around[direction - 1]]
                && !open[around[(direction + 1) % 8]];
            let length = walked[sample] + step_length(direction);
            if open[near] && !squeezed && length < walked[near] && length <= limit {
                walked[near] = length;
                front.push(Reverse(ranked(length, near)));
            }
        }
    }
    walked.map(f32::is_finite)
}

fn covered(shape: Footprint, scene: Scene) -> impl Iterator<Item = usize> {
    let lattice = scene.ground.lattice();
    let inside = move |&sample: &usize| {
        shape.gap(lattice.offset(shape.centre, lattice.point_of(sample))) == 0.0
    };
    lattice
        .square(shape.centre, shape.outline.outer_radius())
        .filter(inside)
        .chain([lattice.nearest(shape.centre)])
}

fn open_ground(keys: &Reach, pattern: &Pattern, scene: Scene) -> Grid<bool> {
    let ground = scene.ground;
    let mut open = ground.relief().slope.map(|slope| slope <= keys.max_slope);
    for name in &keys.blocked_by {
        if let Some(water) = Water::from_name(name.trim_end_matches('s')) {
            open.update(|sample, open| open && ground.drainage().cover[sample] != water.into());
        } else if let Some(landmark) = scene.region.landmark(name, pattern) {
            let shapes = scene.footprints(&landmark).into_iter();
            shapes.flat_map(|shape| covered(shape, scene)).for_each(|sample| open[sample] = false);
        } else if let Some(biome) = scene.region.biomes.index(name) {
            open.update(|sample, open| open && ground.biomes.index[sample] != biome);
        }
    }
    open
}

/// A walk from something that stands in the water or on a crag starts on the open ground nearest it.
fn starts(keys: &Reach, pattern: &Pattern, scene: Scene, open: &Grid<bool>) -> Vec<usize> {
    let lattice = scene.ground.lattice();
    let ashore = |shape: Footprint| {
        let inside: Vec<usize> = covered(shape, scene).filter(|&sample| open[sample]).collect();
        if !inside.is_empty() {
            return inside;
        }
        let away = |sample: usize| lattice.distance(shape.centre, lattice.point_of(sample));
        let around = lattice
            .square(shape.centre, lattice.longer_side() / 10.0)
            .filter(|&sample| open[sample]);
        let nearest = around.clone().map(away).fold(f64::INFINITY, f64::min);
        around.filter(|&sample| away(sample) <= 1.5 * nearest + lattice.cell).collect()
    };
    match scene.region.landmark(&keys.from, pattern) {
        Some(Landmark::Water(water)) => {
            let cells = scene.ground.drainage().cells_to(water);
            (0..lattice.shape.len()).filter(|&sample| open[sample] && cells[sample] < 1.5).collect()
        }
        Some(landmark) => scene.footprints(&landmark).into_iter().flat_map(ashore).collect(),
        None => Vec::new(),
    }
}
