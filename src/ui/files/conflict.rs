//! Asks which value to keep, where an outside save and an unsaved edit have changed the same key.

use eframe::egui::{Button, Context, Label, RichText, ScrollArea, Ui, vec2};

use crate::project::{Clash, Merge, OWN, Side};
use crate::ui::theme::{caption, muted, theme};
use crate::ui::widgets::modal::{ask, choices};

/// A longer value is cut short.
const LONGEST_VALUE: usize = 600;

#[derive(Default)]
pub(super) struct ConflictQuestion {
    /// One for each clash.
    sides: Vec<Side>,
    /// The choices that were last made could not be written together.
    is_refused: bool,
}

impl ConflictQuestion {
    /// The merged text, once the designer has chosen. `file` is the name of the file that changed.
    pub fn show(&mut self, context: &Context, file: &str, merge: &Merge) -> Option<String> {
        self.sides.resize(merge.clashes.len(), Side::Mine);
        let subject = if file == OWN { "The file" } else { file };
        ask(context, &format!("{subject} changed while you had unsaved edits"), 720.0, |ui| {
            ui.label("Both sides changed what is listed here. Everything else from both is kept.");
            ui.columns(3, |columns| {
                for (ui, heading) in columns.iter_mut().zip(["Key", "In the file", "Mine"]) {
                    ui.label(caption(heading));
                }
            });
            ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
                for (clash, side) in merge.clashes.iter().zip(&mut self.sides) {
                    row(ui, clash, side);
                }
            });
            if self.is_refused {
                ui.colored_label(theme().warning, "These cannot be mixed. Take all from one side.");
            }
            ui.label(muted("Undo brings your own text back."));
            let options = [
                ("Take all from the file", Some(Side::Theirs)),
                ("Keep all of mine", Some(Side::Mine)),
                ("Merge as chosen", None),
            ];
            if let Some(side) = choices(ui, &options)? {
                self.sides.fill(side);
            }
            let text = merge.text(&self.sides);
            self.is_refused = text.is_none();
            self.sides.clear();
            text
        })
    }
}

fn row(ui: &mut Ui, Clash { key, mine, theirs }: &Clash, chosen: &mut Side) {
    ui.columns(3, |columns| {
        columns[0].with_layout(Default::default(), |ui| ui.add(Label::new(key).wrap()));
        let sides = [(Side::Theirs, theirs, "the file's"), (Side::Mine, mine, "my")];
        for (ui, (side, value, whose)) in columns[1..].iter_mut().zip(sides) {
            let words = RichText::new(String::from_iter(value.chars().take(LONGEST_VALUE)));
            let button = Button::new(words.monospace()).selected(*chosen == side).wrap();
            let button = ui.add(button.min_size(vec2(ui.available_width(), 22.0)));
            if button.accessible_name(format!("Take {whose} {key}")).clicked() {
                *chosen = side;
            }
        }
    });
}
