//! The list of errors, warnings and notices.

use eframe::egui::{RichText, ScrollArea, Ui};

use crate::base::diagnostic::{Diagnostic, Severity};
use crate::spec::EntryRef;
use crate::ui::commands::library;
use crate::ui::panes::text::go_to_line;
use crate::ui::state::{LibraryPart, StudioState, Workspace};
use crate::ui::theme::{caption, muted, theme};

fn all(state: &StudioState) -> impl Iterator<Item = &Diagnostic> {
    let project = &state.project;
    let tested = match &project.world {
        Some(world) if !project.has_errors() => &world.expectations[..],
        _ => &[],
    };
    let failures = tested.iter().flat_map(|one| &one.failure);
    project.diagnostics.iter().chain(&state.themes.problems).chain(failures)
}

pub(in crate::ui) fn has_any(state: &StudioState) -> bool {
    all(state).next().is_some()
}

pub(in crate::ui) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let mut problems = Vec::from_iter(all(workspace.state));
    // The strip shows few lines, and those must be the ones that matter.
    problems.sort_by_key(|problem| match problem.severity {
        Severity::Error => 0,
        Severity::Warning => 1,
        Severity::Notice => 2,
    });
    ui.horizontal_top(|ui| {
        ui.label(caption(&format!("Problems ({})", problems.len())));
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.vertical(|ui| {
                for problem in problems {
                    show_problem(ui, problem, workspace);
                }
            });
        });
    });
}

fn show_problem(ui: &mut Ui, problem: &Diagnostic, workspace: &mut Workspace) {
    let Diagnostic { severity, place, message, hint, .. } = problem;
    let has_place = place.line > 0;
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(theme().of_severity(*severity), severity.to_string());
        if has_place {
            show_place(ui, problem, workspace);
        }
        ui.label(message);
        if let Some(hint) = hint {
            ui.label(muted(format!("·  {hint}")));
        }
    });
    if has_place && *severity == Severity::Error {
        let excerpt = format!("{:>5} | {}", place.line, place.excerpt);
        ui.label(RichText::new(excerpt).monospace().color(theme().muted));
    }
}

/// The file, line and column, as a link if there is an entry to select or a line to go to.
fn show_place(ui: &mut Ui, Diagnostic { place, key, .. }: &Diagnostic, workspace: &mut Workspace) {
    let words = format!("{}:{}:{}", place.file, place.line, place.column);
    let tree = workspace.state.project.tree.as_ref();
    let is_in_region_file = tree.is_none_or(|tree| tree.span.source.path == place.file);
    if workspace.state.project.libraries.iter().any(|library| library.path == place.file) {
        if ui.link(words).clicked() {
            workspace.ask(library::show(LibraryPart { path: place.file.clone(), key: None }));
            workspace.ask(go_to_line(place.line, place.column));
        }
        return;
    }
    if !is_in_region_file && key.is_empty() {
        ui.label(muted(words));
        return;
    }
    if ui.link(words).clicked() {
        if !key.is_empty() {
            workspace.select(EntryRef::holding(key));
        }
        if is_in_region_file {
            workspace.ask(library::leave());
            workspace.ask(go_to_line(place.line, place.column));
        }
    }
}
