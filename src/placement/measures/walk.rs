//! Where a player can walk to, and how far it is.

use serde::Serialize;

use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::shapes::MapShape;
use crate::base::shortest_walk::shortest_walk;
use crate::base::walks::shortest_walks;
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
        shortest_walk(&open, start?, goal?)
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
