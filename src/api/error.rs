//! Why a call failed, and what a compile has to say.

use std::fmt;

use crate::base::diagnostic;
use crate::base::words::suggest;
use crate::yaml::EditError;

/// Why a call failed. Its text names the place and the cause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The region's file could not be read.
    #[error("{0}")]
    Unreadable(String),
    /// The region makes no world. The errors come first, and the text has one on each line.
    #[error("{}", errors_in(.0))]
    Invalid(Vec<Diagnostic>),
    /// The progress function stopped the compile.
    #[error("the compile was cancelled")]
    Cancelled,
    /// Nothing has the name that was asked for.
    #[error("{0}")]
    NotFound(String),
    /// A size or a number is out of range.
    #[error("{0}")]
    OutOfRange(String),
}

fn errors_in(diagnostics: &[Diagnostic]) -> String {
    let errors = diagnostics.iter().filter(|found| found.severity == Severity::Error);
    Vec::from_iter(errors.map(Diagnostic::to_string)).join("\n")
}

impl Error {
    pub(super) fn invalid(problems: &[diagnostic::Diagnostic]) -> Self {
        Self::Invalid(problems.iter().map(Diagnostic::new).collect())
    }

    pub(super) fn of_an_edit(refusal: EditError) -> Self {
        match refusal {
            EditError::Missing(_) | EditError::Mistyped(..) => Self::NotFound(refusal.to_string()),
            _ => Self::invalid(&[diagnostic::Diagnostic::error(refusal.to_string())]),
        }
    }

    pub(super) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::NotFound(format!("there is no {what} `{name}`; {}", suggest(name, known)))
    }

    pub(crate) fn unless_within<T: PartialOrd + fmt::Display>(
        value: T,
        least: T,
        most: T,
        name: &str,
    ) -> Result<T, Self> {
        if least <= value && value <= most {
            return Ok(value);
        }
        Err(Self::OutOfRange(format!("`{name}` is {value}, and must be from {least} to {most}")))
    }
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// No world can be made.
    Error,
    /// The world was made, but probably not as intended.
    Warning,
    /// It is worth knowing, and nothing need change.
    Notice,
}

/// One problem with a region or a file that it names. It prints as `file:line:column: message; hint`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The path, from the region's folder.
    pub file: String,
    /// From 1, or 0 if it is about no line.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// The likely fix.
    pub hint: Option<String>,
}

impl Diagnostic {
    pub(super) fn new(found: &diagnostic::Diagnostic) -> Self {
        Self {
            severity: match found.severity {
                diagnostic::Severity::Error => Severity::Error,
                diagnostic::Severity::Warning => Severity::Warning,
                diagnostic::Severity::Notice => Severity::Notice,
            },
            file: found.place.file.clone(),
            line: found.place.line,
            column: found.place.column,
            message: found.message.clone(),
            hint: found.hint.clone(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, message, hint, .. } = self;
        if *line > 0 {
            write!(formatter, "{file}:{line}:{column}: ")?;
        }
        formatter.write_str(message)?;
        hint.iter().try_for_each(|hint| write!(formatter, "; {hint}"))
    }
}
