//! Where on a picture a sprite's art lies.

use serde::Serialize;

use crate::base::limits::SPRITE_FRAMES;
use crate::spec::{PixelRect, Sheet, SheetSprite};

/// A row of fewer squares than this is as likely to be one wide picture.
const FEWEST_GUESSED_FRAMES: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Part {
    /// The whole picture, which has this many frames side by side if that is written.
    Whole(Option<u32>),
    Rectangle(PixelRect),
    Cell {
        number: u32,
        size: Option<[u32; 2]>,
        margin: u32,
        spacing: u32,
    },
}

/// Each sprite of a sheet, with its part of the picture.
pub(super) fn parts(sheet: &Sheet) -> Vec<(&SheetSprite, Part)> {
    let Sheet { grid: size, margin, spacing, .. } = *sheet;
    let mut parts = Vec::new();
    let mut next = 0;
    for sprite in &sheet.sprites {
        if let Some(rectangle) = sprite.rect {
            parts.push((sprite, Part::Rectangle(rectangle)));
            continue;
        }
        let number = sprite.cell.unwrap_or(next);
        next = number + 1;
        parts.push((sprite, Part::Cell { number, size, margin, spacing }));
    }
    parts
}

impl Part {
    /// The rectangle of each frame on a picture of this size, or why the picture does not hold it.
    pub fn frames(self, (width, height): (u32, u32)) -> Result<Vec<PixelRect>, String> {
        match self {
            Self::Whole(written) => {
                let count = written.unwrap_or_else(|| guessed_frames(width, height));
                if !width.is_multiple_of(count) {
                    return Err(format!("its {width} pixels do not divide into {count} frames"));
                }
                let width = width / count;
                let frame = |number: u32| PixelRect { x: number * width, y: 0, width, height };
                Ok((0..count).map(frame).collect())
            }
            Self::Rectangle(rectangle) => {
                let (right, bottom) =
                    (rectangle.x + rectangle.width, rectangle.y + rectangle.height);
                if right > width || bottom > height {
                    return Err(format!(
                        "the rectangle ends at [{right}, {bottom}], and the sheet at [{width}, {height}]"
                    ));
                }
                Ok(vec![rectangle])
            }
            Self::Cell { number, size, margin, spacing } => {
                let inside = |side: u32| side.saturating_sub(2 * margin);
                let [across, down] = size.unwrap_or([inside(height).max(1); 2]);
                let columns = (inside(width) + spacing) / (across + spacing);
                let rows = (inside(height) + spacing) / (down + spacing);
                if number >= columns * rows {
                    return Err(format!(
                        "it has {columns} × {rows} cells of {across} × {down} pixels, so none is number {number}"
                    ));
                }
                let x = margin + number % columns * (across + spacing);
                let y = margin + number / columns * (down + spacing);
                Ok(vec![PixelRect { x, y, width: across, height: down }])
            }
        }
    }
}

fn guessed_frames(width: u32, height: u32) -> u32 {
    let squares = width / height;
    let is_a_strip = width.is_multiple_of(height)
        && (FEWEST_GUESSED_FRAMES..=SPRITE_FRAMES as u32).contains(&squares);
    if is_a_strip { squares } else { 1 }
}
