//! Traits: the qualities of the ground that patterns write and read.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Interval;
use crate::base::words::suggest;

/// A value of a trait as a file gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Amount {
    Number(serde_json::Number),
    Word(String),
    Words(Vec<String>),
}

impl Amount {
    pub fn words(&self) -> Vec<String> {
        match self {
            Self::Number(number) => vec![number.to_string()],
            Self::Word(word) => vec![word.clone()],
            Self::Words(words) => words.clone(),
        }
    }
}

/// An entry of `traits`, before it is checked.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct TraitDeclaration {
    pub levels: Option<Vec<String>>,
    pub tags: Option<Vec<String>>,
    pub range: Option<Interval>,
    pub default: Option<Amount>,
    pub enabled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) enum Scale {
    /// Levels that were only inferred have no order, so influence does not fade through them.
    Levels {
        names: Vec<String>,
        ordered: bool,
    },
    Tags(Vec<String>),
    Range {
        min: f32,
        max: f32,
    },
}

/// A trait. Its values are numbers: a level's position, a set of tags as bits, or the amount itself.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Trait {
    pub scale: Scale,
    pub default: f32,
}

/// What is wrong with a value, and the likely fix.
pub(crate) type Complaint = (String, String);

/// What `where.traits` asks of one trait.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TraitTest {
    /// Levels or tags as bits: one of `any` must hold, unless it is empty, and none of `none`.
    Words {
        any: u32,
        none: u32,
    },
    Number(Interval),
}

impl Scale {
    pub fn words(&self) -> &[String] {
        match self {
            Self::Levels { names, .. } | Self::Tags(names) => names,
            Self::Range { .. } => &[],
        }
    }

    fn bits(&self, words: &[String]) -> Result<u32, Complaint> {
        words.iter().try_fold(0, |bits, word| {
            let known = self.words().iter().map(String::as_str);
            let position = known.clone().position(|known| known.eq_ignore_ascii_case(word));
            let unknown =
                || (format!("`{word}` is not a value of this trait"), suggest(word, known));
            Ok(bits | 1 << position.ok_or_else(unknown)?)
        })
    }

    /// The number that stands for `amount` in a field of this trait.
    pub fn encode(&self, amount: &Amount) -> Result<f32, Complaint> {
        let words = amount.words();
        match (self, words.as_slice()) {
            (Self::Tags(_), _) => Ok(self.bits(&words)? as f32),
            (Self::Levels { .. }, [_]) => Ok(self.bits(&words)?.trailing_zeros() as f32),
            (Self::Levels { names, .. }, _) => Err((
                "this trait takes one level".into(),
                format!("use one of: {}", names.join(", ")),
            )),
            (Self::Range { min, max }, _) => {
                let number = words.join(" ").parse().ok().filter(|n| (*min..=*max).contains(n));
                let message = format!("`{}` is outside this trait's range", words.join(", "));
                number.ok_or((message, format!("write a number from {min} to {max}")))
            }
        }
    }

    /// A value of a field as people read it.
    pub fn show(&self, value: f32) -> String {
        match self {
            Self::Range { .. } => format!("{value:.2}"),
            Self::Levels { names, .. } => names[value as usize].clone(),
            Self::Tags(_) if value == 0.0 => "none".to_owned(),
            Self::Tags(names) => {
                let held = (0..).zip(names).filter(|(bit, _)| value as u32 >> bit & 1 == 1);
                held.map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// Reads one entry of `where.traits`.
    pub fn test(&self, written: &Value) -> Result<TraitTest, Complaint> {
        let keys_within = |allowed: &[&str]| {
            written.as_object().is_some_and(|map| map.keys().all(|key| allowed.contains(&&**key)))
        };
        if let Self::Range { .. } = self {
            let interval = Interval::deserialize(written).ok();
            let interval = interval.filter(|_| keys_within(&["min", "max", "above", "below"]));
            let complaint =
                ("this trait is a number".into(), "write `{min: 0.5}` or the like".into());
            return interval.map(TraitTest::Number).ok_or(complaint);
        }
        let bits = |words: &Value| match Amount::deserialize(words) {
            Ok(amount) => self.bits(&amount.words()),
            Err(_) if words.is_null() => Ok(0),
            Err(_) => Err((
                "this trait is made of words".into(),
                "write a word, a list of words, or `{not: word}`".into(),
            )),
        };
        if keys_within(&["is", "not"]) {
            Ok(TraitTest::Words { any: bits(&written["is"])?, none: bits(&written["not"])? })
        } else {
            Ok(TraitTest::Words { any: bits(written)?, none: 0 })
        }
    }

    pub fn passes(&self, test: &TraitTest, value: f32) -> bool {
        match *test {
            TraitTest::Number(interval) => interval.contains(value),
            TraitTest::Words { any, none } => {
                let held = if let Self::Tags(_) = self { value as u32 } else { 1 << value as u32 };
                (any == 0 || held & any != 0) && held & none == 0
            }
        }
    }
}
