//! Problems with a designer's input: where, what, and the likely fix.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Severity {
    /// No world can be made.
    Error,
    /// The world was made, but probably not as intended.
    Warning,
    /// Worth knowing; nothing need change.
    Notice,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Notice => "notice",
        })
    }
}

/// A place in a text file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Place {
    /// Relative to the region's folder.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The text of that line.
    #[serde(skip)]
    pub excerpt: String,
    /// The bytes of the excerpt that are at fault.
    #[serde(skip)]
    pub marked: Range<usize>,
}

impl Place {
    pub fn new(file: &str, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let excerpt = text[line_start..].lines().next().unwrap_or_default();
        let within = |offset: usize| excerpt.floor_char_boundary(offset - line_start);
        Self {
            file: file.to_owned(),
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: excerpt.to_owned(),
            marked: within(start)..within(span.end.max(start)),
        }
    }
}

/// One problem with a region or a file that it names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Diagnostic {
    pub severity: Severity,
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
    pub hint: Option<String>,
    /// The key that this is about, such as `features.mill.spacing`. Stages name a key rather than a
    /// line, so that their cached results stay true when the text moves.
    #[serde(skip)]
    pub key: String,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        let place = Place::default();
        let message = message.into();
        Self { severity, place, message, hint: None, key: String::new() }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    pub fn notice(message: impl Into<String>) -> Self {
        Self::new(Severity::Notice, message)
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    pub fn about(self, key: impl Into<String>) -> Self {
        Self { key: key.into(), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Place { file, line, column, .. } = &self.place;
        if *line > 0 {
            write!(formatter, "{file}:{line}:{column}: ")?;
        }
        formatter.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(formatter, "; {hint}"))
    }
}

impl std::error::Error for Diagnostic {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_excerpts_drop_the_line_end() {
        let text = "a: 1\r\nété: bad\r\n";
        let start = text.find("bad").unwrap();
        let place = Place::new("region.yml", text, start..text.len());
        assert_eq!((place.line, place.column), (2, 6));
        assert_eq!(&place.excerpt[place.marked], "bad");
    }
}
