//! PNG and JPEG.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageReader, Limits};

use super::{Raster, RasterError, Samples, brightness, checked_shape};
use crate::base::limits::ASSET_BYTES;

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

/// Transparency is ignored: a heightmap's alpha channel is seldom meant as no-data.
pub(super) fn decode(bytes: &[u8]) -> Result<Raster, RasterError> {
    let picture = decode_picture(bytes, |w, h| checked_shape(w as usize, h as usize).map(drop))?;
    let shape = checked_shape(picture.width() as usize, picture.height() as usize)?;
    let color = picture.color();
    let decoded_bits = 8 * color.bytes_per_pixel() / color.channel_count();
    // Grey PNGs of under 8 bits are widened on decoding, so their depth is read from the header.
    let is_grey_png = bytes.starts_with(b"\x89PNG") && bytes.get(25) == Some(&0);
    let bits = if is_grey_png { bytes[24] } else { decoded_bits };
    let unit = |value: u16| f32::from(value) / 65_535.0;
    let values = if color.has_color() {
        let pixels = picture.into_rgb16();
        pixels.pixels().map(|rgb| brightness(unit(rgb[0]), unit(rgb[1]), unit(rgb[2]))).collect()
    } else {
        picture.into_luma16().iter().copied().map(unit).collect()
    };
    Ok(Raster::new(shape, values, Samples::Brightness { bits }))
}

pub(crate) fn encode_png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive);
    picture.into().write_with_encoder(encoder).expect("PNG holds any 8- or 16-bit picture");
    bytes
}
