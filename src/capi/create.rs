//! The ways to make a terrain.

use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::path::Path;

use super::features::Features;
use super::lending::hand_over;
use super::status::{
    Fallible, LwStatus, bad_source, failure, given, guard, not_null, text_at, within,
};
use super::world::LwWorld;
use super::{LwTerrain, Source};
use crate::api::SampledSurface;
use crate::base::files::FileSource;
use crate::base::grid::{Grid, Shape};
use crate::base::lattice::Lattice;
use crate::base::limits::{ASSET_BYTES, SAMPLES, STREAMED_SIDE};
use crate::bundle::HEIGHTS;
use crate::chunk::{ChunkId, Heightfield, Mesh, Sampled, Tiling};
use crate::disk::{DiskError, Folder, HeightFile, open_bundle};
use crate::raster::{self, Input, Options, Samples, Sidecars};

/// Gives the height at a position. It must not call back into the terrain, nor throw.
pub type LwHeightFunction = Option<unsafe extern "C" fn(user: *mut c_void, x: f64, z: f64) -> f32>;

impl Source for Sampled {}
impl Source for HeightFile {}

impl Source for SampledSurface {
    fn resample(&mut self, lattice: Lattice) {
        self.lattice = lattice;
    }

    fn own_mesh(&self, tiling: Tiling, id: ChunkId, level: u32) -> Option<Mesh> {
        Some(self.mesh(tiling, id, level))
    }
}

struct Function {
    call: unsafe extern "C" fn(*mut c_void, f64, f64) -> f32,
    user: *mut c_void,
    lattice: Lattice,
    has_failed: Cell<bool>,
}

impl Heightfield for Function {
    fn lattice(&self) -> Lattice {
        self.lattice
    }

    fn sample(&self, column: usize, row: usize) -> f32 {
        let at = self.lattice.point(column, row);
        // SAFETY: `lw_terrain_from_function` requires that both stay valid until the terrain is freed.
        let height = unsafe { (self.call)(self.user, at.x, at.z) };
        if !height.is_finite() {
            self.has_failed.set(true);
            return 0.0;
        }
        height
    }

    fn take_fault(&self) -> Option<String> {
        if !self.has_failed.take() {
            return None;
        }
        Some("the height function gave something that is not a number".to_owned())
    }
}

impl Source for Function {
    fn resample(&mut self, lattice: Lattice) {
        self.lattice = lattice;
    }
}

fn cell_size(cell: f64) -> Fallible<f64> {
    within(cell, 1e-6, 1e6, "cell")
}

fn lattice(columns: u32, rows: u32, cell: f64) -> Fallible<Lattice> {
    let columns = within(columns, 2, STREAMED_SIDE, "columns")?;
    let rows = within(rows, 2, STREAMED_SIDE, "rows")?;
    Ok(Lattice { shape: Shape::flat(columns as usize, rows as usize), cell: cell_size(cell)? })
}

fn create(
    out: Option<&mut MaybeUninit<*mut LwTerrain>>,
    make: impl FnOnce() -> Fallible<LwTerrain>,
) -> LwStatus {
    guard(|| hand_over(out, "terrain", make))
}

/// Makes a terrain from a copy of `heights`: metres, row by row, north row first, `cell` metres apart.
///
/// # Safety
/// `heights` is null or holds `columns * rows` floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_terrain_from_heights(
    heights: *const f32,
    columns: u32,
    rows: u32,
    cell: f64,
    terrain: Option<&mut MaybeUninit<*mut LwTerrain>>,
) -> LwStatus {
    create(terrain, || {
        not_null(heights, "heights")?;
        let Lattice { shape, cell } = lattice(columns, rows, cell)?;
        let count =
            within(u64::from(columns) * u64::from(rows), 4, SAMPLES as u64, "columns * rows")?;
        // SAFETY: it is not null, and the caller vouches for its length.
        let heights = unsafe { std::slice::from_raw_parts(heights, count as usize) };
        if let Some(index) = heights.iter().position(|height| !height.is_finite()) {
            return Err(bad_source(format!("height {index} is not a number")));
        }
        let heights = Grid::from_values(shape, heights.to_vec());
        Ok(LwTerrain::new(Box::new(Sampled { heights, cell }), Features::default()))
    })
}

