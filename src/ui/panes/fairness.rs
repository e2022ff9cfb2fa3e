//! A table of what each start has, and which attempt the world is.

use eframe::egui::{Frame, Grid, RichText, ScrollArea, Ui};

use crate::compile::{Comparison, Tested, World};
use crate::spec::Edit;
use crate::study::fairness_edits::{compare_starts, possible_starts};
use crate::ui::settings::PaneId;
use crate::ui::state::{Pane, PaneInfo, Place, Selection, StudioState, Workspace};
use crate::ui::theme::{color32, muted, theme};
use crate::yaml::Change;

const ID: PaneId = PaneId("Fairness");
const MOST_ROWS: usize = 64;

pub(super) struct Fairness;

/// The first comparison that has territories, while the pane is open.
pub(super) fn territories(state: &StudioState) -> Option<&Comparison> {
    let world = state.project.world.as_ref().filter(|_| state.settings.side == Some(ID))?;
    world
        .expectations
        .iter()
        .flat_map(|tested| &tested.comparison)
        .find(|one| one.territories.is_some())
}

impl Pane for Fairness {
    fn info(&self) -> PaneInfo {
        PaneInfo::new(ID, "Fairness", Place::Study)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(world) = workspace.world_or_placeholder(ui) else { return };
        Frame::new().inner_margin(10).show(ui, |ui| {
            attempt(ui, world, workspace);
            ScrollArea::both().auto_shrink(false).show(ui, |ui| tables(ui, world, workspace));
        });
    }
}

fn attempt(ui: &mut Ui, world: &World, workspace: &mut Workspace) {
    let region = world.region();
    let held = world.expectations.iter().filter(|tested| tested.passed).count();
    let color = if world.passes() { theme().good } else { theme().warning };
    ui.colored_label(color, format!("{held} of {} expectations hold.", world.expectations.len()));
    if region.meta.attempt.is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.label(muted(format!(
                "Attempt {} is held, so edits keep this world.",
                region.attempt
            )));
            if ui
                .button("Search again")
                .on_hover_text("Takes the first attempt that passes.")
                .clicked()
            {
                workspace.requests.edits.push(Edit::new("meta.attempt", Change::Remove));
            }
        });
    } else if region.meta.is_searching() {
        ui.label(muted(format!(
            "This is attempt {}, of up to {}. Your first edit holds it.",
            region.attempt, region.meta.attempts
        )));
    }
    ui.separator();
}

fn offer_to_compare(ui: &mut Ui, world: &World, workspace: &mut Workspace) {
    ui.set_max_width(ui.clip_rect().width() - 20.0);
    if !workspace.state.has_edition_2() {
        ui.label(muted("Comparing starts needs edition 2. File > Upgrade moves the region to it."));
        return;
    }
    ui.label(muted(
        "Which pattern are the players' starts? It needs 2 to 16 instances. Each gets a row here, with its \
         territory and its walks.",
    ));
    for start in possible_starts(world) {
        if ui.button(format!("Compare each {}", start.id)).clicked() {
            workspace.requests.edits.extend(compare_starts(start, world));
        }
    }
}

/// One for each kind of start.
fn tables(ui: &mut Ui, world: &World, workspace: &mut Workspace) {
    let mut columns = Vec::from_iter(
        world.expectations.iter().filter_map(|tested| Some((tested, tested.comparison.as_ref()?))),
    );
    if columns.is_empty() {
        offer_to_compare(ui, world, workspace);
    }
    // The starts that have walks or territories come first.
    let measured = columns.iter().copied().filter(|(_, comparison)| !comparison.unit.is_empty());
    let measured = Vec::from_iter(measured.map(|(_, comparison)| &comparison.of));
    columns.sort_by_key(|&(_, comparison)| (!measured.contains(&&comparison.of), &comparison.of));
    for of_one_kind in columns.chunk_by(|a, b| a.1.of == b.1.of) {
        // Lengths and areas are wide, so counts have a table of their own.
        let (counts, measures): (Vec<_>, Vec<_>) =
            of_one_kind.iter().copied().partition(|(_, comparison)| comparison.unit.is_empty());
        for (number, columns) in measures.chunks(3).chain(counts.chunks(6)).enumerate() {
            let grid = Grid::new((&columns[0].1.of, number)).striped(true).min_col_width(30.0);
            grid.show(ui, |ui| table(ui, columns, world, workspace));
            ui.add_space(10.0);
        }
    }
}

fn table(
    ui: &mut Ui,
    columns: &[(&Tested, &Comparison)],
    world: &World,
    workspace: &mut Workspace,
) {
    let (_, first) = columns[0];
    ui.label("");
    for (tested, comparison) in columns {
        let color = if tested.passed { theme().text } else { theme().error };
        let heading = comparison.measure.strip_prefix("walk ").unwrap_or(&comparison.measure);
        ui.label(RichText::new(heading).color(color).small()).on_hover_text(&tested.words);
    }
    ui.end_row();
    let has_colors = territories(workspace.state).is_some_and(|shown| shown.of == first.of);
    for (row, start) in first.figures.iter().enumerate().take(MOST_ROWS) {
        let pattern = world
            .region()
            .pattern_index(&start.id)
            .map(|position| &world.region().patterns[position]);
        let name = pattern
            .zip(start.index)
            .and_then(|(pattern, index)| world.properties(pattern).label(index));
        let mut name = RichText::new(name.unwrap_or_else(|| start.name()));
        if has_colors {
            name = name.color(color32(workspace.state.themes.palette.category(row)));
        }
        if ui.link(name).clicked()
            && let Some(pattern) = pattern
        {
            let selection = Selection { entry: pattern.entry(), instance: start.index };
            workspace.select(selection);
        }
        for (_, comparison) in columns {
            ui.label(comparison.show(comparison.figures[row].value));
        }
        ui.end_row();
    }
    ui.label(muted("spread"));
    for (tested, comparison) in columns {
        let color = if tested.passed { theme().good } else { theme().error };
        let spread = if comparison.spread.is_finite() {
            format!("{:.2}", comparison.spread)
        } else {
            "∞".to_owned()
        };
        ui.colored_label(color, spread).on_hover_text(&tested.words);
    }
    ui.end_row();
}
