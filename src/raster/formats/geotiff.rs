//! TIFF and GeoTIFF, read a window at a time.

use std::sync::Arc;

use tiff_reader::source::TiffSource;
use tiff_reader::{ExtraSample, Ifd, OpenOptions, RasterLayout, TiffError, TiffFile};

use super::geo_keys::GeoKeys;
use crate::base::files::Bytes;
use crate::base::grid::{Grid, Shape};
use crate::raster::file::{Channel, Header, Pixels, RasterFile, SampleRect, Storage};
use crate::raster::georeference::Placing;
use crate::raster::{RasterError, gdal_metadata};

// Tags.
const SUBFILE_TYPE: u16 = 254;
const PIXEL_SCALE: u16 = 33_550;
const TIE_POINTS: u16 = 33_922;
const TRANSFORMATION: u16 = 34_264;
const GDAL_METADATA: u16 = 42_112;
const GDAL_NO_DATA: u16 = 42_113;

/// The subfile type of a mask at full resolution.
const MASK: u32 = 4;

// Photometric interpretations.
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
const RGB: u16 = 2;
const PALETTE: u16 = 3;
const TRANSPARENCY: u16 = 4;
const Y_CB_CR: u16 = 6;

// Sample formats.
const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;

const SEPARATE_PLANES: u16 = 2;

/// Lends the file's bytes to the reader, which would otherwise want a copy of them.
struct SharedBytes(Bytes);

impl TiffSource for SharedBytes {
    fn len(&self) -> u64 {
        self.0.len() as u64
    }

    fn read_exact_at(&self, offset: u64, length: usize) -> Result<Vec<u8>, TiffError> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.0.get(offset..));
        let bytes = rest.and_then(|rest| rest.get(..length));
        bytes.map(<[u8]>::to_vec).ok_or_else(|| TiffError::Other("it is cut short".to_owned()))
    }

    fn as_slice(&self) -> Option<&[u8]> {
        Some(&self.0)
    }
}

fn unreadable(error: TiffError) -> RasterError {
    let TiffError::UnsupportedCompression(code) = error else { return RasterError::damaged(error) };
    let name = match code {
        2..=4 => "CCITT fax".to_owned(),
        6 => "old-style JPEG".to_owned(),
        32_909 => "PixarLog".to_owned(),
        33_003 | 33_005 | 34_712 => "JPEG 2000".to_owned(),
        34_925 => "LZMA".to_owned(),
        50_002 | 52_546 => "JPEG XL".to_owned(),
        _ => format!("method {code}"),
    };
    RasterError::new(
        format!("it is compressed with {name}, which cannot be read"),
        "save it with Deflate, LZW, ZSTD or LERC, as `gdal_translate -co COMPRESS=DEFLATE` does",
    )
}

pub(super) fn numbers(image: &Ifd, tag: u16) -> Vec<f64> {
    image.tag(tag).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default()
}

pub(super) fn text(image: &Ifd, tag: u16) -> Option<&str> {
    Some(image.tag(tag)?.value.as_str()?.trim_matches(['\0', ' ']))
}

struct Tiff {
    file: TiffFile,
    /// Whether samples are to become colours first, as those of a palette are.
    as_colors: bool,
    layout: RasterLayout,
    /// The position among the file's images of one that is 0 where there is no data.
    mask: Option<usize>,
    /// The blocks that are not stored, and have no data.
    absent: Vec<SampleRect>,
}

impl Tiff {
    fn band(&self, image: usize, band: usize, window: &SampleRect) -> Result<Vec<u8>, RasterError> {
        let SampleRect { columns, rows } = window;
        self.file
            .read_band_window_bytes(
                image,
                band,
                rows.start,
                columns.start,
                rows.len(),
                columns.len(),
            )
            .map_err(unreadable)
    }

