//! Many genomes at a glance: how often things hold, and a wall of worlds to choose from.

mod job;

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{
    Align2, Button, CollapsingHeader, ComboBox, DragValue, FontId, Image, ProgressBar, Rect,
    ScrollArea, Sense, StrokeKind, Ui, Vec2, pos2, vec2,
};

use crate::base::genome::Genome;
use crate::base::words::{counted, grouped, percent};
use crate::paint::radar::short_name;
use crate::spec::{Axis, Edit, Word};
use crate::study::sweep::{Spread, Swept};
use crate::ui::commands::Command;
use crate::ui::theme::{muted, theme};
use crate::ui::workspace::Workspace;
use job::{Job, QUICK};

#[derive(Clone, PartialEq)]
enum Order {
    Weakest,
    Score,
    Axis(Axis),
    Count(String),
}

impl Order {
    fn name(&self) -> String {
        match self {
            Self::Weakest => "By the weakest axis".to_owned(),
            Self::Score => "By the mean score".to_owned(),
            Self::Axis(axis) => format!("By {}", short_name(*axis).to_lowercase()),
            Self::Count(pattern) => format!("By {pattern} count"),
        }
    }

    fn value(&self, world: &Swept) -> f64 {
        match self {
            Self::Weakest => world.weakest,
            Self::Score => world.score,
            Self::Axis(axis) => world.axes[*axis as usize],
            Self::Count(pattern) => world.counts.get(pattern).copied().unwrap_or_default() as f64,
        }
    }
}

pub(in crate::ui) struct Sweeps {
    count: u32,
    is_quick: bool,
    order: Order,
    /// The expectations that a world must hold to be on the wall.
    required: BTreeSet<usize>,
    job: Option<Job>,
}

impl Default for Sweeps {
    fn default() -> Self {
        Self {
            count: 24,
            is_quick: false,
            order: Order::Weakest,
            required: BTreeSet::new(),
            job: None,
        }
    }
}

impl Sweeps {
    pub fn spreads(&self) -> &[Spread] {
        self.job.as_ref().map_or(&[], |job| &job.summary.axes)
    }

    pub fn start(workspace: &mut Workspace, context: &eframe::egui::Context) {
        let sweeps = &mut workspace.shared.studies.sweep;
        let palette = &workspace.themes.palette;
        sweeps.required.clear();
        sweeps.job = workspace.project.world.clone().map(|world| {
            Job::start(world, sweeps.count, sweeps.is_quick, palette.clone(), context.clone())
        });
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Sweeps { count, is_quick, order, required, job } = &mut workspace.shared.studies.sweep;
    let requests = &mut *workspace.requests;
    job.iter_mut().for_each(Job::poll);
    ui.horizontal(|ui| match job.as_ref().filter(|job| job.news.is_some()) {
        Some(job) => {
            requests.unsettled = true;
            if ui.button("Cancel").accessible_name("Cancel the sweep").clicked() {
                job.cancel.cancel();
            }
            ui.add(ProgressBar::new(job.worlds.len() as f32 / job.count as f32).text(format!(
                "{} of {}",
                job.worlds.len(),
                job.count
            )));
        }
        None => {
            requests.commands.extend(
                ui.add(Button::new("Start"))
                    .accessible_name("Start the sweep")
                    .clicked()
                    .then_some(Command::StartSweep),
            );
            ui.add(DragValue::new(count).range(1..=2000).suffix(" genomes"))
                .accessible_name("Genomes to sweep");
            ui.checkbox(is_quick, format!("Quick, at {QUICK} samples"));
        }
    });
    let Some((job, world)) = job.as_ref().zip(workspace.project.world.as_ref()) else {
        return drop(ui.label(muted("Compiles this region under many genomes, to show how often it comes out well and to pick the best.")));
    };
    let mut now = world.region().clone();
    now.meta = job.base.region().meta.clone();
    let caveats = [
        (
            job.is_estimate,
            "An estimate: at the file's own resolution, features move and counts can differ.",
        ),
        (now != *job.base.region(), "The region has changed since this sweep."),
        (now.terrain.genome.is_some(), "terrain.genome is set, so they all have the same ground."),
    ];
    for (_, caveat) in caveats.into_iter().filter(|(applies, _)| *applies) {
        ui.colored_label(theme().warning, caveat);
    }
    if let Some(failure) = &job.failure {
        ui.colored_label(theme().error, failure);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        tallies(ui, job, required);
        let mut shown: Vec<_> = job
            .worlds
            .iter()
            .filter(|(swept, _)| required.iter().all(|&position| swept.expectations[position]))
            .collect();
        shown.sort_by(|a, b| {
            order.value(&b.0).total_cmp(&order.value(&a.0)).then(a.0.ranking(&b.0))
        });
        ui.horizontal(|ui| {
            let orders = [Order::Weakest, Order::Score]
                .into_iter()
                .chain(Axis::ALL.iter().copied().map(Order::Axis))
                .chain(job.summary.counts.keys().cloned().map(Order::Count));
            let combo =
                ComboBox::from_id_salt("sweep order").height(400.0).selected_text(order.name());
            combo
                .show_ui(ui, |ui| {
                    for one in orders {
                        ui.selectable_value(order, one.clone(), one.name());
                    }
                })
                .response
                .accessible_name("Sort the sweep");
            ui.label(muted(format!("{} shown; click one to adopt it", grouped(shown.len()))));
        });
        let current = world.region().genome();
        if let Some(genome) = wall(ui, &shown, order, current).filter(|genome| *genome != current) {
            let genome = workspace.shared.rolls.branch(current, genome);
            requests.edits.push(Edit::set("meta.genome", genome.to_string()));
        }
    });
}

