//! The table of signals: the built-in fields that rules can read.
//!
//! The keys of `where`, `prefer` and `when`, the map layers, the readout and a bundle's `fields/` all
//! follow from this table. `terrain/signals` gives each row its values.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::{Edition, Number};

/// The stage that makes a field. A stage can read only the fields of those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(crate) enum Stage {
    #[default]
    Import,
    Relief,
    Water,
    Climate,
    Biomes,
    Features,
    Influence,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Signal {
    pub name: &'static str,
    pub help: &'static str,
    /// Its unit and its range.
    pub number: Number,
    pub stage: Stage,
    /// The first edition that has it.
    pub since: Edition,
    /// Writes a value as people read it.
    pub notation: Notation,
    /// None if no map offers it.
    pub map: Option<MapStyle>,
    /// None if bundles do not hold it.
    pub file: Option<FieldFile>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Notation {
    Metres,
    Degrees,
    Celsius,
    Area,
    Whole,
    Share,
}

/// How a map shows a signal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MapStyle {
    pub title: &'static str,
    pub range: LegendRange,
    pub is_shaded: bool,
    pub covers_water: bool,
}

/// The values that the two ends of a colour ramp stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LegendRange {
    Fixed(f32, f32),
    /// From 0 to the highest value, or to 1 if that is more.
    UpToHighest,
    /// From the lowest value to the highest.
    Extent,
    /// From the area of one cell to the highest value, in powers of ten.
    Logarithmic,
}

/// How a bundle stores a signal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FieldFile {
    /// `<name>.r32`
    Floats,
    /// `<name>.png`, with 16 bits.
    WholeNumbers,
}

impl MapStyle {
    const fn titled(title: &'static str) -> Self {
        Self { title, range: LegendRange::UpToHighest, is_shaded: true, covers_water: false }
    }
}

