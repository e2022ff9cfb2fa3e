//! Sprites as textures.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use eframe::egui::{self, Color32, ColorImage, Painter, Rect, TextureHandle, Vec2, pos2};
use image::DynamicImage;

use crate::base::content::Keyed;
use crate::compile::World;
use crate::sprite::{Group, Sprite, SpriteMode, SpriteSet};

/// The whole of a texture.
pub(in crate::ui) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
const MOST_TEXTURES: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::ui) struct Showing {
    pub source: SpriteMode,
    pub is_grey: bool,
}

/// Each sprite rendered at exactly the sizes at which it is shown, so that it is sharp.
#[derive(Default)]
pub(in crate::ui) struct Icons(RefCell<Textures>);

#[derive(Default)]
struct Textures {
    set: Keyed<SpriteSet>,
    by_sprite: HashMap<(Group, String, u32, Showing), TextureHandle>,
}

impl Textures {
    /// Keeps the textures of the sprites that are the same in the new set.
    fn switch_to(&mut self, set: &Keyed<SpriteSet>) {
        let before = std::mem::replace(&mut self.set, set.clone());
        let was: HashMap<_, _> =
            before.sprites.iter().map(|sprite| ((sprite.group, &sprite.id), sprite)).collect();
        let mut unchanged = HashSet::new();
        for sprite in &set.sprites {
            let name = (sprite.group, &sprite.id);
            if was.get(&name) == Some(&sprite) {
                unchanged.insert(name);
            }
        }
        self.by_sprite.retain(|(group, id, ..), _| unchanged.contains(&(*group, id)));
    }
}

impl Icons {
    pub fn paint(
        &self,
        painter: &Painter,
        set: &Keyed<SpriteSet>,
        sprite: &Sprite,
        showing: Showing,
        rect: Rect,
    ) {
        let mut textures = self.0.borrow_mut();
        if textures.by_sprite.len() > MOST_TEXTURES {
            textures.by_sprite.clear();
        }
        if *set != textures.set {
            textures.switch_to(set);
        }
        let scale = painter.pixels_per_point();
        let size = (rect.width() * scale).round().max(1.0) as u32;
        let key = (sprite.group, sprite.id.clone(), size, showing);
        let texture = textures.by_sprite.entry(key).or_insert_with(|| {
            let mut picture = DynamicImage::from(sprite.render_as(showing.source, size));
            if showing.is_grey {
                picture = picture.grayscale();
            }
            let picture =
                ColorImage::from_rgba_unmultiplied([size as usize; 2], &picture.into_rgba8());
            painter.ctx().load_texture(&sprite.id, picture, egui::TextureOptions::LINEAR)
        });
        let corner = (rect.min * scale).round() / scale;
        let snapped = Rect::from_min_size(corner, Vec2::splat(size as f32 / scale));
        painter.image(texture.id(), snapped, WHOLE, Color32::WHITE);
    }

    pub fn paint_named(&self, painter: &Painter, world: &World, id: &str, rect: Rect) {
        if let Some(sprite) = world.sprites.find(id) {
            let showing = Showing { source: sprite.source(), is_grey: false };
            self.paint(painter, &world.sprites, sprite, showing, rect);
        }
    }
}
