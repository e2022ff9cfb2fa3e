//! Small pictures of whole worlds.

use eframe::egui::{ColorImage, Context, TextureHandle, TextureOptions, Ui};
use image::RgbaImage;

use crate::compile::World;
use crate::paint::{self, MapLayer, Palette, Style};

/// Pixels along the longer side.
pub(in crate::ui) const THUMBNAIL: usize = 128;

pub(in crate::ui) fn texture(context: &Context, picture: &RgbaImage) -> TextureHandle {
    let size = [picture.width() as usize, picture.height() as usize];
    context.load_texture(
        "thumbnail",
        ColorImage::from_rgba_unmultiplied(size, picture),
        TextureOptions::LINEAR,
    )
}

pub(in crate::ui) fn thumbnail(
    context: &Context,
    world: &World,
    palette: &Palette,
) -> TextureHandle {
    let large = paint::map(
        &world.ground,
        Style { layer: MapLayer::Biomes, side: 2 * THUMBNAIL, shaded: true },
        palette,
    );
    let large = paint::with_dots(large, world);
    texture(
        context,
        &image::imageops::thumbnail(&large, large.width().div_ceil(2), large.height().div_ceil(2)),
    )
}

pub(in crate::ui) fn picture(ui: &mut Ui, texture: &TextureHandle, side: f32) {
    ui.add(eframe::egui::Image::new(texture).fit_to_exact_size([side; 2].into()).corner_radius(4));
}
