//! A menu that may have more items than the window has room for.

use eframe::egui::{ScrollArea, Ui};

/// It scrolls only once it is nearly as tall as the window.
pub(in crate::ui) fn long_menu<T>(ui: &mut Ui, items: impl FnOnce(&mut Ui) -> T) -> T {
    let height = 0.85 * ui.ctx().content_rect().height();
    ui.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, items).inner
}
