//! Which of the selected pattern's rules pass at the pointer.

use eframe::egui::{
    Align2, Area, Frame, Id, Margin, Order, Pos2, Rect, RichText, TextWrapMode, Ui, vec2,
};

use crate::placement::Check;
use crate::ui::theme::theme;

/// One line, or every rule while Shift is held. It sits in the half of the pane that the pointer is not in.
pub(super) fn show(ui: &Ui, pane: Rect, pointer: Pos2, checks: &[Check]) {
    let lines = if ui.input(|input| input.modifiers.shift) {
        checks.iter().map(|check| (check.passed, check.reading.clone())).collect()
    } else {
        vec![gist(checks)]
    };
    let corner = if pointer.y < pane.center().y { Align2::RIGHT_BOTTOM } else { Align2::RIGHT_TOP };
    let area =
        Area::new(Id::unique("checks")).order(Order::Middle).interactable(false).fade_in(false);
    // The scale bar and the tint's caption have the edges.
    let within = pane.shrink2(vec2(6.0, 28.0));
    area.pivot(corner).fixed_pos(corner.pos_in_rect(&within)).show(ui.ctx(), |ui| {
        let frame = Frame::new().fill(theme().backdrop.gamma_multiply(0.9)).corner_radius(4);
        frame.inner_margin(Margin::symmetric(6, 2)).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
            ui.set_max_width((within.width() - 12.0).max(40.0));
            ui.spacing_mut().item_spacing.y = 1.0;
            for (passed, words) in lines {
                let (sign, color) =
                    if passed { ('✓', theme().good) } else { ('✗', theme().error) };
                ui.label(RichText::new(format!("{sign} {words}")).small().color(color));
            }
        });
    });
}

/// Whether all pass, and the first that does not.
fn gist(checks: &[Check]) -> (bool, String) {
    let mut failures = checks.iter().filter(|check| !check.passed);
    let Some(first) = failures.next() else {
        return (true, "every rule passes · Shift lists them".to_owned());
    };
    match failures.count() {
        0 => (false, first.reading.clone()),
        more => (false, format!("{} · Shift lists {more} more", first.reading)),
    }
}
