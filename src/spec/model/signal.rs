//! The per-sample quantities that rules can read.

use crate::spec::keys::Number;

words! {
    Signal {
        Height = "height",
        Altitude = "altitude",
        Slope = "slope",
        ElevPct = "elev_pct",
        WaterDist = "water_dist",
        Temperature = "temperature",
        Volcanic = "volcanic",
        Growth = "growth",
        Catchment = "catchment",
        Cost = "cost",
    }
}

impl Signal {
    pub fn help(self) -> &'static str {
        match self {
            Self::Height => "The height of the ground.",
            Self::Altitude => "The height above sea level.",
            Self::Slope => "How steep the ground is.",
            Self::ElevPct => "The share of the land that is lower.",
            Self::WaterDist => "Steps to the nearest water.",
            Self::Temperature => "1 at the equator, 0 at the poles.",
            Self::Volcanic => "1 on a volcano, 0 away from any.",
            Self::Growth => "How well trees grow: patchy, and more on slopes and by water.",
            Self::Catchment => "The area that drains through here.",
            Self::Cost => "The build cost, in percent of flat grassland.",
        }
    }

    pub fn number(self) -> Number {
        match self {
            Self::Height | Self::Altitude => Number::HEIGHT.usually(-100.0, 1000.0),
            Self::Slope => Number::SLOPE,
            Self::ElevPct | Self::Temperature | Self::Volcanic | Self::Growth => Number::SHARE,
            Self::WaterDist => Number::new(0.0, 65_535.0).usually(0.0, 100.0),
            Self::Catchment => Number::AREA,
            Self::Cost => Number::new(0.0, 65_535.0).usually(100.0, 600.0),
        }
    }

    /// A value of this signal as people read it.
    pub fn show(self, value: f32) -> String {
        match self {
            Self::Height | Self::Altitude => format!("{value:.1} m"),
            Self::Slope => format!("{value:.1}°"),
            Self::WaterDist | Self::Cost => format!("{value}"),
            Self::Catchment if value >= 1e5 => format!("{:.2} km²", value / 1e6),
            Self::Catchment => format!("{value:.0} m²"),
            _ => format!("{value:.2}"),
        }
    }
}
