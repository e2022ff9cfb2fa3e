//! An overlay, ready to be drawn.

use std::sync::Arc;

use eframe::egui::{
    Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, Vec2,
};

use crate::paint::Overlay;
use crate::ui::widgets::icons::WHOLE;

#[derive(Clone)]
pub(in crate::ui) struct OverlayTexture {
    pub overlay: Arc<Overlay>,
    texture: TextureHandle,
}

impl OverlayTexture {
    pub fn new(context: &Context, overlay: Overlay) -> Self {
        let size = [overlay.picture.width() as usize, overlay.picture.height() as usize];
        let texture = context.load_texture(
            "overlay",
            ColorImage::from_rgba_unmultiplied(size, &overlay.picture),
            TextureOptions::LINEAR,
        );
        Self { overlay: Arc::new(overlay), texture }
    }

    /// The map's corners are the middles of the corner pixels.
    pub(in crate::ui) fn paint(&self, painter: &Painter, map: Rect) {
        painter.image(
            self.texture.id(),
            map,
            WHOLE.shrink2(Vec2::splat(0.5) / self.texture.size_vec2()),
            Color32::WHITE,
        );
    }
}
