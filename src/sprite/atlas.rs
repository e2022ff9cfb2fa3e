//! Every sprite on one padded sheet.

use image::{GenericImageView, RgbaImage, imageops};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Sprite, SpriteSet};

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
        WIDEST / (set.sprites.len().saturating_sub(1).isqrt() as u32 + 1) - 2 * PADDING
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
        let place = |((slot, sprite), picture): ((u32, &Sprite), &RgbaImage)| {
            let (x, y) = (slot % columns * pitch + PADDING, slot / columns * pitch + PADDING);
            imageops::replace(&mut sheet, picture, x.into(), y.into());
            json!({
                "id": sprite.id, "group": sprite.group, "source": sprite.source(), "x": x, "y": y,
                "width": size, "height": size,
            })
        };
        let sprites: Value = (0..).zip(&set.sprites).zip(&pictures).map(place).collect();
        (Self { sheet, index: json!({"sprites": sprites}) }, pictures)
    }

    /// The part of a sheet that an entry of its index names, unless the entry is damaged.
    pub fn cut_out(sheet: &RgbaImage, entry: &Value) -> Option<RgbaImage> {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|key| u32::try_from(entry[key].as_u64()?).ok());
        Some(sheet.try_view(x?, y?, width?, height?).ok()?.to_image())
    }
}
