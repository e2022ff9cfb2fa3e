//! What every question that the studio asks has in common.

use eframe::egui::{Context, Id, Key, Modal, Response, Ui};

pub(in crate::ui) fn ask<T>(
    context: &Context,
    title: &str,
    width: f32,
    body: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let shown = Modal::new(Id::unique(title)).show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 60.0));
        ui.spacing_mut().item_spacing.y = 9.0;
        ui.heading(title);
        body(ui)
    });
    shown.inner
}

/// A row of buttons. Escape takes the last.
pub(in crate::ui) fn choices<T: Copy>(ui: &mut Ui, options: &[(&str, T)]) -> Option<T> {
    let clicked = ui
        .horizontal(|ui| options.iter().filter(|(label, _)| ui.button(*label).clicked()).last())
        .inner;
    clicked
        .or(options.last().filter(|_| ui.input(|input| input.key_pressed(Key::Escape))))
        .map(|(_, choice)| *choice)
}

/// A field that has the keyboard unless a button does. Says whether Enter was pressed in it.
pub(in crate::ui) fn field(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    let edit =
        eframe::egui::TextEdit::singleline(text).desired_width(f32::INFINITY).hint_text(name);
    let field: Response = ui.add(edit).accessible_name(name);
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    entered
}
