//! Every sprite on one padded sheet.

use std::cmp::Reverse;

use image::{GenericImageView, RgbaImage, imageops};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::edges::{extruded, with_bled_colors};
use super::{MIDDLE, Sprite, SpriteSet};
use crate::base::math::round_to;
use crate::spec::AtlasKeys;

/// Pixels around each sprite, so that filtering never picks up a neighbour.
const PADDING: u32 = 2;
/// The widest texture that engines take.
const WIDEST: u32 = 16_384;

#[derive(Clone, Copy)]
pub(crate) struct AtlasLayout {
    /// The side of each sprite's square, but for art that keeps its own size.
    pub size: u32,
    pub keys: AtlasKeys,
}

pub(crate) struct Atlas {
    pub sheet: RgbaImage,
    /// The contents of `atlas.json`.
    pub index: Value,
    /// The first frame of each sprite, in the order of the set.
    pub pictures: Vec<RgbaImage>,
}

#[derive(Debug, thiserror::Error)]
#[error("the sprites do not fit one atlas of {WIDEST} × {WIDEST} pixels at their native sizes")]
pub(crate) struct TooLarge;

impl Atlas {
    /// The largest size at which a set still fits one sheet.
    pub fn largest_size(set: &SpriteSet) -> u32 {
        let columns = set.sprites.len().saturating_sub(1).isqrt() as u32 + 1;
        WIDEST / columns - 2 * PADDING
    }

    /// Rows of equal squares, in the order of the set. They are `size` across, if so many fit.
    pub fn of_squares(set: &SpriteSet, size: u32) -> Self {
        let size = size.min(Self::largest_size(set));
        Self::new(set, AtlasLayout { size, keys: AtlasKeys::default() }).expect("the squares fit")
    }

    pub fn new(set: &SpriteSet, layout: AtlasLayout) -> Result<Self, TooLarge> {
        let frames: Vec<Vec<RgbaImage>> =
            set.sprites.par_iter().map(|sprite| frames_of(sprite, layout)).collect();
        let padded =
            |frame: &RgbaImage| [frame.width() + 2 * PADDING, frame.height() + 2 * PADDING];
        let sizes = Vec::from_iter(frames.iter().flatten().map(padded));
        let (corners, [width, height]) = in_rows(&sizes, layout.size + 2 * PADDING);
        if width.max(height) > WIDEST {
            return Err(TooLarge);
        }
        let mut sheet = RgbaImage::new(width, height);
        let is_opaque = layout.keys.extrude.unwrap_or(layout.keys.native);
        for (frame, &[x, y]) in frames.iter().flatten().zip(&corners) {
            imageops::replace(&mut sheet, &extruded(frame, PADDING, is_opaque), x.into(), y.into());
        }
        let mut corners = corners.into_iter().map(|corner| corner.map(|edge| edge + PADDING));
        let mut sprites = Vec::new();
        for (sprite, frames) in set.sprites.iter().zip(&frames) {
            let own = Vec::from_iter(corners.by_ref().take(frames.len()));
            let pivot = if layout.keys.native { sprite.native_pivot() } else { sprite.pivot() };
            let mut entry = json!({
                "id": sprite.id, "group": sprite.group, "source": sprite.source(),
                "x": own[0][0], "y": own[0][1], "width": frames[0].width(), "height": frames[0].height(),
            });
            if pivot != MIDDLE {
                entry["pivot"] = json!(pivot.map(|share| round_to(share, 6)));
            }
            if own.len() > 1 {
                entry["frames"] = json!(own);
            }
            sprites.push(entry);
        }
        let pictures = frames.into_iter().filter_map(|frames| frames.into_iter().next()).collect();
        Ok(Self { sheet, index: json!({"sprites": sprites}), pictures })
    }

    /// The part of a sheet that an entry of its index names, unless the entry is damaged.
    pub fn cut_out(sheet: &RgbaImage, entry: &Value) -> Option<RgbaImage> {
        let number = |key: &str| u32::try_from(entry[key].as_u64()?).ok();
        let part = sheet.try_view(number("x")?, number("y")?, number("width")?, number("height")?);
        Some(part.ok()?.to_image())
    }
}

fn frames_of(sprite: &Sprite, layout: AtlasLayout) -> Vec<RgbaImage> {
    match sprite.art_of(sprite.version()) {
        Some(art) if layout.keys.native => {
            art.frames.iter().map(|frame| with_bled_colors((**frame).clone())).collect()
        }
        _ => vec![sprite.render(layout.size)],
    }
}

/// Lays rectangles out in rows, the tallest first, on a sheet that is about square. Gives each one's corner and
/// the sheet's size. Equal squares of `pitch` keep their order and make a grid, which Tiled relies on.
fn in_rows(sizes: &[[u32; 2]], pitch: u32) -> (Vec<[u32; 2]>, [u32; 2]) {
    let area: u64 = sizes.iter().map(|&[width, height]| u64::from(width) * u64::from(height)).sum();
    let columns = area.div_ceil(pitch.pow(2).into()).saturating_sub(1).isqrt() as u32 + 1;
    let widest = sizes.iter().map(|[width, _]| *width).max().unwrap_or(0);
    let sheet_width = (columns * pitch).min(WIDEST).max(widest);
    let mut order = Vec::from_iter(0..sizes.len());
    order.sort_by_key(|&number| Reverse(sizes[number][1]));
    let mut corners = vec![[0; 2]; sizes.len()];
    let [mut x, mut top, mut bottom] = [0; 3];
    for number in order {
        let [width, height] = sizes[number];
        if x + width > sheet_width {
            x = 0;
            top = bottom;
        }
        corners[number] = [x, top];
        x += width;
        bottom = bottom.max(top + height);
    }
    (corners, [sheet_width, if sizes.is_empty() { pitch } else { bottom }])
}
