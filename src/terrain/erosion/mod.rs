//! Carves valleys into the drawn shape, from a coarse lattice up to the world's own.
//!
//! The coarsest level settles the main valleys. Each finer level starts from the one before, adds
//! the detail that the layers have at its size, and cuts only streams of that size. So large valleys
//! stay wide, the work is dominated by a few rounds on the last level, and every resolution passes
//! through the same levels and is the same place.

mod floodplain;
mod incision;
mod lakes;
mod routing;

use incision::Cutting;
use lakes::Shelter;

use super::layers::{Drawing, draw};
use super::noise::{Fractal, Warp};
use super::plan::Plan;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::smoothstep;
use crate::spec::Erosion;

/// Cells along the longer side of the first level.
const COARSEST: usize = 64;
/// Rounds on the first levels; finer ones get two.
const ROUNDS: [usize; 3] = [14, 5, 3];

/// What holds on every level.
struct Setting {
    keys: Erosion,
    genome: Genome,
    sea_level: f32,
    /// The height that rivers cut down toward. It lies under the sea, as it did in the ice ages, so
    /// that the sea floods their lower valleys into bays and inlets.
    base_level: f32,
    /// From the lowest land to the highest.
    relief: f32,
    lakes: Shelter,
}

/// `passing` is shown each level before the last.
pub(super) fn erode(
    plan: &Plan,
    keys: Erosion,
    cancel: &Cancel,
    passing: &mut dyn FnMut(&Drawing),
) -> Result<Drawing, Cancelled> {
    let survey = draw(plan, plan.lattice.with_cells(2 * COARSEST), cancel)?;
    let mut setting = Setting::new(&survey, plan, keys);
    let first = draw(plan, plan.lattice.with_cells(COARSEST), cancel)?;
    let worn = setting.erode_level(&first, first.height.clone(), 0, cancel)?;
    setting.lakes = Shelter::choose(&survey, &worn.resampled(survey.lattice.shape), &setting);
    // The first two levels need not be drawn again.
    let mut drawings = vec![survey, first];
    let mut coarser: Option<(Grid<f32>, Grid<f32>)> = None;
    let mut level = 0;
    loop {
        // A world between two levels takes the place of the nearer one.
        let cells = COARSEST << level;
        let is_last = 10 * plan.lattice.cells() <= 14 * cells;
        let lattice =
            if is_last && level > 0 { plan.lattice } else { plan.lattice.with_cells(cells) };
        let at_hand = drawings.pop().filter(|drawing| drawing.lattice == lattice);
        let mut drawing = at_hand.map_or_else(|| draw(plan, lattice, cancel), Ok)?;
        let start = match coarser.take() {
            Some((drawn, eroded)) => setting.refined(&drawing, &drawn, &eroded, level),
            None => drawing.height.clone(),
        };
        let eroded = setting.erode_level(&drawing, start, level, cancel)?;
        let drawn = std::mem::replace(&mut drawing.height, eroded);
        if is_last {
            let shape = plan.lattice.shape;
            if drawing.height.shape() != shape {
                drawing.height = drawing.height.resampled(shape);
                drawing.volcanic = drawing.volcanic.map(|field| field.resampled(shape));
            }
            drawing.lattice = plan.lattice;
            return Ok(drawing);
        }
        passing(&drawing);
        coarser = Some((drawn, drawing.height));
        level += 1;
    }
}

impl Setting {
    fn new(survey: &Drawing, plan: &Plan, keys: Erosion) -> Self {
        let ((lowest, highest), sea_level) = (survey.height.extent(), plan.sea_level);
        let relief = (highest - lowest.max(sea_level)).max(1e-3);
        let drowned = (0.05 * keys.inlets * relief).min(0.5 * (sea_level - lowest));
        let base_level = if lowest > sea_level {
            lowest - (0.1 * relief).min(0.5 * (lowest - sea_level))
        } else {
            sea_level - drowned
        };
        let lakes = Shelter::default();
        Self { keys, genome: plan.genome.derive("erosion"), sea_level, base_level, relief, lakes }
    }

    /// The fall across one cell of a slope that takes the whole map to descend the relief. Slopes
    /// are judged by it, so that gentle hills and high mountains both get valleys and plains.
    fn unit(&self, lattice: Lattice) -> f32 {
        self.relief / lattice.cells() as f32
    }

