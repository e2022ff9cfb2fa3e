//! The keys that name a heightmap or a mask, and say how it is read.

use serde::{Deserialize, Serialize};

use super::Interval;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Heightmap {
    /// One file, or tiles; each may be a pattern.
    pub path: Vec<String>,
    pub range: Option<Interval>,
    pub unit: Option<HeightUnit>,
    pub channel: Option<String>,
    pub encoding: Option<HeightEncoding>,
    pub nodata: Option<f64>,
    pub crop: Option<Crop>,
    pub flip: bool,
    pub smooth: bool,
    pub columns: Option<usize>,
    pub endian: Endian,
}

impl Heightmap {
    /// What messages call its file or its tiles.
    pub fn name(&self) -> String {
        match &self.path[..] {
            [first, _, ..] => format!("{first}, …"),
            one => one.concat(),
        }
    }
}

/// The image of a pattern's `where.mask`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ImageMask {
    pub image: String,
    pub channel: Option<String>,
    pub reading: Option<Reading>,
}

/// In samples, from the north-west corner. Without a size it reaches the far edge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crop {
    pub column: usize,
    pub row: usize,
    pub columns: Option<usize>,
    pub rows: Option<usize>,
}

words! {
    #[derive(Default)]
    Endian { #[default] Little = "little", Big = "big" }
}

words! {
    /// How web map tiles pack metres into colours.
    HeightEncoding { TerrainRgb = "terrain_rgb", Terrarium = "terrarium" }
}

words! {
    HeightUnit {
        Metres = "metres",
        Feet = "feet",
        UsFeet = "us_feet",
        Decimetres = "decimetres",
        Centimetres = "centimetres",
        Millimetres = "millimetres",
        Kilometres = "kilometres",
    }
}

impl HeightUnit {
    pub const fn metres(self) -> f64 {
        match self {
            Self::Metres => 1.0,
            Self::Feet => 0.3048,
            Self::UsFeet => 1200.0 / 3937.0,
            Self::Decimetres => 0.1,
            Self::Centimetres => 0.01,
            Self::Millimetres => 0.001,
            Self::Kilometres => 1000.0,
        }
    }

    /// By any of the names that designers and surveys give it.
    pub fn from_spelling(written: &str) -> Option<Self> {
        let letters: String = written.chars().filter(char::is_ascii_alphabetic).collect();
        let name = letters.to_lowercase().replace("meter", "metre").replace("feet", "foot");
        Some(match name.replace("metres", "metre").as_str() {
            "m" | "metre" => Self::Metres,
            "dm" | "decimetre" => Self::Decimetres,
            "cm" | "centimetre" => Self::Centimetres,
            "mm" | "millimetre" => Self::Millimetres,
            "km" | "kilometre" => Self::Kilometres,
            "ft" | "foot" | "internationalfoot" | "footinternational" => Self::Feet,
            "ftus" | "usft" | "usfoot" | "footus" | "ussurveyfoot" | "surveyfoot" => Self::UsFeet,
            _ => return None,
        })
    }
}

/// Which rules a file is read by. The first misreads some files, and stays for the worlds made with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub(crate) enum Reading {
    First = 1,
    #[default]
    Second = 2,
}

impl From<u8> for Reading {
    fn from(number: u8) -> Self {
        if number <= 1 { Self::First } else { Self::Second }
    }
}

impl From<Reading> for u8 {
    fn from(reading: Reading) -> Self {
        reading as Self
    }
}
