//! Anchors and features drawn over a view, and the textures of their sprites.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{
    self, Color32, ColorImage, Mesh, Painter, Pos2, Rect, Response, Shape, Stroke, TextureHandle,
    Vec2, pos2,
};

use super::theme::{THEME, color32};
use super::workspace::{Selection, Workspace};
use crate::base::geometry::{Footprint, Outline, Point};
use crate::compile::World;
use crate::spec::Word;
use crate::sprite::{Group, Sprite, SpriteSet, marker_color};

/// The whole of a texture.
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// Beyond this many dots of one pattern, the rest add nothing but time.
const MOST_DOTS: usize = 20_000;
const MOST_TEXTURES: usize = 2000;

/// Each sprite rendered at exactly the sizes at which it is shown, so that it is sharp.
#[derive(Default)]
pub(super) struct Icons {
    set: Arc<SpriteSet>,
    textures: HashMap<(Group, String, u32), TextureHandle>,
}

impl Icons {
    pub fn paint(&mut self, painter: &Painter, set: &Arc<SpriteSet>, sprite: &Sprite, rect: Rect) {
        if !Arc::ptr_eq(set, &self.set) || self.textures.len() > MOST_TEXTURES {
            *self = Self { set: set.clone(), textures: HashMap::new() };
        }
        let scale = painter.pixels_per_point();
        let size = (rect.width() * scale).round().max(1.0) as u32;
        let texture =
            self.textures.entry((sprite.group, sprite.id.clone(), size)).or_insert_with(|| {
                let picture =
                    ColorImage::from_rgba_unmultiplied([size as usize; 2], &sprite.render(size));
                painter.ctx().load_texture(&sprite.id, picture, egui::TextureOptions::LINEAR)
            });
        let snapped = Rect::from_min_size(
            (rect.min * scale).round() / scale,
            Vec2::splat(size as f32 / scale),
        );
        painter.image(texture.id(), snapped, WHOLE, Color32::WHITE);
    }

    pub fn paint_named(&mut self, painter: &Painter, world: &World, id: &str, rect: Rect) {
        world
            .sprites
            .find(id)
            .into_iter()
            .for_each(|sprite| self.paint(painter, &world.sprites, sprite, rect));
    }
}

/// How a view shows the ground.
pub(super) trait Projection {
    /// Where a place on the ground appears, whether or not anything is in front of it.
    fn project(&self, at: Point) -> Option<Pos2>;

    fn is_hidden(&self, _at: Point) -> bool {
        false
    }

    /// How far above its place a marker floats, in points.
    fn lift(&self) -> f32 {
        0.0
    }
}

struct Mark<'a> {
    selection: Selection,
    name: String,
    sprite: &'a str,
    footprint: Footprint,
}

fn marks(world: &World) -> impl Iterator<Item = Mark<'_>> {
    let anchors = world.sites().map(|(anchor, site)| Mark {
        selection: Selection::of(anchor.key()),
        name: anchor.id.clone(),
        sprite: anchor.kind().name(),
        footprint: Footprint {
            outline: Outline::Circle { radius: site.radius },
            ..Footprint::point(site.at)
        },
    });
    let features =
        world.patterns().filter(|(_, placed)| !placed.is_crowd()).flat_map(|(pattern, placed)| {
            placed.instances.iter().map(|instance| Mark {
                selection: Selection { key: pattern.key(), instance: Some(instance.index) },
                name: format!("{} {}", pattern.id, instance.index),
                sprite: pattern.sprite(),
                footprint: instance.footprint,
            })
        });
    anchors.chain(features)
}

fn border(Footprint { centre, forward, outline }: Footprint) -> Vec<Point> {
    match outline {
        Outline::Point => Vec::new(),
        Outline::Circle { radius } => {
            (0..48).map(|step| centre + Point::toward(7.5 * f64::from(step)) * radius).collect()
        }
        Outline::Rectangle { width, height } => {
            [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                .map(|(across, along)| {
                    centre + forward.right() * (across * width) + forward * (along * height)
                })
                .to_vec()
        }
    }
}

/// Draws the markers `size` points across, names the one under the pointer, and selects it on a click.
pub(super) fn show(
    painter: &Painter,
    response: &Response,
    view: &dyn Projection,
    size: f32,
    workspace: &mut Workspace,
) {
    let Some(world) = &workspace.project.world else { return };
    crowds(painter, view, world);
    let shared = &mut *workspace.shared;
    let visible = |mark: &Mark| {
        view.project(mark.footprint.centre).filter(|at| {
            painter.clip_rect().expand(400.0).contains(*at)
                && !view.is_hidden(mark.footprint.centre)
        })
    };
    let mut shown: Vec<(Pos2, Mark)> =
        marks(world).filter_map(|mark| Some((visible(&mark)?, mark))).collect();
    shown.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));

    for (_, mark) in &shown {
        let is_chosen = mark.selection.key == shared.selection.key;
        // An anchor's domain is large, and is shown only when asked for.
        let outline = border(mark.footprint)
            .into_iter()
            .map(|at| view.project(at))
            .collect::<Option<Vec<_>>>();
        if let Some(points) = outline
            .filter(|points| !points.is_empty() && (is_chosen || mark.selection.instance.is_some()))
        {
            let color = if is_chosen { THEME.text } else { color32(marker_color(mark.sprite)) };
            painter.add(Shape::closed_line(points, Stroke::new(1.5, color)));
        }
    }
    let mut pointed = None;
    for (foot, mark) in shown {
        let rect = Rect::from_center_size(foot - Vec2::Y * view.lift(), Vec2::splat(size));
        if view.lift() > 0.0 {
            painter.line_segment([foot, rect.center()], Stroke::new(1.5, THEME.backdrop));
        }
        if mark.selection.key == shared.selection.key {
            let color = if mark.selection == shared.selection { THEME.warning } else { THEME.text };
            painter.circle_filled(rect.center(), size / 2.0 + 2.0, color);
        }
        shared.icons.paint_named(painter, world, mark.sprite, rect);
        pointed = response
            .hover_pos()
            .is_some_and(|pointer| rect.contains(pointer))
            .then_some(mark)
            .or(pointed);
    }
    if let Some(mark) = pointed {
        response.clone().on_hover_text_at_pointer(mark.name);
        if response.clicked() {
            shared.selection = mark.selection;
        }
    }
}

/// Patterns with many instances are dots, all in one mesh.
fn crowds(painter: &Painter, view: &dyn Projection, world: &World) {
    let mut dots = Mesh::default();
    for (pattern, placed) in world.patterns().filter(|(_, placed)| placed.is_crowd()) {
        let color = color32(marker_color(pattern.sprite())).gamma_multiply(0.8);
        let on_screen = |at: Point| {
            view.project(at).filter(|&dot| painter.clip_rect().contains(dot) && !view.is_hidden(at))
        };
        for dot in
            placed.instances.iter().filter_map(|instance| on_screen(instance.at())).take(MOST_DOTS)
        {
            dots.add_colored_rect(Rect::from_center_size(dot, Vec2::splat(1.8)), color);
        }
    }
    painter.add(dots);
}
