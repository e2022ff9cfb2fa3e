//! Heightmaps and masks: files in, a grid out, north row first.
//!
//! A file is opened by its [`formats`], joined by its [`sidecars`] into an [`open_raster`], and reduced to
//! one [`channel`]. Several are laid out as [`tiles`], and [`assemble`] makes the one grid.

mod assemble;
mod channel;
mod crs;
mod file;
mod formats;
mod gdal_metadata;
mod georeference;
mod open_raster;
mod readings;
mod repair;
mod roughness;
mod sidecars;
mod tiles;

pub(crate) use formats::{decode_picture, encode_png};
pub(crate) use readings::{Correction, read};
pub(crate) use repair::without_steps;
pub(crate) use sidecars::Sidecars;

use crate::base::diagnostic::Diagnostic;
use crate::base::files::Bytes;
use crate::base::grid::{Grid, Shape};
use crate::base::limits::SAMPLES;
use crate::base::words::grouped;
use crate::spec::{Crop, Endian, HeightEncoding, HeightUnit, Reading};

pub(crate) const EXTENSIONS: [&str; 16] = [
    "png", "jpg", "jpeg", "bmp", "gif", "webp", "tif", "tiff", "exr", "r16", "raw", "r32", "asc",
    "dem", "xyz", "hgt",
];

/// Formats with no header, so any bytes of the right length can be read as one of them.
pub(crate) const HEADERLESS: [&str; 4] = ["r16", "raw", "r32", "hgt"];

/// One file to read, with those beside it that describe it.
#[derive(Clone)]
pub(crate) struct Input {
    pub path: String,
    pub bytes: Bytes,
    pub sidecars: Sidecars,
}

/// What the region says about a file.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct Options {
    pub is_mask: bool,
    pub reading: Reading,
    pub channel: Option<String>,
    pub encoding: Option<HeightEncoding>,
    pub nodata: Option<f64>,
    pub unit: Option<HeightUnit>,
    pub crop: Option<Crop>,
    /// The result will be turned over, so `crop` counts rows from the file's end.
    pub flip: bool,
    /// The region says what the file's numbers stand for, with `range`.
    pub has_range: bool,
    pub columns: Option<usize>,
    pub endian: Endian,
}

/// What a raster's numbers are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Samples {
    /// From 0 for black to 1 for white, stored with this many bits.
    Brightness {
        bits: u8,
    },
    /// Metres, stored as whole multiples of `step`.
    Metres {
        step: f32,
    },
    Floats,
}

#[derive(Clone, Debug)]
pub(crate) struct Raster {
    pub values: Grid<f32>,
    pub samples: Samples,
    /// Metres from one column to the next and from one row to the next, if the file says.
    pub cell: Option<(f64, f64)>,
    /// The lowest and the highest value before any crop, where `range` is to stand for those.
    pub uncropped_extent: Option<(f32, f32)>,
    /// How many samples had no data, and were filled from those around them.
    pub filled: usize,
    /// What is in doubt about the values.
    pub remarks: Vec<Diagnostic>,
    /// What is in doubt about `cell`, which matters only if the map takes its size from this.
    pub cell_remarks: Vec<Diagnostic>,
    /// How this differs from what `reading: 1` gives.
    pub correction: Option<Correction>,
}

impl Raster {
    fn new(values: Grid<f32>, samples: Samples) -> Self {
        Self {
            values,
            samples,
            cell: None,
            uncropped_extent: None,
            filled: 0,
            remarks: Vec::new(),
            cell_remarks: Vec::new(),
            correction: None,
        }
    }

    /// The smallest difference that the file can express, if it is coarse enough to show.
    pub fn step(&self) -> Option<f32> {
        match self.samples {
            Samples::Brightness { bits } => Some(1.0 / ((1_u64 << bits) - 1) as f32),
            Samples::Metres { step } => Some(step),
            Samples::Floats => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct RasterError {
    pub cause: String,
    pub hint: String,
    /// The one tile that is at fault, if it is not the whole set.
    pub path: Option<String>,
}

impl RasterError {
    pub fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: hint.into(), path: None }
    }

    fn damaged(cause: impl ToString) -> Self {
        Self::new(cause.to_string(), "export the file again from the program that made it")
    }

    fn in_file(self, path: &str) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

/// Reads one file that has no sidecars.
pub(crate) fn decode(path: &str, bytes: &[u8], options: &Options) -> Result<Raster, RasterError> {
    let input = Input { path: path.to_owned(), bytes: bytes.into(), sidecars: Sidecars::default() };
    read(path, &[input], options)
}

/// Refuses a size before anything of that size is allocated.
pub(crate) fn checked_shape(columns: usize, rows: usize) -> Result<Shape, RasterError> {
    let size = format!("it is {columns} × {rows} samples");
    if columns < 2 || rows < 2 {
        Err(RasterError::new(size, "a heightmap needs at least 2 × 2"))
    } else if columns.saturating_mul(rows) > SAMPLES {
        let most = grouped(SAMPLES);
        let hint = format!("set `crop`, or scale it down, to at most {most} in all");
        Err(RasterError::new(size, hint))
    } else {
        Ok(Shape::flat(columns, rows))
    }
}

/// Turns rows that were stored south first.
pub(crate) fn flipped(grid: &Grid<f32>) -> Grid<f32> {
    let last = grid.shape().rows - 1;
    Grid::from_rows(grid.shape(), |row, out| out.copy_from_slice(grid.row(last - row)))
}

#[cfg(test)]
mod tests;
