//! Asks for a path with the system's dialog or, where there is none, with a text field.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use eframe::egui::Context;
use rfd::{AsyncFileDialog, FileHandle};

use super::paths::{region_file, typed_path};
use crate::disk::parent_of;
use crate::raster;
use crate::spec::Edit;
use crate::ui::theme::theme;
use crate::ui::widgets::modal::{ask, choices, field};

/// A system with no file dialog answers "cancelled" at once. No person is this quick.
const TOO_QUICK: Duration = Duration::from_millis(400);

/// What a path is being asked for.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::ui) enum Purpose {
    Open,
    Heightmap,
    Save,
    Baseline,
    ExportFolder,
    ExportZip,
    Asset(Asset),
}

/// A path that is to be written at a key.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::ui) struct Asset {
    pub key: String,
    /// An edit that must come first.
    pub first: Option<Edit>,
    /// The library that has the key, unless the region does.
    pub library: Option<String>,
}

impl Asset {
    pub fn at(key: String) -> Self {
        Self { key, first: None, library: None }
    }

    fn is_a_folder(&self) -> bool {
        matches!(&*self.key, "sprites.authored" | "sprites.alternative")
    }
}

impl Purpose {
    fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a region, a bundle or a heightmap",
            Self::Heightmap => "Choose a heightmap to start from",
            Self::Save => "Save the region",
            Self::Baseline => "Choose a bundle's zip, or its manifest.json",
            Self::ExportFolder => "Export a bundle into a folder",
            Self::ExportZip => "Export a bundle as a zip",
            Self::Asset(asset) if asset.is_a_folder() => "Choose a folder",
            Self::Asset(..) => "Choose a file",
        }
    }
}

pub(super) enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

pub(super) struct Picker {
    pub purpose: Purpose,
    /// Yields none if the system had no dialog to show.
    native: Option<Receiver<Option<Answer>>>,
    typed: String,
}

impl Picker {
    pub fn typed(purpose: Purpose, suggestion: &Path) -> Self {
        Self { purpose, native: None, typed: suggestion.to_string_lossy().into_owned() }
    }

    pub fn native(purpose: Purpose, suggestion: &Path, context: &Context) -> Self {
        let folder = if matches!(
            purpose,
            Purpose::Open | Purpose::Heightmap | Purpose::Baseline | Purpose::Asset(..)
        ) {
            suggestion
        } else {
            parent_of(suggestion)
        };
        let dialog = AsyncFileDialog::new().set_title(purpose.title()).set_directory(folder);
        let named = dialog
            .clone()
            .set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy());
        // Made here and awaited elsewhere: some systems want it made on the UI thread.
        let asking: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match &purpose {
            Purpose::Open | Purpose::Heightmap | Purpose::Baseline => {
                let mut dialog = dialog;
                for (name, endings) in opening_filters(std::env::consts::OS) {
                    dialog = dialog.add_filter(name, &endings);
                }
                Box::pin(dialog.pick_file())
            }
            Purpose::Save => Box::pin(named.add_filter("Region", &["yml", "yaml"]).save_file()),
            Purpose::ExportZip => Box::pin(named.add_filter("Zip", &["zip"]).save_file()),
            Purpose::Asset(asset) if !asset.is_a_folder() => Box::pin(dialog.pick_file()),
            Purpose::ExportFolder | Purpose::Asset(..) => Box::pin(dialog.pick_folder()),
        };
        let (outbox, answer) = channel();
        let context = context.clone();
        let began = Instant::now();
        std::thread::spawn(move || {
            let answer = match pollster::block_on(asking) {
                Some(file) => Some(Answer::Chosen(file.path().to_owned())),
                None if began.elapsed() > TOO_QUICK => Some(Answer::Cancelled),
                None => None,
            };
            let _ = outbox.send(answer);
            context.request_repaint();
        });
        Self { native: Some(answer), ..Self::typed(purpose, suggestion) }
    }

    fn would_replace_another(&self, chosen: &Path) -> bool {
        let file = region_file(chosen.to_owned());
        self.purpose == Purpose::Save && file != chosen && file.exists()
    }

    pub fn poll(&mut self, context: &Context) -> Option<Answer> {
        if let Some(native) = &self.native {
            match native.try_recv().ok()? {
                // The system has asked about replacing the name as it was typed, and not as it is completed.
                Some(Answer::Chosen(path)) if self.would_replace_another(&path) => {
                    self.typed = region_file(path).to_string_lossy().into_owned();
                    self.native = None;
                }
                Some(answer) => return Some(answer),
                None => self.native = None,
            }
        }
        let title = self.purpose.title();
        ask(context, title, 520.0, |ui| {
            let entered = field(ui, "Path", &mut self.typed);
            let mut path = typed_path(&self.typed, None);
            if self.purpose == Purpose::Save {
                path = region_file(path);
            }
            let replaces = self.purpose == Purpose::Save && path.is_file();
            if replaces {
                ui.colored_label(theme().warning, "A file of this name is there already.");
            }
            let verb =
                if replaces { "Replace" } else { title.split(' ').next().unwrap_or_default() };
            match choices(ui, &[(verb, true), ("Cancel", false)]) {
                Some(true) => Some(Answer::Chosen(path)),
                Some(false) => Some(Answer::Cancelled),
                // Enter alone never replaces a file.
                None if entered && !replaces => Some(Answer::Chosen(path)),
                None => None,
            }
        })
    }
}

/// macOS merges all filters into one, in which "All files" allows nothing more, so there it gets none.
fn opening_filters(system: &str) -> Vec<(&'static str, Vec<&'static str>)> {
    if system == "macos" {
        return Vec::new();
    }
    let openable = [&["yml", "yaml", "zip", "json"][..], &raster::EXTENSIONS].concat();
    vec![("Regions, bundles and heightmaps", openable), ("All files", vec!["*"])]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_file_can_be_chosen_on_every_system() {
        assert!(opening_filters("macos").is_empty());
        for system in ["linux", "windows"] {
            assert!(opening_filters(system).iter().any(|(_, endings)| endings == &["*"]));
        }
    }

    #[test]
    fn a_name_that_is_completed_to_another_file_s_is_asked_about() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("isle.yml"), "mine").unwrap();
        let picker = Picker::typed(Purpose::Save, folder.path());
        let asks = |name: &str| picker.would_replace_another(&folder.path().join(name));
        assert_eq!(["isle", "isle.yml", "other"].map(asks), [true, false, false]);
    }
}
