//! One file for each format, and telling them apart.

mod ascii_grid;
mod geo_keys;
pub(super) mod geotiff;
pub(super) mod headerless;
mod open_exr;
mod picture;
mod point_list;
mod srtm;
pub(super) mod tiff_reading1;

pub(crate) use picture::{decode_picture, encode_png};

use super::file::RasterFile;
use super::{EXTENSIONS, Input, Options, RasterError, checked_shape};
use crate::base::files::extension;
use crate::base::grid::Shape;
use crate::base::limits::SAMPLES_TO_CROP;
use crate::base::words::grouped;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Raw16,
    Raw32,
    Srtm,
    AsciiGrid,
    PointList,
    Tiff,
    OpenExr,
    Picture,
}

impl Format {
    /// By its first bytes, if the format has any to tell it by, and else by its extension.
    pub fn of(input: &Input) -> Option<Self> {
        let bytes = &*input.bytes;
        Some(match (extension(&input.path).as_str(), bytes) {
            ("r16" | "raw", _) => Self::Raw16,
            ("r32", _) => Self::Raw32,
            ("hgt", _) => Self::Srtm,
            ("asc", _) if !point_list::starts(bytes) => Self::AsciiGrid,
            (_, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..]) => Self::Tiff,
            (_, [0x76, 0x2f, 0x31, 0x01, ..]) => Self::OpenExr,
            _ if picture::starts(bytes) => Self::Picture,
            _ if ascii_grid::starts(bytes) => Self::AsciiGrid,
            ("xyz" | "csv", _) => Self::PointList,
            _ if point_list::starts(bytes) => Self::PointList,
            _ => return None,
        })
    }
}

pub(super) fn open(input: &Input, options: &Options) -> Result<RasterFile, RasterError> {
    let Some(format) = Format::of(input) else {
        let hint = format!("use one of: {}", EXTENSIONS.join(", "));
        return Err(RasterError::new("it is not in a heightmap format", hint));
    };
    match format {
        Format::Raw16 => headerless::open_r16(&input.bytes, options),
        Format::Raw32 => headerless::open_r32(&input.bytes, options),
        Format::Srtm => srtm::open(input),
        Format::AsciiGrid => ascii_grid::open(&input.bytes, options),
        Format::PointList => point_list::open(&input.bytes, options),
        Format::Tiff => geotiff::open(&input.bytes),
        Format::OpenExr => open_exr::open(&input.bytes, options),
        Format::Picture => picture::open(&input.bytes, options),
    }
}

/// The shape of a file that must be decoded whole, which may be larger if it is then cropped.
fn decodable_shape(columns: usize, rows: usize, options: &Options) -> Result<Shape, RasterError> {
    if options.crop.is_none() || columns.min(rows) < 2 {
        return checked_shape(columns, rows);
    }
    if columns.saturating_mul(rows) > SAMPLES_TO_CROP {
        let most = grouped(SAMPLES_TO_CROP);
        return Err(RasterError::new(
            format!("it is {columns} × {rows} samples"),
            format!("this format can be cropped from at most {most}; save it as a GeoTIFF"),
        ));
    }
    Ok(Shape::flat(columns, rows))
}

/// The text at the start of a file, which is enough to tell its format by.
fn opening_text(bytes: &[u8]) -> String {
    crate::yaml::decode(&bytes[..bytes.len().min(1024)]).0
}
