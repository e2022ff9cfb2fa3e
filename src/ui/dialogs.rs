//! The questions that the studio asks.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use eframe::egui::{Context, Key, Modal, RichText, ScrollArea, TextEdit, Ui};
use rfd::{AsyncFileDialog, FileHandle};

use super::files::Purpose;
use super::theme::{THEME, caption, muted};
use crate::disk::parent_of;
use crate::raster;

/// A system with no file dialog answers "cancelled" at once. No person is this quick.
const TOO_QUICK: Duration = Duration::from_millis(400);

pub(super) enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

/// Asks for a path with the system's dialog or, where there is none, with a text field.
pub(super) struct Picker {
    pub purpose: Purpose,
    /// Yields none if the system had no dialog to show.
    native: Option<Receiver<Option<Answer>>>,
    typed: String,
}

fn title(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Open => "Open a region or a heightmap",
        Purpose::Save => "Save the region",
        Purpose::ExportFolder => "Export a bundle into a folder",
        Purpose::ExportZip => "Export a bundle as a zip",
    }
}

fn ask<T>(
    context: &Context,
    title: &str,
    width: f32,
    body: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let shown = Modal::new(eframe::egui::Id::unique(title)).show(context, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 9.0;
        ui.heading(title);
        body(ui)
    });
    shown.inner
}

/// A row of buttons. Escape takes the last.
fn choices<T: Copy>(ui: &mut Ui, options: &[(&str, T)]) -> Option<T> {
    let clicked = ui
        .horizontal(|ui| options.iter().filter(|(label, _)| ui.button(*label).clicked()).last())
        .inner;
    clicked
        .or(options.last().filter(|_| ui.input(|input| input.key_pressed(Key::Escape))))
        .map(|(_, choice)| *choice)
}

impl Picker {
    pub fn typed(purpose: Purpose, suggestion: PathBuf) -> Self {
        Self { purpose, native: None, typed: suggestion.to_string_lossy().into_owned() }
    }

    pub fn native(purpose: Purpose, suggestion: PathBuf, context: &Context) -> Self {
        let folder = if purpose == Purpose::Open { &suggestion } else { parent_of(&suggestion) };
        let dialog = AsyncFileDialog::new().set_title(title(purpose)).set_directory(folder);
        let named = dialog
            .clone()
            .set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy());
        let openable = [&["yml", "yaml"][..], &raster::EXTENSIONS].concat();
        // Made here and awaited elsewhere: some systems want it made on the UI thread.
        let asking: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match purpose {
            Purpose::Open => Box::pin(
                dialog
                    .add_filter("Regions and heightmaps", &openable)
                    .add_filter("All files", &["*"])
                    .pick_file(),
            ),
            Purpose::Save => Box::pin(named.add_filter("Region", &["yml", "yaml"]).save_file()),
            Purpose::ExportFolder => Box::pin(dialog.pick_folder()),
            Purpose::ExportZip => Box::pin(named.add_filter("Zip", &["zip"]).save_file()),
        };
        let ((outbox, answer), context, began) = (channel(), context.clone(), Instant::now());
        std::thread::spawn(move || {
            let chosen =
                pollster::block_on(asking).map(|file| Answer::Chosen(file.path().to_owned()));
            let _ =
                outbox.send(chosen.or((began.elapsed() > TOO_QUICK).then_some(Answer::Cancelled)));
            context.request_repaint();
        });
        Self { native: Some(answer), ..Self::typed(purpose, suggestion) }
    }

    pub fn poll(&mut self, context: &Context) -> Option<Answer> {
        if let Some(native) = &self.native {
            match native.try_recv().ok()? {
                Some(answer) => return Some(answer),
                None => self.native = None,
            }
        }
        ask(context, title(self.purpose), 520.0, |ui| {
            let field = ui
                .add(TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY))
                .accessible_name("Path");
            let entered = ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let path = Path::new(self.typed.trim().trim_matches('"'));
            let path = path
                .strip_prefix("~")
                .ok()
                .zip(std::env::home_dir())
                .map_or(path.to_owned(), |(rest, home)| home.join(rest));
            let replaces = self.purpose == Purpose::Save && path.is_file();
            if replaces {
                ui.colored_label(THEME.warning, "A file of this name is there already.");
            }
            // Enter alone never replaces a file.
            let verb = if replaces {
                "Replace"
            } else {
                title(self.purpose).split(' ').next().unwrap_or_default()
            };
            match choices(ui, &[(verb, true), ("Cancel", false)])
                .or((entered && !replaces).then_some(true))?
            {
                true => std::path::absolute(path).ok().map(Answer::Chosen),
                false => Some(Answer::Cancelled),
            }
        })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Unsaved {
    Save,
    Discard,
    Stay,
}

pub(super) fn unsaved(context: &Context) -> Option<Unsaved> {
    ask(context, "Save your edits?", 340.0, |ui| {
        ui.label("This region has changes that are not in its file.");
        choices(
            ui,
            &[("Save", Unsaved::Save), ("Discard", Unsaved::Discard), ("Cancel", Unsaved::Stay)],
        )
    })
}

/// Whether to keep the unsaved edits rather than the file's new text.
pub(super) fn conflict(context: &Context, edited: &str, on_disk: &str) -> Option<bool> {
    ask(context, "The file changed while you had unsaved edits", 820.0, |ui| {
        ui.columns(2, |columns| {
            for (ui, (heading, own, other)) in columns.iter_mut().zip([
                ("Only in the studio", edited, on_disk),
                ("Only in the file", on_disk, edited),
            ]) {
                ui.label(caption(heading));
                let shared: std::collections::HashSet<&str> = other.lines().collect();
                let lines = (1..).zip(own.lines()).filter(|(_, line)| !shared.contains(line));
                let lines: Vec<_> =
                    lines.map(|(number, line)| format!("{number:>4}  {line}")).collect();
                ScrollArea::vertical()
                    .id_salt(heading)
                    .max_height(300.0)
                    .show(ui, |ui| ui.label(RichText::new(lines.join("\n")).monospace()));
            }
        });
        ui.label(muted("If you take the file, Undo brings your edits back."));
        choices(ui, &[("Take the file", false), ("Keep my edits", true)])
    })
}
