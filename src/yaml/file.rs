//! A file's text with its tree, which is parsed once and then handed on.

use std::sync::{Arc, OnceLock};

use super::parse::parse;
use super::tree::Node;
use crate::base::diagnostic::Diagnostic;

/// Clones share the text and the tree.
#[derive(Clone, Debug)]
pub(crate) struct YamlFile(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    path: String,
    text: String,
    tree: OnceLock<Result<Node, Vec<Diagnostic>>>,
}

impl YamlFile {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self(Arc::new(Contents { path: path.into(), text: text.into(), tree: OnceLock::new() }))
    }

    /// The same file with another text.
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self::new(self.path(), text)
    }

    pub fn path(&self) -> &str {
        &self.0.path
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// It is parsed when it is first asked for.
    pub fn tree(&self) -> Result<&Node, Vec<Diagnostic>> {
        let parsed = self.0.tree.get_or_init(|| parse(self.path(), self.text()));
        parsed.as_ref().map_err(Vec::clone)
    }
}

impl PartialEq for YamlFile {
    fn eq(&self, other: &Self) -> bool {
        self.path() == other.path() && self.text() == other.text()
    }
}
