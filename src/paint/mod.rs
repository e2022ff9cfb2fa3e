//! Pictures of a world, shared by the window and the exports.

mod canvas;
mod close_up;
mod daylight;
mod layer;
mod line_cover;
mod map;
mod overlay;
mod palette;
mod patch;
mod pixel;
mod preview;
pub(crate) mod radar;
mod roads;
mod tints;
mod vista;
mod water;

pub(crate) use close_up::close_up;
pub(crate) use daylight::Daylight;
pub(crate) use layer::{Legend, MapLayer, Style};
pub(crate) use map::map;
pub(crate) use overlay::{Overlay, to_picture};
pub(crate) use palette::{ATLAS, Palette};
pub(crate) use patch::{DEEPEST_WATER, PATCH_SAMPLES, Patch, PatchMaker, natural};
pub(crate) use preview::{with_dots, with_markers};
pub(crate) use vista::{EYE_LEVEL, vistas};

/// Inter, under the SIL Open Font License; see `resources/fonts/`.
pub(crate) const FONT: &[u8] = include_bytes!("../../resources/fonts/Inter-Regular.otf");
