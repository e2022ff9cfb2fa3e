//! The list of errors, warnings and notices.

use eframe::egui::{RichText, ScrollArea, Ui};

use crate::base::diagnostic::Diagnostic;
use crate::spec::EntryRef;
use crate::study::test_expectations;
use crate::ui::panes::text::go_to_line;
use crate::ui::state::Workspace;
use crate::ui::theme::{caption, muted, theme};

pub(in crate::ui) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let project = &workspace.state.project;
    let tested = project
        .world
        .as_deref()
        .filter(|_| !project.has_errors())
        .map(test_expectations)
        .unwrap_or_default();
    let problems: Vec<&Diagnostic> = project
        .diagnostics
        .iter()
        .chain(&workspace.state.themes.problems)
        .chain(tested.iter().flat_map(|one| &one.failure))
        .collect();
    ui.label(caption(&if problems.is_empty() {
        "Problems".to_owned()
    } else {
        format!("Problems ({})", problems.len())
    }));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        if problems.is_empty() {
            ui.label(muted(if tested.is_empty() {
                "None."
            } else {
                "None, and every expectation holds."
            }));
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
                        workspace.select(EntryRef::holding(key));
                    }
                    if own {
                        workspace.ask(go_to_line(place.line, place.column));
                    }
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
