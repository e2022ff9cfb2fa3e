//! How sprites are shown for judging: how large, over what, and in colour or not.

use eframe::egui::{Color32, Painter, Rect, Shape, Ui};

use crate::base::words::label;
use crate::compile::World;
use crate::spec::{Version, Word};
use crate::sprite::Sprite;
use crate::ui::theme::{caption, color32, theme};
use crate::ui::widgets::icons::{Icons, Showing};

#[derive(Clone)]
pub(super) struct SpritePreview {
    pub size: u16,
    /// The biome whose colour lies behind them.
    biome: Option<String>,
    is_grey: bool,
    /// Every version side by side.
    pub compares: bool,
}

impl Default for SpritePreview {
    fn default() -> Self {
        Self { size: 48, biome: None, is_grey: false, compares: false }
    }
}

impl SpritePreview {
    pub fn choices(&mut self, ui: &mut Ui, world: &World) {
        ui.label(caption("Size"));
        ui.horizontal(|ui| {
            for size in [16, 24, 32, 48, 96, 192] {
                ui.selectable_value(&mut self.size, size, format!("{size}"));
            }
        });
        ui.checkbox(&mut self.is_grey, "Greyscale");
        ui.label(caption("Over"));
        ui.selectable_value(&mut self.biome, None, "The panel");
        for biome in &world.region().biomes.types {
            ui.selectable_value(&mut self.biome, Some(biome.id.clone()), label(&biome.id));
        }
    }

    /// Those that a tile has room for. Unless they are compared, the one stands for whichever is in use.
    pub fn versions(&self, world: &World) -> &'static [Version] {
        match (self.compares, &world.region().sprites.alternative) {
            (false, _) => &[Version::Authored],
            (true, None) => &[Version::Authored, Version::Procedural],
            (true, Some(_)) => Version::ALL,
        }
    }

    pub fn backdrop(&self, world: &World) -> Color32 {
        let biome =
            world.region().biomes.types.iter().find(|biome| Some(&biome.id) == self.biome.as_ref());
        let color = biome.map_or(theme().control, |biome| color32(biome.color));
        if self.is_grey { Color32::from_gray((255.0 * color.intensity()) as u8) } else { color }
    }

    /// Where there is no authored art to show, an empty frame stands for it.
    pub fn paint(
        &self,
        painter: &Painter,
        icons: &Icons,
        world: &World,
        sprite: &Sprite,
        version: Version,
        rect: Rect,
    ) {
        if !sprite.has(version) {
            paint_empty_frame(painter, rect);
        } else {
            let showing = Showing { version, is_grey: self.is_grey };
            icons.paint(painter, &world.sprites, sprite, showing, rect);
        }
    }
}

pub(super) fn paint_empty_frame(painter: &Painter, rect: Rect) {
    let frame = rect.shrink(rect.width() / 6.0);
    let corners = [
        frame.left_top(),
        frame.right_top(),
        frame.right_bottom(),
        frame.left_bottom(),
        frame.left_top(),
    ];
    painter.extend(Shape::dashed_line(&corners, (1.0, theme().muted), 3.0, 3.0));
}
