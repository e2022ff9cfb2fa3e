//! How a level of erosion starts from the one before: bent, with new detail, and with bumps for new streams.

use super::datum::Datum;
use super::setting::Setting;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};
use crate::terrain::noise::{Fractal, Warp};

/// The size and the reach, in cells, of the bends that hide the coarser level's grid.
const BEND_WAVELENGTH: f64 = 10.0;
const BEND_REACH: f32 = 1.1;
/// Levels from this one on are not bent, since their bumps are enough to hide so fine a grid.
const FIRST_UNBENT: usize = 3;
/// The size of the bumps in cells, which is about how far apart new streams lie.
const BUMP_WAVELENGTH: f64 = 5.0;
/// Their height: this share of `Datum::unit` on a flat, plus this share of the fall across a cell.
const LEAST_BUMP: f32 = 0.06;
const BUMP_BY_SLOPE: f32 = 0.2;
/// On a lattice with these cells in metres they begin to grow, and have grown this many times. Large
/// bumps break a long crest into summits and cols, and a long wall into spurs.
const GROWN_CELLS: [f32; 2] = [20.0, 80.0];
const GROWTH: f32 = 3.5;
/// A level makes no new streams where they would lie the first of these many hillsides apart, and makes
/// them freely from the second.
const STREAMS_APART: [f32; 2] = [0.5, 1.7];
/// How much of the layers' detail at a level's size is added, while a cell is larger than a hillside.
const COARSE_DETAIL: f32 = 0.7;

#[derive(Clone)]
pub(super) struct Refinement {
    lattice: Lattice,
    /// In cells. Without it, rivers would keep the straight steps of the coarser grid.
    bends: Option<Warp>,
    bumps: Grid<f32>,
    /// The height of the bumps, in falls across a cell.
    by_slope: f32,
    /// How freely the level makes new streams, from 0 to 1.
    novelty: f32,
    /// The share of the layers' new detail that is added.
    detail: f32,
}

impl Refinement {
    pub fn new(lattice: Lattice, number: usize, setting: &Setting) -> Self {
        let character = setting.character;
        let genome = setting.genome.at(number as u64);
        let apart = BUMP_WAVELENGTH * lattice.cell;
        let novelty =
            smoothstep(STREAMS_APART[0], STREAMS_APART[1], apart as f32 / character.hillside);
        let bend = |axis: &str| {
            let noise = Fractal::fbm(genome.derive(axis), BEND_WAVELENGTH * lattice.cell, 1);
            noise.render_smooth(lattice).map(|shift| BEND_REACH * shift)
        };
        let is_bent = (1..FIRST_UNBENT).contains(&number);
        let is_coarse = lattice.cell as f32 > character.hillside;
        let grown = smoothstep(GROWN_CELLS[0], GROWN_CELLS[1], lattice.cell as f32);
        Self {
            by_slope: BUMP_BY_SLOPE * lerp(1.0, GROWTH, grown * character.ruggedness),
            bends: is_bent.then(|| Warp { east: bend("east"), south: bend("south") }),
            bumps: Fractal::fbm(genome.derive("bumps"), apart, 1).render(lattice, None),
            detail: if is_coarse { COARSE_DETAIL } else { novelty * character.drawn_detail },
            lattice,
            novelty,
        }
    }

    /// `falls` are those of the faces, across one cell.
    pub fn add_bumps(&self, height: &mut Grid<f32>, falls: &Grid<f32>, datum: Datum) {
        let least = LEAST_BUMP * datum.unit(self.lattice);
        let shore = datum.foot() + 1e-3;
        height.update(
            #[inline(always)]
            |index, height| {
                let on_land = smoothstep(datum.base_level, shore, height);
                let size = self.novelty * on_land * (least + self.by_slope * falls[index]);
                height + size * self.bumps[index]
            },
        );
    }

    /// The coarser level's result on this lattice, with what the layers draw here and did not draw there.
    /// `drawn` is none if they draw nothing more.
    /// Around `hard` ground nothing is bent and all the detail is added, so that its outline leaves no ghost.
    pub fn refined(
        &self,
        coarse_drawn: &Grid<f32>,
        coarse_eroded: &Grid<f32>,
        drawn: Option<&Grid<f32>>,
        hard: Option<&Grid<f32>>,
    ) -> Grid<f32> {
        let shape = self.lattice.shape;
        if self.bends.is_none() && drawn.is_none() {
            return coarse_eroded.resampled(shape);
        }
        let near_hard = match hard {
            Some(hard) => hard.dilated(4).blurred(1.5),
            None => Grid::filled(shape, 0.0),
        };
        let mut height = match &self.bends {
            Some(bends) => bent(coarse_eroded, bends, &near_hard),
            None => coarse_eroded.resampled(shape),
        };
        let Some(drawn) = drawn else { return height };
        let coarse_drawn = coarse_drawn.resampled(shape);
        height.update(
            #[inline(always)]
            |index, height| {
                height
                    + lerp(self.detail, 1.0, near_hard[index])
                        * (drawn[index] - coarse_drawn[index])
            },
        );
        height
    }
}

/// A coarser grid on the lattice of the bends. They fade out where `held` is 1.
fn bent(coarse: &Grid<f32>, bends: &Warp, held: &Grid<f32>) -> Grid<f32> {
    let shape = held.shape();
    let across = coarse.shape().cells_across() as f32 / shape.cells_across() as f32;
    let down = (coarse.shape().rows - 1) as f32 / (shape.rows - 1) as f32;
    Grid::from_rows(
        shape,
        #[inline(always)]
        |row, values| {
            let count = values.len();
            let mut columns = vec![0.0; count];
            let mut rows = vec![0.0; count];
            let held = &held.row(row)[..count];
            let east = &bends.east.row(row)[..count];
            let south = &bends.south.row(row)[..count];
            for x in 0..count {
                columns[x] = (x as i32 as f32 + (1.0 - held[x]) * east[x]) * across;
                rows[x] = (row as f32 + (1.0 - held[x]) * south[x]) * down;
            }
            values.copy_from_slice(&coarse.bicubic(&columns, &rows));
        },
    )
}
