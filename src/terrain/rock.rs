//! Where the ground is bare rock.

use super::erosion::Character;
use super::noise::Fractal;
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};

/// The slope in degrees at which half the ground is bare, in the softest landscape and in the rockiest.
const HALF_BARE: [f32; 2] = [45.0, 35.0];
/// The degrees to each side of that over which rock goes from none to all.
const FADE: f32 = 11.0;
/// Hard rock, and a crest, each count as this many degrees steeper.
const HARDNESS: f32 = 6.0;
const ON_A_CREST: f32 = 9.0;
/// The size in metres of the bodies of hard rock.
const BODIES: f64 = 420.0;
/// The metres of sediment that bury any rock.
const BURIED: f32 = 1.0;
/// A curvature of a half is that of a crest with this radius in metres.
const CURVATURE_RADIUS: f32 = 100.0;

/// From -1 in a hollow to 1 on a crest.
pub(super) fn curvature(height: &Grid<f32>, lattice: Lattice) -> Grid<f32> {
    let scale = CURVATURE_RADIUS / (lattice.cell * lattice.cell) as f32;
    height.map_around(
        #[inline(always)]
        |around| {
            let [west, _, north, _, east, _, south, _] = around.values;
            let bend = scale * (4.0 * around.value - (west + north + east + south));
            if around.is_edge() { 0.0 } else { bend / (1.0 + bend.abs()) }
        },
    )
}

/// The share of the ground that is bare.
pub(super) fn rock(
    slope: &Grid<f32>,
    curvature: &Grid<f32>,
    sediment: Option<&Grid<f32>>,
    character: &Character,
    lattice: Lattice,
    genome: Genome,
) -> Grid<f32> {
    let half_bare = lerp(HALF_BARE[0], HALF_BARE[1], character.rockiness);
    let mut rock = Fractal::fbm(genome.derive("rock"), BODIES, 1).render_smooth(lattice);
    rock.update(
        #[inline(always)]
        |index, hardness| {
            let steepness = slope[index] + HARDNESS * hardness + ON_A_CREST * curvature[index];
            let showing = sediment.map_or(1.0, |depth| smoothstep(BURIED, 0.0, depth[index]));
            showing * smoothstep(half_bare - FADE, half_bare + FADE, steepness)
        },
    );
    rock
}
