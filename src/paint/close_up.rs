//! Paints a part of the surface, for a map that is zoomed in past the grid's samples.

use image::RgbaImage;

use super::layer::{MapLayer, Style};
use super::palette::Palette;
use super::pixel::{Pixel, Swatches};
use super::roads::RoadCover;
use super::tints;
use super::water::river_cover;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{floor, smoothstep};
use crate::terrain::{Ground, Tile, Window};

/// From close by, gentle ground is exaggerated by at most this.
const MOST_EXAGGERATION: f32 = 2.0;
/// Pixels. A river that is narrower than about this is drawn as a line, and not from its bed.
const THINNEST_RIVER: f32 = 1.6;
/// The metres of water through which the bed no longer shows.
const MURK: f32 = 0.6;

/// A pixel for each sample of the window. None in edition 1, which has no surface.
pub(crate) fn close_up(
    ground: &Ground,
    layer: MapLayer,
    window: &Window,
    palette: &Palette,
) -> Option<RgbaImage> {
    let materials = ground.materials.as_deref().filter(|_| layer == MapLayer::Materials);
    let tile = ground.surface.as_ref()?.tile(window, materials);
    let mut colors = match (materials, layer.legend(ground, palette)) {
        (Some(materials), _) => tints::blended(&tile, materials, palette),
        (None, Some(legend)) if matches!(layer, MapLayer::Relief | MapLayer::Grey) => {
            let swatches = Swatches::of(|position| legend.ramp.at(position));
            let span = (legend.high - legend.low).max(1e-9);
            tile.height.map(|height| swatches.at((height - legend.low) / span))
        }
        (None, _) => {
            let flat = tints::land(ground, Style { layer, side: 0, shaded: false }, palette);
            enlarged(&flat, ground.lattice(), window)
        }
    };
    let steepening = tints::exaggeration(ground).min(MOST_EXAGGERATION) / window.spacing as f32;
    tints::shade(&mut colors, &tile.height, steepening, palette, layer.shading());

    let changes = tile.height.map_around(|around| {
        let (east, south) = around.gradient();
        (east * east + south * south).sqrt() + 1e-9
    });
    if layer == MapLayer::Relief {
        let interval = Style::contour_interval(ground);
        colors.update(|index, color| {
            color.mix(
                palette.contour.into(),
                tints::contour_ink(tile.height[index], changes[index], interval),
            )
        });
    }
    if !layer.covers_water() {
        flood(&mut colors, &tile, &changes, ground, layer, window, palette);
    }
    let shape = window.shape();
    let corner = window.point(window.columns.start, window.rows.start)
        - Point::new(0.5, 0.5) * window.spacing;
    if layer.shows_rivers()
        && let Some(roads) =
            RoadCover::new(ground, shape, corner, 1.0 / window.spacing, THINNEST_RIVER)
    {
        colors.update(|pixel, color| roads.over(color, pixel, palette));
    }
    let bytes = colors.values().iter().flat_map(|color| color.rgba()).collect();
    RgbaImage::from_raw(shape.columns as u32, shape.rows as u32, bytes)
}

fn flood(
    colors: &mut Grid<Pixel>,
    tile: &Tile,
    changes: &Grid<f32>,
    ground: &Ground,
    layer: MapLayer,
    window: &Window,
    palette: &Palette,
) {
    let map = ground.lattice();
    let shape = window.shape();
    let first = window.point(window.columns.start, window.rows.start);
    let corner = first - Point::new(0.5, 0.5) * window.spacing;
    let lines = river_cover(ground, shape, corner, 1.0 / window.spacing, |_| THINNEST_RIVER);
    let standing = enlarged(&tints::water(ground, layer, palette), map, window);
    let cover = &ground.drainage().cover;
    let river = Pixel::from(palette.river);
    colors.update(|index, color| {
        let (column, row) = shape.column_row(index);
        let at = first + Point::new(column as f64, row as f64) * window.spacing;
        let is_standing =
            map.square(map.confine(at), map.cell).any(|sample| cover[sample].is_standing());
        if !is_standing && !layer.shows_rivers() {
            return color;
        }
        let depth = tile.water_level[index] - tile.height[index];
        // A sea that is stored as exactly its own level has no depth.
        let wet = (0.5 + (depth + 1e-4) / changes[index]).clamp(0.0, 1.0);
        let wet = wet * (0.7 + 0.3 * smoothstep(0.0, MURK, depth));
        let line = if layer.shows_rivers() { f32::from(lines[index]) / 255.0 } else { 0.0 };
        color.mix(river, line).mix(if is_standing { standing[index] } else { river }, wet)
    });
}

/// The grid's colours at the window's samples.
fn enlarged(colors: &Grid<Pixel>, map: Lattice, window: &Window) -> Grid<Pixel> {
    Grid::from_fn(window.shape(), |column, row| {
        let at =
            window.point(window.columns.start + column, window.rows.start + row) * (1.0 / map.cell);
        let west = floor(at.x);
        let north = floor(at.z);
        let along =
            |row| colors.at(west, row).mix(colors.at(west + 1, row), (at.x - west as f64) as f32);
        along(north).mix(along(north + 1), (at.z - north as f64) as f32)
    })
}
