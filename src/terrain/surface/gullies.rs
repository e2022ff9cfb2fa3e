//! The small channels in which water runs before it is a river. They follow the grid's own drainage.

use super::batch::{Batch, VECTOR, gathered};
use crate::base::geometry::Point;
use crate::base::grid::STEPS;
use crate::base::math::{greater, lerp, lesser, smoothstep};
use crate::terrain::relief::Relief;
use crate::terrain::spline::InCell;
use crate::terrain::water::{Cover, Drainage};

/// A gully begins where this many times the landscape's least catchment drains, and is full at that many.
const BEGINS: f32 = 0.6;
const FULL: f32 = 4.0;
/// No gully drains fewer samples than this, since the grid could not say where it lies.
const FEWEST_DRAINED: f32 = 6.0;
/// Metres, for a full gully on level ground and on a slope.
const LEVEL_DEPTH: f32 = 0.5;
const STEEP_DEPTH: f32 = 1.6;
/// Half its width, in depths, plus this many metres.
const HALF_WIDTH: f32 = 2.0;
const LEAST_HALF_WIDTH: f32 = 1.6;
/// One that is nearly a river is at least this share of the way from the one depth to the other.
const BROOK: f32 = 0.3;
/// A small stream sinks into a floor's gravel, and cuts this share as deep there.
const ON_GRAVEL: f32 = 0.5;
/// A gully begins as a hollow that is this many cells to each side. Its notch takes over as it deepens.
const HOLLOW_CELLS: f32 = 0.95;
const NOTCH_DEPTHS: [f32; 2] = [0.3, 1.3];
const MOST_NOTCH: f32 = 0.65;

pub(super) struct Gullies {
    /// In samples.
    begins: f32,
    full: f32,
}

/// A place on a gully's line, in cells from the corner of the cell that is being worked out.
#[derive(Clone, Copy)]
struct Node {
    x: f32,
    z: f32,
    depth: f32,
}

/// Along one axis, whether the gully between two samples can touch some points. Its ends are drawn up to two
/// thirds of a cell away from those samples.
#[inline(always)]
fn may_reach([from, to]: [isize; 2], [least, most]: [f32; 2]) -> bool {
    const REACH: f32 = 0.67 + HOLLOW_CELLS;
    from.min(to) as f32 - REACH < most && least < from.max(to) as f32 + REACH
}

impl Gullies {
    pub fn new(relief: &Relief) -> Self {
        let cell_area = (relief.lattice.cell * relief.lattice.cell) as f32;
        let least = relief.character.least_catchment() / cell_area;
        let begins = (BEGINS * least).max(FEWEST_DRAINED);
        Self { begins, full: begins * FULL / BEGINS }
    }

    /// Drawn toward the samples above and below it, which takes the grid's corners out of the line.
    fn node(&self, sample: usize, corner: Point, relief: &Relief, drainage: &Drainage) -> Node {
        let map = drainage.lattice;
        let above = drainage.donors(sample).max_by_key(|&donor| drainage.drained[donor]);
        let below = drainage.receiver(sample);
        let place = |sample| map.offset(corner, map.point_of(sample)) * (1.0 / map.cell);
        let at = (place(above.unwrap_or(sample)) + place(sample) + place(below)) * (1.0 / 3.0);
        let size = smoothstep(self.begins, self.full, drainage.drained[sample] as f32).sqrt();
        let steepness = smoothstep(1.0, 14.0, relief.slope[sample]);
        let sediment = relief.sediment.as_ref().map_or(0.0, |sediment| sediment[sample]);
        let is_large = smoothstep(self.full, 2.0 * self.full, drainage.drained[sample] as f32);
        let size = size * lerp(ON_GRAVEL, 1.0, greater(smoothstep(1.0, 0.1, sediment), is_large));
        let is_dry = !drainage.cover[sample].is_standing();
        let depth = if is_dry {
            size * lerp(LEVEL_DEPTH, STEEP_DEPTH, greater(steepness, BROOK * is_large))
        } else {
            0.0
        };
        Node { x: at.x as f32, z: at.z as f32, depth }
    }

