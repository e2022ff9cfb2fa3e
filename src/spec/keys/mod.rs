//! The table of keys: what each key is called, means, accepts and defaults to.

mod catalog;
mod drawn;
mod fairness;
mod field;
mod ground;
mod layer;
mod pattern;
mod region;
mod route;

use std::fmt;

use serde_json::{Value, json};

pub(crate) use catalog::{CATALOG, OWN_GROUP};
pub(super) use pattern::RULES;
pub(crate) use region::{LIBRARY, REGION};

use super::model::Edition;
pub(crate) use super::model::{Number, Referent};
use crate::yaml::{Content, Node};

#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub fallback: Fallback,
    /// The first edition that has it.
    pub since: Edition,
}

/// What an absent key means.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fallback {
    Required,
    Value(Value),
    /// Worked out from other keys or from the land, as these words say.
    Derived(&'static str),
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Number(Number),
    Flag,
    Text,
    /// Text, or `{common: {en: text}}`.
    Prose,
    /// Arithmetic, which may name fields.
    Expression,
    Id,
    /// The id of something defined elsewhere.
    Reference(Referent),
    /// Ids joined by dots.
    TypeName,
    Genome,
    Color,
    Path,
    Choice(Vec<&'static str>),
    /// Two numbers, such as `[x, z]`.
    Pair(Number),
    List {
        item: Box<Kind>,
        most: usize,
    },
    Record {
        keys: Vec<Key>,
        shorthand: Shorthand,
    },
    /// Exactly one of these keys; one whose record is empty is written as a bare word.
    OneOf(Vec<Key>),
    /// A record whose `kind` chooses one of `kinds` for its further keys.
    Tagged {
        common: Vec<Key>,
        kinds: Vec<Key>,
    },
    /// Keys of the designer's choosing.
    Dictionary(Box<Kind>),
    /// A number, a word or a list of words.
    Amount,
    Anything,
}

/// What may be written in the place of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shorthand {
    None,
    /// One number, for the first two keys.
    BothEnds,
    /// One value, for the first key.
    First,
    /// A list, with a value for each key.
    InOrder,
}

impl Shorthand {
    /// Each key that `node` stands for with its value, if it is written in this shorthand.
    pub fn expand<'a>(self, keys: &[Key], node: &'a Node) -> Option<Vec<(&'static str, &'a Node)>> {
        let values = match (self, &node.content) {
            (Self::BothEnds, _) if node.text().is_some() => vec![node, node],
            (Self::First, _) if node.text().is_some() => vec![node],
            (Self::InOrder, Content::List(items)) if items.len() == keys.len() => {
                items.iter().collect()
            }
            _ => return None,
        };
        Some(keys.iter().map(|key| key.name).zip(values).collect())
    }
}

impl Key {
    /// A key that is simply absent when left out. Lists and dictionaries are then empty.
    fn new(name: &'static str, kind: impl Into<Kind>, help: &'static str) -> Self {
        let kind = kind.into();
        let fallback = match kind {
            Kind::List { .. } => Fallback::Value(json!([])),
            Kind::Dictionary(_) => Fallback::Value(json!({})),
            _ => Fallback::Derived("none"),
        };
        Self { name, help, kind, fallback, since: Edition::First }
    }

    fn since(self, since: Edition) -> Self {
        Self { since, ..self }
    }

    /// Its help, with the edition that it needs.
    pub(super) fn description(&self) -> String {
        match self.since {
            Edition::First => self.help.to_owned(),
            since => format!("{} From edition {since}.", self.help),
        }
    }

    fn required(self) -> Self {
        Self { fallback: Fallback::Required, ..self }
    }

    fn or(self, value: impl Into<Value>) -> Self {
        Self { fallback: Fallback::Value(value.into()), ..self }
    }

    fn derived(self, words: &'static str) -> Self {
        Self { fallback: Fallback::Derived(words), ..self }
    }

    /// A record that is there with its defaults even when it is not written.
    fn section(name: &'static str, help: &'static str, keys: Vec<Key>) -> Self {
        Self::new(name, record(keys), help).or(json!({}))
    }
}

