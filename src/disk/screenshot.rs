//! Saves a picture of the window, over nothing but an earlier one.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use image::RgbImage;
use png::{BitDepth, ColorType, Decoder, Encoder};

use super::{DiskError, atomic};

/// The text by which a screenshot is known.
const MARK: (&str, &str) = ("Software", "Landwright");

/// Screenshots from the first release have no mark, so an 8-bit RGB picture of this size with no text
/// counts as one too.
fn is_a_screenshot(path: &Path, size: (u32, u32)) -> bool {
    let Ok(file) = File::open(path) else { return false };
    let Ok(reader) = Decoder::new(BufReader::new(file)).read_info() else { return false };
    let info = reader.info();
    let texts = &info.uncompressed_latin1_text;
    let is_marked = texts.iter().any(|text| (&*text.keyword, &*text.text) == MARK);
    let is_8_bit_rgb = info.color_type == ColorType::Rgb && info.bit_depth == BitDepth::Eight;
    is_marked || (is_8_bit_rgb && texts.is_empty() && info.size() == size)
}

pub(crate) fn save_screenshot(path: &Path, picture: &RgbImage) -> Result<(), DiskError> {
    let is_free = path.metadata().map_or(true, |old| old.is_file() && old.len() == 0);
    let is_ours = || path.is_file() && is_a_screenshot(path, picture.dimensions());
    if !is_free && !is_ours() {
        return Err(DiskError::not_ours(path));
    }
    let written = atomic::replace(path, |file| {
        let mut encoder = Encoder::new(io::BufWriter::new(file), picture.width(), picture.height());
        encoder.set_color(ColorType::Rgb);
        encoder.add_text_chunk(MARK.0.to_owned(), MARK.1.to_owned())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(picture)?;
        Ok(writer.finish()?)
    });
    written.map_err(|error| DiskError::new("write", path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screenshot_replaces_only_a_screenshot() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.png");
        save_screenshot(&path, &RgbImage::new(4, 3)).unwrap();
        save_screenshot(&path, &RgbImage::new(5, 3)).unwrap();
        assert_eq!(image::image_dimensions(&path).unwrap(), (5, 3));

        let heightmap = crate::raster::encode_png(image::GrayImage::new(5, 3));
        for theirs in [&heightmap[..], b"meta: {name: isle}"] {
            std::fs::write(&path, theirs).unwrap();
            assert!(save_screenshot(&path, &RgbImage::new(5, 3)).is_err());
            assert_eq!(std::fs::read(&path).unwrap(), theirs);
        }
    }
}
