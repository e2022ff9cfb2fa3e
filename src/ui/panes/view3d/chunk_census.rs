//! The figures that the chunk overlay shows: what is loaded, and how much of that is in view.

use eframe::egui::{Painter, Rect, vec2};

use super::renderer::Shot;
use crate::base::words::{counted, grouped};
use crate::chunk::Mesh;
use crate::ui::widgets::badge::{badge, tint_badge};

#[derive(Default)]
struct Tally {
    chunks: usize,
    triangles: usize,
}

impl Tally {
    fn add(&mut self, mesh: &Mesh) {
        self.chunks += 1;
        self.triangles += mesh.indices.len() / 3;
    }
}

fn mebibytes(bytes: usize) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

pub(super) fn show(painter: &Painter, pane: Rect, shot: &Shot) {
    let stream = &shot.stream;
    let palette = &shot.scenery.palette;
    let mut loaded = Tally::default();
    let mut seen = Tally::default();
    for (&id, (_, mesh)) in &stream.meshes {
        loaded.add(mesh);
        if shot.may_see(id) {
            seen.add(mesh);
        }
    }
    let used = mebibytes(stream.bytes());
    let most = mebibytes(stream.window.reach.bytes);
    let lines = [
        format!(
            "{} of {} cells loaded: {}, {used:.1} of {most} MiB",
            counted(loaded.chunks, "chunk"),
            stream.window.tiling.size,
            counted(loaded.triangles, "triangle")
        ),
        format!("{} in view: {}", grouped(seen.chunks), counted(seen.triangles, "triangle")),
    ];
    let mut corner = pane.left_top() + vec2(8.0, 8.0);
    for line in &lines {
        corner.y = badge(painter, corner, line).bottom() + 2.0;
    }
    for level in 0..=stream.window.tiling.coarsest() {
        let count = stream.meshes.values().filter(|(held, _)| *held == level).count();
        if count > 0 {
            let color = palette.category(level as usize);
            let words = format!("level {level}: {}", grouped(count));
            corner.y = tint_badge(painter, corner, &[color], &words).bottom() + 2.0;
        }
    }
}
