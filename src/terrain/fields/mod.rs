//! The registry of fields: named values with one number for each sample of the grid.
//!
//! Signals, traits and patterns' masks are all fields. Rules, biomes, maps, the readout and exports look
//! them up here by name, and need not know what made them.

mod samples;

use serde::Serialize;

use crate::base::content::{ContentKey, Keyed};
use crate::base::grid::{Grid, Shape};
use crate::spec::{Number, SIGNALS, Scale, Signal, Stage, Trait};
pub(crate) use samples::Samples;

/// What a field's numbers mean.
#[derive(Clone, Debug)]
pub(crate) enum Quantity {
    Signal(&'static Signal),
    Trait(Trait),
    /// The image of a pattern's `where.mask`, from 0 for black to 1 for white.
    Mask,
}

pub(crate) struct Field {
    /// The name of its signal or its trait, or the id of the pattern whose mask it is.
    pub name: String,
    pub quantity: Quantity,
    samples: Samples,
}

impl Field {
    pub fn new(name: impl Into<String>, quantity: Quantity, samples: Samples) -> Self {
        Self { name: name.into(), quantity, samples }
    }

    pub fn stage(&self) -> Stage {
        match self.quantity {
            Quantity::Signal(signal) => signal.stage,
            Quantity::Trait(_) => Stage::Influence,
            Quantity::Mask => Stage::Import,
        }
    }

    /// Its unit and its range.
    pub fn number(&self) -> Number {
        match &self.quantity {
            Quantity::Signal(signal) => signal.number,
            Quantity::Trait(Trait { scale: Scale::Range { min, max }, .. })
                if (max - min).is_finite() =>
            {
                Number::new((*min).into(), (*max).into())
            }
            Quantity::Trait(_) => Number::ANY,
            Quantity::Mask => Number::SHARE,
        }
    }

    /// A value as people read it.
    pub fn show(&self, value: f32) -> String {
        match &self.quantity {
            Quantity::Signal(signal) => signal.notation.show(value),
            Quantity::Trait(declared) => declared.scale.show(value),
            Quantity::Mask => format!("{:.0}% white", 100.0 * value),
        }
    }

    pub fn shape(&self) -> Shape {
        self.samples.shape()
    }

    #[inline(always)]
    pub fn at(&self, sample: usize) -> f32 {
        self.samples.at(sample)
    }

    /// This is much quicker than [`Self::at`] for each sample.
    pub fn row(&self, row: usize) -> Vec<f32> {
        self.samples.row(row)
    }

    pub fn to_grid(&self) -> Grid<f32> {
        Grid::from_rows(self.shape(), |row, values| values.copy_from_slice(&self.row(row)))
    }
}

/// Some fields, each with its content key.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(crate) struct Fields(Keyed<Vec<Keyed<Field>>>);

impl Fields {
    /// These fields and some more.
    pub fn with(&self, more: &[Keyed<Field>]) -> Self {
        let all = [self.0.as_slice(), more].concat();
        Self(Keyed::new(ContentKey::of(&all), all))
    }

    fn find(&self, name: &str, is_wanted: fn(&Quantity) -> bool) -> Option<&Keyed<Field>> {
        self.0.iter().find(|field| field.name == name && is_wanted(&field.quantity))
    }

    /// The signal must be in the table, and its stage must have run.
    pub fn signal(&self, name: &str) -> &Keyed<Field> {
        let found = self.find_signal(name);
        found.unwrap_or_else(|| panic!("the signal `{name}` is read before it is made"))
    }

    /// None for a signal of a later edition or a later stage.
    pub fn find_signal(&self, name: &str) -> Option<&Keyed<Field>> {
        self.find(name, |quantity| matches!(quantity, Quantity::Signal(_)))
    }

    /// Those that have been made, in the order of their table.
    pub fn signals(&self) -> impl Iterator<Item = (&'static Signal, &Keyed<Field>)> {
        SIGNALS.iter().filter_map(|signal| Some((signal, self.find_signal(signal.name)?)))
    }

    /// In the order of their names.
    pub fn traits(&self) -> impl Iterator<Item = (&Trait, &Keyed<Field>)> {
        self.0.iter().filter_map(|field| match &field.quantity {
            Quantity::Trait(declared) => Some((declared, field)),
            _ => None,
        })
    }

    pub fn mask_of(&self, pattern: &str) -> Option<&Keyed<Field>> {
        self.find(pattern, |quantity| matches!(quantity, Quantity::Mask))
    }
}
