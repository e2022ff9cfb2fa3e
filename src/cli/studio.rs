//! `landwright [REGION]`

use std::path::PathBuf;

use super::{Context, Failure, Finding};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, its folder, a bundle, or a heightmap to start from [default: the last region, or a choice of samples]
    region: Option<PathBuf>,
    /// Save the window as a PNG once every view has settled, then exit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Run what the command palette finds for these words, once the views have settled. May be repeated
    #[arg(long, value_name = "WORDS")]
    run: Vec<String>,
    /// The size of the window
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = window_size)]
    window: Option<[u16; 2]>,
}

fn window_size(text: &str) -> Result<[u16; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|pixels| (320..=8192).contains(pixels));
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Some(width) = side(width)
        && let Some(height) = side(height)
    {
        return Ok([width, height]);
    }
    Err("give two sides from 320 to 8192, as in 1440x900")
}

impl Args {
    pub fn is_given(&self) -> bool {
        self.region.is_some()
            || self.screenshot.is_some()
            || self.window.is_some()
            || !self.run.is_empty()
    }
}

const WITHOUT_A_WINDOW: &str = "`new`, `check`, `grade` and `export` need no window; see --help";

#[cfg(feature = "gui")]
pub(super) fn run(args: Args, context: &Context) -> Result<Finding, Failure> {
    use crate::disk::Origin;
    use crate::ui::{self, Launch, StudioError};

    let origin = args.region.map(|path| Origin::at(&std::path::absolute(&path).unwrap_or(path)));
    // It is opened here first, so that a mistyped command or path is reported without opening a window.
    if let Some(origin) = &origin {
        origin.open()?;
    }
    let Args { screenshot, window, run: script, .. } = args;
    let launch = Launch {
        origin,
        edits: context.overrides.edits(),
        sprites: context.overrides.sprite_mode(),
        screenshot,
        window,
        script,
        home: None,
    };
    match ui::run(launch) {
        Ok(()) => Ok(Finding::Passed),
        Err(error @ StudioError::Window(_)) => {
            Err(Failure::Other(format!("{error}\n{WITHOUT_A_WINDOW}")))
        }
        Err(error) => Err(Failure::Other(error.to_string())),
    }
}

#[cfg(not(feature = "gui"))]
pub(super) fn run(_args: Args, _context: &Context) -> Result<Finding, Failure> {
    Err(Failure::Other(format!("this build has no studio window\n{WITHOUT_A_WINDOW}")))
}