/// Makes a terrain from any heightmap that the studio reads, with samples `cell` metres apart. A
/// picture's black and white stand for `black` and `white` metres; a file of metres is taken as it is.
///
/// # Safety
/// `path` is null or UTF-8 that ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_terrain_from_image(
    path: *const c_char,
    cell: f64,
    black: f32,
    white: f32,
    terrain: Option<&mut MaybeUninit<*mut LwTerrain>>,
) -> LwStatus {
    create(terrain, || {
        // SAFETY: the caller vouches for it.
        let path = Path::new(unsafe { text_at(path, "path") }?);
        let cell = cell_size(cell)?;
        let black = within(black, -1e6, 1e6, "black")?;
        let white = within(white, -1e6, 1e6, "white")?;
        let name = path.to_string_lossy();
        let bytes = Folder::default()
            .read(&name, ASSET_BYTES)
            .map_err(|error| bad_source(DiskError::new("read", path, &error)))?;
        let sidecars = Sidecars::find(&name, &Folder::default());
        let input = Input { path: name.to_string(), bytes, sidecars };
        // `black` and `white` say what a picture's levels stand for.
        let options = Options { has_range: true, ..Options::default() };
        let mut raster = raster::read(&name, &[input], &options)
            .map_err(|error| bad_source(format!("cannot read {name}: {}", error.cause)))?;
        if let Samples::Brightness { .. } = raster.samples {
            raster.values.update(|_, brightness| black + (white - black) * brightness);
        }
        Ok(LwTerrain::new(Box::new(Sampled { heights: raster.values, cell }), Features::default()))
    })
}

/// Makes a terrain that asks `height` for each sample whenever it needs one, on the calling thread.
///
/// # Safety
/// `height` can be called with `user` until the terrain is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_terrain_from_function(
    height: LwHeightFunction,
    user: *mut c_void,
    columns: u32,
    rows: u32,
    cell: f64,
    terrain: Option<&mut MaybeUninit<*mut LwTerrain>>,
) -> LwStatus {
    create(terrain, || {
        let function = Function {
            call: given(height, "height")?,
            user,
            lattice: lattice(columns, rows, cell)?,
            has_failed: Cell::default(),
        };
        Ok(LwTerrain::new(Box::new(function), Features::default()))
    })
}

/// Makes a terrain, with its features, from a bundle. A folder's heights are read chunk by chunk as they
/// are needed, and a zip's at once.
///
/// # Safety
/// `path` is null or UTF-8 that ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_terrain_from_bundle(
    path: *const c_char,
    terrain: Option<&mut MaybeUninit<*mut LwTerrain>>,
) -> LwStatus {
    create(terrain, || {
        // SAFETY: the caller vouches for it.
        let path = Path::new(unsafe { text_at(path, "path") }?);
        from_bundle(path)
    })
}

/// Makes a terrain of a world's surface, with samples about `spacing` metres apart, each worked out when it
/// is needed. The region's `chunks` keys give its chunk size and its view. It may outlive the world.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_from_world(
    world: Option<&LwWorld>,
    spacing: f64,
    terrain: Option<&mut MaybeUninit<*mut LwTerrain>>,
) -> LwStatus {
    create(terrain, || {
        let chunks = given(world, "world")?.world.chunks(spacing).map_err(failure)?;
        let (surface, window) = chunks.into_parts();
        Ok(LwTerrain { window, ..LwTerrain::new(Box::new(surface), Features::default()) })
    })
}

fn from_bundle(path: &Path) -> Fallible<LwTerrain> {
    let bundle = open_bundle(path).map_err(bad_source)?;
    let source: Box<dyn Source> = if path.is_dir() {
        Box::new(HeightFile::open(path, &bundle).map_err(bad_source)?)
    } else {
        Box::new(Sampled {
            heights: bundle.floats(HEIGHTS).map_err(bad_source)?,
            cell: bundle.lattice().cell,
        })
    };
    Ok(LwTerrain::new(source, Features::of(&bundle).map_err(bad_source)?))
}
