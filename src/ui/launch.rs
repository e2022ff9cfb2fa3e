//! How the studio is started, and how it ends.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::disk::{DiskError, Origin};
use crate::spec::Edit;
use crate::sprite::SpriteMode;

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
pub(super) type Ending = Arc<OnceLock<StudioError>>;
