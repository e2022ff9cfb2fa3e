//! Paints the ground, north up. The picture's corners are the map's corners.

use image::RgbaImage;
use rayon::prelude::*;

use super::canvas::Canvas;
use super::layer::Layer;
use super::palette::Palette;
use super::water::{depths, draw_rivers};
use crate::base::color::Color;
use crate::base::grid::Grid;
use crate::base::math::{lerp, round_step, smoothstep};
use crate::spec::{Biomes, Signal};
use crate::terrain::{Cover, Ground};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub layer: Layer,
    /// Pixels along the longer side.
    pub side: usize,
    /// Off for a texture that is lit later, which then has no shading and no contours.
    pub shaded: bool,
}

impl Style {
    /// The metres between the contours of [`Layer::Relief`].
    pub fn contour_interval(ground: &Ground) -> f32 {
        let (floor, top) = ground.relief().land_span();
        round_step(f64::from(top - floor) / 6.0) as f32
    }
}

pub(crate) fn map(ground: &Ground, style: Style, palette: &Palette) -> RgbaImage {
    let lattice = ground.lattice();
    let scale = style.side as f64 / lattice.longer_side();
    let [width, height] =
        [lattice.width(), lattice.depth()].map(|side| (side * scale).round().max(1.0) as u32);
    let fields = Fields::new(ground, style, palette);
    let across = lattice.shape.cells_across() as f32 / width as f32;
    let down = (lattice.shape.rows - 1) as f32 / height as f32;
    let mut canvas = Canvas(RgbaImage::new(width, height));
    canvas.0.par_chunks_mut(4 * width as usize).enumerate().for_each(|(y, line)| {
        for (x, pixel) in line.as_chunks_mut().0.iter_mut().enumerate() {
            let Color([red, green, blue]) =
                fields.pixel((x as f32 + 0.5) * across, (y as f32 + 0.5) * down, across);
            *pixel = [red, green, blue, 255];
        }
    });
    if matches!(style.layer, Layer::Relief | Layer::Biomes | Layer::Plain) {
        draw_rivers(&mut canvas, ground, scale, palette);
    }
    canvas.0
}

/// Colours at the samples, between which the pixels are blended.
struct Fields<'a> {
    land: Grid<Color>,
    /// The colour and the depth of the water, unless the layer covers it.
    water: Option<(Grid<Color>, Grid<f32>)>,
    contours: Option<(&'a Grid<f32>, f32, Color)>,
}

impl<'a> Fields<'a> {
    fn new(ground: &'a Ground, style: Style, palette: &Palette) -> Self {
        let biomes: Vec<Color> =
            ground.biomes.table.types.iter().map(|biome| palette.of_biome(biome)).collect();
        let (shape, drainage) = (ground.lattice().shape, ground.drainage());
        let legend = style.layer.legend(ground, palette);
        let covers_water = matches!(style.layer, Layer::Grey | Layer::Signal(Signal::Temperature));
        let shading = match style.layer {
            Layer::Relief if style.shaded => 1.0,
            Layer::Biomes | Layer::Plain if style.shaded => 0.7,
            Layer::Signal(signal) if style.shaded && signal != Signal::Slope => 0.35,
            _ => 0.0,
        };
        let exaggeration = exaggeration(ground);
        let land = Grid::from_fn(shape, |column, row| {
            // Under the water lies the colour of its bank, so that the shore has no fringe.
            let own = shape.index(column, row);
            let is_dry = |&index: &usize| covers_water || !drainage.cover[index].is_standing();
            let index = Some(own)
                .filter(is_dry)
                .or_else(|| shape.around(column, row).into_iter().find(is_dry))
                .unwrap_or(own);
            let color = legend.as_ref().map_or_else(
                || {
                    if style.layer == Layer::Plain {
                        palette.plain
                    } else {
                        biomes[usize::from(ground.biomes.index[index])]
                    }
                },
                |legend| legend.color(ground.signal(legend.signal, index)),
            );
            let (east, south) = ground.relief().height.gradient(column, row);
            shaded(color, east * exaggeration, south * exaggeration, shading, palette)
        });
        let contours = (style.shaded && style.layer == Layer::Relief)
            .then(|| (&ground.relief().height, Style::contour_interval(ground), palette.contour));
        Self {
            land,
            water: (!covers_water)
                .then(|| (water_colors(ground, style.layer, palette), depths(ground))),
            contours,
        }
    }

