//! The panes that study the world as a whole: Improve, Sweep and Compare.

mod compare;
mod improve;
mod snapshots;
mod sweep;

use eframe::egui::{ColorImage, Context, Frame, TextureHandle, TextureOptions, Ui};
use image::RgbaImage;

use super::dock::Pane;
use super::workspace::Workspace;
use crate::compile::World;
use crate::paint::{self, MapLayer, Palette, Style};
use crate::spec::Axis;
use compare::Comparison;
pub(super) use sweep::Sweeps;

const THUMBNAIL: usize = 128;

#[derive(Default)]
pub(super) struct Studies {
    /// The axis whose evidence the radar and the heightmap show.
    pub axis: Option<Axis>,
    pub comparison: Comparison,
    pub sweep: Sweeps,
    improve: improve::Offers,
    pub snapshots: snapshots::Shelf,
}

pub(super) fn show(ui: &mut Ui, pane: Pane, workspace: &mut Workspace) {
    Frame::new().inner_margin(10).show(ui, |ui| match pane {
        Pane::Improve => improve::show(ui, workspace),
        Pane::Sweep => sweep::show(ui, workspace),
        _ => compare::show(ui, workspace),
    });
}

fn texture(context: &Context, picture: &RgbaImage) -> TextureHandle {
    let size = [picture.width() as usize, picture.height() as usize];
    context.load_texture(
        "thumbnail",
        ColorImage::from_rgba_unmultiplied(size, picture),
        TextureOptions::LINEAR,
    )
}

fn thumbnail(context: &Context, world: &World, palette: &Palette) -> TextureHandle {
    let large = paint::map(
        &world.ground,
        Style { layer: MapLayer::Biomes, side: 2 * THUMBNAIL, shaded: true },
        palette,
    );
    texture(
        context,
        &image::imageops::thumbnail(&large, large.width().div_ceil(2), large.height().div_ceil(2)),
    )
}

fn picture(ui: &mut Ui, texture: &TextureHandle, side: f32) {
    ui.add(eframe::egui::Image::new(texture).fit_to_exact_size([side; 2].into()).corner_radius(4));
}
