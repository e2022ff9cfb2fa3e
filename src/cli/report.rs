//! Everything that the commands print.

use std::io::Write;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::base::diagnostic::{Diagnostic, Severity};

/// A reader that has gone away, as `head` does, is no reason to fail.
pub(super) fn line(text: &str) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

pub(super) fn json(value: &impl Serialize) {
    line(&serde_json::to_string_pretty(value).expect("reports are plain data"));
}

fn print_to_stderr(group: Group) {
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

pub(super) fn error(message: &str) {
    print_to_stderr(Group::with_title(Level::ERROR.primary_title(message)));
}

/// `folder` is the region's, from which the diagnostic's file is reached.
pub(super) fn diagnostic(diagnostic: &Diagnostic, folder: &Path) {
    let Diagnostic { severity, place, message, hint, .. } = diagnostic;
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Notice => Level::NOTE.with_name("notice"),
    };
    let path = folder.join(&place.file);
    let path = path.strip_prefix(".").unwrap_or(&path).to_string_lossy();
    let marked = AnnotationKind::Primary.span(place.marked.clone());
    let snippet =
        Snippet::source(&place.excerpt).path(&*path).line_start(place.line).annotation(marked);
    let mut group = Group::with_title(level.primary_title(message));
    if place.line > 0 {
        group = group.element(snippet);
    }
    if let Some(hint) = hint {
        group = group.element(Level::HELP.message(hint));
    }
    print_to_stderr(group);
}

/// Drawn on standard error, and only if that is a terminal.
pub(super) fn bar(length: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {pos} of {len} {msg}, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_message(things)
}

/// Names the step under way until it is dropped. Like [`bar`], it is drawn only on a terminal.
pub(super) fn spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(std::time::Duration::from_millis(120));
    }
    spinner
}
