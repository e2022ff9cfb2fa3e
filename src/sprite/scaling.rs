//! Fits authored art to a size.

use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::spec::Pivot;

/// Art of up to this many pixels across is taken for pixel art.
const LARGEST_PIXEL_ART: u32 = 128;

/// Where a pivot of some art lies in the square that [`fitted`] makes of it.
pub(super) fn fitted_pivot(pivot: Pivot, (width, height): (u32, u32)) -> Pivot {
    let longer = f64::from(width.max(height));
    let along = |share: f64, side: u32| 0.5 + (share - 0.5) * f64::from(side) / longer;
    [along(pivot[0], width), along(pivot[1], height)]
}

/// Centres art in a square, keeping its proportions. Small art is pixel art, and stays crisp.
pub(super) fn fitted(art: &RgbaImage, size: u32) -> RgbaImage {
    let longer = art.width().max(art.height());
    let [width, height] = [art.width(), art.height()].map(|side| (side * size / longer).max(1));
    // Colour is weighted by opacity while it is filtered, or hidden pixels would fringe the edges.
    let mut weighted = image::DynamicImage::from(art.clone()).into_rgba32f();
    for pixel in weighted.pixels_mut() {
        for channel in 0..3 {
            pixel[channel] *= pixel[3];
        }
    }
    // Pixel art is first enlarged by a whole number, so that only the borders between pixels are blended.
    let times = if longer > LARGEST_PIXEL_ART {
        1
    } else if size.is_multiple_of(longer) {
        size / longer
    } else {
        2 * size.div_ceil(longer)
    };
    let enlarged =
        imageops::resize(&weighted, art.width() * times, art.height() * times, FilterType::Nearest);
    let mut scaled = imageops::resize(&enlarged, width, height, FilterType::Triangle);
    for pixel in scaled.pixels_mut() {
        for channel in 0..3 {
            pixel[channel] /= pixel[3].max(1e-6);
        }
    }
    let mut square = RgbaImage::new(size, size);
    let scaled = image::DynamicImage::from(scaled).into_rgba8();
    let left = (size - width) / 2;
    let top = (size - height) / 2;
    imageops::replace(&mut square, &scaled, left.into(), top.into());
    square
}