    /// The ends of each gully that may reach some places in a cell. Those lie within `columns` and `rows`, which
    /// are counted in cells from its corner.
    fn add_channels(
        &self,
        channels: &mut Vec<[Node; 2]>,
        InCell { column, row, .. }: InCell,
        [columns, rows]: [[f32; 2]; 2],
        relief: &Relief,
        drainage: &Drainage,
    ) {
        let map = drainage.lattice;
        let corner = map.point(column as usize, row as usize);
        for down in -2..4 {
            for across in -2..4 {
                let Some(sample) = map.shape.checked(column + across, row + down) else { continue };
                if (drainage.drained[sample] as f32) < self.begins
                    || drainage.cover[sample] != Cover::Land
                {
                    continue;
                }
                let code = usize::from(drainage.flow[sample]);
                let (east, south) =
                    code.checked_sub(1).map_or((0, 0), |direction| STEPS[direction]);
                if may_reach([across, across + east], columns)
                    && may_reach([down, down + south], rows)
                {
                    let from = self.node(sample, corner, relief, drainage);
                    let to = self.node(drainage.receiver(sample), corner, relief, drainage);
                    channels.push([from, to]);
                }
            }
        }
    }

    /// Metres to take off each point. `wobble` moves the points east and south, by up to half a cell.
    #[inline(always)]
    pub fn depths<const N: usize>(
        &self,
        batch: &Batch<N>,
        wobble: [&[f32; N]; 2],
        relief: &Relief,
        drainage: &Drainage,
    ) -> [f32; N] {
        let mut depths = [0.0; N];
        let cell_metres = drainage.lattice.cell as f32;
        let across = |lane: usize| batch.cells[lane].across + wobble[0][lane];
        let down = |lane: usize| batch.cells[lane].down + wobble[1][lane];
        let mut channels = Vec::new();
        batch.for_each_cell(
            #[inline(always)]
            |cell, lanes| {
                channels.clear();
                let extents = [extent(lanes, across), extent(lanes, down)];
                self.add_channels(&mut channels, cell, extents, relief, drainage);
                if channels.is_empty() {
                    return;
                }
                for few in lanes.chunks(VECTOR) {
                    let east = gathered(few, across);
                    let south = gathered(few, down);
                    let mut deepest = [0.0; VECTOR];
                    for &ends in &channels {
                        for slot in 0..VECTOR.min(N) {
                            let depth = depth_beside(ends, east[slot], south[slot], cell_metres);
                            deepest[slot] = greater(deepest[slot], depth);
                        }
                    }
                    for (&lane, depth) in few.iter().zip(deepest) {
                        depths[lane] = depth;
                    }
                }
            },
        );
        depths
    }
}

/// The least and the greatest value of some lanes.
#[inline(always)]
fn extent(lanes: &[usize], value_of: impl Fn(usize) -> f32) -> [f32; 2] {
    let mut least = f32::INFINITY;
    let mut most = f32::NEG_INFINITY;
    for &lane in lanes {
        least = lesser(least, value_of(lane));
        most = greater(most, value_of(lane));
    }
    [least, most]
}

/// Metres that one gully takes off a place, which is given in cells as its ends are.
#[inline(always)]
fn depth_beside([from, to]: [Node; 2], east: f32, south: f32, cell_metres: f32) -> f32 {
    let along_x = to.x - from.x;
    let along_z = to.z - from.z;
    let per_length = 1.0 / (along_x * along_x + along_z * along_z + 1e-9);
    let x = east - from.x;
    let z = south - from.z;
    let share = ((x * along_x + z * along_z) * per_length).clamp(0.0, 1.0);
    let (x, z) = (x - share * along_x, z - share * along_z);
    let depth = lerp(from.depth, to.depth, share);
    // It must end within the samples that are looked at.
    let half_width = lesser(LEAST_HALF_WIDTH + HALF_WIDTH * depth, 0.7 * cell_metres);
    let cells_away = (x * x + z * z).sqrt();
    let notch = smoothstep(1.0, -0.15, cells_away * cell_metres / half_width);
    let hollow = smoothstep(HOLLOW_CELLS, -0.1, cells_away);
    let notched = MOST_NOTCH * smoothstep(NOTCH_DEPTHS[0], NOTCH_DEPTHS[1], depth);
    depth * lerp(hollow, notch, notched)
}
