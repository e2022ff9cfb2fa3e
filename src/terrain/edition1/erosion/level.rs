//! One level before it is eroded: all that can be made without the level below, and how the two are joined.

use super::{Eroded, Setting};
use crate::base::grid::Grid;
use crate::base::math::smoothstep;
use crate::terrain::erosion::datum::Datum;
use crate::terrain::erosion::summits::envelope;
use crate::terrain::layers::Drawing;
use crate::terrain::noise::{Fractal, Warp};

/// The size and the reach, in cells, of the bends that hide the coarser level's grid.
const WARP_WAVELENGTH: f64 = 12.0;
const WARP_REACH: f64 = 1.8;
/// The size of the bumps in cells, which is about how far apart new gullies lie.
const BUMP_WAVELENGTH: f64 = 6.0;
/// Their height: this share of `Datum::unit` on a flat, plus this share of the fall across a cell.
const LEAST_BUMP: f32 = 0.1;
const BUMP_BY_SLOPE: f32 = 0.35;
/// How much of the layers' detail at a level's size is added to the eroded ground of the level before.
const NEW_DETAIL: f32 = 0.6;
/// Ground counts as a summit within this share of the relief under the summits' envelope, once it is
/// between these shares of the relief above the base level.
const SUMMIT_DEPTH: f32 = 0.15;
const SUMMIT_HEIGHTS: [f32; 2] = [0.2, 0.5];

#[derive(Clone)]
pub(super) struct Level {
    drawing: Drawing,
    pub number: usize,
    /// The envelope of the drawn summits.
    tops: Grid<f32>,
    /// In cells. Without it, rivers would keep the straight steps of the coarser grid.
    warp: Warp,
    /// What gullies and meanders start from on smooth slopes and flats.
    bumps: Grid<f32>,
}

impl Level {
    pub fn new(drawing: Drawing, number: usize, setting: &Setting) -> Self {
        let lattice = drawing.lattice;
        let genome = setting.genome;
        let warp = Warp::new(
            genome.derive("warp").at(number as u64),
            WARP_WAVELENGTH * lattice.cell,
            WARP_REACH,
            lattice,
        );
        let bumps = Fractal::fbm(
            genome.at(number as u64).derive("bumps"),
            BUMP_WAVELENGTH * lattice.cell,
            2,
        )
        .render(lattice, None);
        Self { tops: envelope(&drawing.height, lattice, 1.0), drawing, number, warp, bumps }
    }

    /// The number, the drawing and the tops. The rest is large, and done with once erosion has started.
    pub fn into_parts(self) -> (usize, Drawing, Grid<f32>) {
        (self.number, self.drawing, self.tops)
    }

    /// The heights that erosion starts from.
    pub fn start(&self, coarser: Option<Eroded>, setting: &Setting) -> Grid<f32> {
        let refined = coarser.map(|(drawn, eroded)| self.refined(&drawn, &eroded.height, setting));
        let least = LEAST_BUMP * setting.datum.unit(self.drawing.lattice);
        let bumps = self.bumps.values();
        let base_level = setting.datum.base_level;
        let sea_level = setting.datum.sea_level;
        let smooth = refined.as_ref().unwrap_or(&self.drawing.height);
        let mut height = smooth.map_around(
            #[inline(always)]
            |around| {
                let (east, south) = around.gradient();
                smoothstep(base_level, sea_level + 1e-3, around.value)
                    * (least + BUMP_BY_SLOPE * (east * east + south * south).sqrt())
            },
        );
        height.update(
            #[inline(always)]
            |index, size| smooth[index] + size * bumps[index],
        );
        height
    }

    /// The coarser level's result on this lattice, with the detail that is new here.
    fn refined(&self, drawn: &Grid<f32>, eroded: &Grid<f32>, setting: &Setting) -> Grid<f32> {
        let finer = &self.drawing.height;
        let Datum { relief, base_level, .. } = setting.datum;
        let shape = finer.shape();
        let from = eroded.shape();
        let across = from.cells_across() as f32 / shape.cells_across() as f32;
        let down = (from.rows - 1) as f32 / (shape.rows - 1) as f32;
        let mut height = drawn.resampled(shape);
        let tops = self.tops.resampled(shape);
        height.update_rows(
            #[inline(always)]
            |row, values| {
                let count = values.len();
                let (mut columns, mut rows) = (vec![0.0; count], vec![0.0; count]);
                let tops = &tops.row(row)[..count];
                let finer = &finer.row(row)[..count];
                let east = &self.warp.east.row(row)[..count];
                let south = &self.warp.south.row(row)[..count];
                for x in 0..count {
                    // Summits stay where they were put.
                    let free = 1.0
                        - smoothstep(SUMMIT_DEPTH * relief, 0.0, tops[x] - finer[x])
                            * smoothstep(
                                SUMMIT_HEIGHTS[0] * relief,
                                SUMMIT_HEIGHTS[1] * relief,
                                finer[x] - base_level,
                            );
                    columns[x] = (x as i32 as f32 + free * east[x]) * across;
                    rows[x] = (row as f32 + free * south[x]) * down;
                }
                for ((drawn, eroded), finer) in
                    values.iter_mut().zip(eroded.bicubic(&columns, &rows)).zip(finer)
                {
                    *drawn = eroded + NEW_DETAIL * (finer - *drawn);
                }
            },
        );
        height
    }
}
