//! Which of the selected pattern's rules pass at the pointer.

use eframe::egui::{Align2, Area, Frame, Id, Order, Pos2, Rect, RichText, TextWrapMode, Ui};

use crate::placement::Check;
use crate::ui::theme::theme;

/// Sits in the half of the pane that the pointer is not in.
pub(super) fn show(ui: &Ui, pane: Rect, pointer: Pos2, checks: &[Check]) {
    let corner = if pointer.y < pane.center().y { Align2::RIGHT_BOTTOM } else { Align2::RIGHT_TOP };
    let area =
        Area::new(Id::unique("checks")).order(Order::Middle).interactable(false).fade_in(false);
    area.pivot(corner).fixed_pos(corner.pos_in_rect(&pane.shrink(6.0))).show(ui.ctx(), |ui| {
        Frame::new()
            .fill(theme().backdrop.gamma_multiply(0.92))
            .corner_radius(5)
            .inner_margin(6)
            .show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
                ui.spacing_mut().item_spacing.y = 1.0;
                for Check { passed, reading, .. } in checks {
                    let (sign, color) =
                        if *passed { ('✓', theme().good) } else { ('✗', theme().error) };
                    ui.label(RichText::new(format!("{sign} {reading}")).small().color(color));
                }
            });
    });
}
