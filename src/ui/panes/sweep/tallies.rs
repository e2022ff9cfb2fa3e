//! How often each verdict, expectation and count came up in a sweep.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{Align2, CollapsingHeader, FontId, Rect, Sense, Ui, pos2, vec2};

use super::job::Job;
use crate::base::words::{counted, grouped, percent};
use crate::ui::theme::theme;

/// `required` holds the expectations that are ticked.
pub(super) fn show(ui: &mut Ui, job: &Job, required: &mut BTreeSet<usize>) {
    ui.horizontal(|ui| {
        ui.label(format!("{}:", counted(job.summary.count, "world")));
        for (&verdict, count) in job.summary.verdicts.iter().rev() {
            ui.colored_label(theme().of_verdict(verdict), format!("{count} {}", verdict.name()));
        }
    });
    if !job.summary.expectations.is_empty() {
        ui.label(job.summary.passes_in_words());
    }
    for (position, frequency) in job.summary.expectations.iter().enumerate() {
        let words = format!("{}, in {} of worlds", frequency.words, percent(frequency.share));
        let mut is_required = required.contains(&position);
        ui.checkbox(&mut is_required, words)
            .on_hover_text("Show only the worlds in which it holds");
        if is_required {
            required.insert(position);
        } else {
            required.remove(&position);
        }
        super::spread_plots::show(ui, job, position);
    }
    // The plots take the room that these would.
    let has_plots = job.base.expectations.iter().any(|tested| tested.comparison.is_some());
    CollapsingHeader::new("How many of each pattern").default_open(!has_plots).show_unindented(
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
    let least = worlds.keys().next().copied().unwrap_or_default();
    let most = worlds.keys().next_back().copied().unwrap_or_default();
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
        let top = plot.bottom() - 0.5 - plot.height() * bar as f32 / tallest;
        let is_none_placed = least + number == 0 && step == 1;
        let color = if is_none_placed { theme().warning } else { theme().accent };
        let shape = Rect::from_min_max(pos2(left, top), pos2(left + width - 1.0, plot.bottom()));
        painter.rect_filled(shape, 1, color);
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