    /// `step` is the width of a pixel in cells.
    fn pixel(&self, column: f32, row: f32, step: f32) -> Color {
        let shape = self.land.shape();
        let (west, north) = (column as isize, row as isize);
        let corners =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| shape.clamped(west + x, north + z));
        let (across, down) = (column - west as f32, row - north as f32);
        let blend = |[a, b, c, d]: [f32; 4]| lerp(lerp(a, b, across), lerp(c, d, across), down);
        let color = |grid: &Grid<Color>| {
            let colors = corners.map(|index| grid[index].0);
            Color(
                [0, 1, 2]
                    .map(|channel| (blend(colors.map(|color| color[channel].into())) + 0.5) as u8),
            )
        };
        // A field's value here, and how much it changes across one pixel.
        let read = |grid: &Grid<f32>| {
            let values @ [a, b, c, d] = corners.map(|index| grid[index]);
            let (east, south) = (lerp(b - a, d - c, down), lerp(c - a, d - b, across));
            (blend(values), (east * east + south * south).sqrt() * step + 1e-9)
        };
        let wet = self.water.as_ref().map(|(colors, depths)| {
            let (depth, change) = read(depths);
            (colors, (0.5 + depth / change).clamp(0.0, 1.0))
        });
        if let Some((colors, 1.0)) = wet {
            return color(colors);
        }
        let mut land = color(&self.land);
        if let Some((heights, interval, ink)) = self.contours {
            let (height, change) = read(heights);
            let nearest = (height / interval + 0.5_f32.copysign(height)) as i32 as f32 * interval;
            land = land.mix(ink, 0.26 * smoothstep(1.1, 0.2, (height - nearest).abs() / change));
        }
        wet.filter(|(_, share)| *share > 0.0)
            .map_or(land, |(colors, share)| land.mix(color(colors), share))
    }
}

/// From a rise per cell to the slope that is shaded. Gentle worlds are exaggerated until their hills
/// read as well as a mountain range does.
fn exaggeration(ground: &Ground) -> f32 {
    let ((floor, top), lattice) = (ground.relief().land_span(), ground.lattice());
    (0.085 * lattice.longer_side() as f32 / (top - floor)).clamp(1.0, 6.0) / lattice.cell as f32
}

/// Lit from the north-west, as maps are: warm toward the light and cool away from it.
fn shaded(color: Color, east: f32, south: f32, strength: f32, palette: &Palette) -> Color {
    let light = (1.0 + 0.75 * (east + south)) / (1.0 + east * east + south * south).sqrt() - 1.0;
    match light > 0.0 {
        true => color.mix(palette.sunlight, 0.75 * light * strength),
        false => color.mix(palette.shadow, 1.15 * strength * -light / (1.0 + 0.9 * -light)),
    }
}

fn water_colors(ground: &Ground, layer: Layer, palette: &Palette) -> Grid<Color> {
    let (relief, drainage, shape) = (ground.relief(), ground.drainage(), ground.lattice().shape);
    let deepest = (relief.sea_level - relief.extent.0).max(1e-3);
    // A survey's sea is flat, or nearly, and then shows as open water rather than as shallows.
    let has_bed = deepest > 0.05 * (relief.extent.1 - relief.extent.0);
    let [sea, lake] = [Biomes::SEA, Biomes::LAKE]
        .map(|biome| palette.of_biome(&ground.biomes.table.types[usize::from(biome)]));
    Grid::from_fn(shape, |column, row| {
        let index = shape.index(column, row);
        let is_lake = |index: usize| drainage.cover[index] == Cover::Lake;
        let by_lake = drainage.cover[index] != Cover::Sea
            && (is_lake(index) || shape.around(column, row).into_iter().any(is_lake));
        let depth = if has_bed { (relief.sea_level - relief.height[index]) / deepest } else { 0.4 };
        match (layer, by_lake) {
            (Layer::Biomes, true) => lake,
            (Layer::Biomes, false) => {
                sea.mix(palette.sea.at(0.0), 0.55 * smoothstep(0.35, -0.1, depth))
            }
            (Layer::Signal(_), _) => palette.shadow,
            (_, true) => palette.lake,
            (_, false) => palette.sea.at(depth),
        }
    })
}
