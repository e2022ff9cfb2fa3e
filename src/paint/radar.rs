//! The radar's layout, and the radar as a picture.

use image::RgbaImage;
use tiny_skia::PathBuilder;

use super::canvas::{Canvas, polygon};
use crate::base::color::Color;
use crate::base::geometry::Point;
use crate::grade::{CRUMMY, GOOD, Grade, Verdict};
use crate::spec::{Axis, Word};

/// Where `score` lies on an axis's spoke. The first spoke points north, and the rest go clockwise.
pub(crate) fn spoke(axis: Axis, score: f64) -> Point {
    Point::toward(360.0 * axis as usize as f64 / Axis::ALL.len() as f64) * score
}

pub(crate) fn short_name(axis: Axis) -> &'static str {
    ["Range", "Contrast", "Peaks", "Biomes", "Palette", "Horizon", "No repeats"][axis as usize]
}

pub(crate) fn picture(grade: &Grade) -> RgbaImage {
    const INK: Color = Color::hex(0x25_2a33);
    const FAINT: Color = Color::hex(0x9a_a1ac);
    // In pixels.
    const CENTRE_X: f32 = 320.0;
    const CENTRE_Y: f32 = 330.0;
    const RADIUS: f64 = 190.0;
    let tint = |verdict| [0xd2_4a43, 0xd9_9a1e, 0x2f_9461].map(Color::hex)[verdict as usize];
    let pixel = |axis: Axis, score: f64| {
        let at = spoke(axis, score) * RADIUS;
        (CENTRE_X + at.x as f32, CENTRE_Y + at.z as f32)
    };
    let mut canvas = Canvas::filled(640, 600, Color::WHITE);
    for (score, verdict) in
        [(1.0, Verdict::Good), (GOOD, Verdict::Marginal), (CRUMMY, Verdict::Crummy)]
    {
        let ring = || polygon(Axis::ALL.iter().map(|&axis| pixel(axis, score)));
        canvas.fill(ring(), tint(verdict).mix(Color::WHITE, 0.88), 255);
        canvas.stroke(ring(), tint(verdict), 110, 1.0);
    }
    let shape = || polygon(grade.axes.iter().map(|axis| pixel(axis.id, axis.score)));
    canvas.fill(shape(), tint(grade.verdict), 70);
    canvas.stroke(shape(), tint(grade.verdict), 255, 2.5);
    for axis in &grade.axes {
        canvas.stroke(polygon([pixel(axis.id, 0.0), pixel(axis.id, 1.0)]), FAINT, 90, 1.0);
        let color = if axis.counts() { tint(Verdict::of(axis.score)) } else { FAINT };
        let (x, y) = pixel(axis.id, axis.score);
        let label = pixel(axis.id, 1.27);
        canvas.fill(PathBuilder::from_circle(x, y, 5.0), color, 255);
        canvas.label(short_name(axis.id), label, 17.0, INK);
        canvas.label(&axis.standing(), (label.0, label.1 + 20.0), 15.0, color);
    }
    canvas.label(
        &format!("{} · {:.2}", grade.verdict.name(), grade.score),
        (CENTRE_X, 44.0),
        26.0,
        tint(grade.verdict),
    );
    canvas.0
}
