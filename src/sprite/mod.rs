//! Sprites: a procedural stand-in for every entry, and authored art where there is some.

mod art;
mod art_folder;
mod aseprite;
mod atlas;
mod catalog;
mod design;
mod edges;
mod game;
mod glyph;
mod group;
mod looks;
mod painters;
mod pen;
mod scaling;
mod sheet;
mod sources;
mod texture_packer;

use image::RgbaImage;
use serde::Serialize;

pub(crate) use art::Art;
pub(crate) use art_folder::ART_EXTENSIONS;
pub(crate) use atlas::{Atlas, AtlasLayout};
pub(crate) use design::Design;
pub(crate) use group::{Group, file_stem};
pub(crate) use looks::Look;
pub(crate) use sources::Sources;
pub(crate) use texture_packer::TEXTURE_PACKER;

use crate::base::diagnostic::Diagnostic;
use crate::spec::{CatalogEntry, Pivot, Version};
use art::ArtLoader;
use scaling::{fitted, fitted_pivot};

/// The most pixels across that a sprite is ever made.
pub(crate) const LARGEST: u32 = 512;
const MIDDLE: Pivot = [0.5, 0.5];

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

#[derive(Debug, PartialEq)]
pub(crate) struct Sprite {
    pub id: String,
    pub group: Group,
    design: Design,
    pub art: Option<Art>,
    /// Its art in the second folder.
    pub alternative: Option<Art>,
    /// The version that the region has chosen, if it has.
    pub winner: Option<Version>,
    /// The pivot that is written for it, which holds for every version.
    pivot: Option<Pivot>,
}

#[derive(Debug, Default)]
pub(crate) struct SpriteSet {
    /// By group, and within a group in the order of the catalog.
    pub sprites: Vec<Sprite>,
    pub remarks: Vec<Diagnostic>,
    /// The files that were read and gave no art.
    pub unusable: Vec<String>,
}

impl SpriteSet {
    pub fn new(sources: &Sources) -> Self {
        let mut loader = ArtLoader::new(sources);
        let mut sprites = Vec::new();
        for entry in &sources.entries {
            let name = entry.group.name_of(&entry.id);
            let [art, alternative] =
                [&entry.art, &entry.alternative].map(|source| loader.load(source.as_ref()?, &name));
            sprites.push(Sprite {
                id: entry.id.clone(),
                group: entry.group.clone(),
                design: entry.design.clone(),
                winner: entry.winner,
                pivot: entry.pivot,
                art,
                alternative,
            });
        }
        let (remarks, unusable) = loader.finish();
        Self { sprites, remarks, unusable }
    }

    /// The sprite that a pattern or an anchor names. A catalog's entry wins over a marker.
    pub fn find(&self, id: &str) -> Option<&Sprite> {
        self.sprites.iter().rfind(|sprite| sprite.id == id)
    }

    /// The built-in groups and the game's own, with the markers last.
    pub fn groups(&self) -> Vec<Group> {
        let mut groups = Vec::from_iter(self.sprites.iter().map(|sprite| sprite.group.clone()));
        groups.extend(Group::BUILT_IN);
        groups.sort_by_key(|group| (*group == Group::Markers, group.clone()));
        groups.dedup();
        groups
    }
}

impl Sprite {
    /// What an id would get if it were in this group of a catalog.
    pub fn unlisted(group: Group, id: &str) -> Self {
        let entry = CatalogEntry { id: id.to_owned(), ..CatalogEntry::default() };
        let design = Design::new(&group, &entry, &[]);
        Self {
            id: entry.id,
            group,
            design,
            art: None,
            alternative: None,
            winner: None,
            pivot: None,
        }
    }

    pub fn name(&self) -> String {
        self.group.name_of(&self.id)
    }

    /// None for the procedural version, and for one that it does not have.
    pub fn art_of(&self, version: Version) -> Option<&Art> {
        match version {
            Version::Authored => self.art.as_ref(),
            Version::Alternative => self.alternative.as_ref(),
            Version::Procedural => None,
        }
    }

    pub fn has(&self, version: Version) -> bool {
        version == Version::Procedural || self.art_of(version).is_some()
    }

    /// The version that is in use.
    pub fn version(&self) -> Version {
        let mut wanted = self.winner.into_iter().chain([Version::Authored]);
        wanted.find(|&version| self.has(version)).unwrap_or(Version::Procedural)
    }

    /// Whether the version in use is anyone's art.
    pub fn source(&self) -> SpriteMode {
        match self.version() {
            Version::Procedural => SpriteMode::Procedural,
            Version::Authored | Version::Alternative => SpriteMode::Authored,
        }
    }

    /// A square picture of `size` pixels with a transparent background, which is safe to filter.
    pub fn render(&self, size: u32) -> RgbaImage {
        edges::with_bled_colors(self.render_as(self.version(), size))
    }

    pub fn render_as(&self, version: Version, size: u32) -> RgbaImage {
        match self.art_of(version) {
            Some(art) => fitted(&art.picture, size),
            None => painters::paint(&self.design, size),
        }
    }

    /// Within the art that is in use, at that art's own size.
    pub fn native_pivot(&self) -> Pivot {
        let of_the_art = self.art_of(self.version()).and_then(|art| art.pivot);
        self.pivot.or(of_the_art).unwrap_or(MIDDLE)
    }

    /// Within the square that [`Self::render`] gives.
    pub fn pivot(&self) -> Pivot {
        let size = self.art_of(self.version()).map_or((1, 1), |art| art.size);
        fitted_pivot(self.native_pivot(), size)
    }

    /// What its procedural picture shows, in words.
    pub fn description(&self) -> String {
        self.design.description()
    }
}

#[cfg(test)]
mod tests;
