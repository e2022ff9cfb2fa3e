//! The rule that a player can walk to a spot.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Condition, DROPPING, Rule, Spot, effort, extremes, removal};
use crate::base::geometry::Footprint;
use crate::base::grid::{Grid, step_length};
use crate::base::math::{ranked, ranked_index, round_up};
use crate::placement::scene::Scene;
use crate::spec::{Edit, Reach, Water};
use crate::terrain::Ground;

struct Reachable {
    ground: Ground,
    keys: Reach,
    unblocked: Grid<bool>,
    starts: Vec<usize>,
    /// Cells walked to each sample; infinite where there is no way. Without `within`, else zero.
    walked: Grid<f32>,
}

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let pattern = &scene.pattern;
    let Some(keys) = &pattern.rules.reach else { return Vec::new() };
    let unblocked = unblocked(keys, scene);
    let open = walkable(&unblocked, &scene.ground, keys.max_slope);
    let starts = starts(keys, scene, &open);
    let walked = if keys.within.is_some() {
        shortest_walks(&open, &starts)
    } else {
        any_walks(&open, &starts)
    };
    let test =
        Reachable { ground: scene.ground.clone(), keys: keys.clone(), unblocked, starts, walked };
    vec![Rule::new(format!("reachable from {}", keys.from), pattern, "where.reach", test)]
}

impl Reachable {
    fn metres(&self, spot: Spot) -> f64 {
        f64::from(self.walked[spot.sample]) * self.ground.lattice().cell
    }
}

impl Condition for Reachable {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        self.metres(spot) <= self.keys.within.unwrap_or(f64::MAX)
    }

    fn reading(&self, spot: Spot) -> String {
        let Reach { from, max_slope, within, .. } = &self.keys;
        match (self.metres(spot), within) {
            (f64::INFINITY, _) => format!("no walk from {from} stays under {max_slope}°"),
            (metres, Some(within)) => {
                format!("{from} is a walk of {metres:.0} m, needs ≤ {within}")
            }
            (_, None) => format!("can be walked to from {from}"),
        }
    }

    fn miss(&self, spot: Spot) -> f64 {
        let slope = self.ground.relief().slope[spot.sample];
        match (self.metres(spot), self.keys.within) {
            (metres, Some(within)) if metres.is_finite() => effort(metres - within, within),
            _ if self.unblocked[spot.sample] => {
                0.7 + 0.3 * effort((slope - self.keys.max_slope).max(0.0).into(), 15.0)
            }
            _ => DROPPING,
        }
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        let longest = extremes(spots, |spot| self.metres(spot)).1;
        if longest.is_finite() {
            return vec![Edit::set(&format!("{key}.within"), round_up(longest))];
        }
        let opens_a_way = |slope: &u8| {
            let open = walkable(&self.unblocked, &self.ground, f32::from(*slope));
            let walked = any_walks(&open, &self.starts);
            spots.iter().any(|spot| walked[spot.sample].is_finite())
        };
        let steeper = (5..=90)
            .step_by(5)
            .filter(|&slope| f32::from(slope) > self.keys.max_slope)
            .find(opens_a_way);
        match steeper {
            Some(slope) => vec![Edit::set(&format!("{key}.max_slope"), slope)],
            None => removal(key),
        }
    }
}

fn walkable(unblocked: &Grid<bool>, ground: &Ground, max_slope: f32) -> Grid<bool> {
    Grid::from_index(unblocked.shape(), |sample| {
        unblocked[sample] && ground.relief().slope[sample] <= max_slope
    })
}

/// Zero wherever a walk leads. A diagonal step needs an open sample beside it, so it reaches nothing
/// that two straight steps do not.
fn any_walks(open: &Grid<bool>, starts: &[usize]) -> Grid<f32> {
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
fn shortest_walks(open: &Grid<bool>, starts: &[usize]) -> Grid<f32> {
    let mut walked = Grid::filled(open.shape(), f32::INFINITY);
    for &start in starts {
        walked[start] = 0.0;
    }
    let mut front: BinaryHeap<_> =
        starts.iter().map(|&start| Reverse(ranked(0.0, start))).collect();
    while let Some(Reverse(next)) = front.pop() {
        let sample = ranked_index(next);
        let around = open.shape().around_index(sample);
        for (direction, near) in around.into_iter().enumerate() {
            // A diagonal step may not slip between two blocked samples, or it would cross any river.
            let squeezed = direction % 2 == 1
                && !open[around[direction - 1]]
                && !open[around[(direction + 1) % 8]];
            let length = walked[sample] + step_length(direction);
            if open[near] && !squeezed && length < walked[near] {
                walked[near] = length;
                front.push(Reverse(ranked(length, near)));
            }
        }
    }
    walked
}

fn covered(shape: Footprint, scene: &Scene) -> impl Iterator<Item = usize> {
    let lattice = scene.ground.lattice();
    let inside = move |&sample: &usize| {
        shape.gap(lattice.offset(shape.centre, lattice.point_of(sample))) == 0.0
    };
    lattice
        .square(shape.centre, shape.outline.outer_radius())
        .filter(inside)
        .chain([lattice.nearest(shape.centre)])
}

/// The ground that nothing in `blocked_by` covers.
fn unblocked(keys: &Reach, scene: &Scene) -> Grid<bool> {
    let ground = &scene.ground;
    let mut open = Grid::filled(ground.lattice().shape, true);
    for name in &keys.blocked_by {
        if let Some(water) = Water::named(name) {
            open.update(|sample, open| open && ground.drainage().cover[sample] != water.into());
        } else if let Some(shapes) = scene.footprints(name) {
            for sample in shapes.into_iter().flat_map(|shape| covered(shape, scene)) {
                open[sample] = false;
            }
        } else if let Some(biome) = ground.biomes.table.index(name) {
            open.update(|sample, open| open && ground.biomes.index[sample] != biome);
        }
    }
    open
}

/// A walk from something that stands in the water or on a crag starts on the open ground nearest it.
fn starts(keys: &Reach, scene: &Scene, open: &Grid<bool>) -> Vec<usize> {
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
        // On a fine grid the very nearest may be a ledge under a bank.
        let reach = 1.5 * nearest + lattice.cell.max(lattice.longer_side() / 50.0);
        around.filter(|&sample| away(sample) <= reach).collect()
    };
    if let Some(water) = scene.water(&keys.from) {
        let cells = scene.ground.drainage().cells_to(water);
        return (0..lattice.shape.len())
            .filter(|&sample| open[sample] && cells[sample] < 1.5)
            .collect();
    }
    let shapes = scene.footprints(&keys.from).unwrap_or_default();
    shapes.into_iter().flat_map(ashore).collect()
}
