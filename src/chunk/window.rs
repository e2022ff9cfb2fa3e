//! Which chunks a viewer needs, and in how much detail.

use std::collections::BTreeMap;

use super::{ChunkId, Tiling};
use crate::base::geometry::Point;

/// A chunk changes only once the viewer is this much past the distance at which it would.
const HYSTERESIS: f64 = 1.15;
/// Vertices lie at most this share of their distance from the viewer apart.
const ANGLE: f64 = 1.0 / 200.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Window {
    pub tiling: Tiling,
    pub view_distance: f64,
    levels: BTreeMap<ChunkId, u32>,
}

impl Window {
    pub fn new(tiling: Tiling, view_distance: Option<f64>) -> Self {
        Self {
            tiling,
            view_distance: view_distance.unwrap_or(f64::INFINITY),
            levels: BTreeMap::new(),
        }
    }

    /// Each chunk to have loaded, with its level.
    pub fn levels(&self) -> &BTreeMap<ChunkId, u32> {
        &self.levels
    }

    /// Loads around `focus`, in the detail that an eye `altitude` metres above `eye` can make out.
    pub fn follow(&mut self, focus: Point, eye: Point, altitude: f64) {
        let Self { tiling, view_distance, .. } = *self;
        let level_at = |distance: f64| {
            ((distance * ANGLE / tiling.lattice.cell) as usize).clamp(1, tiling.size).ilog2()
        };
        let wanted = |id: ChunkId| {
            let held = self.levels.get(&id).copied();
            let reach = if held.is_some() { view_distance * HYSTERESIS } else { view_distance };
            let distance = Point::new(tiling.distance(id, eye), altitude).length();
            let fitting = level_at(distance / HYSTERESIS)..=level_at(distance * HYSTERESIS);
            let level = held.filter(|level| fitting.contains(level)).unwrap_or(level_at(distance));
            (tiling.distance(id, focus) <= reach).then_some((id, level))
        };
        self.levels = tiling.chunks().filter_map(wanted).collect();
    }
}
