//! What the sea does to the land: cliffs where the coast is steep and exposed, and beaches elsewhere.
//!
//! Both reshape the heights near the sea's level, so they follow the smooth contours of the shore.

use super::setting::Setting;
use crate::base::distance::distance_to;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};
use crate::terrain::noise::Fractal;

/// Cells along the longer side of the lattice on which the coast's exposure and steepness are judged.
const CELLS: usize = 128;
/// In those cells: how far around a place open water counts.
const FETCH: f32 = 4.0;
/// The shares of water around a sheltered shore and an exposed one. A straight shore has a half.
const EXPOSURE: [f32; 2] = [0.3, 0.5];
/// The share of the relief above and below the sea that waves even out, over how many cells, and how fully.
const SURF_BAND: f32 = 0.03;
const SURF_REACH: f32 = 1.0;
const SURF: f32 = 0.45;
/// The slopes of a coast that gets no cliff, and a full one.
const CLIFF_SLOPES: [f32; 2] = [0.07, 0.2];
/// Metres that the sea cuts into an exposed coast, at a strength of 1.
const RETREAT: f32 = 90.0;
/// Metres under the sea at which it planes the rock that it has cut.
const PLATFORM_DEPTH: f32 = 1.5;
/// Metres above and below the sea within which sand is laid, and the share of its slope that a beach keeps.
const BEACH_HEIGHT: f32 = 5.0;
const BEACH_SLOPE: f32 = 0.35;

pub(super) fn shape(height: &mut Grid<f32>, map: Lattice, setting: &Setting) {
    let sea_level = setting.datum.sea_level;
    if setting.datum.base_level > sea_level {
        return;
    }
    let coarse = map.with_cells(CELLS);
    let survey = height.resampled(coarse.shape);
    let water = survey.map(|height| f32::from(height <= sea_level)).blurred(FETCH);
    let slopes = survey.map(|height| height.max(sea_level)).map_around(|around| {
        let (east, south) = around.gradient();
        (east * east + south * south).sqrt() / coarse.cell as f32
    });
    let slopes = slopes.dilated(1).blurred(1.0);
    let retreat = RETREAT * setting.keys.strength;
    let hardness = Fractal::fbm(setting.genome.derive("cliffs"), 6.0 * f64::from(RETREAT), 3);
    let hardness = hardness.render(coarse, None);
    // The height that the ground has where the sea stops cutting, which is the height of the cliff.
    let cliffs = Grid::from_index(coarse.shape, |index| {
        let exposed = smoothstep(EXPOSURE[0], EXPOSURE[1], water[index] + 0.1 * hardness[index]);
        let steep = smoothstep(CLIFF_SLOPES[0], CLIFF_SLOPES[1], slopes[index]);
        retreat * slopes[index] * exposed * steep
    });
    even_out(height, &survey, &water, setting);
    let cliffs = cliffs.resampled(map.shape);
    let slopes = slopes.resampled(map.shape);
    let cell = map.cell as f32;
    let reach = retreat + 2.0 * cell;
    let inland = distance_to(map.shape, |index| height[index] <= sea_level);

    height.update(
        #[inline(always)]
        |index, height| {
            let altitude = height - sea_level;
            let by_the_sea = smoothstep(3.0 * reach, 1.5 * reach, inland[index] * cell);
            let cliff = (cliffs[index] * by_the_sea).max(0.0);
            let is_cliff = smoothstep(1.0, 4.0, cliff);
            // The grid can show no cliff that is narrower than about two cells.
            let half_run = 1e-3 + slopes[index].abs() * cell;
            let platform =
                lerp(altitude, -PLATFORM_DEPTH, smoothstep(-3.0 * PLATFORM_DEPTH, 0.0, altitude));
            let cut = lerp(platform, altitude, smoothstep(-half_run, half_run, altitude - cliff));
            let sand = by_the_sea * smoothstep(BEACH_HEIGHT, 0.0, altitude.abs());
            let beach = altitude * lerp(1.0, BEACH_SLOPE, sand);
            height + (lerp(beach, cut, is_cliff) - altitude)
        },
    );
}

/// Waves wear away the low spits of an open coast, and silt up its small inlets.
fn even_out(height: &mut Grid<f32>, survey: &Grid<f32>, water: &Grid<f32>, setting: &Setting) {
    let sea_level = setting.datum.sea_level;
    let band = SURF_BAND * setting.datum.relief;
    let altitudes = survey.map(|height| (height - sea_level).clamp(-band, band));
    let even = altitudes.blurred(SURF_REACH).resampled(height.shape());
    let water = water.resampled(height.shape());
    height.update(
        #[inline(always)]
        |index, height| {
            let altitude = height - sea_level;
            let reached =
                smoothstep(band, 0.2 * band, altitude.abs()) * smoothstep(0.15, 0.4, water[index]);
            height + SURF * reached * (even[index] - altitude)
        },
    );
}