    /// The coarser level's result on the drawing's lattice, with the detail that is new there.
    fn refined(
        &self,
        drawing: &Drawing,
        drawn: &Grid<f32>,
        eroded: &Grid<f32>,
        level: usize,
    ) -> Grid<f32> {
        let Drawing { lattice, height: finer, .. } = drawing;
        let (shape, from) = (lattice.shape, eroded.shape());
        let drawn = drawn.resampled(shape);
        // Without a slight warp, rivers would keep the straight steps of the coarser grid.
        let genome = self.genome.derive("warp").at(level as u64);
        let warp = Warp::new(genome, 12.0 * lattice.cell, 1.8, *lattice);
        let tops = envelope(finer, *lattice).resampled(shape);
        let across = from.cells_across() as f32 / shape.cells_across() as f32;
        let down = (from.rows - 1) as f32 / (shape.rows - 1) as f32;
        Grid::from_fn(shape, |column, row| {
            let index = shape.index(column, row);
            // Summits stay where they were put.
            let free = 1.0
                - smoothstep(0.15 * self.relief, 0.0, tops[index] - finer[index])
                    * smoothstep(
                        0.2 * self.relief,
                        0.5 * self.relief,
                        finer[index] - self.base_level,
                    );
            let (x, z) =
                (column as f32 + free * warp.east[index], row as f32 + free * warp.south[index]);
            eroded.bicubic(x * across, z * down) + 0.6 * (finer[index] - drawn[index])
        })
    }

    fn erode_level(
        &self,
        drawing: &Drawing,
        mut height: Grid<f32>,
        level: usize,
        cancel: &Cancel,
    ) -> Result<Grid<f32>, Cancelled> {
        let lattice = drawing.lattice;
        let genome = self.genome.at(level as u64);
        self.roughen(&mut height, lattice, genome);
        let shelter = self.lakes.resampled(lattice.shape);
        let rounds = ROUNDS.get(level).copied().unwrap_or(2);
        let strength = self.keys.strength;
        let (rate, largest, uplift) = match level {
            0 => (0.7 * strength, f32::INFINITY, 0.3),
            _ => (0.55 * strength / rounds as f32, 120.0, 0.0),
        };
        for round in 1..=rounds {
            cancel.check()?;
            let routes = routing::route(&height, self.base_level, genome.derive("route"));
            // These come before the last round, which then mends the drainage and smooths the scree.
            if round + 1 == rounds {
                floodplain::widen(&mut height, &routes, &shelter, self, lattice);
            }
            if level > 0 && (round + 1 == rounds || round + 3 == rounds) {
                self.restore_summits(&mut height, &drawing.height, lattice);
            }
            let cutting = Cutting { rate, largest, uplift, slides: round < rounds };
            incision::cut(&mut height, &drawing.height, &routes, &shelter, &cutting, self, lattice);
        }
        Ok(height)
    }

    /// Gives smooth slopes and flats the small bumps from which gullies and meanders start.
    fn roughen(&self, height: &mut Grid<f32>, lattice: Lattice, genome: Genome) {
        let bumps =
            Fractal::fbm(genome.derive("bumps"), 6.0 * lattice.cell, 2).render(lattice, None);
        let least = 0.1 * self.unit(lattice);
        let smooth = height.clone();
        height.update(|index, value| {
            let (column, row) = lattice.shape.column_row(index);
            let (east, south) = smooth.gradient(column, row);
            let exposed = smoothstep(self.base_level, self.sea_level + 1e-3, value);
            value + exposed * bumps[index] * (least + 0.35 * (east * east + south * south).sqrt())
        });
    }

    /// Stretches the land between its valley floors and its summits, until the summits are back near
    /// the heights that they were drawn with. The floors stay, so no river is dammed.
    fn restore_summits(&self, height: &mut Grid<f32>, drawn: &Grid<f32>, lattice: Lattice) {
        let coarse = lattice.with_cells(COARSEST).shape;
        let (wanted, found) = (envelope(drawn, lattice), envelope(height, lattice));
        let floors = envelope(&height.map(|value| -value), lattice)
            .map(|depth| (-depth).max(self.sea_level));
        let gain = Grid::from_index(coarse, |index| {
            let span = (found[index] - floors[index]).max(0.0) + 0.03 * self.relief;
            ((wanted[index] - found[index]) / span).clamp(-0.2, 0.5)
        });
        let (gain, floors) = (gain.resampled(lattice.shape), floors.resampled(lattice.shape));
        height.update(|index, value| value + gain[index] * (value - floors[index]).max(0.0));
    }
}

/// A smooth surface over the summits, on the coarsest lattice.
fn envelope(height: &Grid<f32>, lattice: Lattice) -> Grid<f32> {
    let coarse = lattice.with_cells(COARSEST);
    let highest = |column: usize, row: usize| {
        let within =
            lattice.square(coarse.point(column, row), 0.51 * coarse.cell.max(lattice.cell));
        within.map(|index| height[index]).fold(
            height[lattice.nearest(coarse.point(column, row))],
            |a, b| if b > a { b } else { a },
        )
    };
    Grid::from_fn(coarse.shape, highest).dilated(3).blurred(1.5)
}
