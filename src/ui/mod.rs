//! The studio window. A pane reads the project and asks for changes; only [`app`] makes them.

mod app;
mod background;
mod commands;
mod diagnosis;
mod dock;
mod files;
mod gallery;
mod icons;
mod inspector;
mod maps;
mod markers;
mod modal;
mod outline;
mod problems;
mod prompt;
mod radar;
mod readout;
mod settings;
mod status;
mod studies;
mod text;
mod theme;
mod view3d;
mod workspace;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use eframe::egui::ViewportBuilder;

use crate::disk::{DiskError, Origin};
use crate::spec::Edit;
use crate::sprite::SpriteMode;
pub use app::{HeadlessStudio, Lap};

const APP_ID: &str = "landwright";
const ICON: &[u8] = include_bytes!("../../resources/desktop/landwright.png");

/// What the command line asks of the studio.
#[derive(Default)]
pub(crate) struct Launch {
    pub origin: Option<Origin>,
    pub edits: Vec<Edit>,
    pub sprites: SpriteMode,
    pub screenshot: Option<PathBuf>,
    pub window: Option<[u16; 2]>,
    /// Commands, as they would be typed in the palette.
    pub script: Vec<String>,
    /// The folder of the designer's themes and of unsaved drafts.
    pub home: Option<PathBuf>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StudioError {
    #[error("cannot open a window: {0}")]
    Window(String),
    #[error("no command that is possible now matches `{0}`")]
    Script(String),
    #[error(transparent)]
    Disk(#[from] DiskError),
}

/// Why the studio ended badly, for the command line to report.
type Ending = Arc<OnceLock<StudioError>>;

pub(crate) fn run(mut launch: Launch) -> Result<(), StudioError> {
    // A screenshot must not depend on the designer's settings, nor change them.
    let scratch = launch.screenshot.as_ref().and_then(|_| tempfile::tempdir().ok());
    launch.home = eframe::storage_dir(APP_ID).filter(|_| launch.screenshot.is_none());
    let size = launch.window.unwrap_or([1440, 900]).map(f32::from);
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            .with_app_id(APP_ID)
            .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default())
            .with_inner_size(size)
            .with_drag_and_drop(true),
        persist_window: launch.window.is_none(),
        persistence_path: scratch.as_ref().map(|folder| folder.path().join("settings")),
        ..Default::default()
    };
    let ending = Ending::default();
    let create = Box::new(|creation: &eframe::CreationContext| {
        Ok(Box::new(app::Studio::new(creation, launch, ending.clone())?) as _)
    });
    eframe::run_native("Landwright", options, create).map_err(|error| {
        // The window library's errors begin with a place in its own source.
        StudioError::Window(error.to_string().rsplit(": ").next().unwrap_or_default().to_owned())
    })?;
    ending.get().cloned().map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests;
