//! A sprite catalog.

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
}
