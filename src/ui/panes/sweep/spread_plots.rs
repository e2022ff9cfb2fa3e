//! How unevenly the starts were served, over the worlds of a sweep.

use eframe::egui::{Align2, FontId, Sense, Stroke, Ui, pos2, vec2};

use super::job::Job;
use crate::ui::theme::theme;

/// The axis reaches this many times the limit, or further if a world does.
const BEYOND_THE_LIMIT: f64 = 1.3;

/// A dot for each world along an axis, for the expectation at this position if it compares lengths or areas.
pub(super) fn show(ui: &mut Ui, job: &Job, position: usize) {
    let comparison = job.base.expectations[position].comparison.as_ref();
    let Some(comparison) = comparison.filter(|one| one.allowed.is_some() || !one.unit.is_empty())
    else {
        return;
    };
    let limit = comparison.allowed.and_then(|allowed| allowed.max);
    let spreads =
        job.worlds.iter().filter_map(|(swept, _)| Some((swept, swept.spreads[position]?)));
    let widest = spreads
        .clone()
        .map(|(_, spread)| spread)
        .filter(|spread| spread.is_finite())
        .fold(0.0, f64::max);
    let end = widest.max(BEYOND_THE_LIMIT * limit.unwrap_or_default()).max(0.01);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
    let plot = rect.shrink2(vec2(22.0, 0.0)).with_max_y(rect.bottom() - 11.0);
    let x = |spread: f64| plot.left() + plot.width() * (spread / end).min(1.0) as f32;
    let painter = ui.painter_at(rect);
    painter.hline(plot.x_range(), plot.bottom(), Stroke::new(1.0, theme().muted));
    for tick in [0.0, end].into_iter().chain(limit) {
        let color = if Some(tick) == limit { theme().warning } else { theme().muted };
        painter.vline(x(tick), plot.y_range(), Stroke::new(1.0, color));
        painter.text(
            pos2(x(tick), plot.bottom()),
            Align2::CENTER_TOP,
            format!("{tick:.2}"),
            FontId::proportional(9.0),
            color,
        );
    }
    for (swept, spread) in spreads {
        // Each world has a height of its own, so that equal spreads do not hide each other.
        let y = plot.top() + 2.0 + (plot.height() - 5.0) * swept.genome.unit() as f32;
        let color = if swept.expectations[position] { theme().accent } else { theme().error };
        painter.circle_filled(pos2(x(spread), y), 2.0, color);
    }
}
