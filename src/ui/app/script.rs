//! What the command line asks for once the views have settled: commands, and then a screenshot.

use std::collections::VecDeque;
use std::path::PathBuf;

use eframe::egui::{Context, ViewportCommand};
use image::{DynamicImage, RgbaImage};

use super::Studio;
use crate::disk::save_screenshot;
use crate::ui::launch::{Ending, StudioError};
use crate::ui::prompts;
use crate::ui::state::Command;

/// Layout takes a few frames to come to rest after the last picture arrives.
const FRAMES_TO_SETTLE: u32 = 4;

pub(super) struct Script {
    commands: VecDeque<String>,
    screenshot: Option<PathBuf>,
    ending: Ending,
    settled_frames: u32,
}

impl Script {
    pub fn new(commands: Vec<String>, screenshot: Option<PathBuf>, ending: Ending) -> Self {
        Self { commands: commands.into(), screenshot, ending, settled_frames: 0 }
    }
}

impl Studio {
    pub(super) fn find_command(&self, words: &str) -> Option<Command> {
        prompts::find(words, &self.state).into_iter().next()
    }

    pub(super) fn follow_script(&mut self, context: &Context) {
        let script = &mut self.script;
        if !self.is_settled || script.commands.is_empty() && script.screenshot.is_none() {
            script.settled_frames = 0;
            return;
        }
        context.request_repaint();
        script.settled_frames = (script.settled_frames + 1) % FRAMES_TO_SETTLE;
        if script.settled_frames > 0 {
            return;
        }
        let Some(words) = script.commands.pop_front() else {
            if let Some(path) = script.screenshot.take() {
                capture(context, path, script.ending.clone());
            }
            return;
        };
        match self.find_command(&words) {
            Some(command) => command.perform(&mut self.state, context),
            None => {
                self.script.ending.get_or_init(|| StudioError::Script(words));
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }
}

fn capture(context: &Context, path: PathBuf, ending: Ending) {
    let window = context.clone();
    context.request_screenshot(move |captured| {
        let [width, height] = captured.size.map(|side| side as u32);
        let picture = RgbaImage::from_fn(width, height, |x, y| {
            image::Rgba(captured[(x as usize, y as usize)].to_array())
        });
        if let Err(error) = save_screenshot(&path, &DynamicImage::from(picture).into_rgb8()) {
            ending.get_or_init(|| error.into());
        }
        window.send_viewport_cmd(ViewportCommand::Close);
    });
}
