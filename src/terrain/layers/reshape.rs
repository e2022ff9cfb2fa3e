//! Layers that reshape the ground below them.

use serde::Deserialize;

use super::drawing::{Canvas, Drawing, Stroke};
use super::kind::LayerKind;
use crate::base::grid::Grid;
use crate::base::math::{lerp, smoothstep};

use crate::terrain::noise::Fractal;

#[derive(Debug, Deserialize)]
pub(super) struct Terrace {
    step: f32,
    sharpness: f32,
}

impl LayerKind for Terrace {
    fn stroke(&self, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
        let below = &drawing.height;
        // Real strata dip, so the steps are not contour lines.
        let dip =
            Fractal::fbm(canvas.genome, canvas.map.width() / 3.0, 2).render_smooth(canvas.lattice);
        let riser = lerp(0.5, 0.04, self.sharpness);
        Stroke::Reshaped(Grid::from_index(below.shape(), |index| {
            let height = below[index];
            let steps = height / self.step + 0.4 * dip[index];
            let within = steps - steps.floor();
            let change = self.step * (smoothstep(0.5 - riser, 0.5 + riser, within) - within);
            // Fades out toward height 0, so that the shoreline stays where it was.
            height + change * self.sharpness.sqrt() * smoothstep(0.0, self.step, height.abs())
        }))
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Remap {
    curve: Vec<[f32; 2]>,
}

impl LayerKind for Remap {
    /// A monotone cubic through the points (Fritsch and Butland 1984), since a corner in the curve would
    /// draw a contour line on the land. Beyond the ends, heights keep the end's offset.
    fn stroke(&self, _canvas: Canvas, drawing: &mut Drawing) -> Stroke {
        let below = &drawing.height;
        let curve = &self.curve;
        let slope_between = |[x0, y0]: [f32; 2], [x1, y1]: [f32; 2]| (y1 - y0) / (x1 - x0);
        let chords: Vec<f32> = curve.windows(2).map(|two| slope_between(two[0], two[1])).collect();
        let tangent = |point: usize| {
            let before = chords[point.saturating_sub(1)];
            let after = chords[point.min(chords.len() - 1)];
            // The harmonic mean of the two slopes, or level where the curve turns.
            if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
        };
        Stroke::Reshaped(below.map(|height| {
            let next = curve.partition_point(|point| point[0] <= height);
            let point_below = next.checked_sub(1).map(|previous| curve[previous]);
            let point_above = curve.get(next).copied();
            match (point_below, point_above) {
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
}
