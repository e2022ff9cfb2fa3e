//! The names beside the markers.

use std::collections::HashSet;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, FontId, Painter, Rect, vec2};

use crate::compile::World;
use crate::ui::mark::Mark;
use crate::ui::state::StudioState;
use crate::ui::theme::theme;

const WIDEST_LABEL: f32 = 140.0;
/// A pane has one label for this many square points, so that the ground still shows.
const ROOM_FOR_A_LABEL: f32 = 14_000.0;
/// So many sprites are tried for each label that there is room for.
const TRIES_FOR_A_LABEL: usize = 6;

/// An instance shows its own name. A pattern whose instances have none is named once, and so is an anchor.
/// A label that would cover a sprite or another label is left out. `sprites` end with what matters most.
pub(super) fn paint(
    painter: &Painter,
    pane: Rect,
    sprites: &[(Rect, Mark)],
    world: &World,
    state: &StudioState,
) {
    let most = (pane.area() / ROOM_FOR_A_LABEL) as usize + 1;
    let mut plates: Vec<Rect> = Vec::new();
    let mut named = HashSet::new();
    let in_sight = sprites.iter().rev().filter(|(sprite, _)| pane.intersects(*sprite));
    for &(sprite, mark) in in_sight.take(TRIES_FOR_A_LABEL * most) {
        let entry = mark.selection(world).entry;
        let (name, color) = match mark.label(world) {
            Some(name) => (name, theme().text),
            None if named.contains(&entry) || plates.len() >= most => continue,
            None => (entry.id.replace('_', " "), theme().text.gamma_multiply(0.8)),
        };
        let mut job = LayoutJob::simple_singleline(name, FontId::proportional(10.0), color);
        job.wrap = TextWrapping::truncate_at_width(WIDEST_LABEL);
        let words = painter.layout_job(job);
        let size = words.size() + vec2(6.0, 0.0);
        let around = sprite.expand(if state.is_selected(&entry) { 3.0 } else { 1.0 });
        let places = [
            Align2::CENTER_TOP.anchor_size(around.center_bottom(), size),
            Align2::LEFT_CENTER.anchor_size(around.right_center(), size),
            Align2::RIGHT_CENTER.anchor_size(around.left_center(), size),
            Align2::CENTER_BOTTOM.anchor_size(around.center_top(), size),
        ];
        let is_free = |plate: &Rect| {
            pane.contains_rect(*plate)
                && !plates.iter().any(|other| other.intersects(*plate))
                && !sprites.iter().any(|(other, _)| other.shrink(2.0).intersects(*plate))
        };
        if let Some(plate) = places.into_iter().find(is_free) {
            painter.rect_filled(plate, 3, theme().backdrop.gamma_multiply(0.65));
            painter.galley(plate.min + vec2(3.0, 0.0), words, color);
            plates.push(plate);
            named.insert(entry);
        }
    }
}
