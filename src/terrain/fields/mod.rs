//! The registry of fields: named values with one number for each sample of the grid.
//!
//! Signals, a region's own fields, traits and patterns' masks are all fields. Rules, biomes, maps, the readout and exports look
//! them up here by name, and need not know what made them.

mod samples;
mod sources;

use serde::Serialize;

use crate::base::content::{ContentKey, Keyed};
use crate::base::grid::{Grid, Shape};
use crate::base::math::{greater, lesser};
use crate::spec::{
    CustomField, FieldSource, Notation, Number, SIGNALS, Scale, Signal, Stage, Trait,
};
pub(crate) use samples::Samples;
pub(crate) use sources::{drawn_values, expression_values};

/// What a field's numbers mean.
#[derive(Clone, Debug)]
pub(crate) enum Quantity {
    Signal(&'static Signal),
    Custom(Custom),
    Trait(Trait),
    /// The image of a pattern's `where.mask`, from 0 for black to 1 for white.
    Mask,
}

/// What is known of one of the region's own fields.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Custom {
    pub stage: Stage,
    pub notation: Notation,
    /// The lowest and the highest of its finite values.
    pub extent: (f32, f32),
    /// It is drawn, an image or noise, and so says how much of something there is, from 0 to 1.
    pub is_a_share: bool,
}

pub(crate) struct Field {
    /// The name of its signal, its entry or its trait, or the id of the pattern whose mask it is.
    pub name: String,
    pub quantity: Quantity,
    samples: Samples,
}

impl Field {
    pub fn new(name: impl Into<String>, quantity: Quantity, samples: Samples) -> Self {
        Self { name: name.into(), quantity, samples }
    }

    /// One of the region's own.
    pub fn custom(keys: &CustomField, stage: Stage, values: Grid<f32>) -> Self {
        let finite = values.values().iter().copied().filter(|value| value.is_finite());
        let extent = finite.fold(None, |so_far, value| {
            let (low, high) = so_far.unwrap_or((value, value));
            Some((lesser(low, value), greater(high, value)))
        });
        let source = keys.sources().next();
        let is_in_metres = matches!(source, Some(FieldSource::Distance(_) | FieldSource::Walk(_)));
        let custom = Custom {
            stage,
            notation: if is_in_metres { Notation::Metres } else { Notation::Share },
            extent: extent.unwrap_or_default(),
            is_a_share: !is_in_metres && !matches!(source, Some(FieldSource::Expr(_))),
        };
        Self::new(&keys.id, Quantity::Custom(custom), values.into())
    }

    pub fn stage(&self) -> Stage {
        match self.quantity {
            Quantity::Signal(signal) => signal.stage,
            Quantity::Custom(custom) => custom.stage,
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
            Quantity::Custom(Custom { extent: (low, high), notation, .. }) => {
                let number = Number::ANY.usually(low.min(0.0).into(), high.max(1.0).into());
                if *notation == Notation::Metres { number.unit("m") } else { number }
            }
            Quantity::Trait(_) => Number::ANY,
            Quantity::Mask => Number::SHARE,
        }
    }

    /// A value as people read it.
    pub fn show(&self, value: f32) -> String {
        match &self.quantity {
            Quantity::Signal(signal) => signal.notation.show(value),
            Quantity::Custom(custom) => custom.notation.show(value),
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

    /// Only those that are made before a stage.
    pub fn before(&self, stage: Stage) -> Self {
        Self::default()
            .with(&Vec::from_iter(self.0.iter().filter(|field| field.stage() < stage).cloned()))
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

    /// A signal or one of the region's own fields, which must have been made.
    pub fn named(&self, name: &str) -> &Keyed<Field> {
        let found = self.find_named(name);
        found.unwrap_or_else(|| panic!("the field `{name}` is read before it is made"))
    }

    pub fn find_named(&self, name: &str) -> Option<&Keyed<Field>> {
        self.find(name, |quantity| matches!(quantity, Quantity::Signal(_) | Quantity::Custom(_)))
    }

    /// The region's own.
    pub fn customs(&self) -> impl Iterator<Item = &Keyed<Field>> {
        self.0.iter().filter(|field| matches!(field.quantity, Quantity::Custom(_)))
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