    fn stored(&self, channel: usize, window: &SampleRect) -> Result<Grid<f32>, RasterError> {
        if !self.as_colors {
            let bytes = self.band(0, channel, window)?;
            return to_floats(&bytes, &self.layout, window.shape(), 0);
        }
        let SampleRect { columns, rows } = window;
        let bytes = self.file.read_decoded_window_bytes(
            0,
            rows.start,
            columns.start,
            rows.len(),
            columns.len(),
        );
        to_floats(&bytes.map_err(unreadable)?, &self.layout, window.shape(), channel)
    }
}

impl Pixels for Tiff {
    fn read(&self, channel: usize, window: &SampleRect) -> Result<Grid<f32>, RasterError> {
        let mut values = self.stored(channel, window)?;
        if let Some(mask) = self.mask {
            let has_data = self.band(mask, 0, window)?;
            values.update(|index, value| if has_data[index] == 0 { f32::NAN } else { value });
        }
        let shape = values.shape();
        for block in &self.absent {
            let west = block.columns.start.max(window.columns.start);
            let east = block.columns.end.min(window.columns.end);
            let north = block.rows.start.max(window.rows.start);
            let south = block.rows.end.min(window.rows.end);
            for row in north..south {
                for column in west..east {
                    let index = shape.index(column - window.columns.start, row - window.rows.start);
                    values[index] = f32::NAN;
                }
            }
        }
        Ok(values)
    }

    fn has_gap_marks(&self) -> bool {
        self.mask.is_some() || !self.absent.is_empty()
    }
}

/// One channel of pixels that fill `shape`.
fn to_floats(
    bytes: &[u8],
    layout: &RasterLayout,
    shape: Shape,
    channel: usize,
) -> Result<Grid<f32>, RasterError> {
    let channels = bytes.len() / layout.bytes_per_sample / shape.len();
    if channel >= channels {
        return Err(RasterError::damaged("its samples do not cover the image"));
    }
    macro_rules! read_as {
        ($number:ty) => {{
            let samples = bytes.as_chunks().0;
            let value =
                |pixel| <$number>::from_ne_bytes(samples[pixel * channels + channel]) as f32;
            Grid::from_index(shape, value)
        }};
    }
    Ok(match (layout.sample_format, layout.bytes_per_sample) {
        (UNSIGNED, 1) => read_as!(u8),
        (UNSIGNED, 2) => read_as!(u16),
        (UNSIGNED, 4) => read_as!(u32),
        (UNSIGNED, 8) => read_as!(u64),
        (SIGNED, 1) => read_as!(i8),
        (SIGNED, 2) => read_as!(i16),
        (SIGNED, 4) => read_as!(i32),
        (SIGNED, 8) => read_as!(i64),
        (FLOAT, 4) => read_as!(f32),
        (FLOAT, 8) => read_as!(f64),
        _ => return Err(unsupported(&format!("{} bits wide", layout.bits_per_sample))),
    })
}

fn unsupported(samples: &str) -> RasterError {
    RasterError::new(format!("its samples are {samples}"), "save it as 16-bit or float grey")
}

