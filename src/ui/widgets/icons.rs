//! Sprites as textures.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use eframe::egui::{
    self, Align2, Color32, ColorImage, Painter, Rect, TextureHandle, Vec2, pos2, vec2,
};
use image::DynamicImage;

use crate::base::color::Color;
use crate::base::content::Keyed;
use crate::compile::World;
use crate::spec::{Region, Version, Word};
use crate::sprite::{Group, Look, Sprite, SpriteSet};
use crate::ui::theme::{color32, strong_font};

/// The whole of a texture.
pub(in crate::ui) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
const MOST_TEXTURES: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::ui) struct Showing {
    pub version: Version,
    pub is_grey: bool,
}

/// Each sprite rendered at exactly the sizes at which it is shown, so that it is sharp.
#[derive(Default)]
pub(in crate::ui) struct Icons {
    textures: RefCell<Textures>,
    /// Those of the patterns of the region that was last drawn.
    looks: RefCell<Option<Looks>>,
}

type Looks = (Arc<Region>, Arc<[Look]>);

/// An anchor or a pattern, by its position in the region.
#[derive(Clone, Copy)]
pub(in crate::ui) enum Marker {
    Anchor(usize),
    Pattern(usize),
}

impl Marker {
    pub fn sprite(self, world: &World) -> Option<&Sprite> {
        world.sprites.find(match self {
            Self::Anchor(anchor) => world.region().anchors[anchor].kind().name(),
            Self::Pattern(pattern) => world.region().patterns[pattern].sprite(),
        })
    }
}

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
            before.sprites.iter().map(|sprite| ((&sprite.group, &sprite.id), sprite)).collect();
        let mut unchanged = HashSet::new();
        for sprite in &set.sprites {
            let name = (&sprite.group, &sprite.id);
            if was.get(&name) == Some(&sprite) {
                unchanged.insert(name);
            }
        }
        self.by_sprite.retain(|(group, id, ..), _| unchanged.contains(&(group, id)));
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
        let mut textures = self.textures.borrow_mut();
        if textures.by_sprite.len() > MOST_TEXTURES {
            textures.by_sprite.clear();
        }
        if *set != textures.set {
            textures.switch_to(set);
        }
        let scale = painter.pixels_per_point();
        let size = (rect.width() * scale).round().max(1.0) as u32;
        let key = (sprite.group.clone(), sprite.id.clone(), size, showing);
        let texture = textures.by_sprite.entry(key).or_insert_with(|| {
            let mut picture = DynamicImage::from(sprite.render_as(showing.version, size));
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

    /// One for each pattern.
    pub fn looks(&self, world: &World) -> Arc<[Look]> {
        let region = &world.definition.region;
        let mut known = self.looks.borrow_mut();
        known.take_if(|(of, _)| !Arc::ptr_eq(of, region));
        let work_out = || (region.clone(), Look::of_patterns(&region.patterns).into());
        known.get_or_insert_with(work_out).1.clone()
    }

    /// A pattern that shares its sprite gets a tag of its own.
    pub fn paint_marker(&self, painter: &Painter, world: &World, marker: Marker, rect: Rect) {
        if let Some(sprite) = marker.sprite(world) {
            let showing = Showing { version: sprite.version(), is_grey: false };
            self.paint(painter, &world.sprites, sprite, showing, rect);
        }
        if let Marker::Pattern(pattern) = marker
            && let Look { color, tag: Some(tag) } = &self.looks(world)[pattern]
        {
            let font = strong_font((0.42 * rect.width()).max(8.0).round());
            let words = painter.layout_no_wrap(tag.clone(), font, Color32::WHITE);
            let size = vec2((words.size().x + 3.0).max(words.size().y), words.size().y);
            let plate = Align2::RIGHT_BOTTOM.anchor_size(rect.max + vec2(3.0, 1.0), size);
            painter.rect_filled(plate.expand(0.8), 4, color32(Color::BLACK));
            painter.rect_filled(plate, 3, color32(*color));
            painter.galley(plate.center() - words.size() / 2.0, words, Color32::WHITE);
        }
    }
}
