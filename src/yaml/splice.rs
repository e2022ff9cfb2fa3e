//! Where bytes go in and come out for each kind of edit.

use std::ops::Range;

use serde_json::Value;

use super::fragment::{entry_lines, flow, item_lines, pair, quoted, section_lines};
use super::tree::{Content, Entry, Node, Quoting};

/// A new item follows its neighbour's one-line style only if it is shorter than this.
const LONGEST_FLOW_ITEM: usize = 100;

/// Bytes to replace, and their replacement.
pub(super) struct Splice(pub Range<usize>, pub String);

/// A file's text, with the questions that splicing asks about its lines.
#[derive(Clone, Copy)]
pub(super) struct Text<'a>(pub &'a str);

impl Text<'_> {
    fn newline(self) -> &'static str {
        if self.0.contains("\r\n") { "\r\n" } else { "\n" }
    }

    fn line_start(self, at: usize) -> usize {
        self.0[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// The end of the line, before its line break.
    fn line_end(self, at: usize) -> usize {
        self.0[at..].find(['\r', '\n']).map_or(self.0.len(), |offset| at + offset)
    }

    fn next_line(self, at: usize) -> usize {
        self.0[at..].find('\n').map_or(self.0.len(), |offset| at + offset + 1)
    }

    fn column(self, at: usize) -> usize {
        self.0[self.line_start(at)..at].chars().count()
    }

    fn starts_its_line(self, at: usize) -> bool {
        self.0[self.line_start(at)..at].trim().is_empty()
    }

    /// The start of the comment lines directly above the line at `at`, at its own indentation.
    fn own_comment_start(self, at: usize) -> usize {
        let opener = format!("{}#", " ".repeat(self.column(at)));
        let mut start = self.line_start(at);
        while start > 0 && self.0[self.line_start(start - 1)..].starts_with(&opener) {
            start = self.line_start(start - 1);
        }
        // Comments at the very top speak for the whole file.
        if start == 0 { self.line_start(at) } else { start }
    }

    /// The first `mark` from `at` on that is not in a comment.
    fn find_mark(self, mut at: usize, mark: char) -> Option<usize> {
        loop {
            at += self.0[at..].find([mark, '#'])?;
            if self.0[at..].starts_with(mark) {
                return Some(at);
            }
            at = self.next_line(at);
        }
    }

    /// `lines`, each on a new line at `indent`, placed after the line at `at`.
    fn lines_after(self, at: usize, indent: usize, lines: &[String]) -> Splice {
        let end = self.line_end(at);
        let lead = format!("{}{}", self.newline(), " ".repeat(indent));
        Splice(end..end, lines.iter().map(|line| format!("{lead}{line}")).collect())
    }

    fn after_colon(self, entry: &Entry) -> Option<usize> {
        let key_end = entry.key_span.bytes.end;
        let rest = self.0[key_end..].trim_start_matches([' ', '\t']);
        let after = rest.strip_prefix(':')?;
        Some(self.0.len() - after.len())
    }

    /// The bytes of each written member of a collection, from its key or dash to its value's end.
    fn members(self, collection: &Node) -> Vec<Range<usize>> {
        match &collection.content {
            Content::Map(entries) => {
                let written = entries.iter().filter(|entry| !entry.inherited);
                written.map(|entry| self.entry_bytes(entry)).collect()
            }
            Content::List(items) if collection.is_flow() => {
                items.iter().map(|item| self.with_anchor(item.written())).collect()
            }
            Content::List(items) => {
                let mut members = Vec::new();
                let mut from = self.line_start(collection.span.bytes.start);
                for item in items {
                    let dash = self.find_mark(from, '-').unwrap_or(from);
                    let end = item.written().end.max(dash + 1).min(self.0.len());
                    members.push(dash..end);
                    from = end;
                }
                members
            }
            Content::Scalar(..) => Vec::new(),
        }
    }

    /// From an entry's key to the end of its value, or of its colon if it has no value.
    fn entry_bytes(self, entry: &Entry) -> Range<usize> {
        let key = &entry.key_span.bytes;
        let value = entry.node.written();
        let end =
            if value.is_empty() { self.after_colon(entry).unwrap_or(key.end) } else { value.end };
        key.start..end
    }

    /// A flow item's bytes together with an `&anchor` before it.
    fn with_anchor(self, bytes: Range<usize>) -> Range<usize> {
        let before = self.0[..bytes.start].trim_end();
        let word = before.rfind([' ', '[', ',', '\n']).map_or(0, |separator| separator + 1);
        if before[word..].starts_with('&') { word..bytes.end } else { bytes }
    }

    /// Puts `value` in the place of a node, which is the value of `entry` if it is in a mapping.
    pub fn replace(self, node: &Node, entry: Option<&Entry>, value: &Value) -> Splice {
        let written = node.written();
        let fragment = match (&node.content, value) {
            (Content::Scalar(_, quoting), Value::String(text)) => quoted(text, *quoting),
            _ => flow(value),
        };
        let stands_inline = node.alias.is_some()
            || node.is_flow()
            || matches!(node.content, Content::Scalar(_, quoting) if quoting != Quoting::Block);
        if stands_inline && !written.is_empty() {
            return Splice(written, fragment);
        }
        let Some(entry) = entry else { return Splice(written, fragment) };
        let Some(colon) = self.after_colon(entry) else {
            return Splice(entry.key_span.bytes.clone(), pair(&entry.key, value));
        };
        if written.is_empty() {
            return Splice(colon..colon, format!(" {fragment}"));
        }
        let rest_of_line = &self.0[colon..self.line_end(colon)];
        let spans_lines = written.end > self.line_end(colon);
        if spans_lines && let Some(start) = rest_of_line.find(" #") {
            // The key's comment stays, and that of the old value's last line goes with it.
            let comment = &rest_of_line[start..];
            return Splice(colon..self.line_end(written.end), format!(" {fragment}{comment}"));
        }
        Splice(colon..written.end, format!(" {fragment}"))
    }

    /// Whether a collection has a `#` within it or, if it is a block, at the end of its last line.
    pub fn has_comments(self, collection: &Node) -> bool {
        let Range { start, end } = collection.span.bytes;
        let end = if collection.is_flow() { end } else { self.line_end(end) };
        self.0[start..end].contains('#')
    }

    /// Makes a mapping the one item of a list.
    pub fn enlist(self, map: &Node) -> Splice {
        let written = map.span.text();
        let list = if map.is_flow() {
            format!("[{written}]")
        } else {
            format!("- {}", written.replace('\n', "\n  "))
        };
        Splice(map.span.bytes.clone(), list)
    }

    /// Gives a key that has no value yet, in a block mapping, a value that may span lines.
    pub fn fill(self, entry: &Entry, value: &Value) -> Splice {
        let key = entry.key_span.bytes.start;
        match &entry_lines(&entry.key, value)[1..] {
            [] => self.replace(&entry.node, Some(entry), value),
            nested => self.lines_after(key, self.column(key), nested),
        }
    }

    pub fn add_entry(self, map: &Node, key: &str, value: &Value) -> Splice {
        let Range { start, end } = map.span.bytes;
        if map.is_flow() {
            let inside = self.0[..end - 1].trim_end();
            let last = self.members(map).last().map_or(inside.len(), |member| member.end);
            let comma = if self.0[..last].ends_with(['{', ',']) { "" } else { ", " };
            return Splice(last..last, format!("{comma}{}", pair(key, value)));
        }
        if start == end {
            let lines = entry_lines(key, value);
            let lead =
                if self.0.is_empty() || self.0.ends_with('\n') { "" } else { self.newline() };
            let added = format!("{lead}{}{}", lines.join(self.newline()), self.newline());
            return Splice(self.0.len()..self.0.len(), added);
        }
        let last = self.members(map).last().map_or(end, |member| member.end.max(end));
        let lines = if self.column(start) == 0 {
            section_lines(key, value)
        } else {
            entry_lines(key, value)
        };
        self.lines_after(last, self.column(start), &lines)
    }

    pub fn insert_item(self, list: &Node, index: usize, value: &Value) -> Splice {
        let members = self.members(list);
        let before = index.checked_sub(1).and_then(|index| members.get(index));
        if list.is_flow() {
            let at = before.map_or(list.span.bytes.start + 1, |member| member.end);
            let added = match (before, members.is_empty()) {
                (Some(_), _) => format!(", {}", flow(value)),
                (None, false) => format!("{}, ", flow(value)),
                (None, true) => flow(value),
            };
            return Splice(at..at, added);
        }
        let neighbour = before.unwrap_or(&members[0]);
        let like_flow = list.items()[index.saturating_sub(1)].is_flow()
            && flow(value).len() < LONGEST_FLOW_ITEM;
        let lines = if like_flow { vec![format!("- {}", flow(value))] } else { item_lines(value) };
        let after = match before {
            Some(member) => member.end,
            None => self.0[..self.own_comment_start(neighbour.start)].trim_end().len(),
        };
        self.lines_after(after, self.column(neighbour.start), &lines)
    }

    /// Takes out the member at `position`, with its own comment.
    pub fn remove(self, collection: &Node, position: usize) -> Splice {
        let members = self.members(collection);
        let member = &members[position];
        let next = members.get(position + 1);
        let trailing = self.0[member.end..self.line_end(member.end)].trim();
        let trailing = trailing.trim_start_matches(',').trim_start();
        let ends_its_line = trailing.is_empty() || trailing.starts_with('#');
        let bytes = if self.starts_its_line(member.start) && ends_its_line {
            self.own_comment_start(member.start)..self.next_line(member.end)
        } else if let Some(next) = next {
            member.start..self.start_of_what_follows(member, next)
        } else if collection.is_flow() && position > 0 {
            let before = members[position - 1].end;
            // A comma may be left over, and a comment after it is the earlier member's.
            if self.0[before..member.start].contains('#') {
                member.clone()
            } else {
                before..member.end
            }
        } else {
            member.clone()
        };
        Splice(bytes, String::new())
    }

    /// The next member or, if any comment before that is not `member`'s own, the first such comment.
    fn start_of_what_follows(self, member: &Range<usize>, next: &Range<usize>) -> usize {
        let lead = &self.0[self.line_start(member.start)..member.start];
        let has_line_to_itself = lead.chars().all(|letter| " -{[".contains(letter));
        let from = if has_line_to_itself { self.line_end(member.end) } else { member.end };
        let from = from.min(next.start);
        let Some(comment) = self.0[from..next.start].find('#').map(|offset| from + offset) else {
            return next.start;
        };
        // A comment needs a space before it.
        if lead.ends_with(' ') { comment } else { self.0[..comment].trim_end().len().max(from) }
    }

    /// The lines of the member at `position` with its own comments, as a block that is not indented.
    pub fn member_lines(self, collection: &Node, position: usize) -> Option<Vec<String>> {
        let member = self.members(collection).get(position)?.clone();
        if collection.is_flow() {
            let dash = if collection.is_map() { "" } else { "- " };
            return Some(format!("{dash}{}", &self.0[member]).lines().map(str::to_owned).collect());
        }
        let indent = " ".repeat(self.column(member.start));
        let whole = &self.0[self.own_comment_start(member.start)..self.line_end(member.end)];
        Some(whole.lines().map(|line| line.strip_prefix(&indent).unwrap_or(line).into()).collect())
    }

    /// Puts lines in the place of the member at `position` of a block.
    pub fn replace_member(self, block: &Node, position: usize, lines: &[String]) -> Option<Splice> {
        let member = self.members(block).get(position)?.clone();
        let lead = format!("{}{}", self.newline(), " ".repeat(self.column(member.start)));
        Some(Splice(member, lines.join(&lead)))
    }

    /// Exchanges the member at `position` with the next, each with its own comments.
    pub fn swap(self, list: &Node, position: usize) -> Option<Splice> {
        let members = self.members(list);
        let whole = |member: &Range<usize>| {
            if list.is_flow() {
                member.clone()
            } else {
                self.own_comment_start(member.start)..self.line_end(member.end)
            }
        };
        let first = whole(members.get(position)?);
        let second = whole(members.get(position + 1)?);
        let bytes = first.start..second.end;
        let between = first.end..second.start.max(first.end);
        Some(Splice(bytes, [second, between, first].map(|part| &self.0[part]).concat()))
    }
}
