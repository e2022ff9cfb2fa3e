//! Puts back the ground that erosion must spare: kept layers, and whatever its mask leaves out.

use super::hillsides::falls;
use super::setting::Setting;
use crate::base::components::components;
use crate::base::grid::Grid;
use crate::base::math::{lerp, smoothstep};
use crate::terrain::layers::Drawing;
use crate::terrain::spill::water_level;

/// The rises for each metre between which a kept wall goes from exact to softened. The grid would show a
/// sheer one as a row of teeth.
const SHEER: [f32; 2] = [1.2, 2.5];
/// In cells.
const SOFTENING: f32 = 0.9;
/// The blur that makes the apron around a kept layer, as a share of the map.
const APRON: f32 = 0.008;

/// `drawn` is on the world's own lattice.
pub(super) fn restore(
    height: &mut Grid<f32>,
    sediment: &mut Grid<f32>,
    drawn: &Drawing,
    gorges: &Grid<f32>,
    setting: &Setting,
) {
    if let Some(kept) = &drawn.kept {
        clear_the_foot(height, kept, drawn);
    }
    let worked = setting.worked(drawn);
    let spared = setting.spared(drawn, &worked, gorges);
    let softened = drawn.height.blurred(SOFTENING);
    let falls = falls(&drawn.height).dilated(2).blurred(SOFTENING);
    let cell = drawn.lattice.cell as f32;
    height.update(|index, eroded| {
        let sheer = smoothstep(SHEER[0], SHEER[1], falls[index] / cell) * worked[index];
        let target = lerp(drawn.height[index], softened[index], sheer);
        if spared[index] >= 1.0 { target } else { lerp(eroded, target, spared[index]) }
    });
    sediment.update(|index, depth| depth * (1.0 - spared[index]));
}

/// Lowers what erosion has heaped around a kept layer, which would stand over its foot in a step.
fn clear_the_foot(height: &mut Grid<f32>, kept: &Grid<f32>, drawn: &Drawing) {
    let blur = (APRON * drawn.lattice.cells() as f32).max(0.5);
    let apron = kept.dilated((2.0 * blur).round() as usize).blurred(blur);
    height.update(|index, eroded| {
        let outside = (apron[index] - kept[index]).clamp(0.0, 1.0);
        eroded - outside * (eroded - drawn.height[index]).max(0.0)
    });
}

/// Fills each hollow that a kept layer closes off from the eroded ground beside it, so that its foot is dry.
pub(super) fn silt_up_pockets(height: &mut Grid<f32>, drawn: &Drawing, setting: &Setting) {
    let Some(kept) = &drawn.kept else { return };
    let worked = setting.worked(drawn);
    let sea_level = setting.datum.sea_level;
    let spill = water_level(height, sea_level);
    let lakes = setting.lakes.resampled(height.shape());
    let is_flooded = |index: usize| height[index] > sea_level && spill[index] > height[index];
    let is_pocket = |hollow: &Vec<usize>| {
        hollow.iter().any(|&index| kept[index] > 0.0)
            && hollow.iter().any(|&index| kept[index] < 0.9)
            && hollow.iter().all(|&index| worked[index] > 0.5)
    };
    let pockets = Vec::from_iter(components(height.shape(), is_flooded).filter(is_pocket));
    for index in pockets.into_iter().flatten().filter(|&index| !lakes.is_lake(index)) {
        height[index] = spill[index];
    }
}
