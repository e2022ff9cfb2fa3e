//! The surface in chunks, streamed around a viewer.

use super::ground::checked_coordinate;
use super::{Error, Place, World};
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::limits::STREAMED_SIDE;
use crate::chunk::{self, ChunkId, Heightfield, Reach, Tiling, Viewer, Window};
use crate::terrain;

/// Up to this level a mesh reads so many of its chunk's samples that it is quicker to work out all at once.
const DENSE_LEVEL: u32 = 1;

/// A world's surface, cut into chunks, with one viewer. The region's `chunks` keys give their size, the view
/// distance and the memory cap. On a wrapped world it does not reach across the seam.
#[derive(Clone, Debug)]
pub struct Chunks {
    surface: SampledSurface,
    window: Window,
}

/// One chunk at one level of detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chunk {
    /// Chunks from the west edge.
    pub column: usize,
    /// Chunks from the north edge.
    pub row: usize,
    /// 0 has a vertex for every sample, and each level above for every second one of the last.
    pub level: u32,
}

/// What a move of the viewer changes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// Chunks to drop. Do these first.
    pub unload: Vec<Chunk>,
    /// Chunks to build, the nearest first. One that is held already takes the place of its old level.
    pub load: Vec<Chunk>,
}

/// A chunk's triangles, with a skirt that hides the cracks between levels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// From the world's north-west corner.
    pub positions: Vec<[f32; 3]>,
    /// One for each position, of unit length.
    pub normals: Vec<[f32; 3]>,
    /// Three for each triangle, anticlockwise seen from above.
    pub indices: Vec<u32>,
}

impl World {
    /// Starts a stream whose finest vertices lie `spacing` metres apart, or as near to that as divides the
    /// world's width.
    pub fn chunks(&self, spacing: f64) -> Result<Chunks, Error> {
        let map = self.map();
        let finest = map.longer_side() / f64::from(STREAMED_SIDE - 1);
        Error::unless_within(spacing, finest, map.width().min(map.depth()), "spacing")?;
        let columns = (map.width() / spacing).round() as usize + 1;
        let lattice = Lattice::covering(map.width(), map.depth(), columns, map.shape.wrap);
        let keys = &self.compiled().region().chunks;
        let view_distance = keys.view_distance.unwrap_or(f64::INFINITY);
        let reach = Reach { view_distance, bytes: keys.memory << 20 };
        Ok(Chunks {
            surface: SampledSurface { world: self.clone(), lattice },
            window: Window::new(Tiling { lattice, size: keys.size }, reach),
        })
    }
}

impl Chunks {
    /// Sets how many metres from the viewer chunks are loaded, and the most bytes that their meshes may take.
    pub fn set_view(&mut self, distance: f64, bytes: usize) -> Result<(), Error> {
        self.window.reach = checked_reach(distance, bytes)?;
        Ok(())
    }

    /// Moves the viewer, who may be off the map, and says which chunks to drop and to build.
    pub fn move_viewer(&mut self, [x, y, z]: [f64; 3]) -> Result<Changes, Error> {
        let eye = Point::new(checked_coordinate(x, "x")?, checked_coordinate(z, "z")?);
        let altitude = checked_coordinate(y, "y")? - f64::from(self.surface.world.height_near(eye));
        let found = self.window.follow(Viewer { focus: eye, eye, altitude });
        let listed = |chunks: Vec<(ChunkId, u32)>| {
            let chunk = |(ChunkId { column, row }, level)| Chunk { column, row, level };
            chunks.into_iter().map(chunk).collect()
        };
        Ok(Changes { unload: listed(found.unload), load: listed(found.load) })
    }

    /// Builds any chunk's mesh, loaded or not. Several threads may build meshes at once.
    pub fn mesh(&self, chunk: Chunk) -> Result<Mesh, Error> {
        let chunk::Mesh { positions, normals, indices } =
            self.surface.mesh(self.window.tiling, self.id_of(chunk)?, chunk.level);
        Ok(Mesh { positions, normals, indices })
    }

    /// The places whose centres lie in a chunk. Each place is in just one, whatever the level.
    pub fn places(&self, chunk: Chunk) -> Result<Vec<Place<'_>>, Error> {
        Ok(self.surface.world.places_in_chunk(self.window.tiling, self.id_of(chunk)?))
    }

    fn id_of(&self, chunk: Chunk) -> Result<ChunkId, Error> {
        chunk.id_in(self.window.tiling)
    }

    pub(crate) fn into_parts(self) -> (SampledSurface, Window) {
        (self.surface, self.window)
    }
}

pub(crate) fn checked_reach(distance: f64, bytes: usize) -> Result<Reach, Error> {
    let bytes = Error::unless_within(bytes, 1024, usize::MAX, "bytes")?;
    let view_distance = Error::unless_within(distance, 0.0, f64::INFINITY, "distance")?;
    Ok(Reach { view_distance, bytes })
}

impl Chunk {
    pub(crate) fn id_in(self, tiling: Tiling) -> Result<ChunkId, Error> {
        let [across, down] = tiling.counts();
        let column = Error::unless_within(self.column, 0, across - 1, "chunk.column")?;
        let row = Error::unless_within(self.row, 0, down - 1, "chunk.row")?;
        Error::unless_within(self.level, 0, tiling.coarsest(), "chunk.level")?;
        Ok(ChunkId { column, row })
    }
}

/// A world's surface at the samples of a lattice, each worked out when it is needed.
#[derive(Clone, Debug)]
pub(crate) struct SampledSurface {
    world: World,
    pub lattice: Lattice,
}

impl SampledSurface {
    pub fn mesh(&self, tiling: Tiling, id: ChunkId, level: u32) -> chunk::Mesh {
        if level > DENSE_LEVEL {
            return chunk::Mesh::new(self, tiling, id, level);
        }
        // A normal reads one sample to each side.
        let [columns, rows] =
            tiling.samples(id).map(|(first, last)| first.saturating_sub(1)..last + 2);
        let origin = Point::new(0.0, 0.0);
        let window = terrain::Window { origin, spacing: self.lattice.cell, columns, rows };
        let heights = self.world.heights_over(&window);
        chunk::Mesh::new(&Prefetched { surface: self, window, heights }, tiling, id, level)
    }
}

impl Heightfield for SampledSurface {
    fn lattice(&self) -> Lattice {
        self.lattice
    }

    fn sample(&self, column: usize, row: usize) -> f32 {
        self.world.height_near(self.lattice.point(column, row))
    }
}

/// The same, with the heights of one window at hand.
struct Prefetched<'a> {
    surface: &'a SampledSurface,
    window: terrain::Window,
    heights: Vec<f32>,
}

impl Heightfield for Prefetched<'_> {
    fn lattice(&self) -> Lattice {
        self.surface.lattice
    }

    fn sample(&self, column: usize, row: usize) -> f32 {
        let terrain::Window { columns, rows, .. } = &self.window;
        if !columns.contains(&column) || !rows.contains(&row) {
            // It lies across the seam of a wrapped world.
            return self.surface.sample(column, row);
        }
        self.heights[(row - rows.start) * columns.len() + column - columns.start]
    }
}
