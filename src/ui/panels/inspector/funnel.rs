//! How much ground is left after each of a pattern's rules, as bars.

use eframe::egui::accesskit::Role;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, FontId, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::base::words::{grouped, percent};
use crate::ui::theme::theme;

/// In points.
const ROW: f32 = 13.0;

/// A bar's length is the square root of its count, since a few samples of a million are often enough.
pub(super) fn show(ui: &mut Ui, funnel: &[(usize, String)]) {
    let length = |count: usize| (count as f32).sqrt();
    let Some(&(all, _)) = funnel.first() else { return };
    let font = FontId::proportional(10.5);
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut before = all;
    for (position, (left, rule)) in funnel.iter().enumerate() {
        // A rule that takes nothing would only take room from the form.
        if position > 0 && *left == before {
            continue;
        }
        let (row, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        let is_the_end = *left == 0 && before > 0;
        let until =
            |count: usize| row.with_max_x(row.left() + row.width() * length(count) / length(all));
        let painter = ui.painter();
        // What this rule has taken is shown behind what it has left.
        let taken = if is_the_end { theme().error } else { theme().muted };
        painter.rect_filled(until(before), 2, taken.gamma_multiply(0.25));
        painter.rect_filled(until(*left), 2, theme().selection);
        let right = row.right_center() - vec2(3.0, 0.0);
        let count =
            painter.text(right, Align2::RIGHT_CENTER, grouped(*left), font.clone(), theme().text);
        let mut words = LayoutJob::simple_singleline(rule.clone(), font.clone(), theme().text);
        words.wrap = TextWrapping::truncate_at_width(count.left() - row.left() - 10.0);
        painter.galley(
            pos2(row.left() + 4.0, count.top()),
            painter.layout_job(words),
            theme().text,
        );
        let name = format!("{} {rule}", grouped(*left));
        let share = percent(*left as f64 / before.max(1) as f64);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
        response.on_hover_text(format!("{name}: {share} of the bar above"));
        before = *left;
    }
}
