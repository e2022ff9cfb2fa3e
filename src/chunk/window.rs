//! Which chunks a viewer needs, and in how much detail.

use std::collections::BTreeMap;

use super::{ChunkId, Tiling};
use crate::base::geometry::Point;

/// A chunk changes only once the viewer is this much past the distance at which it would.
const HYSTERESIS: f64 = 1.15;
/// Vertices lie at most this share of their distance from the viewer apart.
const ANGLE: f64 = 1.0 / 200.0;
/// Each chunk is a draw call, so only about this many of the nearest are ever loaded.
const MOST_CHUNKS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewer {
    /// Chunks are loaded around this, which for an orbiting camera is what it looks at.
    pub focus: Point,
    /// The place under the eye, and the eye's height over it.
    pub eye: Point,
    pub altitude: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reach {
    pub view_distance: f64,
    /// The most that the loaded meshes may take.
    pub bytes: usize,
}

impl Default for Reach {
    fn default() -> Self {
        Self { view_distance: f64::INFINITY, bytes: 128 << 20 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Window {
    pub tiling: Tiling,
    pub reach: Reach,
    /// Each chunk to have loaded, with its level, the nearest first.
    wanted: Vec<(ChunkId, u32)>,
    /// How many levels coarser everything is, to stay under the cap.
    thrift: u32,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Changes {
    /// New chunks, and held ones at a new level, the nearest first.
    pub load: Vec<(ChunkId, u32)>,
    pub unload: Vec<(ChunkId, u32)>,
}

impl Window {
    pub fn new(tiling: Tiling, reach: Reach) -> Self {
        Self { tiling, reach, wanted: Vec::new(), thrift: 0 }
    }

    pub fn wanted(&self) -> &[(ChunkId, u32)] {
        &self.wanted
    }

    /// Under the cap, detail gives way first, and then the farthest chunks.
    pub fn follow(&mut self, viewer: Viewer) -> Changes {
        let mut held: BTreeMap<ChunkId, u32> = self.wanted.iter().copied().collect();
        let tiling = self.tiling;
        let near = self.within_reach(viewer, &held);
        let plan = |thrift: u32| {
            Vec::from_iter(
                near.iter().map(|&id| (id, self.level(id, viewer, thrift, held.get(&id).copied()))),
            )
        };
        let fits = |thrift: &u32| {
            // Detail comes back only once there is room to spare.
            let room =
                if *thrift < self.thrift { self.reach.bytes / 4 * 3 } else { self.reach.bytes };
            plan(*thrift).into_iter().map(|(id, level)| tiling.mesh_bytes(id, level)).sum::<usize>()
                <= room
        };
        // Past this, even the chunk under the viewer is at its coarsest.
        let most = tiling.coarsest() + ((1.0 / ANGLE) as u32).ilog2() + 1;
        let thrift = (0..most).find(fits).unwrap_or(u32::MAX);
        let mut wanted = plan(thrift);
        let mut bytes = 0;
        wanted.retain(|&(id, level)| {
            bytes += tiling.mesh_bytes(id, level);
            bytes <= self.reach.bytes
        });
        let load =
            wanted.iter().copied().filter(|(id, level)| held.remove(id) != Some(*level)).collect();
        self.wanted = wanted;
        self.thrift = thrift;
        Changes { load, unload: held.into_iter().collect() }
    }

    /// The nearest first. A held chunk counts as nearer than it is.
    fn within_reach(&self, viewer: Viewer, held: &BTreeMap<ChunkId, u32>) -> Vec<ChunkId> {
        let Self { tiling, reach, .. } = *self;
        let [across, down] = tiling.counts();
        let farthest = (MOST_CHUNKS / across.min(down).min(MOST_CHUNKS.isqrt()) * tiling.size)
            as f64
            * tiling.lattice.cell;
        let searched = tiling.around(
            tiling.lattice.confine(viewer.focus),
            farthest.min(reach.view_distance * HYSTERESIS),
        );
        let distance = |id| {
            tiling.distance(id, viewer.focus)
                / if held.contains_key(&id) { HYSTERESIS } else { 1.0 }
        };
        let mut near: Vec<_> = searched
            .map(|id| (distance(id), id))
            .filter(|(distance, _)| *distance <= reach.view_distance)
            .collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().take(MOST_CHUNKS).map(|(_, id)| id).collect()
    }

    fn level(&self, id: ChunkId, viewer: Viewer, thrift: u32, held: Option<u32>) -> u32 {
        let Tiling { lattice, .. } = self.tiling;
        let distance = Point::new(self.tiling.distance(id, viewer.eye), viewer.altitude)
            .length()
            .max(lattice.cell);
        let at = |distance: f64| {
            let step = distance * ANGLE / lattice.cell * libm::exp2(thrift.into());
            (step as usize).max(1).ilog2().min(self.tiling.coarsest())
        };
        held.filter(|level| (at(distance / HYSTERESIS)..=at(distance * HYSTERESIS)).contains(level))
            .unwrap_or(at(distance))
    }
}
