//! A sprite catalog, and what a region says about its sprites.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::color::Color;

words! {
    Gender { Neutral = "neutral", Female = "female", Male = "male" }
}

words! {
    /// What a unit does, which gives it its silhouette.
    Role {
        Warrior = "warrior",
        Archer = "archer",
        Scout = "scout",
        Worker = "worker",
        Founder = "founder",
        Wagon = "wagon",
        Cavalry = "cavalry",
        Siege = "siege",
        Naval = "naval",
        Generic = "generic",
    }
}

words! {
    /// The silhouette of a wonder.
    Family { Tower = "tower", Dome = "dome", Ziggurat = "ziggurat" }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Catalog {
    pub races: Vec<Race>,
    pub units: Vec<CatalogEntry>,
    pub buildings: Vec<CatalogEntry>,
    pub wonders: Vec<CatalogEntry>,
    pub cities: Vec<CatalogEntry>,
    pub sheets: Vec<Sheet>,
    /// The game's own groups, each with its name.
    #[serde(skip)]
    pub own_groups: Vec<(String, Vec<CatalogEntry>)>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Race {
    pub id: String,
    pub color: Option<Color>,
}

/// An entry of any group. The table of keys says which of these each group may give.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CatalogEntry {
    pub id: String,
    pub sprite: Option<String>,
    pub race: Option<String>,
    pub gender: Option<Gender>,
    pub role: Option<Role>,
    pub category: Option<String>,
    pub family: Option<Family>,
    pub tier: Option<u8>,
    pub color: Option<Color>,
    pub symbol: Option<String>,
    pub frames: Option<u32>,
    pub pivot: Option<Pivot>,
}

words! {
    /// One of the pictures that a sprite may have.
    Version { Authored = "authored", Alternative = "alternative", Procedural = "procedural" }
}

/// Shares of a picture's width and height, from its top left corner.
pub(crate) type Pivot = [f64; 2];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprites {
    pub catalog: Vec<String>,
    pub groups: Vec<String>,
    pub authored: Option<String>,
    pub alternative: Option<String>,
    pub art: BTreeMap<String, String>,
    pub sheets: Vec<Sheet>,
    pub frames: BTreeMap<String, u32>,
    pub pivots: BTreeMap<String, Pivot>,
    pub winners: BTreeMap<String, Version>,
    pub procedural: Vec<String>,
    pub atlas: AtlasKeys,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AtlasKeys {
    pub native: bool,
    pub extrude: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sheet {
    pub image: String,
    pub group: String,
    pub grid: Option<[u32; 2]>,
    pub margin: u32,
    pub spacing: u32,
    pub pivot: Option<Pivot>,
    pub sprites: Vec<SheetSprite>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SheetSprite {
    pub id: String,
    pub cell: Option<u32>,
    pub rect: Option<PixelRect>,
    pub pivot: Option<Pivot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PixelRect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}
