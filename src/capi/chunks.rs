//! How a terrain is cut up, which chunks its viewer needs, and their meshes.

use std::mem::MaybeUninit;

use super::LwTerrain;
use super::status::{Fallible, LwStatus, failure, given, guard, not_null, within};
use crate::api::{Chunk, checked_coordinate, checked_reach};
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::limits::STREAMED_SIDE;
use crate::chunk::{ChunkId, Heightfield, Mesh, Tiling, Viewer, Window};

/// One chunk at one level of detail.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LwChunk {
    /// Chunks from the west edge.
    pub column: u32,
    /// Chunks from the north edge.
    pub row: u32,
    /// 0 has a vertex for every sample, and each level above for every second one of the last.
    pub level: u32,
}

/// What a move of the viewer changes. The lists last until the next move, or until the terrain is freed.
#[repr(C)]
pub struct LwChanges {
    /// Chunks to drop. Do these first.
    pub unload: *const LwChunk,
    /// How many there are to drop.
    pub unload_count: usize,
    /// Chunks to build, the nearest first. One that is held already takes the place of its old level.
    pub load: *const LwChunk,
    /// How many there are to build.
    pub load_count: usize,
}

/// How much room a chunk's mesh needs.
#[repr(C)]
pub struct LwMeshSize {
    /// Each is three floats of position and three of normal.
    pub vertices: usize,
    /// Three for each triangle.
    pub indices: usize,
}

/// An empty list's own pointer leads nowhere, which Go's collector takes for a fault.
fn start_of(chunks: &[LwChunk]) -> *const LwChunk {
    static NONE: LwChunk = LwChunk { column: 0, row: 0, level: 0 };
    if chunks.is_empty() { &raw const NONE } else { chunks.as_ptr() }
}

fn c_chunks(chunks: &[(ChunkId, u32)]) -> Vec<LwChunk> {
    chunks
        .iter()
        .map(|&(id, level)| LwChunk { column: id.column as u32, row: id.row as u32, level })
        .collect()
}

impl LwTerrain {
    fn retile(&mut self, tiling: Tiling) {
        if tiling != self.window.tiling {
            self.stale.extend(c_chunks(self.window.wanted()));
            self.window = Window::new(tiling, self.window.reach);
        }
    }

    pub(super) fn checked_chunk(&self, chunk: LwChunk) -> Fallible<(ChunkId, u32)> {
        let LwChunk { column, row, level } = chunk;
        let chunk = Chunk { column: column as usize, row: row as usize, level };
        Ok((chunk.id_in(self.window.tiling).map_err(failure)?, level))
    }
}

/// Sets the cells along a chunk's side, from 4 to 1024; it starts at 64. The next move unloads every chunk.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_set_chunk_size(
    terrain: Option<&mut LwTerrain>,
    cells: u32,
) -> LwStatus {
    guard(|| {
        let terrain = given(terrain, "terrain")?;
        let size = within(cells, 4, 1024, "cells")? as usize;
        terrain.retile(Tiling { size, ..terrain.window.tiling });
        Ok(())
    })
}

/// Sets the samples from west to east, over the same ground. A function or a world is asked at the new
/// samples, and any other source is read bilinearly. The next move unloads every chunk.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_set_resolution(
    terrain: Option<&mut LwTerrain>,
    columns: u32,
) -> LwStatus {
    guard(|| {
        let terrain = given(terrain, "terrain")?;
        let own = terrain.extent;
        let columns = within(columns, 2, STREAMED_SIDE, "columns")? as usize;
        let lattice = if columns == own.shape.unwrapped().columns {
            own
        } else {
            Lattice::covering(own.width(), own.depth(), columns, own.shape.wrap)
        };
        within(lattice.shape.rows, 2, STREAMED_SIDE as usize, "the number of rows")?;
        terrain.source.resample(lattice);
        terrain.retile(Tiling { lattice, ..terrain.window.tiling });
        Ok(())
    })
}

