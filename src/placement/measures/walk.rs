//! Where a player can walk to, and how far it is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::Serialize;

use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::base::grid::{Grid, step_length};
use crate::base::math::{ranked, ranked_index};
use crate::base::shapes::MapShape;
use crate::placement::landmarks::Landmarks;
use crate::spec::{Reach, Water};
use crate::terrain::{BiomeMap, Drainage, Ground, Relief};

/// How far the end of a walk between two places may lie from ground that can be walked on.
const CELLS_TO_OPEN_GROUND: f64 = 2.0;

/// All that a walk depends on.
#[derive(Serialize)]
pub(crate) struct Walk<'a> {
    pub keys: &'a Reach,
    pub landmarks: &'a Landmarks,
    pub relief: &'a Keyed<Relief>,
    pub drainage: &'a Keyed<Drainage>,
    /// They are needed only if one is in the way.
    pub biomes: Option<&'a Keyed<BiomeMap>>,
}

impl<'a> Walk<'a> {
    pub fn on(ground: &'a Ground, keys: &'a Reach, landmarks: &'a Landmarks) -> Self {
        let Ground { relief, drainage, biomes, .. } = ground;
        Self { keys, landmarks, relief, drainage, biomes: Some(biomes) }
    }

    /// [`Self::metres`] from a bare place, with the sea and the lakes in the way.
    pub fn metres_from(at: Point, max_slope: f32, ground: &Ground) -> Grid<f32> {
        let keys = Reach::overland(max_slope);
        Walk::on(ground, &keys, &Landmarks::of_place(&keys.from, at)).metres()
    }

    /// The samples of the shortest walk between two places, with the sea and the lakes in the way.
    pub fn between(ends: [Point; 2], max_slope: f32, ground: &Ground) -> Option<Vec<usize>> {
        let keys = Reach::overland(max_slope);
        let open = Walk::on(ground, &keys, &Landmarks::of_place(&keys.from, ends[0])).open();
        let map = ground.lattice();
        // A place on a bank or a shore is left by the open ground beside it.
        let [start, goal] = ends.map(|end| {
            let away = |sample: &usize| map.distance(end, map.point_of(*sample));
            let beside = map.square(end, CELLS_TO_OPEN_GROUND * map.cell);
            beside.filter(|&sample| open[sample]).min_by(|a, b| away(a).total_cmp(&away(b)))
        });
        let [start, goal] = [start?, goal?];
        let mut came_from = vec![0_u32; map.shape.len()];
        let stepped = |from: usize, to: usize| came_from[to] = from as u32;
        if walks_until(&open, &[start], |sample| sample == goal, stepped)[goal].is_infinite() {
            return None;
        }
        let before = |&sample: &usize| (sample != start).then(|| came_from[sample] as usize);
        let mut samples = Vec::from_iter(std::iter::successors(Some(goal), before));
        samples.reverse();
        Some(samples)
    }

    /// The shortest walk to each sample, which is infinite where there is none.
    pub fn metres(&self) -> Grid<f32> {
        let open = self.open();
        let cell = self.relief.lattice.cell;
        shortest_walks(&open, &self.starts(&open)).map(|cells| (f64::from(cells) * cell) as f32)
    }

    pub(in crate::placement) fn walkable(
        unblocked: &Grid<bool>,
        relief: &Relief,
        max_slope: f32,
    ) -> Grid<bool> {
        Grid::from_index(unblocked.shape(), |sample| {
            unblocked[sample] && relief.slope[sample] <= max_slope
        })
    }

    /// The ground that nothing in `blocked_by` covers.
    pub(in crate::placement) fn unblocked(&self) -> Grid<bool> {
        let lattice = self.relief.lattice;
        let mut open = Grid::filled(lattice.shape, true);
        for name in &self.keys.blocked_by {
            if let Some(water) = Water::named(name) {
                open.update(|sample, open| open && self.drainage.cover[sample] != water.into());
            } else if let Some(shapes) = self.landmarks.shapes(name) {
                for sample in shapes.iter().flat_map(|shape| shape.samples(lattice)) {
                    open[sample] = false;
                }
            } else if let Some(biomes) = self.biomes
                && let Some(biome) = biomes.table.index(name)
            {
                open.update(|sample, open| open && biomes.index[sample] != biome);
            }
        }
        open
    }

    /// A walk from something that stands in the water or on a crag starts on the open ground nearest it.
    pub(in crate::placement) fn starts(&self, open: &Grid<bool>) -> Vec<usize> {
        self.starts_by_shape(&self.keys.from, open).concat()
    }

    pub(in crate::placement) fn open(&self) -> Grid<bool> {
        Self::walkable(&self.unblocked(), self.relief, self.keys.max_slope)
    }

