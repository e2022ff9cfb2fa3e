//! The typed region. Nothing here knows a line number, so equal meanings give equal content keys.

/// Declares an enum whose variants are words in a file, with the list of those words.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$mark:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) enum $name {
            $($(#[$mark])* #[serde(rename = $word)] $variant),+
        }

        impl $crate::spec::model::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($word),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

mod biome;
mod catalog;
mod dependency;
mod drawn;
mod edition;
mod entry;
mod expectation;
mod expression;
mod fairness;
mod feature_type;
mod field;
mod image;
mod interval;
mod layer;
mod material;
mod number;
mod pattern;
mod region;
mod route;
mod rules;
mod signal;
mod symmetry;
mod traits;
mod variation;

pub(crate) use biome::*;
pub(crate) use catalog::*;
pub(crate) use dependency::*;
pub(crate) use drawn::*;
pub(crate) use edition::*;
pub(crate) use entry::*;
pub(crate) use expectation::*;
pub(crate) use expression::*;
pub(crate) use fairness::*;
pub(crate) use feature_type::*;
pub(crate) use field::*;
pub(crate) use image::*;
pub(crate) use interval::*;
pub(crate) use layer::*;
pub(crate) use material::*;
pub(crate) use number::*;
pub(crate) use pattern::*;
pub(crate) use region::*;
pub(crate) use route::*;
pub(crate) use rules::*;
pub(crate) use signal::*;
pub(crate) use symmetry::*;
pub(crate) use traits::*;
pub(crate) use variation::*;

/// An enum whose variants are words in a file.
pub(crate) trait Word: Copy + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.name() == name)
    }
}
