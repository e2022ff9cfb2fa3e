//! Sprites: a procedural stand-in for every entry, and authored art where there is some.

mod atlas;
mod catalog;
mod design;
mod glyph;
mod painters;
mod pen;

use std::sync::Arc;

use image::RgbaImage;
use image::imageops::{self, FilterType};
use serde::Serialize;

pub(crate) use atlas::Atlas;
pub(crate) use catalog::Sources;
pub(crate) use design::{Design, marker_color};

use crate::base::diagnostic::Diagnostic;
use crate::base::limits::SPRITE_SIDE;
use crate::raster::{RasterError, decode_picture};

/// Which art a world shows.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SpriteMode {
    /// Authored art, with procedural stand-ins for whatever is missing
    #[default]
    Authored,
    /// Procedural sprites only
    Procedural,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Group {
    Markers,
    Units,
    Buildings,
    Wonders,
    Cities,
}

impl Group {
    pub fn name(self) -> &'static str {
        ["markers", "units", "buildings", "wonders", "cities"][self as usize]
    }
}

#[derive(Debug)]
pub(crate) struct Sprite {
    pub id: String,
    pub group: Group,
    design: Design,
    /// The authored art and the path that it came from.
    pub art: Option<(String, Arc<RgbaImage>)>,
}

#[derive(Debug, Default)]
pub(crate) struct SpriteSet {
    /// By group, and within a group in the order of the catalog.
    pub sprites: Vec<Sprite>,
    pub remarks: Vec<Diagnostic>,
}

impl SpriteSet {
    pub fn new(sources: &Sources) -> Self {
        let mut set = Self::default();
        for entry in &sources.entries {
            let art = entry.art.as_ref().and_then(|(path, bytes)| match decode_art(bytes) {
                Ok(picture) => Some((path.clone(), Arc::new(picture))),
                Err(error) => {
                    set.remarks.push(catalog::unusable_art(path, &error.cause));
                    None
                }
            });
            set.sprites.push(Sprite {
                id: entry.id.clone(),
                group: entry.group,
                design: entry.design.clone(),
                art,
            });
        }
        set
    }

    /// The sprite that a pattern or an anchor names. A catalog's entry wins over a marker.
    pub fn find(&self, id: &str) -> Option<&Sprite> {
        self.sprites.iter().rfind(|sprite| sprite.id == id)
    }
}

fn decode_art(bytes: &[u8]) -> Result<RgbaImage, RasterError> {
    let fits = |width: u32, height: u32| match width.max(height) <= SPRITE_SIDE {
        true => Ok(()),
        false => Err(RasterError {
            cause: format!("it is over {SPRITE_SIDE} pixels across"),
            hint: String::new(),
        }),
    };
    Ok(decode_picture(bytes, fits)?.into_rgba8())
}

impl Sprite {
    pub fn source(&self) -> SpriteMode {
        if self.art.is_some() { SpriteMode::Authored } else { SpriteMode::Procedural }
    }

    /// A square picture of `size` pixels with a transparent background.
    pub fn render(&self, size: u32) -> RgbaImage {
        match &self.art {
            Some((_, art)) => fitted(art, size),
            None => painters::paint(&self.design, size),
        }
    }
}

/// Centres art in a square, keeping its proportions. Small art is pixel art, and stays crisp.
fn fitted(art: &RgbaImage, size: u32) -> RgbaImage {
    let longer = art.width().max(art.height());
    let [width, height] = [art.width(), art.height()].map(|side| (side * size / longer).max(1));
    // Colour is weighted by opacity while it is filtered, or hidden pixels would fringe the edges.
    let mut weighted = image::DynamicImage::from(art.clone()).into_rgba32f();
    weighted.pixels_mut().for_each(|pixel| (0..3).for_each(|channel| pixel[channel] *= pixel[3]));
    let filter = if size >= 2 * longer { FilterType::Nearest } else { FilterType::Triangle };
    let mut scaled = imageops::resize(&weighted, width, height, filter);
    scaled
        .pixels_mut()
        .for_each(|pixel| (0..3).for_each(|channel| pixel[channel] /= pixel[3].max(1e-6)));
    let mut square = RgbaImage::new(size, size);
    let scaled = image::DynamicImage::from(scaled).into_rgba8();
    imageops::replace(
        &mut square,
        &scaled,
        ((size - width) / 2).into(),
        ((size - height) / 2).into(),
    );
    square
}

#[cfg(test)]
mod tests;