pub(in crate::raster) fn open(bytes: &Bytes) -> Result<RasterFile, RasterError> {
    // Each block is read once, and many tiles may be open together.
    let options = OpenOptions { block_cache_bytes: 0, ..OpenOptions::default() };
    let file = TiffFile::from_source_with_options(Arc::new(SharedBytes(bytes.clone())), options)
        .map_err(unreadable)?;
    let image = file.ifd(0).map_err(unreadable)?;
    let stored = image.raster_layout().map_err(unreadable)?;
    let shape = Shape::flat(stored.width, stored.height);

    let is_survey = image.tag(PIXEL_SCALE).or(image.tag(TRANSFORMATION)).is_some();
    let photometric = image.photometric_interpretation().unwrap_or(BLACK_IS_ZERO);
    let in_color = match photometric {
        RGB | Y_CB_CR => true,
        // A survey's palette or shading says only how to show its heights.
        PALETTE => !is_survey,
        WHITE_IS_ZERO | BLACK_IS_ZERO | TRANSPARENCY => false,
        _ => return Err(unsupported("neither grey nor RGB")),
    };
    let as_colors = match photometric {
        Y_CB_CR => true,
        PALETTE => !is_survey,
        WHITE_IS_ZERO => !is_survey && stored.sample_format == UNSIGNED,
        _ => false,
    };
    let layout =
        if as_colors { image.decoded_raster_layout().map_err(unreadable)? } else { stored };
    let storage = match (layout.sample_format, layout.bits_per_sample) {
        (FLOAT, _) => Storage::Floats,
        (UNSIGNED, bits @ ..=32) if in_color || !is_survey => {
            Storage::Levels { bits: bits as u8, white: ((1_u64 << bits) - 1) as f32 }
        }
        _ => Storage::Integers,
    };
    let mut header = Header {
        channels: channels(image, layout.samples_per_pixel, in_color),
        placing: placing(image, shape),
        crs: GeoKeys::of(image).crs(),
        ..Header::new(shape, storage)
    };
    if let Some(xml) = text(image, GDAL_METADATA) {
        gdal_metadata::read_tag(xml, &mut header.channels);
    }
    // Where no number stands for no data, GDAL leaves out the blocks that are all 0.
    let has_no_data = text(image, GDAL_NO_DATA).is_some();
    let absent = if has_no_data { absent_blocks(image, shape) } else { Vec::new() };
    let mask = file.ifds().iter().position(|other| is_mask_of(other, image));
    Ok(RasterFile { header, pixels: Box::new(Tiff { file, as_colors, layout, mask, absent }) })
}

fn channels(image: &Ifd, count: usize, in_color: bool) -> Vec<Channel> {
    let colors: &[&str] = if in_color { &["red", "green", "blue"] } else { &[] };
    let extras = image.extra_samples().unwrap_or_default();
    let nodata = text(image, GDAL_NO_DATA).and_then(|text| text.parse().ok());
    let name = |band: usize| {
        // The extra samples describe the last bands.
        let extra = (band + extras.len()).checked_sub(count).map(|extra| &extras[extra]);
        match (colors.get(band), extra) {
            (Some(color), _) => (*color).to_owned(),
            (_, Some(ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha)) => {
                "alpha".to_owned()
            }
            _ => (band + 1).to_string(),
        }
    };
    (0..count).map(|band| Channel { nodata, ..Channel::named(name(band)) }).collect()
}

fn placing(image: &Ifd, shape: Shape) -> Option<Placing> {
    if let [across, down, ..] = numbers(image, PIXEL_SCALE)[..] {
        let corner = match numbers(image, TIE_POINTS)[..] {
            [column, row, _, x, y, ..] => [x - column * across, y + row * down],
            _ => [0.0, 0.0],
        };
        return Placing::from_corner(corner, [across, 0.0], [0.0, -down], shape);
    }
    match numbers(image, TRANSFORMATION)[..] {
        [a, b, _, x, c, d, _, y, ..] => Placing::from_corner([x, y], [a, c], [b, d], shape),
        _ => None,
    }
}

fn is_mask_of(other: &Ifd, image: &Ifd) -> bool {
    let is_mask = other.tag(SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()) == Some(MASK);
    is_mask
        && (other.width(), other.height()) == (image.width(), image.height())
        && other.raster_layout().is_ok_and(|layout| layout.bytes_per_sample == 1)
}

fn absent_blocks(image: &Ifd, shape: Shape) -> Vec<SampleRect> {
    let (lengths, width, height) = match image.tile_width().zip(image.tile_height()) {
        Some((width, height)) => (image.tile_byte_counts(), width as usize, height as usize),
        None => (image.strip_byte_counts(), shape.columns, image.rows_per_strip() as usize),
    };
    let across = shape.columns.div_ceil(width.max(1));
    let mut lengths = lengths.unwrap_or_default();
    if image.planar_configuration() == SEPARATE_PLANES {
        lengths.truncate(across * shape.rows.div_ceil(height.max(1)));
    }
    let window = |block: usize| {
        let west = block % across * width;
        let north = block / across * height;
        SampleRect { columns: west..west + width, rows: north..north + height }
    };
    (0..lengths.len()).filter(|&block| lengths[block] == 0).map(window).collect()
}