impl From<Number> for Kind {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl Kind {
    /// The keys of a mapping of this kind. `node` tells which kind a tagged one is.
    pub fn keys(&self, node: Option<&Node>) -> Vec<&Key> {
        match self {
            Self::Record { keys, .. } | Self::OneOf(keys) => keys.iter().collect(),
            Self::Tagged { common, .. } => {
                let own =
                    self.chosen(node).map(|chosen| chosen.kind.keys(None)).unwrap_or_default();
                // The id and the kind come first, and the seldom-used common keys last.
                common[..2].iter().chain(own).chain(&common[2..]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// For a tagged record, the one of its kinds that `node` names.
    pub fn chosen(&self, node: Option<&Node>) -> Option<&Key> {
        let Self::Tagged { kinds, .. } = self else { return None };
        let tag = node?.get("kind")?.text()?;
        kinds.iter().find(|kind| same_word(kind.name, tag))
    }

    /// The kind at a dotted key of `tree`.
    pub fn at(&self, key: &str, tree: &Node) -> Option<&Kind> {
        let walk = key.split('.').try_fold((self, Some(tree)), |(kind, node), step| {
            Some((kind.child(step, node)?, node.and_then(|node| node.child(step))))
        });
        walk.map(|(kind, _)| kind)
    }

    /// The kind one step further along a path.
    pub fn child(&self, step: &str, node: Option<&Node>) -> Option<&Kind> {
        match self {
            Self::List { item, .. } | Self::Dictionary(item) => Some(item),
            Self::Anything => Some(self),
            _ => self.keys(node).into_iter().find(|key| key.name == step).map(|key| &key.kind),
        }
    }
}

/// Whether `written` is `word`, whatever its case and whichever separator it uses.
pub(crate) fn same_word(word: &str, written: &str) -> bool {
    word == written.trim().to_lowercase().replace([' ', '-'], "_")
}

fn record(keys: Vec<Key>) -> Kind {
    Kind::Record { keys, shorthand: Shorthand::None }
}

fn list(item: impl Into<Kind>, most: usize) -> Kind {
    Kind::List { item: Box::new(item.into()), most }
}

fn choice(words: &[&'static str]) -> Kind {
    Kind::Choice(words.to_vec())
}

/// `{min, max}`, with either end optional, or one number for both.
fn range(number: Number) -> Kind {
    let keys = vec![Key::new("min", number, "The least."), Key::new("max", number, "The most.")];
    Kind::Record { keys, shorthand: Shorthand::BothEnds }
}

/// A range whose ends may also be exclusive.
fn bounds(number: Number) -> Kind {
    record(vec![
        Key::new("min", number, "At least this."),
        Key::new("max", number, "At most this."),
        Key::new("above", number, "More than this."),
        Key::new("below", number, "Less than this."),
    ])
}

fn position() -> Kind {
    Kind::Pair(Number::POSITION)
}

fn id(help: &'static str) -> Key {
    Key::new("id", Kind::Id, help).required()
}

fn seed() -> Key {
    Key::new("seed", Kind::Text, "Change it to re-roll this one thing.").derived("the id")
}

fn channel() -> Key {
    let help = "The one channel to read: red, green, blue, alpha, a name, or a number from 1.";
    Key::new("channel", Kind::Text, help).derived("brightness")
}

fn reading() -> Key {
    let help = "1 reads its files as the first release did, faults and all; 2 reads them right.";
    Key::new("reading", Number::count(1, 2), help).derived("2, with a notice where that matters")
}

fn enabled() -> Key {
    Key::new("enabled", Kind::Flag, "Off keeps it in the file but out of the world.").or(true)
}

/// What to write for a kind, in words.
impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |keys: &[Key]| keys.iter().map(|key| key.name).collect::<Vec<_>>().join(", ");
        let words = match self {
            Self::Number(number) => number.to_string(),
            Self::Flag => "true or false".into(),
            Self::Text | Self::Prose => "text".into(),
            Self::Expression => "an expression".into(),
            Self::Id => "an id".into(),
            Self::Reference(_) => "a name".into(),
            Self::TypeName => "a type such as feature.terrain.peat_bog".into(),
            Self::Genome => "1 to 16 hex digits".into(),
            Self::Color => "\"#rrggbb\" or [r, g, b]".into(),
            Self::Path => "a path".into(),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Pair(_) => "two numbers".into(),
            Self::List { item, .. } => format!("a list, each {item}"),
            Self::Record { keys, shorthand: Shorthand::BothEnds | Shorthand::First } => {
                format!("{{{}}}, or {}", names(keys), keys[0].kind)
            }
            Self::Record { keys, shorthand: Shorthand::InOrder } => {
                format!("{{{}}}, or a list of those", names(keys))
            }
            Self::Record { keys, .. } if keys.len() <= 4 => format!("{{{}}}", names(keys)),
            Self::OneOf(keys) => format!("one of {}", names(keys)),
            Self::Record { .. } | Self::Tagged { .. } | Self::Dictionary(_) => "a mapping".into(),
            Self::Amount => "a number, a word or a list of words".into(),
            Self::Anything => "anything".into(),
        };
        formatter.write_str(&words)
    }
}
