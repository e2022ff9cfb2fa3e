//! The surface in a map pane, over the grid's picture, once the view is closer than the grid's samples.

use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, Ui};

use super::viewpoint::Framing;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::paint::{self, MapLayer, Palette};
use crate::terrain::{Ground, Window};
use crate::ui::background_job::Background;
use crate::ui::ground_view::GroundView;
use crate::ui::widgets::icons::WHOLE;

/// The surface is painted once a cell of the grid is this many pixels across.
const PIXELS_A_CELL: f64 = 2.0;
/// A picture's edges lie at multiples of this many pixels, so that a little panning repaints nothing.
const BLOCK: usize = 96;
/// The most pixels along a picture's side.
const LARGEST: f64 = 1600.0;

/// The name of its texture.
const CLOSE_UP: &str = "close-up";

#[derive(Clone, PartialEq)]
struct Painting {
    ground: Ground,
    layer: MapLayer,
    window: Window,
    palette: Arc<Palette>,
}

#[derive(Default)]
pub(super) struct CloseUp(Background<Painting, Option<TextureHandle>>);

/// The samples that cover what is in sight. None if the grid's own picture is fine enough.
fn window_for(ui: &Ui, in_sight: Rect, framing: &Framing, ground: &Ground) -> Option<Window> {
    let pixel = pixel_of(ui, framing);
    if ground.surface.is_none()
        || !is_close(ui, framing, ground.lattice())
        || !in_sight.is_positive()
    {
        return None;
    }
    let first = framing.place(in_sight.min)?;
    let last = framing.place(in_sight.max)?;
    let wanted = pixel.max((last.x - first.x).max(last.z - first.z) / LARGEST);
    // Spacings come in half octaves, so that zooming seldom repaints.
    let spacing = ((2.0 * wanted.log2()).floor() / 2.0).exp2();
    let span = |from: f64, to: f64| {
        let block = |metres: f64| (metres / spacing) as usize / BLOCK;
        BLOCK * block(from)..BLOCK * (block(to) + 1)
    };
    let origin = Point::new(0.5, 0.5) * spacing;
    Some(Window { origin, spacing, columns: span(first.x, last.x), rows: span(first.z, last.z) })
}

/// Whether the pane shows a grid's cells large enough to call for the surface.
pub(super) fn is_close(ui: &Ui, framing: &Framing, map: Lattice) -> bool {
    PIXELS_A_CELL * pixel_of(ui, framing) <= map.cell
}

/// In metres.
fn pixel_of(ui: &Ui, framing: &Framing) -> f64 {
    1.0 / f64::from(framing.points_a_metre * ui.pixels_per_point())
}

impl CloseUp {
    /// Says whether a newer picture is still to come.
    pub fn paint(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        framing: &Framing,
        (ground, layer): (&Ground, MapLayer),
        palette: &Arc<Palette>,
    ) -> bool {
        let in_sight = painter.clip_rect().intersect(framing.map);
        let Some(window) = window_for(ui, in_sight, framing, ground) else { return false };
        let context = ui.ctx().clone();
        let wanted = Painting { ground: ground.clone(), layer, window, palette: palette.clone() };
        let unsettled = self.0.update_slowly(ui.ctx(), wanted, move |painting, _| {
            let Painting { ground, layer, window, palette } = painting;
            let picture = paint::close_up(ground, *layer, window, palette)?;
            let size = [picture.width() as usize, picture.height() as usize];
            let picture = ColorImage::from_rgba_premultiplied(size, &picture);
            Some(context.load_texture(CLOSE_UP, picture, TextureOptions::LINEAR))
        });
        if let Some((painted, Some(texture))) = self.0.ready()
            && painted.layer == layer
            && painted.ground.lattice().width() == ground.lattice().width()
        {
            let Window { spacing, columns, rows, .. } = &painted.window;
            let corner = |column: usize, row: usize| {
                framing
                    .project(Point::new(column as f64, row as f64) * *spacing)
                    .unwrap_or_default()
            };
            let place = Rect::from_min_max(
                corner(columns.start, rows.start),
                corner(columns.end, rows.end),
            );
            painter.with_clip_rect(in_sight).image(texture.id(), place, WHOLE, Color32::WHITE);
        }
        unsettled
    }
}
