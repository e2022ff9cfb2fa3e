//! Saves the window once every view has settled, and then closes it.

use std::path::PathBuf;

use eframe::egui::{Context, ViewportCommand};
use image::{DynamicImage, RgbaImage};

use crate::disk::write_atomically;
use crate::raster::encode_png;
use crate::ui::Ending;

/// Layout takes a few frames to come to rest after the last picture arrives.
const FRAMES_TO_SETTLE: u32 = 4;

pub(super) struct Screenshot {
    path: PathBuf,
    ending: Ending,
    settled_frames: u32,
}

impl Screenshot {
    pub fn new(path: PathBuf, ending: Ending) -> Self {
        Self { path, ending, settled_frames: 0 }
    }

    /// Returns itself until the picture has been asked for.
    pub fn advance(mut self, context: &Context, unsettled: bool) -> Option<Self> {
        self.settled_frames = if unsettled { 0 } else { self.settled_frames + 1 };
        if !unsettled {
            context.request_repaint();
        }
        if self.settled_frames < FRAMES_TO_SETTLE {
            return Some(self);
        }
        let window = context.clone();
        context.request_screenshot(move |captured| {
            let [width, height] = captured.size.map(|side| side as u32);
            let picture = RgbaImage::from_fn(width, height, |x, y| {
                image::Rgba(captured[(x as usize, y as usize)].to_array())
            });
            if let Err(error) =
                write_atomically(&self.path, &encode_png(DynamicImage::from(picture).into_rgb8()))
            {
                self.ending.get_or_init(|| error.into());
            }
            window.send_viewport_cmd(ViewportCommand::Close);
        });
        None
    }
}
