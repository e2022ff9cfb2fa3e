//! The C interface: whole worlds, and terrain chunks for an engine. `resources/bindings/landwright.h` is
//! generated from this folder.
//!
//! A pointer that is only checked for null is taken as an `Option` of a reference, which has the same
//! layout. What is written to is `MaybeUninit`, since C does not clear what it passes.

mod board;
mod chunks;
mod compile;
mod create;
mod features;
mod ground;
mod lending;
mod places;
mod region;
mod status;
mod ways;
mod world;

use std::mem::MaybeUninit;

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::chunk::{ChunkId, Heightfield, Mesh, Reach, Resampled, Tiling, Window};
use chunks::LwChunk;
use features::Features;
use status::{Fallible, LwStatus, bad_source, given, guard, outside};

/// A heightfield cut into chunks, with one viewer. Use each from one thread at a time.
pub struct LwTerrain {
    source: Box<dyn Source>,
    /// The lattice that it was made with.
    extent: Lattice,
    window: Window,
    features: Features,
    /// What the last move of the viewer changed, which the caller is lent.
    load: Vec<LwChunk>,
    unload: Vec<LwChunk>,
    /// Chunks of an earlier tiling, which the next move unloads.
    stale: Vec<LwChunk>,
}

trait Source: Heightfield {
    /// A source that is exact at any resolution takes the lattice as its own.
    fn resample(&mut self, _lattice: Lattice) {}

    /// For a source that has a quicker way than to be asked for one sample at a time.
    fn own_mesh(&self, _tiling: Tiling, _id: ChunkId, _level: u32) -> Option<Mesh> {
        None
    }
}

impl LwTerrain {
    fn new(source: Box<dyn Source>, features: Features) -> Self {
        let window = Window::new(Tiling { lattice: source.lattice(), size: 64 }, Reach::default());
        Self {
            extent: source.lattice(),
            source,
            window,
            features,
            load: Vec::new(),
            unload: Vec::new(),
            stale: Vec::new(),
        }
    }

    /// What `read` finds, unless the source failed on the way.
    fn read<T>(&self, read: impl FnOnce(&Resampled) -> T) -> Fallible<T> {
        let found = read(&Resampled(&*self.source, self.window.tiling.lattice));
        match self.source.take_fault() {
            Some(fault) => Err(bad_source(fault)),
            None => Ok(found),
        }
    }
}

/// The size of a terrain. It spans `(columns - 1) * cell` metres east and `(rows - 1) * cell` south.
#[repr(C)]
pub struct LwInfo {
    /// Samples from west to east.
    pub columns: u32,
    /// Samples from north to south.
    pub rows: u32,
    /// Metres between samples.
    pub cell: f64,
    /// Cells along a chunk's side.
    pub chunk_size: u32,
    /// Chunks from west to east.
    pub chunk_columns: u32,
    /// Chunks from north to south.
    pub chunk_rows: u32,
    /// The highest level of a chunk.
    pub coarsest_level: u32,
    /// How many features there are; none unless it came from a bundle.
    pub feature_count: u64,
}

/// A direction.
#[repr(C)]
pub struct LwVector {
    /// East.
    pub x: f32,
    /// Up.
    pub y: f32,
    /// South.
    pub z: f32,
}

/// Describes a terrain as it is now set.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_info(
    terrain: Option<&LwTerrain>,
    info: Option<&mut MaybeUninit<LwInfo>>,
) -> LwStatus {
    guard(|| {
        let terrain = given(terrain, "terrain")?;
        let tiling = terrain.window.tiling;
        let shape = tiling.lattice.shape.unwrapped();
        let [across, down] = tiling.counts();
        given(info, "info")?.write(LwInfo {
            columns: shape.columns as u32,
            rows: shape.rows as u32,
            cell: tiling.lattice.cell,
            chunk_size: tiling.size as u32,
            chunk_columns: across as u32,
            chunk_rows: down as u32,
            coarsest_level: tiling.coarsest(),
            feature_count: terrain.features.len() as u64,
        });
        Ok(())
    })
}

/// The height at a position, bilinear between samples. Off the terrain it returns `Outside`.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_height(
    terrain: Option<&LwTerrain>,
    x: f64,
    z: f64,
    height: Option<&mut MaybeUninit<f32>>,
) -> LwStatus {
    guard(|| {
        let height = given(height, "height")?;
        let terrain = given(terrain, "terrain")?;
        let found = terrain.read(|field| field.height_at(Point::new(x, z)))?;
        height.write(found.ok_or_else(|| outside(x, z))?);
        Ok(())
    })
}

/// The unit normal at a position. Off the terrain it returns `Outside`.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_normal(
    terrain: Option<&LwTerrain>,
    x: f64,
    z: f64,
    normal: Option<&mut MaybeUninit<LwVector>>,
) -> LwStatus {
    guard(|| {
        let normal = given(normal, "normal")?;
        let terrain = given(terrain, "terrain")?;
        let found = terrain.read(|field| field.normal_at(Point::new(x, z)))?;
        let [x, y, z] = found.ok_or_else(|| outside(x, z))?;
        normal.write(LwVector { x, y, z });
        Ok(())
    })
}

/// Frees a terrain and all that it has lent. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_free(terrain: Option<Box<LwTerrain>>) {
    guard(|| {
        drop(terrain);
        Ok(())
    });
}

#[cfg(test)]
mod tests;
