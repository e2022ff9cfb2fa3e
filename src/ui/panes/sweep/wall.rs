//! The swept worlds as a wall of thumbnails, and the orders that it can be in.

use eframe::egui::{Align2, FontId, Image, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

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
    worlds: &[&(Swept, eframe::egui::TextureHandle)],
    order: &Order,
    current: Genome,
) -> Option<Genome> {
    let across = ((ui.available_width() / 100.0) as usize).max(1);
    let side = (ui.available_width() / across as f32).floor();
    let pitch = vec2(side, side / worlds.first()?.1.aspect_ratio().max(1.0) + 16.0);
    let (area, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), pitch.y * worlds.len().div_ceil(across) as f32),
        Sense::hover(),
    );
    let mut clicked = None;
    for (number, (swept, texture)) in worlds.iter().enumerate() {
        let tile = Rect::from_min_size(
            area.min + vec2((number % across) as f32, (number / across) as f32) * pitch,
            pitch - Vec2::splat(3.0),
        );
        if !ui.is_rect_visible(tile) {
            continue;
        }
        let response = ui
            .interact(tile, ui.make_persistent_id(swept.index), Sense::click())
            .accessible_name(format!("Adopt {}", swept.genome));
        let frame = tile.with_max_y(tile.bottom() - 14.0);
        Image::new(texture).corner_radius(4).paint_at(
            ui,
            Rect::from_center_size(
                frame.center(),
                texture.size_vec2() * (frame.size() / texture.size_vec2()).min_elem(),
            ),
        );
        let value = if let Order::Count(_) = order {
            format!("{}", order.value(swept))
        } else {
            format!("{:.2}", order.value(swept))
        };
        let standing = ui.painter().text(
            tile.left_bottom(),
            Align2::LEFT_BOTTOM,
            format!("{value} {}", swept.verdict.name()),
            FontId::proportional(10.0),
            theme().of_verdict(swept.verdict),
        );
        ui.painter().text(
            standing.right_bottom(),
            Align2::LEFT_BOTTOM,
            if swept.passed { "" } else { " ✗ fails" },
            FontId::proportional(10.0),
            theme().error,
        );
        if swept.genome == current || response.hovered() {
            ui.painter().rect_stroke(
                frame,
                4,
                (2.0, if swept.genome == current { theme().warning } else { theme().text }),
                StrokeKind::Inside,
            );
        }
        clicked = response
            .on_hover_text(format!(
                "{}{}",
                swept.genome,
                if swept.passed { "" } else { " fails an expectation" }
            ))
            .clicked()
            .then_some(swept.genome)
            .or(clicked);
    }
    clicked
}
