//! Heightmap and mask formats: bytes in, a grid out, north row first.

mod ascii_grid;
mod geotiff;
mod headerless;
mod open_exr;
mod picture;
mod repair;

pub(crate) use picture::{decode_picture, encode_png};
pub(crate) use repair::without_steps;

use crate::base::files::extension;
use crate::base::grid::{Grid, Shape};
use crate::base::limits::SAMPLES;
use crate::base::words::grouped;
use crate::spec::Endian;

pub(crate) const EXTENSIONS: [&str; 11] =
    ["png", "jpg", "jpeg", "tif", "tiff", "exr", "r16", "raw", "r32", "asc", "hgt"];

/// Formats with no header, which any bytes of the right length pass for.
pub(crate) const HEADERLESS: [&str; 4] = ["r16", "raw", "r32", "hgt"];

/// What a raster's numbers are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Samples {
    /// From 0 for black to 1 for white, stored with this many bits.
    Brightness {
        bits: u8,
    },
    WholeMetres,
    Floats,
}

#[derive(Clone, Debug)]
pub(crate) struct Raster {
    pub values: Grid<f32>,
    pub samples: Samples,
    /// Metres from one column to the next and from one row to the next, if the file says.
    pub cell: Option<(f64, f64)>,
    /// How many samples had no data, and were filled from those around them.
    pub filled: usize,
}

/// What a file with no header cannot say for itself.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct RawLayout {
    pub columns: Option<usize>,
    pub endian: Endian,
}

impl Default for RawLayout {
    fn default() -> Self {
        Self { columns: None, endian: Endian::Little }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct RasterError {
    pub cause: String,
    pub hint: String,
}

impl RasterError {
    fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: hint.into() }
    }

    fn damaged(cause: impl ToString) -> Self {
        Self::new(cause.to_string(), "export the file again from the program that made it")
    }
}

/// Decodes by extension, except that pictures are told apart by their first bytes.
pub(crate) fn decode(path: &str, bytes: &[u8], raw: RawLayout) -> Result<Raster, RasterError> {
    let mut raster = match (extension(path).as_str(), bytes) {
        ("r16" | "raw", _) => headerless::decode_r16(bytes, raw),
        ("r32", _) => headerless::decode_r32(bytes, raw),
        ("hgt", _) => headerless::decode_hgt(path, bytes),
        ("asc", _) => ascii_grid::decode(bytes),
        (_, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..]) => geotiff::decode(bytes),
        (_, [0x76, 0x2f, 0x31, 0x01, ..]) => open_exr::decode(bytes),
        (_, [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, ..]) => picture::decode(bytes),
        _ => Err(RasterError::new(
            "it is not in a heightmap format",
            format!("use one of: {}", EXTENSIONS.join(", ")),
        )),
    }?;
    if let Some((across, down)) = raster
        .cell
        .filter(|&(across, down)| ![across, down].iter().all(|side| (1e-6..=1e7).contains(side)))
    {
        return Err(RasterError::damaged(format!(
            "it says that its cells are {across:.3e} by {down:.3e} m"
        )));
    }
    raster.filled = repair::fill_gaps(&mut raster.values)?;
    Ok(raster)
}

impl Raster {
    fn new(shape: Shape, values: Vec<f32>, samples: Samples) -> Self {
        Self { values: Grid::from_values(shape, values), samples, cell: None, filled: 0 }
    }

    /// The smallest difference that the file can express, if it is coarse enough to show.
    pub fn step(&self) -> Option<f32> {
        match self.samples {
            Samples::Brightness { bits } => Some(1.0 / ((1_u64 << bits) - 1) as f32),
            Samples::WholeMetres => Some(1.0),
            Samples::Floats => None,
        }
    }
}

/// Refuses a size before anything of that size is allocated.
pub(crate) fn checked_shape(columns: usize, rows: usize) -> Result<Shape, RasterError> {
    let size = format!("it is {columns} × {rows} samples");
    if columns < 2 || rows < 2 {
        Err(RasterError::new(size, "a heightmap needs at least 2 × 2"))
    } else if columns.saturating_mul(rows) > SAMPLES {
        Err(RasterError::new(size, format!("scale it down to at most {} in all", grouped(SAMPLES))))
    } else {
        Ok(Shape::flat(columns, rows))
    }
}

/// The metres in cells that are given in degrees, at the raster's central latitude.
fn cell_from_degrees((across, down): (f64, f64), latitude: f64) -> (f64, f64) {
    const METRES_A_DEGREE: f64 = 111_320.0;
    (across * METRES_A_DEGREE * libm::cos(latitude.to_radians()), down * METRES_A_DEGREE)
}

/// The brightness of a colour (Rec. 709). A grey keeps its exact value.
fn brightness(red: f32, green: f32, blue: f32) -> f32 {
    green + 0.2126 * (red - green) + 0.0722 * (blue - green)
}

/// Turns rows that were stored south first.
pub(crate) fn flipped(grid: &Grid<f32>) -> Grid<f32> {
    let last = grid.shape().rows - 1;
    Grid::from_rows(grid.shape(), |row, out| out.copy_from_slice(grid.row(last - row)))
}

#[cfg(test)]
mod tests;
