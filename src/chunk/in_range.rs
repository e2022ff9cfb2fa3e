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
    coarsening: u32,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Changes {
    /// New chunks, and held ones at a new level, the nearest first.
    pub load: Vec<(ChunkId, u32)>,
    pub unload: Vec<(ChunkId, u32)>,
}

impl Window {
    pub fn new(tiling: Tiling, reach: Reach) -> Self {
        Self { tiling, reach, wanted: Vec::new(), coarsening: 0 }
    }

    pub fn wanted(&self) -> &[(ChunkId, u32)] {
        &self.wanted
    }

    /// Under the cap, detail gives way first, and then the farthest chunks.
    pub fn follow(&mut self, viewer: Viewer) -> Changes {
        let mut held: BTreeMap<ChunkId, u32> = self.wanted.iter().copied().collect();
        let near = self.within_reach(viewer, &held);
        let coarsening = self.least_coarsening(&near, viewer, &held);
        let mut wanted = Vec::new();
        let mut load = Vec::new();
        let mut bytes = 0;
        for id in near {
            let held_level = held.get(&id).copied();
            let level = self.level(id, viewer, coarsening, held_level);
            bytes += self.tiling.mesh_bytes(id, level);
            if bytes > self.reach.bytes {
                break;
            }
            wanted.push((id, level));
            if held_level != Some(level) {
                load.push((id, level));
            }
            held.remove(&id);
        }
        self.wanted = wanted;
        self.coarsening = coarsening;
        Changes { load, unload: held.into_iter().collect() }
    }

    /// The fewest levels by which the `near` chunks must be coarser to fit under the cap.
    fn least_coarsening(
        &self,
        near: &[ChunkId],
        viewer: Viewer,
        held: &BTreeMap<ChunkId, u32>,
    ) -> u32 {
        // Past this, even the chunk under the viewer is at its coarsest.
        let most = self.tiling.coarsest() + ((1.0 / ANGLE) as u32).ilog2() + 1;
        for coarsening in 0..most {
            let mut bytes = 0;
            for &id in near {
                let level = self.level(id, viewer, coarsening, held.get(&id).copied());
                bytes += self.tiling.mesh_bytes(id, level);
            }
            // Detail comes back only once there is room to spare.
            let room = if coarsening < self.coarsening {
                self.reach.bytes / 4 * 3
            } else {
                self.reach.bytes
            };
            if bytes <= room {
                return coarsening;
            }
        }
        u32::MAX
    }

    /// The nearest first. A held chunk counts as nearer than it is.
    fn within_reach(&self, viewer: Viewer, held: &BTreeMap<ChunkId, u32>) -> Vec<ChunkId> {
        let Self { tiling, reach, .. } = *self;
        let [across, down] = tiling.counts();
        // A narrow map has fewer chunks in a square, so the search can reach farther along it.
        let chunks_wide = across.min(down).min(MOST_CHUNKS.isqrt());
        let farthest = (MOST_CHUNKS / chunks_wide * tiling.size) as f64 * tiling.lattice.cell;
        let centre = tiling.lattice.confine(viewer.focus);
        let mut near = Vec::new();
        for id in tiling.around(centre, farthest.min(reach.view_distance * HYSTERESIS)) {
            let mut distance = tiling.distance(id, viewer.focus);
            if held.contains_key(&id) {
                distance /= HYSTERESIS;
            }
            if distance <= reach.view_distance {
                near.push((distance, id));
            }
        }
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().take(MOST_CHUNKS).map(|(_, id)| id).collect()
    }

    fn level(&self, id: ChunkId, viewer: Viewer, coarsening: u32, held: Option<u32>) -> u32 {
        let Tiling { lattice, .. } = self.tiling;
        let over_ground = self.tiling.distance(id, viewer.eye);
        let distance = Point::new(over_ground, viewer.altitude).length().max(lattice.cell);
        let level_at = |distance: f64| {
            let step = distance * ANGLE / lattice.cell * libm::exp2(coarsening.into());
            (step as usize).max(1).ilog2().min(self.tiling.coarsest())
        };
        let acceptable = level_at(distance / HYSTERESIS)..=level_at(distance * HYSTERESIS);
        match held {
            Some(level) if acceptable.contains(&level) => level,
            _ => level_at(distance),
        }
    }
}
