//! Checks a tree against the table of keys, collecting every error, and yields plain data in which
//! shorthands are spelled out and defaults are filled in.

use std::collections::{BTreeMap, HashMap};

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::keys::{Fallback, Key, Kind, Number, Shorthand, same_word};
use crate::base::color::Color;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::resolve;
use crate::base::genome::Genome;
use crate::base::limits::PROBLEMS;
use crate::base::words::{grouped, is_id, suggest, to_id};
use crate::spec::model::{Edition, HeightUnit, Word};
use crate::yaml::{self, Content, Entry, Node, Span};

/// What to do about something that the file's edition does not have.
pub(super) const UPGRADE_HINT: &str =
    "take it out, run `landwright upgrade` on the region, and put it back";

/// A path as it stands in a file, and what it names.
#[derive(Clone, Debug)]
pub(crate) struct PathUse {
    pub span: Span,
    pub written: String,
    /// Relative to the region's folder.
    pub target: String,
}

/// The text of one file with new paths in the place of those given; none if none is given.
pub(crate) fn with_paths_replaced<'a>(
    changes: impl Iterator<Item = (&'a PathUse, String)>,
) -> Option<String> {
    // By position, since one path may be used several times through an alias.
    let changes: BTreeMap<_, _> =
        changes.map(|(named, path)| (named.span.bytes.start, (&named.span, path))).collect();
    let mut text = changes.values().next()?.0.source.text.clone();
    for (span, path) in changes.into_values().rev() {
        text.replace_range(span.bytes.clone(), &yaml::flow(&path.into()));
    }
    Some(text)
}

#[derive(Default)]
pub(crate) struct Reader {
    /// A key of a later edition is an error.
    pub edition: Edition,
    pub errors: Vec<Diagnostic>,
    /// Warnings and notices.
    pub remarks: Vec<Diagnostic>,
    pub paths: Vec<PathUse>,
}

impl Reader {
    /// The typed value of a whole file, or none if it has errors.
    pub fn typed<T: DeserializeOwned>(&mut self, node: &Node, kind: &Kind) -> Option<T> {
        let value = self.value(node, kind)?;
        if !self.errors.is_empty() {
            return None;
        }
        match serde_json::from_value(value) {
            Ok(typed) => Some(typed),
            Err(error) => self.fail(&node.span, error.to_string(), "this is a fault in Landwright"),
        }
    }

