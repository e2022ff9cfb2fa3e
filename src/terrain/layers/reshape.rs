//! Layers that reshape the ground below them.

use super::{Canvas, Stroke};
use crate::base::grid::Grid;
use crate::base::math::{lerp, smoothstep};
use crate::spec::{Remap, Terrace};
use crate::terrain::noise::Fractal;

pub(super) fn terrace(keys: &Terrace, canvas: Canvas, below: &Grid<f32>) -> Stroke {
    // Real strata dip, so the steps are not contour lines.
    let dip =
        Fractal::fbm(canvas.genome, canvas.map.width() / 3.0, 2).render_smooth(canvas.lattice);
    let riser = lerp(0.5, 0.04, keys.sharpness);
    Stroke::Reshaped(Grid::from_index(below.shape(), |index| {
        let height = below[index];
        let steps = height / keys.step + 0.4 * dip[index];
        let within = steps - steps.floor();
        let change = keys.step * (smoothstep(0.5 - riser, 0.5 + riser, within) - within);
        // Fades out toward height 0, so that the shoreline stays where it was.
        height + change * keys.sharpness.sqrt() * smoothstep(0.0, keys.step, height.abs())
    }))
}

/// A monotone cubic through the points (Fritsch and Butland 1984), since a corner in the curve would
/// draw a contour line on the land. Beyond the ends, heights keep the end's offset.
pub(super) fn remap(keys: &Remap, below: &Grid<f32>) -> Stroke {
    let curve = &keys.curve;
    let chords: Vec<f32> =
        curve.windows(2).map(|two| (two[1][1] - two[0][1]) / (two[1][0] - two[0][0])).collect();
    let tangent = |point: usize| {
        let (before, after) =
            (chords[point.saturating_sub(1)], chords[point.min(chords.len() - 1)]);
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    };
    Stroke::Reshaped(below.map(|height| {
        let next = curve.partition_point(|point| point[0] <= height);
        match (next.checked_sub(1).map(|last| curve[last]), curve.get(next).copied()) {
            (Some([x0, y0]), Some([x1, y1])) => {
                let t = (height - x0) / (x1 - x0);
                let chord = chords[next - 1];
                let bow = (1.0 - t) * (tangent(next - 1) - chord) - t * (tangent(next) - chord);
                lerp(y0, y1, t) + (x1 - x0) * t * (1.0 - t) * bow
            }
            (Some([old, new]), None) | (None, Some([old, new])) => height + new - old,
            (None, None) => height,
        }
    }))
}