/// Sets how many metres from the viewer chunks are loaded, and the most bytes that their meshes may take.
/// These start at infinity and 128 MiB.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_set_view(
    terrain: Option<&mut LwTerrain>,
    distance: f64,
    bytes: u64,
) -> LwStatus {
    guard(|| {
        let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
        let reach = checked_reach(distance, bytes).map_err(failure)?;
        given(terrain, "terrain")?.window.reach = reach;
        Ok(())
    })
}

/// Moves the viewer, who may be off the terrain, and says which chunks to drop and to build.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_move_viewer(
    terrain: Option<&mut LwTerrain>,
    x: f64,
    y: f64,
    z: f64,
    changes: Option<&mut MaybeUninit<LwChanges>>,
) -> LwStatus {
    guard(|| {
        let terrain = given(terrain, "terrain")?;
        let changes = given(changes, "changes")?;
        let coordinate = |value, name| checked_coordinate(value, name).map_err(failure);
        let eye = Point::new(coordinate(x, "x")?, coordinate(z, "z")?);
        let ground = terrain.read(|field| field.height_at(field.lattice().confine(eye)))?;
        let altitude = coordinate(y, "y")? - f64::from(ground.unwrap_or_default());
        let found = terrain.window.follow(Viewer { focus: eye, eye, altitude });
        terrain.load = c_chunks(&found.load);
        let stale = std::mem::take(&mut terrain.stale);
        terrain.unload = [stale, c_chunks(&found.unload)].concat();
        let LwTerrain { load, unload, .. } = terrain;
        changes.write(LwChanges {
            unload: start_of(unload),
            unload_count: unload.len(),
            load: start_of(load),
            load_count: load.len(),
        });
        Ok(())
    })
}

/// How much room `lw_terrain_copy_mesh` needs for a chunk.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_mesh_size(
    terrain: Option<&LwTerrain>,
    chunk: LwChunk,
    size: Option<&mut MaybeUninit<LwMeshSize>>,
) -> LwStatus {
    guard(|| {
        let terrain = given(terrain, "terrain")?;
        let (id, level) = terrain.checked_chunk(chunk)?;
        let (vertices, indices) = terrain.window.tiling.mesh_size(id, level);
        given(size, "size")?.write(LwMeshSize { vertices, indices });
        Ok(())
    })
}

/// Builds any chunk's mesh, loaded or not, into the caller's arrays. Positions are metres from the
/// terrain's north-west corner, and triangles wind anticlockwise seen from above. `normals` may be null.
///
/// # Safety
/// `positions` and `normals` are null or have room for `3 * room.vertices` floats, and `indices` for `room.indices`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_terrain_copy_mesh(
    terrain: Option<&LwTerrain>,
    chunk: LwChunk,
    room: LwMeshSize,
    positions: *mut f32,
    normals: *mut f32,
    indices: *mut u32,
) -> LwStatus {
    guard(|| {
        let terrain = given(terrain, "terrain")?;
        not_null(positions, "positions")?;
        not_null(indices, "indices")?;
        let (id, level) = terrain.checked_chunk(chunk)?;
        let tiling = terrain.window.tiling;
        let mesh = match terrain.source.own_mesh(tiling, id, level) {
            Some(mesh) => mesh,
            None => terrain.read(|field| Mesh::new(field, tiling, id, level))?,
        };
        within(room.vertices, mesh.positions.len(), usize::MAX, "room.vertices")?;
        within(room.indices, mesh.indices.len(), usize::MAX, "room.indices")?;
        for (to, from) in
            [(positions, mesh.positions.as_flattened()), (normals, mesh.normals.as_flattened())]
        {
            if !to.is_null() {
                // SAFETY: it is not null, the caller vouches for its room, and that has been found enough.
                unsafe { to.copy_from_nonoverlapping(from.as_ptr(), from.len()) };
            }
        }
        // SAFETY: as above.
        unsafe { indices.copy_from_nonoverlapping(mesh.indices.as_ptr(), mesh.indices.len()) };
        Ok(())
    })
}
