//! The lines along the top and the bottom that say where things stand.

use std::time::Duration;

use eframe::egui::{Align, Color32, Label, Layout, RichText, Ui};

use super::commands::Command;
use super::dock::Pane;
use super::theme::{Theme, muted, strong_font, theme};
use super::workspace::Workspace;
use crate::base::words::counted;
use crate::disk::{Origin, Sample};
use crate::project::{Activity, Project};

/// The result of the last thing that the designer asked for.
pub(super) struct Message {
    text: String,
    /// Looked up as it is drawn: other threads have no theme, and the theme may change meanwhile.
    role: fn(Theme) -> Color32,
}

impl Message {
    pub fn success(text: String) -> Self {
        Self { text, role: |theme| theme.good }
    }

    pub fn note(text: impl Into<String>) -> Self {
        Self { text: text.into(), role: |theme| theme.accent }
    }

    pub fn warning(text: String) -> Self {
        Self { text, role: |theme| theme.warning }
    }

    pub fn failure(cause: impl ToString) -> Self {
        Self { text: cause.to_string(), role: |theme| theme.error }
    }

    fn color(&self) -> Color32 {
        (self.role)(theme())
    }
}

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

pub(super) fn window_title(project: &Project) -> String {
    format!("{} ({}) - Landwright", region_title(project), file_label(project))
}

pub(super) fn heading(ui: &mut Ui, workspace: &mut Workspace) {
    ui.add_space(18.0);
    ui.label(RichText::new(region_title(workspace.project)).font(strong_font(13.0)));
    ui.label(muted(file_label(workspace.project)));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.reset_style();
        Command::Export.button(ui, workspace);
        ui.spacing_mut().item_spacing.x = 2.0;
        for pane in Pane::BESIDE.into_iter().rev() {
            Command::Beside(pane).button(ui, workspace);
        }
        ui.add_space(10.0);
        Command::LaterGenome.button_as("→", ui, workspace);
        Command::NewGenome.button(ui, workspace);
        Command::EarlierGenome.button_as("←", ui, workspace);
        ui.add_space(6.0);
        if let Some(world) = &workspace.project.world {
            ui.label(muted(world.region().genome().to_string()).monospace());
        }
    });
}

/// `export` is the step that an export is at.
pub(super) fn bar(
    ui: &mut Ui,
    workspace: &mut Workspace,
    message: Option<&Message>,
    export: Option<&str>,
) {
    let project = workspace.project;
    let (color, state) = match (project.activity, project.has_errors(), &project.world) {
        (Activity::Compiling { .. }, ..) if project.preview.is_some() => {
            (theme().accent, "Compiling; showing a preview")
        }
        (Activity::Compiling { .. }, ..) => (theme().accent, "Compiling"),
        (Activity::Stopped, ..) => (theme().warning, "Stopped; the world is older than the text"),
        (_, true, Some(_)) => (theme().error, "The file has errors; showing the last good world"),
        (_, true, None) => (theme().error, "The file has errors"),
        _ => (theme().good, "Up to date"),
    };
    ui.horizontal(|ui| {
        ui.colored_label(color, RichText::new("●").small());
        ui.label(state);
        long_work(ui, workspace, export);
        ui.add_space(12.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(world) = &project.world {
                let shape = world.ground.lattice().shape.unwrapped();
                let instances = world.placed.iter().map(|placed| placed.instances.len()).sum();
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
            if let Some(message) = message {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(
                        Label::new(RichText::new(&message.text).color(message.color())).truncate(),
                    )
                });
            }
        });
    });
}

/// What is taking long, and the way to stop it or to start it again.
fn long_work(ui: &mut Ui, workspace: &mut Workspace, export: Option<&str>) {
    const LONG: Duration = Duration::from_millis(900);
    let step = match (export, workspace.project.activity) {
        (Some(step), _) => format!("Exporting: {step}"),
        (_, Activity::Compiling { since, stage }) => {
            ui.request_repaint_after(LONG);
            if since.elapsed() < LONG {
                return;
            }
            format!("{stage}, {:.0} s", since.elapsed().as_secs_f32())
        }
        (_, Activity::Stopped) => return Command::CompileAgain.button(ui, workspace),
        (_, Activity::UpToDate) => return,
    };
    ui.colored_label(theme().accent, step);
    Command::Cancel.button(ui, workspace);
}
