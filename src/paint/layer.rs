//! What a map shows, and the legend that explains it.

use super::palette::{Palette, Ramp};
use crate::base::content::{ContentKey, Keyed};
use crate::base::math::round_step;
use crate::spec::{LegendRange, MapStyle, Signal};
use crate::terrain::{Field, Ground};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MapLayer {
    /// Shaded relief with a height tint and contours.
    Relief,
    /// Height alone, from black to white.
    Grey,
    /// Shaded land of one colour, for an overlay to lie on.
    Plain,
    Biomes,
    /// What the surface is made of. In edition 1 this shows the biomes.
    Materials,
    Signal(&'static str, MapStyle),
}

/// What to paint, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub layer: MapLayer,
    /// Pixels along the longer side.
    pub side: usize,
    /// Off for a texture that is lit later, which then has no shading and no contours.
    pub shaded: bool,
}

impl Style {
    /// The metres between the contours of [`MapLayer::Relief`].
    pub fn contour_interval(ground: &Ground) -> f32 {
        let (floor, top) = ground.relief().land_span();
        round_step(f64::from(top - floor) / 6.0) as f32
    }
}

/// How a layer turns the values of a field into colours.
#[derive(Clone)]
pub(crate) struct Legend {
    pub field: Keyed<Field>,
    pub ramp: Ramp,
    pub low: f32,
    pub high: f32,
    is_logarithmic: bool,
}

impl MapLayer {
    /// The layer that shows a signal, with its title. None if no map offers that signal.
    pub fn of_signal(signal: &'static Signal) -> Option<(&'static str, Self)> {
        let style = signal.map?;
        Some((style.title, Self::Signal(signal.name, style)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Relief => "relief",
            Self::Grey => "grey",
            Self::Plain => "plain",
            Self::Biomes => "biomes",
            Self::Materials => "materials",
            Self::Signal(name, _) => name,
        }
    }

    /// Two grounds with the same key give the same picture of this layer.
    pub fn content_key(self, ground: &Ground) -> ContentKey {
        let land_and_water =
            ContentKey::of(&(&ground.relief, &ground.drainage, ground.earthworks()));
        match self {
            Self::Relief | Self::Grey | Self::Plain => land_and_water,
            Self::Biomes => land_and_water.and(&ground.biomes),
            Self::Materials => land_and_water.and(&(&ground.biomes, &ground.materials)),
            Self::Signal(name, _) => land_and_water.and(&ground.fields.find_signal(name)),
        }
    }

    pub(super) fn shows_rivers(self) -> bool {
        !matches!(self, Self::Grey | Self::Signal(..))
    }

    /// How strongly it is shaded, from 0 to 1.
    pub(super) fn shading(self) -> f32 {
        match self {
            Self::Relief => 1.0,
            Self::Biomes | Self::Materials | Self::Plain => 0.7,
            Self::Signal(_, style) if style.is_shaded => 0.35,
            Self::Signal(..) | Self::Grey => 0.0,
        }
    }

    pub(super) fn covers_water(self) -> bool {
        matches!(self, Self::Grey | Self::Signal(_, MapStyle { covers_water: true, .. }))
    }

    /// None for a layer that shows no field, or one that this ground's edition lacks.
    pub fn legend(self, ground: &Ground, palette: &Palette) -> Option<Legend> {
        let of_heights = |ramp: Ramp, (low, high): (f32, f32)| {
            let field = ground.fields.signal("height").clone();
            Legend { field, ramp, low, high, is_logarithmic: false }
        };
        match self {
            Self::Biomes | Self::Materials | Self::Plain => None,
            Self::Relief => Some(of_heights(palette.land.clone(), ground.relief().land_span())),
            Self::Grey => Some(of_heights(Ramp::grey(), ground.relief().extent)),
            Self::Signal(name, style) => {
                let field = ground.fields.find_signal(name)?.clone();
                let cell = ground.lattice().cell;
                let (low, high) = match style.range {
                    LegendRange::Fixed(low, high) => (low, high),
                    LegendRange::UpToHighest => (0.0, highest(&field)),
                    LegendRange::Extent => field.to_grid().extent(),
                    LegendRange::Logarithmic => ((cell * cell) as f32, highest(&field)),
                };
                let is_logarithmic = style.range == LegendRange::Logarithmic;
                Some(Legend { field, ramp: palette.signal.clone(), low, high, is_logarithmic })
            }
        }
    }
}

/// At least 1.
fn highest(field: &Field) -> f32 {
    (0..field.shape().rows).flat_map(|row| field.row(row)).fold(1.0, f32::max)
}

impl Legend {
    /// Where on the ramp each value of a row lies.
    #[inline(always)]
    pub(super) fn positions(&self, row: usize) -> impl Iterator<Item = f32> {
        let mut values = self.field.row(row);
        let mut ends = [self.low, self.high];
        if self.is_logarithmic {
            for value in values.iter_mut().chain(&mut ends) {
                *value = libm::logf(*value);
            }
        }
        let per_unit = 1.0 / (ends[1] - ends[0]).max(1e-9);
        values.into_iter().map(move |value| (value - ends[0]) * per_unit)
    }
}
