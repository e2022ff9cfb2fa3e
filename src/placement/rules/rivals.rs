//! The rules by which patterns keep out of each other's way: `exclusive`, and a tile of one's own.

use std::collections::BTreeSet;

use super::{Condition, Rule, Spot};
use crate::base::board::Board;
use crate::base::geometry::Footprint;
use crate::base::lattice::Lattice;
use crate::base::shapes::ShapeIndex;
use crate::placement::instance::outline;
use crate::placement::scene::Scene;
use crate::spec::Surface;
use crate::terrain::Ground;

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let pattern = &scene.pattern;
    let map = scene.ground.lattice();
    let mut rules = Vec::new();
    if let Some(name) = pattern.exclusive.as_ref().filter(|_| !scene.excluded.is_empty()) {
        let mut shapes = Vec::new();
        let mut owners = Vec::new();
        for (id, placed) in &scene.excluded {
            shapes.extend(placed.instances.iter().map(|one| one.footprint));
            owners.push((shapes.len(), id.clone()));
        }
        let least = outline(pattern.geometry(), 0.0).inner_radius();
        let test = Exclusive {
            index: ShapeIndex::new(map, shapes.iter().copied()),
            shapes,
            owners,
            least,
            map,
        };
        rules.push(Rule::new(format!("clear of the other {name}"), pattern, "exclusive", test));
    }
    if let Some(tiles) = &scene.tiles {
        let is_for_land = pattern.rules.surface == [Surface::Land];
        let water =
            if is_for_land { water_tiles(tiles.board, &scene.ground) } else { BTreeSet::new() };
        let test = FreeTile { board: tiles.board, taken: tiles.taken.clone(), water };
        rules.push(Rule::new("on a free tile", pattern, "snap", test));
    }
    rules
}

struct Exclusive {
    index: ShapeIndex,
    shapes: Vec<Footprint>,
    /// Each pattern's id, after the position at which its shapes end.
    owners: Vec<(usize, String)>,
    /// From the centre to the nearest edge of the smallest shape.
    least: f64,
    map: Lattice,
}

impl Condition for Exclusive {
    fn holds(&self, spot: Spot) -> bool {
        spot.slack > self.least || !self.index.is_any_within(spot.at, self.least - spot.slack)
    }

    fn takes_slack(&self) -> bool {
        true
    }

    fn holds_along(&self, z: f64, slack: f64) -> Option<bool> {
        (!self.index.may_reach_row(z, self.least + slack)).then_some(true)
    }

    fn holds_under(&self, shape: Footprint) -> bool {
        let mut is_clear = true;
        self.index.for_each_near(shape.centre, shape.outline.outer_radius(), |number| {
            let other = &self.shapes[number];
            is_clear &= !shape.overlaps(other, self.map.offset(shape.centre, other.centre));
        });
        is_clear
    }

    fn reading(&self, spot: Spot) -> String {
        let Some((number, gap)) = self.index.nearest(spot.at) else {
            return "nothing that excludes it is placed before it".to_owned();
        };
        let (_, id) = &self.owners[self.owners.partition_point(|(end, _)| *end <= number)];
        format!("{id} is {gap:.0} m away, the shape needs {:.0}", self.least)
    }
}

/// Those of which half or more is sea or lake.
fn water_tiles(board: Board, ground: &Ground) -> BTreeSet<usize> {
    let map = ground.lattice();
    let mut more_wet_than_dry = vec![None; board.shape.len()];
    for (sample, cover) in ground.drainage().cover.values().iter().enumerate() {
        let balance = more_wet_than_dry[board.tile_at(map.point_of(sample))].get_or_insert(0);
        *balance += if cover.is_standing() { 1 } else { -1 };
    }
    (0..board.shape.len()).filter(|&tile| more_wet_than_dry[tile] >= Some(0)).collect()
}

struct FreeTile {
    board: Board,
    taken: BTreeSet<usize>,
    /// Those that are not for this pattern, since they count as water.
    water: BTreeSet<usize>,
}

impl Condition for FreeTile {
    fn holds(&self, spot: Spot) -> bool {
        let tile = self.board.tile_at(spot.at);
        !self.taken.contains(&tile) && !self.water.contains(&tile)
    }

    fn reading(&self, spot: Spot) -> String {
        let tile = self.board.tile_at(spot.at);
        let (column, row) = self.board.shape.column_row(tile);
        let state = match (self.taken.contains(&tile), self.water.contains(&tile)) {
            (true, _) => "taken",
            (_, true) => "mostly water",
            _ => "free",
        };
        format!("tile [{column}, {row}] is {state}")
    }
}
