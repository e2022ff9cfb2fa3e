//! The figures that the chunk overlay shows: what is loaded, and how much of that is in view.

use std::collections::BTreeMap;

use eframe::egui::{Painter, Rect, vec2};

use super::shot::Shot;
use crate::base::color::Color;
use crate::base::words::{counted, grouped};
use crate::paint::Palette;
use crate::ui::widgets::badge::{badge, tint_badge};

pub(in crate::ui::panes) fn level_color(level: i32, palette: &Palette) -> Color {
    palette.category(level.rem_euclid(64) as usize)
}

pub(super) fn show(painter: &Painter, pane: Rect, shot: &Shot) {
    let stream = &shot.stream;
    let [used, most] = [stream.bytes(), stream.cap].map(|bytes| bytes as f64 / f64::from(1 << 20));
    let seen = stream.shown.iter().filter(|&&quad| shot.may_see(quad)).count();
    let lines = [
        format!("{} loaded: {used:.1} of {most} MiB", counted(stream.patches.len(), "square")),
        format!("{} in view; level 0 is a chunk of {} cells", grouped(seen), stream.tree.size),
    ];
    let mut corner = pane.left_top() + vec2(8.0, 8.0);
    for line in &lines {
        corner.y = badge(painter, corner, line).bottom() + 2.0;
    }
    let mut counts = BTreeMap::<i32, usize>::new();
    for quad in &stream.shown {
        *counts.entry(quad.level).or_default() += 1;
    }
    for (level, count) in counts {
        let words = format!("level {level}: {}", grouped(count));
        corner.y =
            tint_badge(painter, corner, &[level_color(level, &shot.scenery.palette)], &words)
                .bottom()
                + 2.0;
    }
}
