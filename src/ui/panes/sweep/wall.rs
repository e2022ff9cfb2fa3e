//! The swept worlds as a wall of thumbnails, and the orders that it can be in.

use eframe::egui::{
    Align2, FontId, Image, Rect, Response, Sense, StrokeKind, TextureHandle, Ui, Vec2, vec2,
};

use crate::base::genome::Genome;
use crate::paint::radar::short_name;
use crate::spec::Axis;
use crate::study::sweep::Swept;
use crate::ui::theme::theme;

#[derive(Clone, PartialEq)]
pub(super) enum Order {
    Weakest,
    Score,
    Axis(Axis),
    Count(String),
}

impl Order {
    pub fn name(&self) -> String {
        match self {
            Self::Weakest => "By the weakest axis".to_owned(),
            Self::Score => "By the mean score".to_owned(),
            Self::Axis(axis) => format!("By {}", short_name(*axis).to_lowercase()),
            Self::Count(pattern) => format!("By {pattern} count"),
        }
    }

    pub fn value(&self, world: &Swept) -> f64 {
        match self {
            Self::Weakest => world.weakest,
            Self::Score => world.score,
            Self::Axis(axis) => world.axes[*axis as usize],
            Self::Count(pattern) => world.counts.get(pattern).copied().unwrap_or_default() as f64,
        }
    }
}

/// Returns the genome that was clicked.
pub(super) fn show(
    ui: &mut Ui,
    worlds: &[&(Swept, TextureHandle)],
    order: &Order,
    current: Genome,
) -> Option<Genome> {
    let across = ((ui.available_width() / 100.0) as usize).max(1);
    let side = (ui.available_width() / across as f32).floor();
    let (_, first_picture) = worlds.first()?;
    let pitch = vec2(side, side / first_picture.aspect_ratio().max(1.0) + 16.0);
    let height = pitch.y * worlds.len().div_ceil(across) as f32;
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let mut clicked = None;
    for (number, (swept, texture)) in worlds.iter().enumerate() {
        let corner = area.min + vec2((number % across) as f32, (number / across) as f32) * pitch;
        let tile = Rect::from_min_size(corner, pitch - Vec2::splat(3.0));
        if !ui.is_rect_visible(tile) {
            continue;
        }
        if show_tile(ui, tile, swept, texture, order, swept.genome == current).clicked() {
            clicked = Some(swept.genome);
        }
    }
    clicked
}

/// One world's picture, with the value that the wall is sorted by under it.
fn show_tile(
    ui: &Ui,
    tile: Rect,
    swept: &Swept,
    texture: &TextureHandle,
    order: &Order,
    is_current: bool,
) -> Response {
    let response = ui
        .interact(tile, ui.make_persistent_id(swept.index), Sense::click())
        .accessible_name(format!("Adopt {}", swept.genome));
    let frame = tile.with_max_y(tile.bottom() - 14.0);
    let scale = (frame.size() / texture.size_vec2()).min_elem();
    let picture = Rect::from_center_size(frame.center(), texture.size_vec2() * scale);
    Image::new(texture).corner_radius(4).paint_at(ui, picture);

    let value = order.value(swept);
    let words = match order {
        Order::Count(_) => format!("{value} {}", swept.verdict.name()),
        _ => format!("{value:.2} {}", swept.verdict.name()),
    };
    let painter = ui.painter();
    let font = FontId::proportional(10.0);
    let color = theme().of_verdict(swept.verdict);
    let standing =
        painter.text(tile.left_bottom(), Align2::LEFT_BOTTOM, words, font.clone(), color);
    let failure = if swept.passed { "" } else { " ✗ fails" };
    painter.text(standing.right_bottom(), Align2::LEFT_BOTTOM, failure, font, theme().error);

    if is_current || response.hovered() {
        let color = if is_current { theme().warning } else { theme().text };
        painter.rect_stroke(frame, 4, (2.0, color), StrokeKind::Inside);
    }
    let remark = if swept.passed { "" } else { " fails an expectation" };
    response.on_hover_text(format!("{}{remark}", swept.genome))
}
