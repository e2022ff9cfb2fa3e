//! The picture of the ground in a map pane, painted off the UI thread.

use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, Ui};

use super::legend;
use crate::paint::{self, Legend, MapLayer, Palette, Style};
use crate::terrain::Ground;
use crate::ui::background_job::Background;
use crate::ui::widgets::icons::WHOLE;

/// The most pixels along a picture's longer side.
const LARGEST: usize = 4096;

/// The name of each map's texture.
pub(in crate::ui) const PICTURE: &str = "map";

/// All that a picture depends on.
#[derive(Clone)]
struct Painting {
    ground: Ground,
    style: Style,
    palette: Arc<Palette>,
}

impl PartialEq for Painting {
    fn eq(&self, other: &Self) -> bool {
        let layer = self.style.layer;
        self.style == other.style
            && self.palette == other.palette
            && layer.content_key(&self.ground) == layer.content_key(&other.ground)
    }
}

#[derive(Default)]
pub(super) struct Picture(Background<Painting, (TextureHandle, Option<Legend>)>);

impl Picture {
    /// Says whether a newer picture is still to come.
    pub fn paint(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        map: Rect,
        (ground, layer): (&Ground, MapLayer),
        palette: &Arc<Palette>,
    ) -> bool {
        // Pictures come in few sizes, so that zooming and resizing seldom repaint.
        let needed = (map.size().max_elem() * ui.pixels_per_point()) as usize;
        let useful = (4 * ground.lattice().cells())
            .clamp(512, LARGEST.min(ui.input(|input| input.max_texture_side)));
        let style =
            Style { layer, side: needed.next_power_of_two().clamp(512, useful), shaded: true };
        let context = ui.ctx().clone();
        self.0.remember_for(ground);
        let unsettled = self.0.update(
            ui.ctx(),
            Painting { ground: ground.clone(), style, palette: palette.clone() },
            move |Painting { ground, style, palette }, _| {
                let picture = paint::map(ground, *style, palette);
                let picture = ColorImage::from_rgba_premultiplied(
                    [picture.width() as usize, picture.height() as usize],
                    &picture,
                );
                (
                    context.load_texture(PICTURE, picture, TextureOptions::LINEAR),
                    style.layer.legend(ground, palette),
                )
            },
        );
        if let Some((_, (texture, _))) = self.0.ready() {
            painter.image(texture.id(), map, WHOLE, Color32::WHITE);
        }
        unsettled
    }

    pub fn legend(&self, ui: &mut Ui) {
        match self.0.ready() {
            Some((Painting { ground, style, .. }, (_, Some(scale)))) => {
                legend::ramp(ui, ground, style.layer, scale)
            }
            Some((Painting { ground, palette, style }, _))
                if style.layer == MapLayer::Materials =>
            {
                legend::materials(ui, ground, palette)
            }
            Some((Painting { ground, palette, .. }, _)) => legend::biomes(ui, ground, palette),
            None => {}
        }
    }
}
