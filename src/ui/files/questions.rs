//! The questions that keep edits from being lost.

use std::time::Duration;

use eframe::egui::{Context, Label, RichText, ScrollArea, Ui};
use similar::{DiffTag, TextDiff};

use crate::disk::Origin;
use crate::project::Draft;
use crate::ui::theme::{caption, theme};
use crate::ui::widgets::modal::{ask, choices};

/// More lines of difference than this are not read.
const MOST_LINES: usize = 400;
/// After this a rougher difference will do, since it is worked out on the UI thread.
const DIFF_TIME: Duration = Duration::from_millis(50);
const CONTEXT_LINES: usize = 2;

#[derive(Clone, Copy)]
pub(super) enum Decision {
    Keep,
    Discard,
    Undecided,
}

pub(super) fn unsaved(context: &Context) -> Option<Decision> {
    ask(context, "Save your edits?", 340.0, |ui| {
        ui.label("This region has changes that are not in its file.");
        choices(
            ui,
            &[
                ("Save", Decision::Keep),
                ("Discard", Decision::Discard),
                ("Cancel", Decision::Undecided),
            ],
        )
    })
}

pub(super) fn recovery(context: &Context, draft: &Draft) -> Option<Decision> {
    ask(context, "Recover your unsaved edits?", 860.0, |ui| {
        let name = match &draft.origin {
            Origin::File(path) | Origin::Heightmap(path) | Origin::Bundle(path) => {
                path.display().to_string()
            }
            Origin::Sample(sample) => format!("the {} sample", sample.name()),
        };
        ui.label(format!("Landwright ended before these edits to {name} were saved."));
        side_by_side(ui, [("As it was saved", &draft.stored), ("With your edits", &draft.text)]);
        for library in draft.libraries.keys() {
            ui.label(format!("The library {library} has unsaved edits too."));
        }
        choices(
            ui,
            &[
                ("Recover", Decision::Keep),
                ("Discard", Decision::Discard),
                ("Ask next time", Decision::Undecided),
            ],
        )
    })
}

/// Where two texts differ, with a few lines around.
fn side_by_side(ui: &mut Ui, versions: [(&str, &str); 2]) {
    let lines = versions.map(|(_, text)| Vec::from_iter(text.lines()));
    let changes = TextDiff::configure()
        .timeout(DIFF_TIME)
        .diff_slices(&lines[0], &lines[1])
        .grouped_ops(CONTEXT_LINES);
    let rows = |change: &similar::DiffOp| {
        let (tag, old, new) = change.as_tag_tuple();
        (0..old.len().max(new.len()))
            .map(move |row| (tag, [old.clone().nth(row), new.clone().nth(row)]))
    };
    // An empty row parts one place from the next.
    let rows = changes
        .iter()
        .flat_map(|group| group.iter().flat_map(rows).chain([(DiffTag::Equal, [None; 2])]));
    ui.columns(2, |columns| {
        for (ui, (heading, _)) in columns.iter_mut().zip(versions) {
            ui.label(caption(heading));
        }
    });
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (tag, numbers) in rows.take(MOST_LINES) {
            if numbers == [None; 2] {
                ui.separator();
            }
            ui.columns(2, |columns| {
                for (side, number) in numbers.into_iter().enumerate() {
                    let Some(number) = number else { continue };
                    let color = if tag == DiffTag::Equal {
                        theme().muted
                    } else {
                        [theme().warning, theme().good][side]
                    };
                    let text = RichText::new(format!("{:>4}  {}", number + 1, lines[side][number]))
                        .monospace()
                        .size(11.0);
                    columns[side].with_layout(Default::default(), |ui| {
                        ui.add(Label::new(text.color(color)).wrap())
                    });
                }
            });
        }
    });
}