fn tallies(ui: &mut Ui, job: &Job, required: &mut BTreeSet<usize>) {
    ui.horizontal(|ui| {
        ui.label(format!("{}:", counted(job.summary.count, "world")));
        for (&verdict, count) in job.summary.verdicts.iter().rev() {
            ui.colored_label(theme().of_verdict(verdict), format!("{count} {}", verdict.name()));
        }
    });
    for (position, frequency) in job.summary.expectations.iter().enumerate() {
        let words = format!("{}, in {} of worlds", frequency.expectation, percent(frequency.share));
        if ui
            .checkbox(&mut required.contains(&position), words)
            .on_hover_text("Show only the worlds in which it holds")
            .changed()
            && !required.remove(&position)
        {
            required.insert(position);
        }
    }
    CollapsingHeader::new("How many of each pattern").default_open(true).show_unindented(
        ui,
        |ui| {
            ui.horizontal_wrapped(|ui| {
                for (pattern, worlds) in &job.summary.counts {
                    histogram(ui, pattern, worlds);
                }
            });
        },
    );
    ui.separator();
}

/// `worlds` says how many worlds have each count.
fn histogram(ui: &mut Ui, pattern: &str, worlds: &BTreeMap<usize, usize>) {
    const MOST_BARS: usize = 12;
    let (rect, response) = ui.allocate_exact_size(vec2(126.0, 50.0), Sense::hover());
    let [least, most] = [worlds.keys().next(), worlds.keys().next_back()]
        .map(|count| count.copied().unwrap_or_default());
    let step = (most - least + 1).div_ceil(MOST_BARS);
    let bars: Vec<usize> = (least..=most)
        .step_by(step)
        .map(|from| worlds.range(from..from + step).map(|(_, worlds)| worlds).sum())
        .collect();
    let plot = Rect::from_min_max(rect.min + vec2(0.0, 14.0), rect.max - vec2(8.0, 12.0));
    let painter = ui.painter_at(rect);
    let font = FontId::proportional(10.0);
    let tallest = bars.iter().copied().max().unwrap_or(1) as f32;
    let width = plot.width() / bars.len() as f32;
    for (number, &bar) in bars.iter().enumerate() {
        let left = plot.left() + width * number as f32;
        let color = if least + number == 0 && step == 1 { theme().warning } else { theme().accent };
        painter.rect_filled(
            Rect::from_min_max(
                pos2(left, plot.bottom() - 0.5 - plot.height() * bar as f32 / tallest),
                pos2(left + width - 1.0, plot.bottom()),
            ),
            1,
            color,
        );
    }
    painter.text(rect.min, Align2::LEFT_TOP, pattern, font.clone(), theme().text);
    painter.text(plot.left_bottom(), Align2::LEFT_TOP, grouped(least), font.clone(), theme().muted);
    painter.text(plot.right_bottom(), Align2::RIGHT_TOP, grouped(most), font, theme().muted);
    response.on_hover_ui(|ui| {
        for (count, worlds) in worlds.iter().take(20) {
            ui.label(format!("{} in {}", grouped(*count), counted(*worlds, "world")));
        }
    });
}

/// Returns the genome that was clicked.
fn wall(
    ui: &mut Ui,
    worlds: &[&(Swept, eframe::egui::TextureHandle)],
    order: &Order,
    current: Genome,
) -> Option<Genome> {
    let across = ((ui.available_width() / 100.0) as usize).max(1);
    let side = (ui.available_width() / across as f32).floor();
    let pitch = vec2(side, side / worlds.first()?.1.aspect_ratio().max(1.0) + 16.0);
    let (area, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), pitch.y * worlds.len().div_ceil(across) as f32),
        Sense::hover(),
    );
    let mut clicked = None;
    for (number, (swept, texture)) in worlds.iter().enumerate() {
        let tile = Rect::from_min_size(
            area.min + vec2((number % across) as f32, (number / across) as f32) * pitch,
            pitch - Vec2::splat(3.0),
        );
        if !ui.is_rect_visible(tile) {
            continue;
        }
        let response = ui
            .interact(tile, ui.make_persistent_id(swept.index), Sense::click())
            .accessible_name(format!("Adopt {}", swept.genome));
        let frame = tile.with_max_y(tile.bottom() - 14.0);
        Image::new(texture).corner_radius(4).paint_at(
            ui,
            Rect::from_center_size(
                frame.center(),
                texture.size_vec2() * (frame.size() / texture.size_vec2()).min_elem(),
            ),
        );
        let value = if let Order::Count(_) = order {
            format!("{}", order.value(swept))
        } else {
            format!("{:.2}", order.value(swept))
        };
        let standing = ui.painter().text(
            tile.left_bottom(),
            Align2::LEFT_BOTTOM,
            format!("{value} {}", swept.verdict.name()),
            FontId::proportional(10.0),
            theme().of_verdict(swept.verdict),
        );
        ui.painter().text(
            standing.right_bottom(),
            Align2::LEFT_BOTTOM,
            if swept.passed { "" } else { " ✗ fails" },
            FontId::proportional(10.0),
            theme().error,
        );
        if swept.genome == current || response.hovered() {
            ui.painter().rect_stroke(
                frame,
                4,
                (2.0, if swept.genome == current { theme().warning } else { theme().text }),
                StrokeKind::Inside,
            );
        }
        clicked = response
            .on_hover_text(format!(
                "{}{}",
                swept.genome,
                if swept.passed { "" } else { " fails an expectation" }
            ))
            .clicked()
            .then_some(swept.genome)
            .or(clicked);
    }
    clicked
}
