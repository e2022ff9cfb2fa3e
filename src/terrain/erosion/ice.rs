//! The troughs that glaciers leave.
//!
//! Ice gathers above the snowline, follows the rivers down, and slowly melts. It cuts wider and deeper the
//! more of it there is. So side valleys hang above the main one, a trough is deepest before its end and holds
//! a ribbon lake or a fjord there, and each head is a cirque.

use std::f32::consts::SQRT_2;

use super::routing::Routes;
use super::setting::Setting;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{greater, lerp, lesser, smooth_greater, smoothstep};
use crate::terrain::noise::Fractal;

/// Cells across the least glacier's half-width, on the lattice that troughs are drawn on, and its most cells.
const CELLS_ACROSS: f32 = 2.4;
const MOST_CELLS: usize = 256;
/// Below the snowline, ice melts at this share of the rate at which it gathers above.
const MELTING: f32 = 0.12;
/// The least glacier is fed by this share of the map.
const LEAST_SHARE: f32 = 0.0018;
/// Half the width of the least glacier, as a share of the map's longer side. It grows with the fourth
/// root of the ice. On a large map it is these metres, as in the Alps.
const LEAST_HALF_WIDTH: f32 = 0.017;
const ALPINE_HALF_WIDTH: f32 = 430.0;
/// The depth of a trough under its river at a strength of 1, as a share of its half-width.
const DEPTH: f32 = 0.2;
/// Where the rock is soft, a large glacier digs this much deeper again, and leaves a lake.
const BASINS: f32 = 1.6;
/// The most that a trough's floor climbs, in units of `Datum::unit` across a cell.
const FLOOR_FALL: f32 = 1.2;
/// The most that is cut to keep it so gentle, which is the height of a cirque's wall, in half-widths.
const HEADWALL: f32 = 0.55;
/// A glacier that joins one with this many times its ice hangs above it.
const HANGING: f32 = 3.0;
/// The level part of a trough's floor, and the radius of the curve up to its walls, in half-widths.
const LEVEL_PART: f32 = 0.25;
const WALL_RADIUS: f32 = 0.75;
/// The relief of a range whose troughs have their full depth, as a share of the map's longer side.
const HIGH_RANGE: f32 = 0.083;
/// The shares of the ground's own small shapes that are left on a trough's floor and on its walls.
const FLOOR_ROUGHNESS: f32 = 0.1;
const WALL_ROUGHNESS: f32 = 1.1;
/// How far from its middle a trough is drawn, in half-widths.
const REACH: f32 = 1.9;

pub(super) struct Troughs {
    /// The surface that the ice leaves, which is above the ground wherever it cuts nothing.
    surface: Grid<f32>,
    /// The ground's own small shapes, which the walls keep.
    roughness: Grid<f32>,
    /// 0 on the floors to 1 on the walls.
    walls: Grid<f32>,
    rounding: f32,
}

/// The share of the map whose snow passes through each sample.
fn flow_of_ice(rock: &Grid<f32>, routes: &Routes, snowline: f32, relief: f32) -> Grid<f32> {
    let share = 1.0 / rock.shape().len() as f32;
    let mut ice = rock.map(|height| {
        let snow = smoothstep(-0.1, 0.1, (height - snowline) / relief);
        share * (snow - MELTING * (1.0 - snow))
    });
    for index in routes.network.order.iter().map(|&index| index as usize) {
        let receiver = routes.receivers[index] as usize;
        if receiver != index {
            ice[receiver] += ice[index].max(0.0);
        }
    }
    ice
}