    /// Records an error. Always none, so that a caller can return it.
    pub(super) fn fail<T>(
        &mut self,
        span: &Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Option<T> {
        if self.errors.len() < PROBLEMS {
            let error = Diagnostic::error(message).with_hint(hint).at(span.place());
            // A value that is used twice, through an alias or a library, is still one mistake.
            if !self.errors.contains(&error) {
                self.errors.push(error);
            }
        }
        None
    }

    pub(super) fn value(&mut self, node: &Node, kind: &Kind) -> Option<Value> {
        match kind {
            Kind::List { item, most } => self.list(node, item, *most),
            Kind::Record { keys, shorthand } if let Some(values) = shorthand.expand(keys, node) => {
                let entry = |(key, value): (&str, &Node)| Entry {
                    key: key.to_owned(),
                    key_span: value.span.clone(),
                    node: value.clone(),
                    inherited: false,
                };
                let entries = values.into_iter().map(entry).collect();
                self.record(&Node::new(Content::Map(entries), node.span.clone()), kind)
            }
            Kind::Record { keys, shorthand: Shorthand::InOrder } if !node.is_map() => {
                let message = format!("{} values are expected here", keys.len());
                self.fail(&node.span, message, format!("write {kind}"))
            }
            Kind::Record { .. } | Kind::Tagged { .. } => self.record(node, kind),
            Kind::OneOf(options) => self.one_of(node, options),
            Kind::Dictionary(item) => self.dictionary(node, item),
            Kind::Pair(number) => {
                self.numbers(node, *number, 2, "write two numbers, as in `[4200, 7300]`")
            }
            Kind::Color if matches!(node.content, Content::List(_)) => {
                let hint = "write `[red, green, blue]` or \"#rrggbb\"";
                let channels = self.numbers(node, Number::count(0, 255), 3, hint)?;
                Some(Color(serde_json::from_value(channels).ok()?).to_string().into())
            }
            Kind::Prose if node.text().is_none() => Some(node.to_value()),
            Kind::Amount if matches!(node.content, Content::List(_)) => {
                self.list(node, &Kind::Text, usize::MAX)
            }
            Kind::Anything => Some(node.to_value()),
            _ => self.single_value(node, kind),
        }
    }

    fn single_value(&mut self, node: &Node, kind: &Kind) -> Option<Value> {
        let Some(text) = node.text() else {
            return self.fail(&node.span, "one value is expected here", format!("write {kind}"));
        };
        let value = match scalar(text, node, kind) {
            Ok(value) => value,
            Err((message, hint)) => return self.fail(&node.span, message, hint),
        };
        if let (Kind::Path, Value::String(target)) = (kind, &value) {
            let written = text.to_owned();
            self.paths.push(PathUse { span: node.span.clone(), written, target: target.clone() });
        }
        Some(value)
    }

    fn numbers(&mut self, node: &Node, number: Number, count: usize, hint: &str) -> Option<Value> {
        if node.items().len() != count {
            return self.fail(&node.span, format!("{count} numbers are expected here"), hint);
        }
        self.list(node, &number.into(), count)
    }

    fn list(&mut self, node: &Node, item: &Kind, most: usize) -> Option<Value> {
        let lone_pair = matches!(item, Kind::Pair(_))
            && node.items().first().is_some_and(|first| first.text().is_some());
        let items = if lone_pair { std::slice::from_ref(node) } else { node.items() };
        if items.len() > most {
            let message = format!("this list has {} entries", grouped(items.len()));
            return self.fail(&node.span, message, format!("the most is {}", grouped(most)));
        }
        self.refuse_repeated_ids(items);
        let given = items.iter().filter(|node| !node.is_null());
        Some(given.filter_map(|node| self.value(node, item)).collect())
    }

    fn refuse_repeated_ids(&mut self, items: &[Node]) {
        let mut seen: HashMap<&str, &Span> = HashMap::new();
        for id in items.iter().filter_map(|item| item.get("id")) {
            let text = id.text().unwrap_or_default();
            let Some(earlier) = seen.insert(text, &id.span) else { continue };
            if self.errors.len() < PROBLEMS {
                let hint = format!("it is also on line {}; rename one", earlier.place().line);
                self.fail::<()>(&id.span, format!("the id `{text}` is used twice"), hint);
            }
        }
    }

    fn expect_mapping(&mut self, node: &Node, example: &str) -> Option<()> {
        if node.is_null() || matches!(node.content, Content::Map(_)) {
            return Some(());
        }
        let hint = format!("write `{{{example}: ...}}`, with a space after the colon");
        self.fail(&node.span, "keys and values are expected here", hint)
    }

    fn dictionary(&mut self, node: &Node, item: &Kind) -> Option<Value> {
        self.expect_mapping(node, "name")?;
        let mut values = Map::new();
        for entry in node.entries().iter().filter(|entry| !entry.node.is_null()) {
            if let Some(value) = self.value(&entry.node, item) {
                values.insert(entry.key.clone(), value);
            }
        }
        Some(values.into())
    }

    fn one_of(&mut self, node: &Node, options: &[Key]) -> Option<Value> {
        let names = || options.iter().map(|option| option.name);
        let (word, inner) = match (node.text(), node.entries()) {
            (Some(word), _) => (word, Node::new(Content::Map(Vec::new()), node.span.clone())),
            (None, [only]) => (only.key.as_str(), only.node.clone()),
            _ => {
                return self.fail(
                    &node.span,
                    "exactly one choice is expected",
                    suggest("", names()),
                );
            }
        };
        let Some(option) = options.iter().find(|option| same_word(option.name, word)) else {
            return self.fail(
                &node.span,
                format!("unknown choice `{word}`"),
                suggest(word, names()),
            );
        };
        let value = self.value(&inner, &option.kind)?;
        Some(if value == json!({}) { option.name.into() } else { json!({option.name: value}) })
    }

    fn record(&mut self, node: &Node, kind: &Kind) -> Option<Value> {
        let keys = kind.keys(Some(node));
        self.expect_mapping(node, keys.first().map_or("key", |key| key.name))?;
        if let Some(Key { name, since, .. }) = kind.chosen(Some(node))
            && *since > self.edition
        {
            let message = format!("`{name}` needs edition {since}");
            return self.fail(&node.get("kind")?.span, message, UPGRADE_HINT);
        }
        let mut values = Map::new();
        for key in &keys {
            let value = match (node.get(key.name), &key.fallback) {
                (Some(_), _) if key.since > self.edition => self.too_new(node, key),
                (Some(given), _) => self.value(given, &key.kind),
                (None, Fallback::Required) => self.missing(node, key),
                (None, _) => {
                    self.refuse_unquoted_color(node, key);
                    default_of(key)
                }
            };
            if let Some(value) = value {
                values.insert(key.name.to_owned(), value);
            }
        }
        // Without a valid `kind`, there is no telling which further keys belong.
        if !matches!(kind, Kind::Tagged { .. }) || values.contains_key("kind") {
            self.refuse_unknown_keys(node, &keys);
        }
        let end = |name| values.get(name).and_then(Value::as_f64);
        if let (Some(min), Some(max)) = (end("min"), end("max"))
            && min > max
        {
            return self.min_above_max(node, min, max);
        }
        Some(values.into())
    }

    /// YAML takes `#rrggbb` without quotes for a comment, which leaves the key empty.
    fn refuse_unquoted_color(&mut self, node: &Node, key: &Key) {
        if matches!(key.kind, Kind::Color)
            && self.errors.len() < PROBLEMS
            && let Some(empty) = node.entry(key.name)
        {
            self.errors.extend(empty.unquoted_color());
        }
    }

    /// The error points at the end that the designer wrote.
    fn min_above_max(&mut self, node: &Node, min: f64, max: f64) -> Option<Value> {
        let is_inherited = |end: &&str| node.entry(end).is_some_and(|entry| entry.inherited);
        let inherited_end = ["min", "max"].into_iter().find(is_inherited);
        let hint = match inherited_end {
            Some(end) => format!("`{end}` is inherited; write your own beside this"),
            None => "swap them".to_owned(),
        };
        let own_end = if inherited_end == Some("min") { "max" } else { "min" };
        let span = &node.get(own_end).unwrap_or(node).span;
        self.fail(span, format!("`min` ({min}) is above `max` ({max})"), hint)
    }

    fn too_new(&mut self, node: &Node, key: &Key) -> Option<Value> {
        let span = &node.entry(key.name)?.key_span;
        self.fail(span, format!("`{}` needs edition {}", key.name, key.since), UPGRADE_HINT)
    }

    fn missing(&mut self, node: &Node, key: &Key) -> Option<Value> {
        let span = node.entry(key.name).map_or(&node.span, |empty| &empty.key_span);
        let hint = match key.name {
            "meta" => "add `meta: {name: my_region}`".to_owned(),
            "terrain" => "add `terrain: {layers: [{id: land, kind: island}]}`".to_owned(),
            _ => format!("write {}", key.kind),
        };
        self.fail(span, format!("`{}` is missing", key.name), hint)
    }

    fn refuse_unknown_keys(&mut self, node: &Node, keys: &[&Key]) {
        for entry in node.entries() {
            if keys.iter().any(|key| key.name == entry.key) {
                continue;
            }
            let hint = match &entry.key {
                digits if digits.parse::<u32>().is_ok() && entry.node.is_null() => {
                    "a comma ends a value here; use a point for decimals".to_owned()
                }
                joined if joined.contains(':') => "put a space after the colon".to_owned(),
                word => {
                    let known = keys.iter().filter(|key| key.since <= self.edition);
                    suggest(word, known.map(|key| key.name))
                }
            };
            self.fail::<()>(&entry.key_span, format!("unknown key `{}`", entry.key), hint);
        }
    }
}

/// The value of a key that is not written, if it has one.
fn default_of(key: &Key) -> Option<Value> {
    match (&key.fallback, &key.kind) {
        (Fallback::Value(_), Kind::Record { keys, .. }) => {
            Some(keys.iter().filter_map(|key| Some((key.name, default_of(key)?))).collect())
        }
        (Fallback::Value(value), _) => Some(value.clone()),
        _ => None,
    }
}

/// The value that `text` spells, or an error's message and hint.
fn scalar(text: &str, node: &Node, kind: &Kind) -> Result<Value, (String, String)> {
    let wrong = |what: &str| (format!("`{text}` is not {what}"), format!("write {kind}"));
    match kind {
        Kind::Number(number) if number.whole => Ok((number.parse(text)? as u64).into()),
        Kind::Number(number) => Ok(number.parse(text)?.into()),
        Kind::Flag => match text.to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true.into()),
            "false" | "no" | "off" => Ok(false.into()),
            _ => Err(wrong("a yes or a no")),
        },
        Kind::Id if !is_id(text) => {
            let rule = "ids are lower-case letters, digits and `_`, and start with a letter";
            Err((format!("`{text}` is not an id"), format!("{rule}: try `{}`", to_id(text))))
        }
        Kind::TypeName if !text.split('.').all(is_id) => Err(wrong("a type")),
        Kind::Genome => {
            Ok(text.parse::<Genome>().map_err(|_| wrong("a genome"))?.to_string().into())
        }
        Kind::Color => Ok(text.parse::<Color>().map_err(|_| wrong("a colour"))?.to_string().into()),
        Kind::Path => Ok(resolve(&node.span.source.path, text).into()),
        Kind::Reference(_) => Ok(text.trim().to_lowercase().into()),
        Kind::Choice(words) => {
            // `lake` and `lakes` are the same water wherever either is asked for.
            let stem = |word: &str| word.trim_end_matches(['s', 'S']).to_owned();
            let unit = HeightUnit::from_spelling(text).map(HeightUnit::name);
            let is_meant = |word: &&&str| same_word(&stem(word), &stem(text)) || unit == Some(word);
            match words.iter().find(is_meant) {
                Some(&word) => Ok(word.into()),
                None => {
                    Err((format!("unknown choice `{text}`"), suggest(text, words.iter().copied())))
                }
            }
        }
        Kind::Amount => {
            let value = node.to_value();
            Ok(if value.is_number() { value } else { text.into() })
        }
        _ => Ok(text.into()),
    }
}
