//! Shapes the ground between the channels: smooth faces, joined by crisp lines.
//!
//! Each face is drawn toward the mean slope around it, and never steeper than the talus angle. The slope
//! is measured toward lower ground alone (Rouy and Tourin 1992), so faces grow up from the channels and
//! meet in sharp crests. Then the soil creeps, which rounds them as far as the landscape wants.

use super::setting::Setting;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{greater, lerp, lesser, smooth_greater, smoothstep};
use crate::base::stencil::Around;

/// Steps in each round. A step carries a face half a cell further up its hillside.
const STEPS: usize = 3;
const STEP_SIZE: f32 = 0.5;
/// In cells: how far around a sample its mean slope is taken.
const FACE_REACH: f32 = 2.0;
/// The variance, in cells squared, by which every level is smoothed so that it shows no single samples.
const LEAST_CREEP: f32 = 0.35;
/// The variance that one step toward the mean of the neighbours can add.
const STEP_VARIANCE: f32 = 0.6;
/// Soil creeps this share as far in a hollow as on a crest. The reach of either is held to these cells.
const HOLLOW_CREEP: f32 = 0.3;
const LEAST_REACH: f32 = 0.5;
const MOST_REACH: f32 = 8.0;
/// A lattice too coarse to show a hillside is straightened this share as much, or ridges would be polygons.
const COARSE_STRAIGHTNESS: f32 = 0.3;
/// No face stays steeper than this many times its landscape's steepness, nor than the talus angle.
const STEEPEST: f32 = 1.6;
/// A channel is held against this share of the creep.
const CHANNEL_HOLD: f32 = 0.7;

/// The fall across one cell toward the lower neighbours: the mean of that along the axes and the diagonals.
#[inline(always)]
fn downhill_fall(around: &Around<f32>) -> f32 {
    let fall = |direction: usize| {
        let lowest = lesser(around.values[direction], around.values[direction + 4]);
        greater(0.0, around.value - lowest)
    };
    let along_axes = fall(0) * fall(0) + fall(2) * fall(2);
    let along_diagonals = 0.5 * (fall(1) * fall(1) + fall(3) * fall(3));
    (0.5 * (along_axes + along_diagonals)).sqrt()
}

/// Nearer neighbours count for more, which makes it the same in every direction.
#[inline(always)]
fn mean_of_neighbours(around: &Around<f32>) -> f32 {
    let [west, north_west, north, north_east, east, south_east, south, south_west] = around.values;
    0.2 * (west + north + east + south) + 0.05 * (north_west + north_east + south_east + south_west)
}

/// The fall across one cell at each sample.
pub(super) fn falls(height: &Grid<f32>) -> Grid<f32> {
    height.map_around(
        #[inline(always)]
        |around| downhill_fall(&around),
    )
}

/// The fall across one cell of the face that each sample is part of.
pub(super) fn mean_falls(height: &Grid<f32>) -> Grid<f32> {
    falls(height).blurred(FACE_REACH)
}

/// One of a level's `rounds`.
pub(super) fn settle(
    height: &mut Grid<f32>,
    channels: &Grid<f32>,
    rounds: usize,
    setting: &Setting,
    lattice: Lattice,
) {
    let character = setting.character;
    let cell = lattice.cell as f32;
    let steepest = (STEEPEST * character.steepness).min(1.0) * setting.talus() * cell;
    let base_level = setting.datum.base_level;
    // On flat, high ground the two would round to one number.
    let foot = (setting.datum.foot() + 0.5 * setting.datum.unit(lattice)).max(base_level.next_up());
    let is_fine = smoothstep(character.hillside, 0.4 * character.hillside, cell);
    let straightness = character.straightness * lerp(COARSE_STRAIGHTNESS, 1.0, is_fine);
    let mean_falls = mean_falls(height);

    let creep = (LEAST_CREEP / (STEP_VARIANCE * (STEPS * rounds.min(4)) as f32)).min(0.8);
    for _ in 0..STEPS {
        *height = height.map_around_with(
            [&mean_falls, channels],
            #[inline(always)]
            |around, [mean_fall, channel]| {
                let fall = downhill_fall(&around);
                let wanted = lesser(lerp(fall, mean_fall, straightness), steepest);
                let on_land = smoothstep(base_level, foot, around.value);
                let straightened = STEP_SIZE * (wanted - fall) * (1.0 - channel);
                let crept = creep * (mean_of_neighbours(&around) - around.value);
                let crept = crept * (1.0 - CHANNEL_HOLD * channel);
                around.value + on_land * (straightened + crept)
            },
        );
        continue_to_the_edges(height);
    }
}

/// Lets the soil creep off the crests. Hollows are smoothed far less, since their streams clear them.
pub(super) fn round_off(height: &mut Grid<f32>, setting: &Setting, lattice: Lattice) {
    let reach = setting.character.creep / lattice.cell as f32;
    let near = height.blurred((HOLLOW_CREEP * reach).clamp(LEAST_REACH, MOST_REACH));
    let far = height.blurred(reach.clamp(LEAST_REACH, MOST_REACH));
    let foot = setting.datum.foot();
    let rounding = 0.5 * setting.datum.unit(lattice) * reach;
    height.update(
        #[inline(always)]
        |index, _| {
            // The sea's floor would drag the coast down with it.
            let far = greater(far[index], lerp(foot, near[index], 0.6));
            near[index] - smooth_greater(near[index] - far, 0.0, rounding) + 0.25 * rounding
        },
    );
    continue_to_the_edges(height);
}

/// No stream crosses an edge sample, so each takes its height from the ground inside it. Nothing else
/// would keep it from standing up as a wall or a needle.
fn continue_to_the_edges(ground: &mut Grid<f32>) {
    let shape = ground.shape();
    let east = shape.columns as isize - 1;
    let south = shape.rows as isize - 1;
    let across = (0..=east).flat_map(|column| [(column, 0, 0, 1), (column, south, 0, -1)]);
    let down = (0..=south).flat_map(|row| [(0, row, 1, 0), (east, row, -1, 0)]);
    for (column, row, inward_x, inward_z) in across.chain(down.filter(|_| !shape.wrap)) {
        let inner = ground.at(column + inward_x, row + inward_z);
        let next = ground.at(column + 2 * inward_x, row + 2 * inward_z);
        let edge = &mut ground[shape.clamped(column, row)];
        let rise = inner - next;
        *edge = edge.clamp(inner + rise.min(0.0), inner + rise.max(0.0));
    }
}
