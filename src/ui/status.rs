//! The lines along the top and the bottom that say where things stand.

use eframe::egui::{Align, Color32, Label, Layout, RichText, Ui};

use super::commands::Command;
use super::theme::{THEME, muted, strong_font};
use super::workspace::Workspace;
use crate::base::words::counted;
use crate::disk::Origin;
use crate::project::Project;

/// The result of the last thing that the designer asked for.
pub(super) struct Message {
    text: String,
    color: Color32,
}

impl Message {
    pub fn success(text: String) -> Self {
        Self { text, color: THEME.good }
    }

    pub fn progress(text: String) -> Self {
        Self { text, color: THEME.accent }
    }

    pub fn failure(cause: impl ToString) -> Self {
        Self { text: cause.to_string(), color: THEME.error }
    }
}

fn file_label(project: &Project) -> String {
    let name = match project.document().origin() {
        Origin::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        Origin::Heightmap(_) => "not saved yet".to_owned(),
        Origin::Sample(_) => "built-in sample".to_owned(),
    };
    if project.document().is_modified() { format!("{name}, edited") } else { name }
}

fn region_title(project: &Project) -> String {
    project.world.as_ref().map_or("Region".to_owned(), |world| world.region().title())
}

pub(super) fn window_title(project: &Project) -> String {
    format!("{} ({}) - Landwright", region_title(project), file_label(project))
}

pub(super) fn heading(ui: &mut Ui, workspace: &mut Workspace) {
    ui.add_space(18.0);
    ui.label(RichText::new(region_title(workspace.project)).font(strong_font(13.0)));
    ui.label(muted(file_label(workspace.project)));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.reset_style();
        Command::ExportFolder.button(ui, workspace);
        Command::NewGenome.button(ui, workspace);
        if let Some(world) = &workspace.project.world {
            ui.label(muted(world.region().genome().to_string()).monospace());
        }
    });
}

pub(super) fn bar(ui: &mut Ui, workspace: &Workspace, message: Option<&Message>) {
    let project = workspace.project;
    let (color, state) = match (project.is_compiling(), project.has_errors(), &project.world) {
        (true, ..) if project.preview.is_some() => (THEME.accent, "Compiling; showing a preview"),
        (true, ..) => (THEME.accent, "Compiling"),
        (_, true, Some(_)) => (THEME.error, "The file has errors; showing the last good world"),
        (_, true, None) => (THEME.error, "The file has errors"),
        _ => (THEME.good, "Up to date"),
    };
    ui.horizontal(|ui| {
        ui.colored_label(color, RichText::new("●").small());
        ui.label(state);
        ui.add_space(12.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(world) = &project.world {
                let (shape, instances) = (
                    world.ground.lattice().shape.unwrapped(),
                    world.placed.iter().map(|placed| placed.instances.len()).sum(),
                );
                let total: f64 = project.timings.iter().map(|(_, ms)| ms).sum();
                let stages: Vec<_> = project
                    .timings
                    .iter()
                    .map(|(stage, ms)| format!("{stage}: {ms:.1} ms"))
                    .collect();
                let summary = format!(
                    "{} × {} samples  ·  {}  ·  compiled in {total:.0} ms",
                    shape.columns,
                    shape.rows,
                    counted(instances, "feature")
                );
                ui.label(muted(summary)).on_hover_text(stages.join("\n"));
            }
            if let Some(Message { text, color }) = message {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(text).color(*color)).truncate())
                });
            }
        });
    });
}