    /// The same for each shape that a name stands for. A water is one shape.
    pub(in crate::placement) fn starts_by_shape(
        &self,
        name: &str,
        open: &Grid<bool>,
    ) -> Vec<Vec<usize>> {
        let lattice = self.relief.lattice;
        if let Some(water) = self.landmarks.water(name) {
            let cells = self.drainage.cells_to(water);
            let banks =
                (0..lattice.shape.len()).filter(|&sample| open[sample] && cells[sample] < 1.5);
            return vec![banks.collect()];
        }
        let ashore = |shape: &MapShape| {
            let mut under = shape.samples(lattice);
            let Some(footprint) = shape.footprint() else {
                let beside = under.iter().flat_map(|&sample| lattice.shape.around_index(sample));
                return Vec::from_iter(beside.filter(|&sample| open[sample]));
            };
            under.retain(|&sample| open[sample]);
            if !under.is_empty() {
                return under;
            }
            let away = |sample: usize| lattice.distance(footprint.centre, lattice.point_of(sample));
            let around = lattice
                .square(footprint.centre, lattice.longer_side() / 10.0)
                .filter(|&sample| open[sample]);
            let nearest = around.clone().map(away).fold(f64::INFINITY, f64::min);
            // On a fine grid the very nearest may be a ledge under a bank.
            let reach = 1.5 * nearest + lattice.cell.max(lattice.longer_side() / 50.0);
            around.filter(|&sample| away(sample) <= reach).collect()
        };
        self.landmarks.shapes(name).iter().flatten().map(ashore).collect()
    }
}

/// Zero wherever a walk leads. A diagonal step needs an open sample beside it, so it reaches nothing
/// that two straight steps do not.
pub(in crate::placement) fn any_walks(open: &Grid<bool>, starts: &[usize]) -> Grid<f32> {
    let shape = open.shape();
    let mut walked = Grid::filled(open.shape(), f32::INFINITY);
    let mut front: Vec<_> = starts.iter().map(|&start| shape.column_row(start)).collect();
    // A whole stretch of a row at a time.
    while let Some((column, row)) = front.pop() {
        if walked[shape.index(column, row)] == 0.0 {
            continue;
        }
        let line = open.row(row);
        let west = column - line[..column].iter().rev().take_while(|&&open| open).count();
        let east = column + line[column + 1..].iter().take_while(|&&open| open).count();
        walked.values_mut()[shape.index(west, row)..=shape.index(east, row)].fill(0.0);
        // A stretch that reaches the seam of a wrapped map goes on at the other edge.
        let last = shape.columns - 1;
        if shape.wrap && west == 0 && line[last] {
            front.push((last, row));
        }
        if shape.wrap && east == last && line[0] {
            front.push((0, row));
        }
        for beside in [row.wrapping_sub(1), row + 1].into_iter().filter(|&row| row < shape.rows) {
            let line = open.row(beside);
            for column in west..east + 1 {
                let starts_a_stretch = line[column] && (column == west || !line[column - 1]);
                if starts_a_stretch {
                    front.push((column, beside));
                }
            }
        }
    }
    walked
}

/// Over eight neighbours.
pub(in crate::placement) fn shortest_walks(open: &Grid<bool>, starts: &[usize]) -> Grid<f32> {
    walks_until(open, starts, |_| false, |_, _| ())
}

/// The same, until it comes to a sample that `is_the_end`. `stepped` hears of each step that is the best way
/// to a sample so far.
#[inline(always)]
pub(super) fn walks_until(
    open: &Grid<bool>,
    starts: &[usize],
    mut is_the_end: impl FnMut(usize) -> bool,
    mut stepped: impl FnMut(usize, usize),
) -> Grid<f32> {
    let mut walked = Grid::filled(open.shape(), f32::INFINITY);
    for &start in starts {
        walked[start] = 0.0;
    }
    let mut front: BinaryHeap<_> =
        starts.iter().map(|&start| Reverse(ranked(0.0, start))).collect();
    while let Some(Reverse(next)) = front.pop() {
        let sample = ranked_index(next);
        if is_the_end(sample) {
            break;
        }
        let around = open.shape().around_index(sample);
        for (direction, near) in around.into_iter().enumerate() {
            // A diagonal step may not slip between two blocked samples, or it would cross any river.
            let squeezed = direction % 2 == 1
                && !open[around[direction - 1]]
                && !open[around[(direction + 1) % 8]];
            let length = walked[sample] + step_length(direction);
            if open[near] && !squeezed && length < walked[near] {
                walked[near] = length;
                stepped(sample, near);
                front.push(Reverse(ranked(length, near)));
            }
        }
    }
    walked
}
