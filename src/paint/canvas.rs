//! Lines, shapes and lettering over an opaque picture.

use image::{Rgba, RgbaImage};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform,
};

use super::FONT;
use crate::base::color::Color;

pub(super) struct Canvas(pub RgbaImage);

impl Canvas {
    pub fn filled(width: u32, height: u32, Color([red, green, blue]): Color) -> Self {
        Self(RgbaImage::from_pixel(width, height, Rgba([red, green, blue, 255])))
    }

    fn draw(
        &mut self,
        path: Option<Path>,
        color: Color,
        opacity: u8,
        draw: impl FnOnce(PixmapMut, &Path, &Paint),
    ) {
        let (width, height) = self.0.dimensions();
        let [red, green, blue] = color.0;
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, opacity);
        if let (Some(path), Some(pixmap)) =
            (path, PixmapMut::from_bytes(&mut self.0, width, height))
        {
            draw(pixmap, &path, &paint);
        }
    }

    pub fn fill(&mut self, path: Option<Path>, color: Color, opacity: u8) {
        self.draw(path, color, opacity, |mut pixmap, path, paint| {
            pixmap.fill_path(path, paint, FillRule::Winding, Transform::identity(), None);
        });
    }

    pub fn stroke(&mut self, path: Option<Path>, color: Color, opacity: u8, width: f32) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.draw(path, color, opacity, |mut pixmap, path, paint| {
            pixmap.stroke_path(path, paint, &stroke, Transform::identity(), None);
        });
    }

    /// One line of text, centred on `x`, with its baseline at `y`.
    pub fn label(&mut self, text: &str, (x, y): (f32, f32), size: f32, color: Color) {
        let font = FontRef::new(FONT).expect("the built-in font is valid");
        let size = Size::new(size);
        let location = LocationRef::default();
        let mut letters = Letters { path: PathBuilder::new(), left: 0.0 };
        for glyph in text.chars().filter_map(|letter| font.charmap().map(letter)) {
            let Some(outline) = font.outline_glyphs().get(glyph) else { continue };
            let drawn = outline.draw(DrawSettings::unhinted(size, location), &mut letters);
            if drawn.is_ok() {
                letters.left +=
                    font.glyph_metrics(size, location).advance_width(glyph).unwrap_or_default();
            }
        }
        let upright = Transform::from_row(1.0, 0.0, 0.0, -1.0, x - letters.left / 2.0, y);
        self.fill(letters.path.finish().and_then(|path| path.transform(upright)), color, 255);
    }
}

/// A closed path through points.
pub(super) fn polygon(points: impl IntoIterator<Item = (f32, f32)>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.close();
    path.finish()
}

struct Letters {
    path: PathBuilder,
    left: f32,
}

impl OutlinePen for Letters {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
