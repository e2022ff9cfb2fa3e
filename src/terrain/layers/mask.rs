//! Where a layer applies, from 0 to 1.

use super::drawing::Canvas;
use crate::base::content::Keyed;
use crate::base::grid::Grid;
use crate::base::math::smoothstep;
use crate::raster::Raster;
use crate::spec::{Interval, Mask};
use crate::terrain::fields::Field;
use crate::terrain::noise::Fractal;
use crate::terrain::slope::slope;

/// The metres and degrees over which a mask with a `feather` of 1 fades, on each side of an end.
const HEIGHT_FEATHER: f32 = 150.0;
const SLOPE_FEATHER: f32 = 10.0;

/// What a mask reads, besides the ground.
#[derive(Clone, Default, serde::Serialize)]
pub(crate) struct MaskInputs {
    pub image: Option<Keyed<Raster>>,
    pub field: Option<Keyed<Field>>,
}

pub(super) fn weights(
    keys: &Mask,
    canvas: Canvas,
    below: &Grid<f32>,
    inputs: &MaskInputs,
) -> Grid<f32> {
    let feather = keys.feather.max(1e-4);
    let mut weights = Grid::filled(below.shape(), 1.0);
    let mut keep_within = |field: &Grid<f32>, range: Interval, fade: f32| {
        // `inward` is 1 if the range lies above this end, and -1 if below.
        let inside_of = |end: Option<f64>, inward: f32, value: f32| match end {
            Some(end) => smoothstep(-fade, fade, inward * (value - end as f32)),
            None => 1.0,
        };
        weights.update(|index, weight| {
            let value = field[index];
            weight * inside_of(range.min, 1.0, value) * inside_of(range.max, -1.0, value)
        });
    };
    if let Some(range) = keys.height {
        keep_within(below, range, feather * HEIGHT_FEATHER);
    }
    if let Some(range) = keys.slope {
        keep_within(&slope(below, canvas.lattice), range, feather * SLOPE_FEATHER);
    }
    if let Some(patches) = &keys.noise {
        let wavelength = patches.wavelength.unwrap_or(canvas.map.width() / 3.0);
        let field = |canvas: Canvas| {
            Fractal { roughness: 0.6, ..Fractal::fbm(canvas.genome.derive("mask"), wavelength, 5) }
                .render_smooth(canvas.lattice)
        };
        let threshold = canvas.quantile(1.0 - patches.cover, field);
        keep_within(&field(canvas), Interval::at_least(threshold.into()), feather);
    }
    // A field may be infinite, which no resampling survives.
    let field =
        inputs.field.as_ref().map(|field| field.to_grid().map(|value| value.clamp(0.0, 1.0)));
    for image in inputs.image.iter().map(|raster| &raster.values).chain(&field) {
        let image = image.stretched(below.shape());
        weights.update(|index, weight| weight * image[index].clamp(0.0, 1.0));
    }
    if keys.invert {
        weights.update(|_, weight| 1.0 - weight);
    }
    weights
}