/// Rules are tested and preferences are multiplied in this order, so new signals go at the end.
pub(crate) const SIGNALS: &[Signal] = &[
    Signal {
        name: "height",
        help: "The height of the ground.",
        number: Number::HEIGHT.usually(-100.0, 1000.0),
        stage: Stage::Relief,
        since: Edition::First,
        notation: Notation::Metres,
        map: None,
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "altitude",
        help: "The height above sea level.",
        number: Number::HEIGHT.usually(-100.0, 1000.0),
        stage: Stage::Relief,
        since: Edition::First,
        notation: Notation::Metres,
        map: None,
        file: None,
    },
    Signal {
        name: "slope",
        help: "How steep the ground is.",
        number: Number::SLOPE,
        stage: Stage::Relief,
        since: Edition::First,
        notation: Notation::Degrees,
        map: Some(MapStyle {
            range: LegendRange::Fixed(0.0, 45.0),
            is_shaded: false,
            ..MapStyle::titled("Slope")
        }),
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "elev_pct",
        help: "The share of the land that is lower.",
        number: Number::SHARE,
        stage: Stage::Relief,
        since: Edition::First,
        notation: Notation::Share,
        map: Some(MapStyle::titled("Percentile")),
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "water_dist",
        help: "Steps to the nearest water.",
        number: Number::new(0.0, 65_535.0).usually(0.0, 100.0),
        stage: Stage::Climate,
        since: Edition::First,
        notation: Notation::Whole,
        map: Some(MapStyle::titled("Water distance")),
        file: Some(FieldFile::WholeNumbers),
    },
    Signal {
        name: "temperature",
        help: "1 at the equator, 0 at the poles.",
        number: Number::SHARE,
        stage: Stage::Climate,
        since: Edition::First,
        notation: Notation::Share,
        map: Some(MapStyle { covers_water: true, ..MapStyle::titled("Temperature") }),
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "volcanic",
        help: "1 on a volcano, 0 away from any.",
        number: Number::SHARE,
        stage: Stage::Relief,
        since: Edition::First,
        notation: Notation::Share,
        map: None,
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "growth",
        help: "How well trees grow: patchy, and more on slopes and by water.",
        number: Number::SHARE,
        stage: Stage::Climate,
        since: Edition::First,
        notation: Notation::Share,
        map: Some(MapStyle::titled("Growth")),
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "catchment",
        help: "The area that drains through here.",
        number: Number::AREA,
        stage: Stage::Water,
        since: Edition::First,
        notation: Notation::Area,
        map: Some(MapStyle { range: LegendRange::Logarithmic, ..MapStyle::titled("Catchment") }),
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "cost",
        help: "The build cost, in percent of flat grassland.",
        number: Number::new(0.0, 65_535.0).usually(100.0, 600.0),
        stage: Stage::Biomes,
        since: Edition::First,
        notation: Notation::Whole,
        map: Some(MapStyle {
            range: LegendRange::Fixed(100.0, 600.0),
            ..MapStyle::titled("Build cost")
        }),
        file: Some(FieldFile::WholeNumbers),
    },
    Signal {
        name: "warmth",
        help: "The mean of the year: it falls by 6.5° with each kilometre of height.",
        number: Number::new(-1e5, 1e5).usually(-20.0, 30.0).unit("°C"),
        stage: Stage::Climate,
        since: Edition::Second,
        notation: Notation::Celsius,
        map: Some(MapStyle { range: LegendRange::Extent, ..MapStyle::titled("Warmth") }),
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "rain",
        help: "How much rain falls: 0 in a desert, and most on slopes that face the wind.",
        number: Number::SHARE,
        stage: Stage::Climate,
        since: Edition::Second,
        notation: Notation::Share,
        map: Some(MapStyle::titled("Rain")),
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "curvature",
        help: "How the ground bends: from -1 in a hollow to 1 on a crest.",
        number: Number::new(-1.0, 1.0),
        stage: Stage::Relief,
        since: Edition::Second,
        notation: Notation::Share,
        map: Some(MapStyle {
            range: LegendRange::Fixed(-1.0, 1.0),
            is_shaded: false,
            ..MapStyle::titled("Curvature")
        }),
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "sun",
        help: "How squarely the noon sun strikes: 0 in the shade, and 1 facing it.",
        number: Number::SHARE,
        stage: Stage::Climate,
        since: Edition::Second,
        notation: Notation::Share,
        map: Some(MapStyle { is_shaded: false, ..MapStyle::titled("Sun") }),
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "sediment",
        help: "The depth of what rivers have laid down.",
        number: Number::RISE.usually(0.0, 30.0),
        stage: Stage::Relief,
        since: Edition::Second,
        notation: Notation::Metres,
        map: Some(MapStyle::titled("Sediment")),
        file: Some(FieldFile::Floats),
    },
    Signal {
        name: "rock",
        help: "The share of the ground that is bare rock.",
        number: Number::SHARE,
        stage: Stage::Relief,
        since: Edition::Second,
        notation: Notation::Share,
        map: Some(MapStyle::titled("Rock")),
        file: Some(FieldFile::Floats),
    },
];

impl Signal {
    pub fn named(name: &str) -> Option<&'static Self> {
        SIGNALS.iter().find(|signal| signal.name == name)
    }
}

impl Notation {
    pub fn show(self, value: f32) -> String {
        match self {
            Self::Metres if value == f32::INFINITY => "out of reach".to_owned(),
            Self::Metres => format!("{value:.1} m"),
            Self::Degrees => format!("{value:.1}°"),
            Self::Celsius => format!("{value:.1} °C"),
            Self::Area if value >= 1e5 => format!("{:.2} km²", value / 1e6),
            Self::Area => format!("{value:.0} m²"),
            Self::Whole => format!("{value}"),
            Self::Share => format!("{value:.2}"),
        }
    }
}

/// Reads a mapping from the names of signals to something, and keeps its order. The region's own fields,
/// which are under `fields`, come last.
pub(super) fn by_field<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    written: D,
) -> Result<Vec<(String, T)>, D::Error> {
    let mut signals = Map::<String, Value>::deserialize(written)?;
    let mut own = match signals.shift_remove("fields") {
        Some(Value::Object(own)) => own,
        _ => Map::new(),
    };
    own.sort_keys();
    let mut pairs = Vec::new();
    for (name, value) in signals.into_iter().chain(own) {
        pairs.push((name, T::deserialize(value).map_err(D::Error::custom)?));
    }
    Ok(pairs)
}
