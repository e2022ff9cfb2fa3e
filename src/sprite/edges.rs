//! What surrounds a sprite's visible pixels, which a texture filter blends into them.

use image::{Rgba, RgbaImage};

/// How many pixels the colours spread. A bilinear filter reaches one, and the first mipmaps the rest.
const BLEED: usize = 4;

/// Gives the clear pixels around the art its colours, and leaves them clear. Black there makes a dark rim.
pub(super) fn with_bled_colors(mut picture: RgbaImage) -> RgbaImage {
    let (width, height) = picture.dimensions();
    let index = |x: u32, y: u32| (y * width + x) as usize;
    let mut has_color = Vec::from_iter(picture.pixels().map(|pixel| pixel[3] > 0));
    for _ in 0..BLEED {
        let had_color = has_color.clone();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if had_color[index(x, y)] {
                continue;
            }
            let mut sum = [0_u32; 3];
            let mut count = 0;
            for row in y.saturating_sub(1)..(y + 2).min(height) {
                for column in x.saturating_sub(1)..(x + 2).min(width) {
                    if had_color[index(column, row)] {
                        let Rgba([red, green, blue, _]) = picture[(column, row)];
                        sum = [
                            sum[0] + u32::from(red),
                            sum[1] + u32::from(green),
                            sum[2] + u32::from(blue),
                        ];
                        count += 1;
                    }
                }
            }
            if count > 0 {
                let [red, green, blue] = sum.map(|channel| (channel / count) as u8);
                picture[(x, y)] = Rgba([red, green, blue, 0]);
                has_color[index(x, y)] = true;
            }
        }
    }
    picture
}

/// A picture with its edge repeated `padding` times on every side: clear, unless `is_opaque`.
pub(super) fn extruded(picture: &RgbaImage, padding: u32, is_opaque: bool) -> RgbaImage {
    let (width, height) = picture.dimensions();
    RgbaImage::from_fn(width + 2 * padding, height + 2 * padding, |x, y| {
        let column = x.clamp(padding, width + padding - 1);
        let row = y.clamp(padding, height + padding - 1);
        let mut pixel = picture[(column - padding, row - padding)];
        if (column, row) != (x, y) && !is_opaque {
            pixel[3] = 0;
        }
        pixel
    })
}
