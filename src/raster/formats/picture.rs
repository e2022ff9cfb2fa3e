//! PNG, JPEG, BMP, GIF and WebP.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::decodable_shape;
use crate::base::grid::{Grid, Shape};
use crate::base::limits::ASSET_BYTES;
use crate::raster::file::{Channel, Header, Pixels, RasterFile, SampleRect, Storage};
use crate::raster::{Options, RasterError};

/// Where a PNG's header keeps its bit depth and its colour type, which is 0 for grey.
const PNG_BIT_DEPTH: usize = 24;
const PNG_COLOR_TYPE: usize = 25;

/// Any picture, turned as its EXIF data asks. `accept` sees the size before any pixel is decoded.
pub(crate) fn decode_picture(
    bytes: &[u8],
    accept: impl FnOnce(u32, u32) -> Result<(), RasterError>,
) -> Result<DynamicImage, RasterError> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let mut reader = reader.map_err(RasterError::damaged)?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(ASSET_BYTES as u64);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(RasterError::damaged)?;
    let (width, height) = decoder.dimensions();
    accept(width, height)?;
    let orientation = decoder.orientation().map_err(RasterError::damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(RasterError::damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

pub(super) fn starts(bytes: &[u8]) -> bool {
    let is_readable = |format: ImageFormat| format.reading_enabled();
    bytes.starts_with(&[0xff, 0xd8]) || image::guess_format(bytes).is_ok_and(is_readable)
}

struct Picture(DynamicImage);

impl Pixels for Picture {
    fn read(&self, channel: usize, window: &SampleRect) -> Result<Grid<f32>, RasterError> {
        let shape = Shape::flat(self.0.width() as usize, self.0.height() as usize);
        let channels = usize::from(self.0.color().channel_count());
        let at = |pixel: usize| pixel * channels + channel;
        Ok(match self.0.as_flat_samples_u16() {
            Some(wide) => window.gather(shape, |pixel| wide.samples[at(pixel)].into()),
            None => {
                let bytes = self.0.as_bytes();
                window.gather(shape, |pixel| bytes[at(pixel)].into())
            }
        })
    }

    fn samples_held(&self) -> usize {
        self.0.width() as usize * self.0.height() as usize
    }
}

pub(super) fn open(bytes: &[u8], options: &Options) -> Result<RasterFile, RasterError> {
    let shape_of =
        |width: u32, height: u32| decodable_shape(width as usize, height as usize, options);
    let picture = decode_picture(bytes, |width, height| {
        shape_of(width, height)?;
        Ok(())
    })?;
    let shape = shape_of(picture.width(), picture.height())?;
    let color = picture.color();
    let decoded_bits = 8 * color.bytes_per_pixel() / color.channel_count();
    // Grey PNGs of under 8 bits are widened on decoding, so their depth is read from the header.
    let is_grey_png = bytes.starts_with(b"\x89PNG") && bytes.get(PNG_COLOR_TYPE) == Some(&0);
    let bits = if is_grey_png { bytes[PNG_BIT_DEPTH] } else { decoded_bits };
    let white = if decoded_bits == 8 { 255.0 } else { 65_535.0 };
    let mut names = if color.has_color() { vec!["red", "green", "blue"] } else { vec!["grey"] };
    if color.has_alpha() {
        names.push("alpha");
    }
    let header = Header {
        channels: names.into_iter().map(Channel::named).collect(),
        ..Header::new(shape, Storage::Levels { bits, white })
    };
    Ok(RasterFile { header, pixels: Box::new(Picture(picture)) })
}

pub(crate) fn encode_png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(2), FilterType::Adaptive);
    picture.into().write_with_encoder(encoder).expect("PNG holds any 8- or 16-bit picture");
    bytes
}
