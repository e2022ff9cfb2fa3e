//! YAML as the designer wrote it: a tree that knows its bytes, and edits that change only their own.

mod edit;
mod encoding;
mod fragment;
mod parse;
mod splice;
mod tree;

pub(crate) use edit::{Change, EditError, apply};
pub(crate) use encoding::{Encoding, decode};
pub(crate) use fragment::flow;
pub(crate) use parse::parse;
pub(crate) use tree::{Content, Entry, Node, Span};
