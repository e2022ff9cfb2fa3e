//! Sprites: a procedural stand-in for every entry, and authored art where there is some.

mod art_folder;
mod atlas;
mod catalog;
mod design;
mod game;
mod glyph;
mod painters;
mod pen;

use std::sync::Arc;

use image::RgbaImage;
use image::imageops::{self, FilterType};
use serde::Serialize;

pub(crate) use art_folder::ART_EXTENSIONS;
pub(crate) use atlas::Atlas;
pub(crate) use catalog::{Sources, SpriteSource};
pub(crate) use design::{Design, marker_color};

use crate::base::diagnostic::Diagnostic;
use crate::base::file_names::escaped;
use crate::base::limits::SPRITE_SIDE;
use crate::raster::{RasterError, decode_picture};
use crate::spec::CatalogEntry;

/// The most pixels across that a sprite is ever made.
pub(crate) const LARGEST: u32 = 512;
/// Art of up to this many pixels across is taken for pixel art.
const LARGEST_PIXEL_ART: u32 = 128;

/// Which art a world shows.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, serde::Deserialize, clap::ValueEnum,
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

/// An id as a file's name. Anything that could mean something in a path is written as `%` and hex digits.
pub(crate) fn file_stem(id: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
    id.chars()
        .map(|letter| if is_plain(letter) { letter.to_string() } else { escaped(letter) })
        .collect()
}

impl Group {
    pub const ALL: [Self; 5] =
        [Self::Units, Self::Buildings, Self::Wonders, Self::Cities, Self::Markers];

    /// `units/elf_scout`, which is how the region and the file system name a sprite.
    pub fn name_of(self, id: &str) -> String {
        format!("{}/{}", self.name(), file_stem(id))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Markers => "markers",
            Self::Units => "units",
            Self::Buildings => "buildings",
            Self::Wonders => "wonders",
            Self::Cities => "cities",
        }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Sprite {
    pub id: String,
    pub group: Group,
    design: Design,
    /// The authored art and the path that it came from.
    pub art: Option<(String, Arc<RgbaImage>)>,
    /// The region has set this one to procedural, whatever art it has.
    pub declines_art: bool,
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
            let mut art = None;
            if let Some((path, bytes)) = &entry.art {
                match decode_art(bytes) {
                    Ok(picture) => art = Some((path.clone(), Arc::new(picture))),
                    Err(error) => set.remarks.push(catalog::unusable_art(path, &error.cause)),
                }
            }
            set.sprites.push(Sprite {
                id: entry.id.clone(),
                group: entry.group,
                design: entry.design.clone(),
                declines_art: entry.declines_art,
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
    let fits = |width: u32, height: u32| {
        if width.max(height) <= SPRITE_SIDE {
            Ok(())
        } else {
            Err(RasterError::new(format!("it is over {SPRITE_SIDE} pixels across"), ""))
        }
    };
    let art = decode_picture(bytes, fits)?.into_rgba8();
    Ok(if art.width().max(art.height()) > LARGEST { fitted(&art, LARGEST) } else { art })
}

impl Sprite {
    /// What an id would get if it were in this group of a catalog.
    pub fn unlisted(group: Group, id: &str) -> Self {
        let entry = CatalogEntry { id: id.to_owned(), ..CatalogEntry::default() };
        let design = Design::new(group, &entry, &[]);
        Self { id: id.to_owned(), group, design, art: None, declines_art: false }
    }

    pub fn name(&self) -> String {
        self.group.name_of(&self.id)
    }

    /// Which of its two pictures is in use.
    pub fn source(&self) -> SpriteMode {
        if self.art.is_some() && !self.declines_art {
            SpriteMode::Authored
        } else {
            SpriteMode::Procedural
        }
    }

    /// A square picture of `size` pixels with a transparent background.
    pub fn render(&self, size: u32) -> RgbaImage {
        self.render_as(self.source(), size)
    }

    pub fn render_as(&self, source: SpriteMode, size: u32) -> RgbaImage {
        match (&self.art, source) {
            (Some((_, art)), SpriteMode::Authored) => fitted(art, size),
            _ => painters::paint(&self.design, size),
        }
    }

    /// What its procedural picture shows, in words.
    pub fn description(&self) -> String {
        self.design.description()
    }
}

/// Centres art in a square, keeping its proportions. Small art is pixel art, and stays crisp.
fn fitted(art: &RgbaImage, size: u32) -> RgbaImage {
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

#[cfg(test)]
mod tests;
