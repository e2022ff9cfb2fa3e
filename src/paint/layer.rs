//! What a map shows, and the legend that explains it.

use super::palette::{Palette, Ramp};
use crate::spec::Signal;
use crate::terrain::Ground;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    /// Shaded relief with a height tint and contours.
    Relief,
    /// Height alone, from black to white.
    Grey,
    /// Shaded land of one colour, for an overlay to lie on.
    Plain,
    Biomes,
    Signal(Signal),
}

/// How a layer turns a value into a colour.
#[derive(Clone, Debug)]
pub(crate) struct Legend {
    pub signal: Signal,
    pub ramp: Ramp,
    pub low: f32,
    pub high: f32,
}

impl Layer {
    /// Whether two grounds are sure to give the same picture.
    pub fn is_alike(self, one: &Ground, other: &Ground) -> bool {
        let ignores_climate = matches!(
            self,
            Self::Relief
                | Self::Grey
                | Self::Plain
                | Self::Signal(Signal::Slope | Signal::ElevPct | Signal::Catchment)
        );
        one == other || ignores_climate && std::ptr::eq(one.drainage(), other.drainage())
    }

    pub(super) fn covers_water(self) -> bool {
        matches!(self, Self::Grey | Self::Signal(Signal::Temperature))
    }

    /// None for a layer that shows no signal.
    pub fn legend(self, ground: &Ground, palette: &Palette) -> Option<Legend> {
        let relief = ground.relief();
        let lattice = ground.lattice();
        let (signal, ramp, (low, high)) = match self {
            Self::Biomes | Self::Plain => return None,
            Self::Relief => (Signal::Height, palette.land.clone(), relief.land_span()),
            Self::Grey => (Signal::Height, Ramp::grey(), relief.extent),
            Self::Signal(signal) => {
                let highest = || {
                    (0..lattice.shape.len())
                        .map(|index| ground.signal(signal, index))
                        .fold(1.0, f32::max)
                };
                let span = match signal {
                    Signal::Slope => (0.0, 45.0),
                    Signal::Cost => (100.0, 600.0),
                    Signal::Catchment => ((lattice.cell * lattice.cell) as f32, highest()),
                    _ => (0.0, highest()),
                };
                (signal, palette.signal.clone(), span)
            }
        };
        Some(Legend { signal, ramp, low, high })
    }
}

impl Legend {
    /// Where on the ramp each value lies.
    #[inline(always)]
    pub(super) fn positions(&self, mut values: Vec<f32>) -> impl Iterator<Item = f32> {
        let mut ends = [self.low, self.high];
        // Catchment spans many powers of ten, and the streams are in the middle ones.
        if self.signal == Signal::Catchment {
            for value in values.iter_mut().chain(&mut ends) {
                *value = libm::logf(*value);
            }
        }
        let per_unit = 1.0 / (ends[1] - ends[0]).max(1e-9);
        values.into_iter().map(move |value| (value - ends[0]) * per_unit)
    }
}
