//! Paints the ground, north up. The picture's corners are the map's corners.

use image::RgbaImage;
use rayon::prelude::*;

use super::layer::{MapLayer, Style};
use super::palette::Palette;
use super::pixel::Pixel;
use super::roads::RoadCover;
use super::tints;
use super::water::{depths, river_cover};
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::base::math::{greater, lerp, lesser};
use crate::base::simd::vectorised;
use crate::terrain::Ground;

/// Each river is drawn wider than it is by one part in this many of the picture, so that it always shows.
const RIVER_THINNESS: f32 = 1100.0;
/// A road is drawn at least this many times as wide as that.
const ROAD_WIDTH: f32 = 3.0;

pub(crate) fn map(ground: &Ground, style: Style, palette: &Palette) -> RgbaImage {
    let lattice = ground.lattice();
    let scale = style.side as f64 / lattice.longer_side();
    let [width, height] =
        [lattice.width(), lattice.depth()].map(|side| (side * scale).round().max(1.0) as u32);
    let picture = Shape::flat(width as usize, height as usize);
    let layer = style.layer;
    let paint_ground = || {
        let land = tints::land(ground, style, palette);
        if layer.covers_water() {
            return (land, None);
        }
        (land, Some((tints::water(ground, layer, palette), depths(ground))))
    };
    let least = width.max(height) as f32 / RIVER_THINNESS;
    let paint_rivers = || {
        layer
            .shows_rivers()
            .then(|| river_cover(ground, picture, Point::default(), scale, |width| least + width))
    };
    let ((land, water), rivers) = rayon::join(paint_ground, paint_rivers);
    let roads = layer
        .shows_rivers()
        .then(|| RoadCover::new(ground, picture, Point::default(), scale, ROAD_WIDTH * least))
        .flatten();
    let contours =
        (style.shaded && layer == MapLayer::Relief).then(|| Style::contour_interval(ground));
    let scan = Scan::new(lattice.shape, picture);
    let mut pixels = RgbaImage::new(width, height);
    pixels.par_chunks_mut(4 * picture.columns).with_min_len(8).enumerate().for_each(|(y, out)| {
        vectorised(
            #[inline(always)]
            || {
                let mut line = scan.colors(&land, y);
                if let Some(interval) = contours {
                    let (heights, changes) = scan.values(&ground.relief().height, y);
                    let ink = palette.contour.into();
                    for ((color, height), change) in line.iter_mut().zip(heights).zip(changes) {
                        *color = color.mix(ink, tints::contour_ink(height, change, interval));
                    }
                }
                if let Some((colors, depths)) = &water {
                    scan.flood(&mut line, colors, depths, y);
                }
                if let Some(rivers) = &rivers {
                    for (color, &cover) in line.iter_mut().zip(rivers.row(y)) {
                        *color = color.mix(palette.river.into(), f32::from(cover) * (1.0 / 255.0));
                    }
                }
                if let Some(roads) = &roads {
                    for (pixel, color) in (y * picture.columns..).zip(&mut line) {
                        *color = roads.over(*color, pixel, palette);
                    }
                }
                for (slot, color) in out.as_chunks_mut().0.iter_mut().zip(line) {
                    *slot = color.rgba();
                }
            },
        )
    });
    pixels
}

/// Reads grids at the middles of a picture's pixels, a line at a time.
struct Scan {
    /// For each pixel of a line, the column to its west and how far past that it lies.
    columns: Vec<(u32, f32)>,
    /// The size of a pixel in cells.
    across: f32,
    down: f32,
    grid: Shape,
}

impl Scan {
    fn new(grid: Shape, picture: Shape) -> Self {
        let across = grid.cells_across() as f32 / picture.columns as f32;
        let columns =
            (0..picture.columns).map(|x| Self::split(x, across, grid.cells_across())).collect();
        Self { columns, across, down: (grid.rows - 1) as f32 / picture.rows as f32, grid }
    }

    fn split(pixel: usize, size: f32, cells: usize) -> (u32, f32) {
        let position = (pixel as f32 + 0.5) * size;
        let whole = (position as u32).min(cells as u32 - 1);
        (whole, position - whole as f32)
    }

    /// `join` of the samples north and south of a line, for each column up to the east edge.
    #[inline(always)]
    fn between<T: Copy + Default + Send + Sync>(
        &self,
        grid: &Grid<T>,
        y: usize,
        join: impl Fn(T, T, f32) -> T,
    ) -> Vec<T> {
        let (north, past) = Self::split(y, self.down, self.grid.rows - 1);
        let mut joined = vec![T::default(); self.grid.columns + 1];
        for ((slot, &north), &south) in
            joined.iter_mut().zip(grid.row(north as usize)).zip(grid.row(north as usize + 1))
        {
            *slot = join(north, south, past);
        }
        joined[self.grid.columns] = joined[0];
        joined
    }

    /// `join` of the values west and east of each pixel. Fetching them first lets the rest vectorise.
    #[inline(always)]
    fn spread<T: Copy + Default>(&self, row: &[T], join: impl Fn(T, T, f32) -> T) -> Vec<T> {
        let mut pairs = vec![[T::default(); 2]; self.columns.len()];
        let mut line = vec![T::default(); self.columns.len()];
        for (pair, &(west, _)) in pairs.iter_mut().zip(&self.columns) {
            *pair = *row[west as usize..].first_chunk().unwrap_or(pair);
        }
        for ((slot, [west, east]), &(_, past)) in line.iter_mut().zip(pairs).zip(&self.columns) {
            *slot = join(west, east, past);
        }
        line
    }

    #[inline(always)]
    fn colors(&self, grid: &Grid<Pixel>, y: usize) -> Vec<Pixel> {
        self.spread(&self.between(grid, y, Pixel::mix), Pixel::mix)
    }

    /// A field's values, and how much each changes across one pixel.
    #[inline(always)]
    fn values(&self, grid: &Grid<f32>, y: usize) -> (Vec<f32>, Vec<f32>) {
        let row = self.between(grid, y, lerp);
        let step = |from: f32, to: f32, _| to - from;
        let mut changes = self.spread(&row, step);
        for (east, south) in changes.iter_mut().zip(self.spread(&self.between(grid, y, step), lerp))
        {
            *east = (*east * *east + south * south).sqrt() * self.across + 1e-9;
        }
        (self.spread(&row, lerp), changes)
    }

    /// Lays the water over a line of land. Only a pixel in a cell with both needs working out.
    #[inline(always)]
    fn flood(&self, line: &mut [Pixel], colors: &Grid<Pixel>, depths: &Grid<f32>, y: usize) {
        let deepest = self.between(depths, y, |north, south, _| greater(north, south));
        let shallowest = self.between(depths, y, |north, south, _| lesser(north, south));
        let middle = self.between(depths, y, lerp);
        let fall = self.between(depths, y, |north, south, _| south - north);
        for ((color, water), &(west, past)) in
            line.iter_mut().zip(self.colors(colors, y)).zip(&self.columns)
        {
            let west = west as usize;
            let east = west + 1;
            if greater(deepest[west], deepest[east]) < 0.0 {
                continue;
            }
            *color = if lesser(shallowest[west], shallowest[east]) > 0.0 {
                water
            } else {
                let across = middle[east] - middle[west];
                let down = lerp(fall[west], fall[east], past);
                let change = (across * across + down * down).sqrt() * self.across + 1e-9;
                color.mix(water, 0.5 + (middle[west] + across * past) / change)
            };
        }
    }
}
