//! The list of errors, warnings and notices.

use eframe::egui::{RichText, ScrollArea, Ui};

use crate::base::diagnostic::{Diagnostic, Severity};
use crate::spec::EntryRef;
use crate::ui::panes::text::go_to_line;
use crate::ui::state::Workspace;
use crate::ui::theme::{caption, muted, theme};

pub(in crate::ui) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let project = &workspace.state.project;
    let tested = match &project.world {
        Some(world) if !project.has_errors() => &world.expectations[..],
        _ => &[],
    };
    let mut problems: Vec<&Diagnostic> = Vec::new();
    problems.extend(project.diagnostics.iter());
    problems.extend(&workspace.state.themes.problems);
    problems.extend(tested.iter().flat_map(|one| &one.failure));

    let title = match problems.len() {
        0 => "Problems".to_owned(),
        count => format!("Problems ({count})"),
    };
    ui.label(caption(&title));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        if problems.is_empty() {
            let words =
                if tested.is_empty() { "None." } else { "None, and every expectation holds." };
            ui.label(muted(words));
        }
        for problem in problems {
            show_problem(ui, problem, workspace);
        }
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
    if !is_in_region_file && key.is_empty() {
        ui.label(muted(words));
        return;
    }
    if ui.link(words).clicked() {
        if !key.is_empty() {
            workspace.select(EntryRef::holding(key));
        }
        if is_in_region_file {
            workspace.ask(go_to_line(place.line, place.column));
        }
    }
}
