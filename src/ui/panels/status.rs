//! The lines along the top and the bottom that say where things stand.

use std::time::Duration;

use eframe::egui::{Align, Label, Layout, RichText, Ui};

use super::problems;
use crate::base::words::counted;
use crate::disk::{Origin, Sample};
use crate::project::{Activity, Project};
use crate::ui::commands::drawing::ToolInfo;
use crate::ui::commands::menu_parts::{self, MenuPart};
use crate::ui::commands::{file, genome, layout, region};
use crate::ui::state::{ToolChoice, Workspace};
use crate::ui::theme::{muted, strong_font, theme};

/// In points.
const LAYOUT_MENU_WIDTH: f32 = 112.0;

fn file_label(project: &Project) -> String {
    let name = match project.document().origin() {
        Origin::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        Origin::Heightmap(_) | Origin::Sample(Sample::Blank) => "not saved yet".to_owned(),
        Origin::Bundle(_) => "a bundle; Save starts an editable copy".to_owned(),
        Origin::Sample(_) => "built-in sample".to_owned(),
    };
    if project.document().is_modified() { format!("{name}, edited") } else { name }
}

fn region_title(project: &Project) -> String {
    project.world.as_ref().map_or("Region".to_owned(), |world| world.region().title())
}

pub(in crate::ui) fn window_title(project: &Project) -> String {
    format!("{} ({}) - Landwright", region_title(project), file_label(project))
}

pub(in crate::ui) fn heading(ui: &mut Ui, workspace: &mut Workspace) {
    ui.add_space(18.0);
    ui.label(RichText::new(region_title(&workspace.state.project)).font(strong_font(13.0)));
    ui.label(muted(file_label(&workspace.state.project)));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.reset_style();
        file::export().button(ui, workspace);
        ui.spacing_mut().item_spacing.x = 2.0;
        for pane in workspace.state.panes.infos().rev().filter(|pane| pane.place.is_beside()) {
            layout::switch_beside(pane, workspace.state).button(ui, workspace);
        }
        ui.add_space(10.0);
        genome::later(workspace.state).button_as("→", ui, workspace);
        genome::new_genome().button(ui, workspace);
        genome::earlier(workspace.state).button_as("←", ui, workspace);
        ui.add_space(6.0);
        if let Some(world) = &workspace.state.project.world {
            ui.label(muted(world.region().genome().to_string()).monospace());
        }
        ui.add_space(8.0);
        layouts(ui, workspace);
    });
}

/// A menu that says which one is in use.
fn layouts(ui: &mut Ui, workspace: &mut Workspace) {
    if ui.available_width() > LAYOUT_MENU_WIDTH {
        let commands = layout::arrangements(workspace.state);
        let name = format!("Layout: {}", workspace.state.layout.arrangement.name());
        ui.menu_button(name, |ui| menu_parts::show(ui, &[MenuPart::Group(commands)], workspace));
    }
}

pub(in crate::ui) fn bar(ui: &mut Ui, workspace: &mut Workspace) {
    let project = &workspace.state.project;
    let (color, state) = match project.activity {
        Activity::Compiling { .. } if project.preview.is_some() => {
            (theme().accent, "Compiling; showing a preview")
        }
        Activity::Compiling { .. } if project.world != project.finished_world => {
            (theme().accent, "Compiling; showing the old roads")
        }
        Activity::Compiling { .. } => (theme().accent, "Compiling"),
        Activity::Stopped => (theme().warning, "Stopped; the world is older than the text"),
        Activity::UpToDate if !project.has_errors() => (theme().good, "Up to date"),
        Activity::UpToDate if project.world.is_some() => {
            (theme().error, "The file has errors; showing the last good world")
        }
        Activity::UpToDate => (theme().error, "The file has errors"),
    };
    ui.horizontal(|ui| {
        ui.colored_label(color, RichText::new("●").small());
        ui.label(state);
        let tool = workspace.state.toolbox.choice;
        if tool != ToolChoice::Select {
            ui.label(muted(ToolInfo::of(tool).help));
        } else if project.activity == Activity::UpToDate && !problems::has_any(workspace.state) {
            let has_expectations = project.world.iter().any(|world| !world.expectations.is_empty());
            let words = if has_expectations {
                "No problems, and every expectation holds."
            } else {
                "No problems."
            };
            ui.label(muted(words));
        }
        long_work(ui, workspace);
        ui.add_space(12.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            show_totals(ui, project);
            if let Some(message) = &workspace.state.message {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(
                        Label::new(RichText::new(&message.text).color(message.color())).truncate(),
                    )
                });
            }
        });
    });
}

/// The size of the world and how long it took, with each stage's time on hover.
fn show_totals(ui: &mut Ui, project: &Project) {
    let Some(world) = &project.world else { return };
    let shape = world.ground.lattice().shape.unwrapped();
    let instances = world.placed.iter().map(|placed| placed.instances.len()).sum();
    let total: f64 = project.timings.iter().map(|(_, ms)| ms).sum();
    let stages: Vec<_> =
        project.timings.iter().map(|(stage, ms)| format!("{stage}: {ms:.1} ms")).collect();
    let summary = format!(
        "{} × {} samples  ·  {}  ·  compiled in {total:.0} ms",
        shape.columns,
        shape.rows,
        counted(instances, "feature")
    );
    ui.label(muted(summary)).on_hover_text(stages.join("\n"));
}

/// What is taking long, and the way to stop it or to start it again.
fn long_work(ui: &mut Ui, workspace: &mut Workspace) {
    const LONG: Duration = Duration::from_millis(900);
    let step = match (workspace.state.files.export_step(), workspace.state.project.activity) {
        (Some(step), _) => format!("Exporting: {step}"),
        (_, Activity::Compiling { since, stage }) => {
            ui.request_repaint_after(LONG);
            if since.elapsed() < LONG {
                return;
            }
            format!("{stage}, {:.0} s", since.elapsed().as_secs_f32())
        }
        (_, Activity::Stopped) => return region::compile_again().button(ui, workspace),
        (_, Activity::UpToDate) => return,
    };
    ui.colored_label(theme().accent, step);
    region::cancel().button(ui, workspace);
}
