//! Short captions over a view.

use eframe::egui::{FontId, Painter, Pos2, Rect, vec2};

use crate::base::color::Color;
use crate::ui::theme::{color32, theme};

/// A word on a dark plate, which reads over any map. Returns the plate.
pub(in crate::ui) fn badge(painter: &Painter, corner: Pos2, text: &str) -> Rect {
    let words = painter.layout_no_wrap(text.to_owned(), font(), theme().text);
    let plate = Rect::from_min_size(corner, words.size() + vec2(10.0, 4.0));
    painter.rect_filled(plate, 3, theme().backdrop.gamma_multiply(0.75));
    painter.galley(corner + vec2(5.0, 2.0), words, theme().text);
    plate
}

/// A badge that begins with the colours of a tint.
pub(in crate::ui) fn tint_badge(
    painter: &Painter,
    corner: Pos2,
    key: &[Color],
    text: &str,
) -> Rect {
    let plate = badge(painter, corner, &format!("{}{text}", "   ".repeat(key.len()) + " "));
    for (number, color) in key.iter().enumerate() {
        let middle = plate.left_center() + vec2(9.0 + 8.0 * number as f32, 0.0);
        painter.rect_filled(Rect::from_center_size(middle, vec2(8.0, 8.0)), 0, color32(*color));
    }
    plate
}

/// At the foot of a view, with as many of a hint's parts as fit. Those are joined by middle dots.
pub(in crate::ui) fn hint_badge(painter: &Painter, view: Rect, mut hint: &str) {
    let width = |text: &str| painter.layout_no_wrap(text.to_owned(), font(), theme().text).size().x;
    while width(hint) > view.width() - 26.0
        && let Some((fewer, _)) = hint.rsplit_once(" · ")
    {
        hint = fewer;
    }
    badge(painter, view.left_bottom() + vec2(8.0, -24.0), hint);
}

fn font() -> FontId {
    FontId::proportional(10.5)
}