impl Troughs {
    /// None for a landscape with no ice.
    pub fn new(
        rock: &Grid<f32>,
        routes: &Routes,
        lattice: Lattice,
        setting: &Setting,
    ) -> Option<Self> {
        let datum = setting.datum;
        let snowline = datum.foot() + setting.character.snowline? * datum.relief;
        let ice = flow_of_ice(rock, routes, snowline, datum.relief);
        let side = lattice.longer_side() as f32;
        // Low hills get shallow troughs, which are as wide as a high range's.
        let steepness = (datum.relief / (HIGH_RANGE * side)).min(1.0);
        let floor_fall = FLOOR_FALL * datum.unit(lattice);
        let least_half_width = (LEAST_HALF_WIDTH * side).min(ALPINE_HALF_WIDTH);
        let depth = DEPTH * setting.keys.strength * steepness;
        let headwall = HEADWALL * steepness;

        let cells = (CELLS_ACROSS * side / least_half_width) as usize;
        let coarse = lattice.with_cells(cells.min(MOST_CELLS).min(lattice.cells()));
        let ground = rock.resampled(coarse.shape);
        let ceiling = 0.25 * datum.relief;
        let mut surface = ground.blurred(2.0).map(|height| height + ceiling);
        let mut walls = Grid::filled(coarse.shape, 1.0);
        let softness = Fractal::fbm(setting.genome.derive("basins"), f64::from(side) / 3.0, 1)
            .render_smooth(coarse);
        let mut beds = rock.clone();
        for index in routes.network.order.iter().rev().map(|&index| index as usize) {
            if ice[index] < LEAST_SHARE {
                continue;
            }
            let half_width = least_half_width * (ice[index] / LEAST_SHARE).sqrt().sqrt();
            let receiver = routes.receivers[index] as usize;
            let softness = softness[coarse.nearest(lattice.point_of(index))];
            let basin =
                smoothstep(-0.05, 0.35, softness) * smoothstep(2.0, 8.0, ice[index] / LEAST_SHARE);
            let mut bed = rock[index] - depth * half_width * (1.0 + BASINS * basin);
            if receiver != index && ice[receiver] < HANGING * ice[index] {
                let length = if routes.is_straight(index) { 1.0 } else { SQRT_2 };
                let graded = beds[receiver] + floor_fall * length;
                bed = graded.clamp(bed - headwall * half_width, bed);
            }
            beds[index] = bed;

            // One stamp for each sample of the coarser lattice is enough.
            let middle = lattice.point_of(index);
            if receiver != index
                && coarse.nearest(middle) == coarse.nearest(lattice.point_of(receiver))
            {
                continue;
            }
            for sample in coarse.square(middle, f64::from(REACH * half_width)) {
                let away = coarse.distance(middle, coarse.point_of(sample)) as f32 / half_width;
                let up_the_wall = greater(0.0, away - LEVEL_PART);
                let rise = steepness * half_width * up_the_wall * up_the_wall / (2.0 * WALL_RADIUS);
                // The last part rises out of the ground, so that a trough ends in no step.
                let height =
                    bed + rise + 2.0 * datum.relief * smoothstep(0.8 * REACH, 1.5 * REACH, away);
                surface[sample] = lesser(surface[sample], height);
                walls[sample] = lesser(walls[sample], smoothstep(0.25, 0.9, away));
            }
        }
        let mut roughness = rock.blurred(2.0 * (coarse.cell / lattice.cell) as f32);
        roughness.update(|index, smooth| rock[index] - smooth);
        let rounding = 0.01 * datum.relief;
        Some(Self { surface: surface.blurred(1.0), roughness, walls: walls.blurred(1.0), rounding })
    }

    pub fn carve(&self, height: &mut Grid<f32>, sediment: &mut Grid<f32>, map: Lattice) {
        let surface = self.surface.resampled(map.shape);
        let roughness = self.roughness.resampled(map.shape);
        let walls = self.walls.resampled(map.shape);
        let cut = Grid::from_index(map.shape, |index| {
            let trough = surface[index]
                + roughness[index] * lerp(FLOOR_ROUGHNESS, WALL_ROUGHNESS, walls[index]);
            smooth_greater(height[index] - trough, 0.0, self.rounding)
        });
        height.update(|index, height| height - cut[index]);
        sediment.update(|index, depth| greater(depth - cut[index], 0.0));
    }
}
