//! The list of errors, warnings and notices.

use eframe::egui::{
    Align2, Area, Button, Context, Frame, Id, Margin, Rect, RichText, ScrollArea, Stroke, Ui, vec2,
};

use crate::base::diagnostic::{Diagnostic, Severity};
use crate::spec::EntryRef;
use crate::ui::commands::library;
use crate::ui::panes::text::go_to_line;
use crate::ui::state::{LibraryPart, StudioState, Workspace};
use crate::ui::theme::{caption, muted, theme};

/// In points. More problems than fit are scrolled.
const MOST_HEIGHT: f32 = 72.0;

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

/// It lies over the foot of the views, so that no map moves under the pointer when a problem comes or goes.
pub(in crate::ui) fn show(context: &Context, views: Rect, workspace: &mut Workspace) {
    let mut problems = Vec::from_iter(all(workspace.state));
    if problems.is_empty() {
        return;
    }
    // The strip shows few lines, and those must be the ones that matter.
    problems.sort_by_key(|problem| match problem.severity {
        Severity::Error => 0,
        Severity::Warning => 1,
        Severity::Notice => 2,
    });
    let id = Id::unique("problems");
    // It opens again when they are others than those that were folded away.
    let news = Id::unique(Vec::from_iter(problems.iter().map(|problem| &problem.message)));
    let is_folded = context.data(|data| data.get_temp(id)) == Some(news);
    let strip = Area::new(id).pivot(Align2::LEFT_BOTTOM).fixed_pos(views.left_bottom());
    let edge = Stroke::new(1.0, theme().of_severity(problems[0].severity).gamma_multiply(0.5));
    let frame = Frame::new().fill(theme().panel).stroke(edge).inner_margin(Margin::symmetric(9, 4));
    let width = views.width() - frame.total_margin().sum().x;
    strip.fade_in(false).show(context, |ui| {
        frame.show(ui, |ui| {
            ui.set_max_size(vec2(width.max(0.0), MOST_HEIGHT));
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal_top(|ui| {
                let title = Button::new(caption(&format!("Problems ({})", problems.len())));
                let hint = if is_folded { "Show them" } else { "Fold them away" };
                if ui.add(title.small()).on_hover_text(hint).clicked() {
                    ui.data_mut(|data| data.insert_temp(id, if is_folded { id } else { news }));
                }
                if !is_folded {
                    show_list(ui, &problems, workspace);
                }
            });
        });
    });
}

fn show_list(ui: &mut Ui, problems: &[&Diagnostic], workspace: &mut Workspace) {
    let list = ScrollArea::vertical().auto_shrink([false, true]).min_scrolled_height(MOST_HEIGHT);
    list.max_height(MOST_HEIGHT).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.vertical(|ui| {
            for problem in problems {
                show_problem(ui, problem, workspace);
            }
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
