//! Sprites as textures.

use std::collections::{HashMap, HashSet};

use eframe::egui::{self, Color32, ColorImage, Painter, Rect, TextureHandle, Vec2, pos2};
use image::DynamicImage;

use crate::base::content::Keyed;
use crate::compile::World;
use crate::sprite::{Group, Sprite, SpriteMode, SpriteSet};

/// The whole of a texture.
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
const MOST_TEXTURES: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Showing {
    pub source: SpriteMode,
    pub is_grey: bool,
}

/// Each sprite rendered at exactly the sizes at which it is shown, so that it is sharp.
#[derive(Default)]
pub(super) struct Icons {
    set: Keyed<SpriteSet>,
    textures: HashMap<(Group, String, u32, Showing), TextureHandle>,
}

impl Icons {
    pub fn paint(
        &mut self,
        painter: &Painter,
        set: &Keyed<SpriteSet>,
        sprite: &Sprite,
        showing: Showing,
        rect: Rect,
    ) {
        if self.textures.len() > MOST_TEXTURES {
            self.textures.clear();
        }
        if *set != self.set {
            let before = std::mem::replace(&mut self.set, set.clone());
            let was: HashMap<_, _> =
                before.sprites.iter().map(|sprite| ((sprite.group, &sprite.id), sprite)).collect();
            let unchanged: HashSet<_> = set
                .sprites
                .iter()
                .filter(|&sprite| was.get(&(sprite.group, &sprite.id)) == Some(&sprite))
                .map(|sprite| (sprite.group, &sprite.id))
                .collect();
            self.textures.retain(|(group, id, ..), _| unchanged.contains(&(*group, id)));
        }
        let scale = painter.pixels_per_point();
        let size = (rect.width() * scale).round().max(1.0) as u32;
        let texture = self
            .textures
            .entry((sprite.group, sprite.id.clone(), size, showing))
            .or_insert_with(|| {
                let mut picture = DynamicImage::from(sprite.render_as(showing.source, size));
                if showing.is_grey {
                    picture = picture.grayscale();
                }
                let picture =
                    ColorImage::from_rgba_unmultiplied([size as usize; 2], &picture.into_rgba8());
                painter.ctx().load_texture(&sprite.id, picture, egui::TextureOptions::LINEAR)
            });
        let snapped = Rect::from_min_size(
            (rect.min * scale).round() / scale,
            Vec2::splat(size as f32 / scale),
        );
        painter.image(texture.id(), snapped, WHOLE, Color32::WHITE);
    }

    pub fn paint_named(&mut self, painter: &Painter, world: &World, id: &str, rect: Rect) {
        if let Some(sprite) = world.sprites.find(id) {
            self.paint(
                painter,
                &world.sprites,
                sprite,
                Showing { source: sprite.source(), is_grey: false },
                rect,
            );
        }
    }
}
