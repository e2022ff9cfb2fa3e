//! Every sprite on one padded sheet.

use image::{GenericImageView, RgbaImage, imageops};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::SpriteSet;

/// Clear pixels around each sprite, so that filtering never picks up a neighbour.
const PADDING: u32 = 2;
/// The widest texture that engines take.
const WIDEST: u32 = 16_384;

pub(crate) struct Atlas {
    pub sheet: RgbaImage,
    /// The contents of `atlas.json`.
    pub index: Value,
}

impl Atlas {
    /// The largest size at which a set still fits one sheet.
    pub fn largest_size(set: &SpriteSet) -> u32 {
        let columns = set.sprites.len().saturating_sub(1).isqrt() as u32 + 1;
        WIDEST / columns - 2 * PADDING
    }

    pub fn new(set: &SpriteSet, size: u32) -> Self {
        Self::with_pictures(set, size).0
    }

    /// The atlas, and each sprite's own picture in the order of the set.
    pub fn with_pictures(set: &SpriteSet, size: u32) -> (Self, Vec<RgbaImage>) {
        let pictures: Vec<RgbaImage> =
            set.sprites.par_iter().map(|sprite| sprite.render(size)).collect();
        let count = set.sprites.len().max(1) as u32;
        let columns = (count - 1).isqrt() + 1;
        let pitch = size + 2 * PADDING;
        let mut sheet = RgbaImage::new(columns * pitch, count.div_ceil(columns) * pitch);
        let mut sprites = Vec::new();
        for (slot, (sprite, picture)) in (0_u32..).zip(set.sprites.iter().zip(&pictures)) {
            let x = slot % columns * pitch + PADDING;
            let y = slot / columns * pitch + PADDING;
            imageops::replace(&mut sheet, picture, x.into(), y.into());
            sprites.push(json!({
                "id": sprite.id, "group": sprite.group, "source": sprite.source(), "x": x, "y": y,
                "width": size, "height": size,
            }));
        }
        (Self { sheet, index: json!({"sprites": sprites}) }, pictures)
    }

    /// The part of a sheet that an entry of its index names, unless the entry is damaged.
    pub fn cut_out(sheet: &RgbaImage, entry: &Value) -> Option<RgbaImage> {
        let number = |key: &str| u32::try_from(entry[key].as_u64()?).ok();
        let part = sheet.try_view(number("x")?, number("y")?, number("width")?, number("height")?);
        Some(part.ok()?.to_image())
    }
}
