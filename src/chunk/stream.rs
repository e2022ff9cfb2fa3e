//! The meshes of a window, made a batch at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::{ChunkId, Heightfield, Mesh, Viewer, Window};

#[derive(Clone)]
pub(crate) struct Stream {
    pub window: Window,
    /// Each with its level. A chunk keeps its old mesh until the new one is made.
    pub meshes: BTreeMap<ChunkId, (u32, Arc<Mesh>)>,
}

impl Stream {
    pub fn new(window: Window) -> Self {
        Self { window, meshes: BTreeMap::new() }
    }

    pub fn bytes(&self) -> usize {
        self.meshes.values().map(|(_, mesh)| mesh.bytes()).sum()
    }

    /// Makes about `batch` bytes of the meshes that the viewer lacks, the nearest first, and says
    /// whether that was all of them.
    pub fn advance(
        &mut self,
        field: &(impl Heightfield + Sync),
        viewer: Viewer,
        batch: usize,
    ) -> bool {
        for (id, _) in self.window.follow(viewer).unload {
            self.meshes.remove(&id);
        }
        let tiling = self.window.tiling;
        let mut bytes = 0;
        let mut is_complete = true;
        let mut due = Vec::new();
        for &(id, level) in self.window.wanted() {
            match self.meshes.get(&id) {
                Some(&(held, _)) if held == level => {}
                // Whatever gets coarser does so at once, or the meshes would pass the cap meanwhile.
                Some(&(held, _)) if held < level => due.push((id, level)),
                _ if bytes < batch => {
                    bytes += tiling.mesh_bytes(id, level);
                    due.push((id, level));
                }
                _ => is_complete = false,
            }
        }
        let made: Vec<_> = due
            .into_par_iter()
            .map(|(id, level)| (id, (level, Arc::new(Mesh::new(field, tiling, id, level)))))
            .collect();
        self.meshes.extend(made);
        is_complete
    }
}
