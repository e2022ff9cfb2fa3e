//! The figures that the chunk overlay shows: what is loaded, and how much of that is in view.

use eframe::egui::{Painter, Rect, vec2};

use super::renderer::Shot;
use crate::base::words::{counted, grouped};
use crate::ui::widgets::badge::{badge, tint_badge};

pub(super) fn show(painter: &Painter, pane: Rect, shot: &Shot) {
    let stream = &shot.stream;
    let palette = &shot.scenery.palette;
    let triangles = |only_seen: bool| {
        let meshes = stream.meshes.iter().filter(|(id, _)| !only_seen || shot.may_see(**id));
        meshes.fold((0, 0), |(chunks, triangles), (_, (_, mesh))| {
            (chunks + 1, triangles + mesh.indices.len() / 3)
        })
    };
    let (loaded, held) = triangles(false);
    let (seen, drawn) = triangles(true);
    let [used, most] =
        [stream.bytes(), stream.window.reach.bytes].map(|bytes| bytes as f64 / f64::from(1 << 20));
    let lines = [
        format!(
            "{} of {} cells loaded: {}, {used:.1} of {most} MiB",
            counted(loaded, "chunk"),
            stream.window.tiling.size,
            counted(held, "triangle")
        ),
        format!("{} in view: {}", grouped(seen), counted(drawn, "triangle")),
    ];
    let mut corner = pane.left_top() + vec2(8.0, 8.0);
    for line in &lines {
        corner.y = badge(painter, corner, line).bottom() + 2.0;
    }
    for level in 0..=stream.window.tiling.coarsest() {
        let count = stream.meshes.values().filter(|(held, _)| *held == level).count();
        if count > 0 {
            corner.y = tint_badge(
                painter,
                corner,
                &[palette.category(level as usize)],
                &format!("level {level}: {}", grouped(count)),
            )
            .bottom()
                + 2.0;
        }
    }
}
