//! Many genomes at a glance: how often things hold, and a wall of worlds to choose from.

mod job;
mod spread_plots;
mod tallies;
mod wall;

use std::collections::BTreeSet;

use eframe::egui::{ComboBox, Context, DragValue, Frame, ProgressBar, ScrollArea, Ui};

use crate::base::words::grouped;
use crate::compile::World;
use crate::spec::{Axis, Word};
use crate::study::sweep::Spread;
use crate::ui::commands::genome;
use crate::ui::settings::PaneId;
use crate::ui::state::{Command, Pane, PaneInfo, Place, StudioState, Workspace};
use crate::ui::theme::{muted, theme};
use job::{Job, QUICK_SAMPLES};
use wall::Order;

const ID: PaneId = PaneId("Sweep");

pub(super) struct Sweep {
    count: u32,
    is_quick: bool,
    order: Order,
    /// The expectations that a world must hold to be on the wall.
    required: BTreeSet<usize>,
    shows_only_failures: bool,
    job: Option<Job>,
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            count: 24,
            is_quick: false,
            order: Order::Weakest,
            required: BTreeSet::new(),
            shows_only_failures: false,
            job: None,
        }
    }
}

/// How each axis varied in the last sweep, while its pane is open.
pub(super) fn spreads(state: &StudioState) -> &[Spread] {
    match state.panes.get() {
        Some(Sweep { job: Some(job), .. }) if state.settings.side == Some(ID) => &job.summary.axes,
        _ => &[],
    }
}

pub(in crate::ui) fn start() -> Command {
    Command::new("Start a sweep", |state, context| {
        state.settings.side = Some(ID);
        if let (Some(sweep), Some(world)) = (state.panes.get_mut::<Sweep>(), &state.project.world) {
            let palette = state.themes.palette.clone();
            sweep.required.clear();
            sweep.job = Some(Job::start(
                world.clone(),
                sweep.count,
                sweep.is_quick,
                palette,
                context.clone(),
            ));
        }
    })
}

impl Pane for Sweep {
    fn info(&self) -> PaneInfo {
        PaneInfo::new(ID, "Sweep", Place::Study)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(world) = workspace.world_or_placeholder(ui) else { return };
        if let Some(job) = &mut self.job {
            job.poll();
        }
        Frame::new().inner_margin(10).show(ui, |ui| {
            ui.horizontal(|ui| self.start_or_cancel(ui, workspace));
            self.results(ui, world, workspace);
        });
    }

    fn forget_region(&mut self, _context: &Context) {
        *self = Self::default();
    }
}

impl Sweep {
    fn start_or_cancel(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if let Some(job) = &self.job
            && job.news.is_some()
        {
            workspace.requests.unsettled = true;
            if ui.button("Cancel").accessible_name("Cancel the sweep").clicked() {
                job.cancel.cancel();
            }
            let done = job.worlds.len();
            ui.add(
                ProgressBar::new(done as f32 / job.count as f32)
                    .text(format!("{done} of {}", job.count)),
            );
            return;
        }
        if ui.button("Start").accessible_name("Start the sweep").clicked() {
            workspace.ask(start());
        }
        let count = DragValue::new(&mut self.count).range(1..=2000).suffix(" genomes");
        ui.add(count).accessible_name("Genomes to sweep");
        ui.checkbox(&mut self.is_quick, format!("Quick, at {QUICK_SAMPLES} samples"));
    }

    fn results(&mut self, ui: &mut Ui, world: &World, workspace: &mut Workspace) {
        let Self { job: Some(job), order, required, shows_only_failures, .. } = self else {
            ui.label(muted(
                "Compiles this region under many genomes, to show how often it comes out well and to pick \
                 the best.",
            ));
            return;
        };
        caveats(ui, job, world);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            tallies::show(ui, job, required);
            let mut shown = Vec::from_iter(&job.worlds);
            shown
                .retain(|(swept, _)| required.iter().all(|&position| swept.expectations[position]));
            shown.retain(|(swept, _)| !(*shows_only_failures && swept.passed));
            shown.sort_by(|(a, _), (b, _)| {
                b.passed
                    .cmp(&a.passed)
                    .then(order.value(b).total_cmp(&order.value(a)))
                    .then(a.ranking(b))
            });
            ui.horizontal_wrapped(|ui| {
                choose_order(ui, order, job);
                ui.checkbox(shows_only_failures, "Only failures");
                ui.label(muted(format!("{} shown; click one to adopt it", grouped(shown.len()))));
            });
            let current = world.region().genome();
            if let Some(clicked) = wall::show(ui, &shown, order, current)
                && clicked != current
            {
                workspace.ask(genome::adopt(clicked));
            }
        });
    }
}

/// Says where the sweep may mislead about the region as it is now.
fn caveats(ui: &mut Ui, job: &Job, world: &World) {
    let mut warn = |words| ui.colored_label(theme().warning, words);
    let mut now = world.region().clone();
    now.meta = job.base.region().meta.clone();
    if job.is_estimate {
        warn("An estimate: at the file's own resolution, features move and counts can differ.");
    }
    if now != *job.base.region() {
        warn("The region has changed since this sweep.");
    }
    if now.terrain.genome.is_some() {
        warn("terrain.genome is set, so they all have the same ground.");
    }
    if let Some(failure) = &job.failure {
        ui.colored_label(theme().error, failure);
    }
}

fn choose_order(ui: &mut Ui, order: &mut Order, job: &Job) {
    let mut offered = vec![Order::Weakest, Order::Score];
    offered.extend(Axis::ALL.iter().copied().map(Order::Axis));
    offered.extend(job.summary.counts.keys().cloned().map(Order::Count));
    let combo = ComboBox::from_id_salt("sweep order").height(400.0).selected_text(order.name());
    let shown = combo.show_ui(ui, |ui| {
        for one in offered {
            let name = one.name();
            ui.selectable_value(order, one, name);
        }
    });
    shown.response.accessible_name("Sort the sweep");
}
