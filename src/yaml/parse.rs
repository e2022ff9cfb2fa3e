//! Builds the tree from parser events, expanding aliases and merges under a budget.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StructureStyle};

use super::tree::{Content, Entry, Node, Quoting, Span, TextFile};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::{PROBLEMS, TEXT_BYTES, YAML_DEPTH, YAML_NODES};
use crate::base::words::grouped;

/// Text that is copied from a web page often has these for its spaces.
const NO_BREAK_SPACE: char = '\u{a0}';
/// The parser's anchor id for a node that has no `&name`.
const NO_ANCHOR: usize = 0;

#[cfg(test)]
thread_local! {
    /// How many texts this thread has parsed.
    pub(crate) static PARSED: std::cell::Cell<usize> = Default::default();
}

/// The tree of a file. An empty file gives a null node.
pub(crate) fn parse(path: &str, text: &str) -> Result<Node, Vec<Diagnostic>> {
    #[cfg(test)]
    PARSED.set(PARSED.get() + 1);
    let source = Arc::new(TextFile { path: path.to_owned(), text: text.to_owned() });
    let mut builder = Builder { source, ..Builder::default() };
    if let Err(fatal) = builder.read(text) {
        builder.errors.push(*fatal);
    }
    if !builder.errors.is_empty() {
        return Err(builder.errors);
    }
    let empty = Node::new(Content::Scalar(String::new(), Quoting::Plain), builder.span(0..0));
    Ok(builder.root.unwrap_or(empty))
}

/// What a node costs once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Weight {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

/// A collection whose end has not been read yet.
struct Open {
    is_map: bool,
    flow: bool,
    start: usize,
    anchor: usize,
    children: Vec<Node>,
    weight: Weight,
}

#[derive(Default)]
struct Builder {
    source: Arc<TextFile>,
    open: Vec<Open>,
    anchors: HashMap<usize, (Node, Weight)>,
    spent: Weight,
    root: Option<Node>,
    errors: Vec<Diagnostic>,
}

type Fatal = Box<Diagnostic>;

impl Builder {
    fn span(&self, bytes: Range<usize>) -> Span {
        Span { source: self.source.clone(), bytes }
    }

    fn error(&self, bytes: Range<usize>, message: &str, hint: &str) -> Fatal {
        Box::new(Diagnostic::error(message).with_hint(hint).at(self.span(bytes).place()))
    }

