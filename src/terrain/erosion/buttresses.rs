//! The knolls and buttresses of harder rock, which notch a crest and break up a face.

use super::hillsides::mean_falls;
use super::setting::Setting;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{greater, smoothstep};
use crate::terrain::noise::Fractal;

/// So many lie along the map's longer side, whatever its resolution.
const ALONG_THE_MAP: f64 = 130.0;
/// Metres. Smaller ones than the first are left to the surface's own crags, and from the second they are full.
const SIZES: [f32; 2] = [35.0, 100.0];
/// Their height, as a share of the fall of the ground across one.
const HEIGHT: f32 = 0.2;
/// Ground that rises less than this for each metre is covered in soil, and has none.
const LEAST_SLOPE: f32 = 0.15;

pub(super) fn raise(height: &mut Grid<f32>, sediment: &Grid<f32>, map: Lattice, setting: &Setting) {
    let size = map.longer_side() / ALONG_THE_MAP;
    let character = setting.character;
    let share =
        character.rockiness * character.ruggedness * smoothstep(SIZES[0], SIZES[1], size as f32);
    if share < 0.05 {
        return;
    }
    let noise = Fractal::fbm(setting.genome.derive("buttresses"), size, 2).render(map, None);
    let falls = mean_falls(height);
    let per_metre = 1.0 / map.cell as f32;
    let tallest = HEIGHT * share * size as f32;
    let foot = setting.datum.foot();
    height.update(
        #[inline(always)]
        |index, height| {
            let slope = greater(falls[index] * per_metre - LEAST_SLOPE, 0.0);
            let is_bare =
                smoothstep(0.5, 0.0, sediment[index]) * smoothstep(foot, foot + tallest, height);
            height + tallest * slope * is_bare * noise[index]
        },
    );
}
