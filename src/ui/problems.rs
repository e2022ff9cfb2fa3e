//! The list of errors, warnings and notices.

use eframe::egui::{RichText, ScrollArea, Ui};

use super::commands::Command;
use super::outline::entry_for;
use super::theme::{caption, muted, theme};
use super::workspace::{Selection, Workspace};
use crate::base::diagnostic::Diagnostic;
use crate::study::test_expectations;

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let project = workspace.project;
    let tested = project
        .world
        .as_deref()
        .filter(|_| !project.has_errors())
        .map(test_expectations)
        .unwrap_or_default();
    let problems: Vec<&Diagnostic> = project
        .diagnostics
        .iter()
        .chain(&workspace.themes.problems)
        .chain(tested.iter().flat_map(|one| &one.failure))
        .collect();
    ui.label(caption(&if problems.is_empty() {
        "Problems".to_owned()
    } else {
        format!("Problems ({})", problems.len())
    }));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        match (problems.is_empty(), tested.len()) {
            (true, 0) => drop(ui.label(muted("None."))),
            (true, _) => drop(ui.label(muted("None, and every expectation holds."))),
            _ => {}
        }
        for Diagnostic { severity, place, message, hint, key } in problems {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(theme().of_severity(*severity), severity.to_string());
                let at = format!("{}:{}:{}", place.file, place.line, place.column);
                let own =
                    project.tree.as_ref().is_none_or(|tree| tree.span.source.path == place.file);
                if place.line > 0 && !own && key.is_empty() {
                    ui.label(muted(at));
                } else if place.line > 0 && ui.link(at).clicked() {
                    if !key.is_empty() {
                        workspace.shared.selection = Selection::of(entry_for(key));
                    }
                    workspace
                        .requests
                        .commands
                        .extend(own.then_some(Command::GoToLine(place.line, place.column)));
                }
                ui.label(message);
                if let Some(hint) = hint {
                    ui.label(muted(format!("·  {hint}")));
                }
            });
            if *severity == crate::base::diagnostic::Severity::Error && place.line > 0 {
                ui.label(
                    RichText::new(format!("{:>5} | {}", place.line, place.excerpt))
                        .monospace()
                        .color(theme().muted),
                );
            }
        }
    });
}
