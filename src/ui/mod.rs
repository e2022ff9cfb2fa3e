//! The studio window. Panes and panels read the studio's state, and change it only by asking.

mod app;
mod background_job;
mod commands;
mod dock;
mod files;
mod ground_view;
mod launch;
mod mark;
mod markers;
mod menu_bar;
mod message;
mod panels;
mod panes;
mod prompts;
mod settings;
mod state;
mod theme;
mod tools;
mod welcome;
mod widgets;

use eframe::egui::ViewportBuilder;

pub use app::{HeadlessStudio, Lap};
use launch::Ending;
pub(crate) use launch::{Launch, StudioError};
pub use panes::view3d::{DrawTimes, time_drawing};

const APP_ID: &str = "landwright";
const ICON: &[u8] = include_bytes!("../../resources/desktop/landwright.png");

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