    fn read(&mut self, text: &str) -> Result<(), Fatal> {
        self.refuse_conflict_markers(text)?;
        let options = granit_parser::options! { emit_comments: false };
        for next in Parser::new_from_str_with_options(text, options) {
            let (event, span) = next.map_err(|error| self.syntax_error(&error))?;
            let bytes = span.byte_range().unwrap_or_default();
            match event {
                Event::Scalar { value, style, anchor_id, .. } => {
                    self.scalar(&value, &style, anchor_id, bytes)?;
                }
                Event::Alias { anchor_id, .. } => self.alias(anchor_id, bytes)?,
                Event::SequenceStart { style, anchor_id, .. } => {
                    self.begin(false, &style, anchor_id, bytes)?;
                }
                Event::MappingStart { style, anchor_id, .. } => {
                    self.begin(true, &style, anchor_id, bytes)?;
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.end(bytes)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn refuse_conflict_markers(&self, text: &str) -> Result<(), Fatal> {
        let mut markers = text.match_indices("<<<<<<< ").map(|(at, _)| at);
        match markers.find(|&at| at == 0 || text[..at].ends_with('\n')) {
            Some(at) => Err(self.error(
                at..at + 7,
                "this file has an unresolved merge conflict",
                "keep one version, and delete the <<<<<<<, ======= and >>>>>>> lines",
            )),
            None => Ok(()),
        }
    }

    fn syntax_error(&self, error: &ScanError) -> Fatal {
        let mut at = error.marker().byte_offset().unwrap_or_default();
        // A no-break space is the likely cause, unless it is on a later line than the error.
        if let Some(space) = misplaced_no_break_space(&self.source.text) {
            let is_on_a_later_line =
                self.source.text.get(at..space).is_some_and(|between| between.contains('\n'));
            if !is_on_a_later_line {
                return self.no_break_space_error(space);
            }
        }
        let (message, hint) = match error.kind() {
            ErrorKind::TabNotAllowed
            | ErrorKind::TabInBlockIndentation
            | ErrorKind::TabInIndentation
            | ErrorKind::TabInPlainScalar => {
                // The parser points at the value that the tab seems to continue.
                at = nearest_tab(&self.source.text, at);
                ("YAML does not allow a tab here".to_owned(), "indent with spaces")
            }
            kind @ ErrorKind::MappingValueNotAllowed => {
                (kind.to_string(), "line this key up with its neighbours, or quote text with `: `")
            }
            kind @ ErrorKind::UnknownQuotedScalarEscape => {
                (kind.to_string(), "write a path with forward slashes, or in single quotes")
            }
            kind => (kind.to_string(), "check the indentation, brackets and quotes up to here"),
        };
        self.error(at..at, &message, hint)
    }

    fn no_break_space_error(&self, at: usize) -> Fatal {
        let message = "this is a no-break space, which YAML does not take for a space";
        self.error(at..at + NO_BREAK_SPACE.len_utf8(), message, "type a space in its place")
    }

    fn scalar(
        &mut self,
        value: &str,
        style: &ScalarStyle,
        anchor: usize,
        bytes: Range<usize>,
    ) -> Result<(), Fatal> {
        let quoting = match style {
            ScalarStyle::Plain { .. } => Quoting::Plain,
            ScalarStyle::SingleQuoted { .. } => Quoting::Single,
            ScalarStyle::DoubleQuoted { .. } => Quoting::Double,
            _ => Quoting::Block,
        };
        if quoting == Quoting::Plain && value.starts_with(NO_BREAK_SPACE) {
            return Err(self.no_break_space_error(bytes.start));
        }
        let written = self.source.text.get(bytes.clone()).unwrap_or_default().trim_end();
        // The parser makes up a value, and a place, where nothing is written.
        let is_made_up = quoting == Quoting::Plain && matches!(value, "" | "~") && written != value;
        let value = if is_made_up { "" } else { value };
        let length = if is_made_up { 0 } else { written.len() };
        let span = self.span(bytes.start..bytes.start + length);
        let weight = Weight { nodes: 1, bytes: value.len(), depth: 0 };
        self.spend(weight, &bytes)?;
        self.push(Node::new(Content::Scalar(value.to_owned(), quoting), span), weight, anchor)
    }

    fn alias(&mut self, anchor: usize, bytes: Range<usize>) -> Result<(), Fatal> {
        let Some(&(_, weight)) = self.anchors.get(&anchor) else {
            let message = "this alias is inside the value that it stands for";
            return Err(self.error(bytes, message, "move it outside"));
        };
        self.spend(weight, &bytes)?;
        let (original, _) = &self.anchors[&anchor];
        let node = Node { alias: Some(bytes), ..original.clone() };
        self.push(node, weight, NO_ANCHOR)
    }

    fn spend(&mut self, weight: Weight, bytes: &Range<usize>) -> Result<(), Fatal> {
        self.spent.nodes += weight.nodes;
        self.spent.bytes += weight.bytes;
        if self.spent.nodes > YAML_NODES || self.spent.bytes > 4 * TEXT_BYTES {
            let message = format!("this file expands to over {} values", grouped(YAML_NODES));
            return Err(self.error(bytes.clone(), &message, "use fewer aliases of aliases"));
        }
        if self.open.len() + weight.depth > YAML_DEPTH {
            let message = format!("this is nested more than {YAML_DEPTH} levels deep");
            return Err(self.error(bytes.clone(), &message, "check for unclosed brackets"));
        }
        Ok(())
    }

    fn begin(
        &mut self,
        is_map: bool,
        style: &StructureStyle,
        anchor: usize,
        bytes: Range<usize>,
    ) -> Result<(), Fatal> {
        let weight = Weight { nodes: 1, bytes: 0, depth: 1 };
        self.spend(weight, &bytes)?;
        let flow = matches!(style, StructureStyle::Flow);
        self.open.push(Open { is_map, flow, start: bytes.start, anchor, children: vec![], weight });
        Ok(())
    }

    fn end(&mut self, bytes: Range<usize>) -> Result<(), Fatal> {
        let Some(open) = self.open.pop() else { return Ok(()) };
        let last_child = open.children.iter().map(|child| child.written().end).max();
        let bracketed = open.flow && self.source.text[open.start..].starts_with(['[', '{']);
        let end = if bracketed { bytes.start + 1 } else { last_child.unwrap_or_default() };
        let span = self.span(open.start..end.clamp(open.start, self.source.text.len()));
        let content = if open.is_map {
            Content::Map(self.entries(open.children))
        } else {
            Content::List(open.children)
        };
        self.push(Node::new(content, span), open.weight, open.anchor)
    }

    fn push(&mut self, node: Node, weight: Weight, anchor: usize) -> Result<(), Fatal> {
        if anchor != NO_ANCHOR {
            self.spend(weight, &node.span.bytes)?;
            self.anchors.insert(anchor, (node.clone(), weight));
        }
        if let Some(parent) = self.open.last_mut() {
            parent.weight.nodes += weight.nodes;
            parent.weight.bytes += weight.bytes;
            parent.weight.depth = parent.weight.depth.max(weight.depth + 1);
            parent.children.push(node);
            return Ok(());
        }
        // An empty document, such as one after a closing `---`, does not count.
        if node.is_null() {
            return Ok(());
        }
        if self.root.is_some() {
            let message = "a second YAML document starts here";
            return Err(self.error(node.span.bytes, message, "delete the `---` above it"));
        }
        self.root = Some(node);
        Ok(())
    }

    /// Pairs keys with values. Written keys win over those that `<<` brings, and earlier ones of
    /// those over later ones.
    fn entries(&mut self, children: Vec<Node>) -> Vec<Entry> {
        let mut entries = Vec::new();
        let mut merged: Vec<Entry> = Vec::new();
        let mut seen: HashMap<String, Span> = HashMap::new();
        let mut children = children.into_iter();
        while let (Some(key), Some(node)) = (children.next(), children.next())
            && self.errors.len() < PROBLEMS
        {
            let key_span = self.span(key.written());
            let Content::Scalar(name, quoting) = key.content else {
                self.errors.push(*self.error(key_span.bytes, "a key must be text", "quote it"));
                continue;
            };
            if name == "<<" && quoting == Quoting::Plain {
                if !node.items().iter().all(Node::is_map) {
                    let hint = "write `<<: *name`, where `&name` marks a mapping";
                    self.errors.push(*self.error(node.written(), "`<<` merges mappings", hint));
                }
                merged.extend(node.items().iter().flat_map(Node::entries).cloned());
            } else if let Some(first) = seen.insert(name.clone(), key_span.clone()) {
                let message = format!("`{name}` is given twice");
                let hint = format!("it is also on line {}; keep one", first.place().line);
                self.errors.push(*self.error(key_span.bytes, &message, &hint));
            } else {
                entries.push(Entry { key: name, key_span, node, inherited: false });
            }
        }
        let mut taken: HashSet<String> = seen.into_keys().collect();
        for entry in merged {
            if taken.insert(entry.key.clone()) {
                entries.push(Entry { inherited: true, ..entry });
            }
        }
        entries
    }
}

/// The first no-break space that stands for an indent, or for the space after a key or a dash.
fn misplaced_no_break_space(text: &str) -> Option<usize> {
    let is_structure = |letter: char| letter.is_ascii_alphanumeric() || " -_:".contains(letter);
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        if let Some((before, _)) = line.split_once(NO_BREAK_SPACE) {
            let follows_a_mark = before.trim().is_empty() || before.ends_with([':', '-']);
            if follows_a_mark && before.chars().all(is_structure) {
                return Some(line_start + before.len());
            }
        }
        line_start += line.len();
    }
    None
}

/// The first tab on the line of `at`, or after it.
fn nearest_tab(text: &str, at: usize) -> usize {
    let line = text.get(..at).and_then(|before| before.rfind('\n')).unwrap_or(0);
    text[line..].find('\t').map_or(at, |tab| line + tab)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_error(text: &str) -> String {
        parse("a.yml", text).unwrap_err()[0].to_string()
    }

    #[test]
    fn spans_are_the_written_bytes() {
        let text = "é: 'q' # note\nlist: [1, {b: 2}]  # c\nblock:\n  - x\n  - y # c\n\nnone:\n";
        let root = parse("a.yml", text).unwrap();
        let spans: Vec<_> = root.entries().iter().map(|entry| entry.node.span.text()).collect();
        assert_eq!(spans, ["'q'", "[1, {b: 2}]", "- x\n  - y", ""]);
    }

    #[test]
    fn scalars_stay_text_through_merges() {
        let root = parse("a.yml", "a: &a {g: 1234567890123e45, k: 1}\nb: {<<: *a, k: 2}").unwrap();
        let text = |key| root.get("b").unwrap().get(key).unwrap().text().unwrap();
        assert_eq!((text("g"), text("k")), ("1234567890123e45", "2"));
    }

    #[test]
    fn everyday_slips_each_get_their_own_message() {
        assert!(first_error("a: 1\nb: 2\na: 3").starts_with("a.yml:3:1: `a` is given twice"));
        for (text, line) in [
            ("a:\n\tb: 1", 2),
            ("a:\n  b: 1\n\tc: 2", 3),
            ("a:\n  b: '1'\n\tc: 2\nd: \t3", 3),
            ("a:\n  - b\n\n\t- c", 4),
        ] {
            assert!(
                first_error(text)
                    .starts_with(&format!("a.yml:{line}:1: YAML does not allow a tab")),
                "{}",
                first_error(text)
            );
        }
        assert!(
            first_error("a: 1\n<<<<<<< HEAD\n").starts_with("a.yml:2:1: this file has an unre")
        );
        assert!(first_error("a: 1\n---\nb: 2").contains("second YAML document"));
        assert!(first_error("a: &x [*x]").contains("inside the value"));
    }

    #[test]
    fn aliases_of_aliases_are_refused_before_they_are_expanded() {
        let mut text = "l0: &l0 [x, x, x, x, x, x, x, x, x]\n".to_owned();
        for level in 1..30 {
            let uses = vec![format!("*l{}", level - 1); 9].join(", ");
            text += &format!("l{level}: &l{level} [{uses}]\n");
        }
        assert!(first_error(&text).contains("expands to over"));
        assert!(first_error(&"[".repeat(100)).starts_with("a.yml:1:"));
    }
}
