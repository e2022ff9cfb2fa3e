//! Anti-aliased drawing in a square of 100 units, at any size in pixels.

use image::{Rgba, RgbaImage};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::base::color::Color;

/// The outline of everything.
pub(super) const INK: Color = Color::hex(0x1d_2129);
const OUTLINE: f32 = 3.2;

pub(super) struct Pen {
    pixmap: Pixmap,
    transform: Transform,
}

pub(super) fn circle(x: f32, y: f32, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

pub(super) fn polygon(points: &[(f32, f32)]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points[0].0, points[0].1);
    for &(x, y) in &points[1..] {
        path.line_to(x, y);
    }
    path.close();
    path.finish()
}

pub(super) fn rectangle(left: f32, top: f32, width: f32, height: f32) -> Option<Path> {
    polygon(&[(left, top), (left + width, top), (left + width, top + height), (left, top + height)])
}

/// A doorway or a dome: upright sides under a round top.
pub(super) fn arch(middle: f32, top: f32, width: f32, height: f32) -> Option<Path> {
    let left = middle - width / 2.0;
    let right = middle + width / 2.0;
    let spring = top + height.min(width / 2.0);
    let handle = spring - (spring - top) * 4.0 / 3.0;
    let mut path = PathBuilder::new();
    path.move_to(left, top + height);
    path.line_to(left, spring);
    path.cubic_to(left, handle, right, handle, right, spring);
    path.line_to(right, top + height);
    path.close();
    path.finish()
}

fn paint(color: Color, opacity: u8) -> Paint<'static> {
    let [red, green, blue] = color.0;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

impl Pen {
    pub fn new(size: u32) -> Self {
        let pixmap = Pixmap::new(size, size).expect("a sprite has at least one pixel");
        Self { pixmap, transform: Transform::from_scale(size as f32 / 100.0, size as f32 / 100.0) }
    }

    /// Draws with the square of 100 shrunk to `side` and centred on `(x, y)`.
    pub fn within(&mut self, x: f32, y: f32, side: f32, draw: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer
            .pre_translate(x - side / 2.0, y - side / 2.0)
            .pre_scale(side / 100.0, side / 100.0);
        draw(self);
        self.transform = outer;
    }

    pub fn fill_with_opacity(&mut self, path: Option<&Path>, color: Color, opacity: u8) {
        if let Some(path) = path {
            self.pixmap.fill_path(
                path,
                &paint(color, opacity),
                FillRule::EvenOdd,
                self.transform,
                None,
            );
        }
    }

    pub fn fill(&mut self, path: Option<Path>, color: Color) {
        self.fill_with_opacity(path.as_ref(), color, 255);
    }

    pub fn stroke(&mut self, path: Option<&Path>, color: Color, width: f32) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            self.pixmap.stroke_path(path, &paint(color, 255), &stroke, self.transform, None);
        }
    }

    /// Filled and outlined.
    pub fn shape(&mut self, path: Option<Path>, color: Color) {
        self.fill_with_opacity(path.as_ref(), color, 255);
        self.stroke(path.as_ref(), INK, OUTLINE);
    }

    pub fn finish(self) -> RgbaImage {
        let side = self.pixmap.width();
        RgbaImage::from_fn(side, side, |x, y| {
            let pixel = self.pixmap.pixels()[(y * side + x) as usize].demultiply();
            Rgba([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
        })
    }
}
