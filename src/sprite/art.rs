//! Decodes authored art, and cuts each sprite out of its picture.

use std::collections::BTreeSet;
use std::sync::Arc;

use image::{GenericImageView, RgbaImage};

use super::scaling::fitted;
use super::sheet::Part;
use super::sources::{ArtSource, Sources, unusable_art};
use super::{LARGEST, aseprite};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::{ART_PIXELS, PROBLEMS, SPRITE_SIDE};
use crate::raster::{RasterError, decode_picture};
use crate::spec::{Pivot, PixelRect};

#[derive(Debug, PartialEq)]
pub(crate) struct Art {
    pub path: String,
    /// The width and the height of a frame, as it was drawn.
    pub size: (u32, u32),
    /// How many frames its file holds. None for a part of a sheet.
    pub strip_frames: Option<usize>,
    /// The first frame, made smaller if it is larger than any sprite is shown.
    pub(super) picture: Arc<RgbaImage>,
    /// Every frame as it was drawn. They are kept only for an atlas of native sizes.
    pub(super) frames: Vec<Arc<RgbaImage>>,
    /// What its file or its sheet says.
    pub(super) pivot: Option<Pivot>,
}

type Decoded = Result<(RgbaImage, Option<Pivot>), String>;

pub(super) struct ArtLoader<'a> {
    sources: &'a Sources,
    /// The sheets that were decoded last, the newest first, since each serves many sprites.
    recent: Vec<(&'a str, Arc<Decoded>)>,
    kept_pixels: u64,
    used: BTreeSet<&'a str>,
    remarks: Vec<Diagnostic>,
}

/// As many as a catalog is likely to go back and forth between.
const RECENT_SHEETS: usize = 8;

impl<'a> ArtLoader<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self {
            sources,
            recent: Vec::new(),
            kept_pixels: 0,
            used: BTreeSet::new(),
            remarks: Vec::new(),
        }
    }

    /// None, with a warning, if the art cannot be used. `name` is the sprite's.
    pub fn load(&mut self, source: &'a ArtSource, name: &str) -> Option<Art> {
        let decoded = self.decoded(source)?;
        let art = match &*decoded {
            Ok((picture, pivot)) => self.cut(source, name, picture, *pivot),
            Err(cause) => Err(cause.clone()),
        };
        match &art {
            Ok(_) => _ = self.used.insert(&source.path),
            Err(cause) => self.remark(unusable_art(&source.path, cause)),
        }
        art.ok()
    }

    /// What there is to say, and the files that gave no art.
    pub fn finish(self) -> (Vec<Diagnostic>, Vec<String>) {
        let unused = self.sources.files.keys().filter(|path| !self.used.contains(path.as_str()));
        (self.remarks, unused.cloned().collect())
    }

    fn remark(&mut self, remark: Diagnostic) {
        if self.remarks.len() < PROBLEMS && !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    /// None for a file that could not be read, which has been warned of.
    fn decoded(&mut self, source: &'a ArtSource) -> Option<Arc<Decoded>> {
        if let Some((_, known)) = self.recent.iter().find(|(path, _)| *path == source.path) {
            return Some(known.clone());
        }
        let decoded = Arc::new(decode(self.sources.files.get(&source.path)?));
        if !matches!(source.part, Part::Whole(_)) {
            self.recent.insert(0, (&source.path, decoded.clone()));
            self.recent.truncate(RECENT_SHEETS);
        }
        Some(decoded)
    }

    fn cut(
        &mut self,
        source: &ArtSource,
        name: &str,
        picture: &RgbaImage,
        pivot_in_file: Option<Pivot>,
    ) -> Result<Art, String> {
        let path = source.path.clone();
        let rectangles =
            source.part.frames(picture.dimensions()).map_err(|why| format!("for {name}, {why}"))?;
        let size = (rectangles[0].width, rectangles[0].height);
        let count = rectangles.len();
        let keeps_frames = self.sources.keeps_frames;
        let pixels = u64::from(size.0) * u64::from(size.1);
        self.kept_pixels +=
            if keeps_frames { pixels * count as u64 } else { pixels.min(LARGEST.pow(2).into()) };
        if self.kept_pixels > ART_PIXELS {
            return Err(format!("with it, the art has over {} million pixels", ART_PIXELS >> 20));
        }
        if source.part == Part::Whole(None) && count > 1 {
            let message = format!("`{path}` is taken for a strip of {count} frames");
            let hint = format!(
                "to say so, give {name} `frames: {count}` in its catalog or under `sprites.frames`; 1 keeps it whole"
            );
            self.remark(Diagnostic::notice(message).with_hint(hint).about("sprites"));
        }
        let frame = |&PixelRect { x, y, width, height }: &PixelRect| {
            Arc::new(picture.view(x, y, width, height).to_image())
        };
        let first = frame(&rectangles[0]);
        let is_large = size.0.max(size.1) > LARGEST;
        let is_whole = size == picture.dimensions();
        Ok(Art {
            path,
            size,
            strip_frames: matches!(source.part, Part::Whole(_)).then_some(count),
            picture: if is_large { Arc::new(fitted(&first, LARGEST)) } else { first },
            frames: if keeps_frames { rectangles.iter().map(frame).collect() } else { Vec::new() },
            pivot: source.pivot.or(pivot_in_file.filter(|_| is_whole)),
        })
    }
}

fn decode(bytes: &[u8]) -> Decoded {
    if aseprite::starts(bytes) {
        return aseprite::decode(bytes);
    }
    let fits = |width: u32, height: u32| match (width.min(height), width.max(height)) {
        (0, _) => Err(RasterError::new("it has no pixels", "")),
        (_, ..=SPRITE_SIDE) => Ok(()),
        _ => Err(RasterError::new(format!("it is over {SPRITE_SIDE} pixels across"), "")),
    };
    let picture = decode_picture(bytes, fits).map_err(|error| error.cause)?;
    Ok((picture.into_rgba8(), None))
}
