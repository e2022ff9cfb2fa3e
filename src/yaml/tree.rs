//! The tree: scalars stay text, and every node knows the file and the bytes that it came from.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::fragment::{flow, verbatim};
use crate::base::color::Color;
use crate::base::diagnostic::{Diagnostic, Place};

/// A text file.
#[derive(Debug, Default)]
pub(crate) struct TextFile {
    /// Relative to the region's folder; empty for a built-in table.
    pub path: String,
    pub text: String,
}

/// A run of bytes in a text file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Span {
    pub source: Arc<TextFile>,
    pub bytes: Range<usize>,
}

impl Span {
    pub fn place(&self) -> Place {
        Place::new(&self.source.path, &self.source.text, self.bytes.clone())
    }

    /// Whether both are the very same bytes of the same file.
    pub fn is(&self, other: &Self) -> bool {
        self.bytes == other.bytes && Arc::ptr_eq(&self.source, &other.source)
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.bytes.clone()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quoting {
    Plain,
    Single,
    Double,
    Block,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub content: Content,
    /// Where the content is spelled out.
    pub span: Span,
    /// The `*name` that stands here in its place, if any.
    pub alias: Option<Range<usize>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Scalar(String, Quoting),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub key_span: Span,
    pub node: Node,
    /// Came through `<<` or from a library, and is not written in this mapping.
    pub inherited: bool,
}

impl Entry {
    /// `color: #b5651d` is an empty value and a comment, which must not pass as "no colour".
    pub fn unquoted_color(&self) -> Option<Diagnostic> {
        let Span { source, bytes } = &self.key_span;
        let after_key = source.text[bytes.end..].trim_start_matches([':', ' ']);
        let word = after_key.split(char::is_whitespace).next()?;
        if !word.starts_with('#') || word.parse::<Color>().is_err() {
            return None;
        }
        let error = Diagnostic::error("`#` starts a comment here");
        Some(error.with_hint(format!("write \"{word}\"")).at(self.key_span.place()))
    }
}

impl Node {
    pub fn new(content: Content, span: Span) -> Self {
        Self { content, span, alias: None }
    }

    pub fn of_text(text: &str, span: Span) -> Self {
        Self::new(Content::Scalar(text.to_owned(), Quoting::Double), span)
    }

    /// Nothing written, `~` or `null`. A key with such a value counts as absent.
    pub fn is_null(&self) -> bool {
        let Content::Scalar(text, Quoting::Plain) = &self.content else { return false };
        matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL")
    }

    pub fn is_map(&self) -> bool {
        matches!(self.content, Content::Map(_))
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar(text, _) if !self.is_null() => Some(text),
            _ => None,
        }
    }

    pub fn entries(&self) -> &[Entry] {
        match &self.content {
            Content::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn entries_mut(&mut self) -> Option<&mut Vec<Entry>> {
        match &mut self.content {
            Content::Map(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.entries_mut()?.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.node)
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == key)
    }

    /// The value of a key that is there and is not null.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.node).filter(|node| !node.is_null())
    }

    /// The items of a list. One value where a list is expected is a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.content {
            Content::List(items) => items,
            _ if self.is_null() => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn items_mut(&mut self) -> &mut [Node] {
        match self.content {
            Content::List(ref mut items) => items,
            _ => std::slice::from_mut(self),
        }
    }

    /// One step along a path.
    pub fn child(&self, step: &str) -> Option<&Node> {
        self.get(step).or_else(|| self.position(step).map(|position| &self.items()[position]))
    }

    /// The node at a dotted key.
    pub fn find(&self, key: &str) -> Option<&Node> {
        key.split('.').try_fold(self, Node::child)
    }

    /// `wanted`, or that with a number, so that nothing within has it as its id.
    pub fn unused_id(&self, wanted: &str) -> String {
        fn uses(node: &Node, id: &str) -> bool {
            match &node.content {
                Content::Scalar(..) => false,
                Content::List(items) => items.iter().any(|item| uses(item, id)),
                Content::Map(entries) => {
                    node.id() == Some(id) || entries.iter().any(|entry| uses(&entry.node, id))
                }
            }
        }
        let mut id = wanted.to_owned();
        let mut number = 1;
        while uses(self, &id) {
            number += 1;
            id = format!("{wanted}_{number}");
        }
        id
    }

    pub fn id(&self) -> Option<&str> {
        self.get("id")?.text()
    }

    /// Which item a step of a path names: list entries go by id, or else by position.
    pub fn position(&self, step: &str) -> Option<usize> {
        if let Some(position) = self.items().iter().position(|item| item.id() == Some(step)) {
            return Some(position);
        }
        let position = step.parse().ok()?;
        if position < self.items().len() { Some(position) } else { None }
    }

    /// The bytes that stand for this node where it is used.
    pub(super) fn written(&self) -> Range<usize> {
        self.alias.clone().unwrap_or_else(|| self.span.bytes.clone())
    }

    /// Whether this is written in brackets or braces.
    pub(super) fn is_flow(&self) -> bool {
        match &self.content {
            Content::Scalar(..) => false,
            Content::List(_) => self.span.text().starts_with('['),
            Content::Map(_) => self.span.text().starts_with('{'),
        }
    }

    /// The plain data, in which unquoted scalars become null, booleans or numbers if they can.
    pub fn to_value(&self) -> Value {
        match &self.content {
            Content::Scalar(..) if self.is_null() => Value::Null,
            Content::Scalar(text, Quoting::Plain) => plain_value(text),
            Content::Scalar(text, _) => text.as_str().into(),
            Content::List(items) => items.iter().map(Self::to_value).collect(),
            Content::Map(entries) => {
                entries.iter().map(|entry| (entry.key.clone(), entry.node.to_value())).collect()
            }
        }
    }

    /// The data for writing into a file again, in which every number keeps its spelling.
    pub fn to_written(&self) -> Value {
        match &self.content {
            Content::Scalar(text, Quoting::Plain) if !self.is_null() => {
                let value = plain_value(text);
                let is_respelled = match &value {
                    Value::String(_) => false,
                    other => flow(other) != *text,
                };
                if is_respelled { verbatim(text) } else { value }
            }
            Content::Scalar(..) => self.to_value(),
            Content::List(items) => items.iter().map(Self::to_written).collect(),
            Content::Map(entries) => {
                entries.iter().map(|entry| (entry.key.clone(), entry.node.to_written())).collect()
            }
        }
    }
}

fn plain_value(text: &str) -> Value {
    match text {
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        // JSON's grammar leaves `007` as the text that it is.
        _ => match text.parse() {
            Ok(number) => Value::Number(number),
            Err(_) => text.into(),
        },
    }
}
