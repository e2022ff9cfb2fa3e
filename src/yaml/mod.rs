//! YAML as the designer wrote it: a tree that knows its bytes, and edits that change only their own.

mod changes;
mod edit;
mod encoding;
mod file;
mod fragment;
mod parse;
mod splice;
mod transplant;
mod tree;

pub(crate) use changes::{KeyChange, Subject, changes, ids_of};
pub(crate) use edit::{Change, EditError, apply};
pub(crate) use encoding::{Encoding, decode};
pub(crate) use file::YamlFile;
pub(crate) use fragment::flow;
#[cfg(all(test, feature = "gui"))]
pub(crate) use parse::PARSED;
pub(crate) use parse::parse;
pub(crate) use transplant::{comments, transplant};
pub(crate) use tree::{Content, Entry, Node, Span};

/// The tree of a table that is part of the program.
pub(crate) fn built_in(text: &str) -> Node {
    parse("", text).expect("built-in tables are valid YAML")
}
