//! Layers that cover the whole map: noise and imported heights.

use super::{Canvas, Drawing, Stroke};
use crate::base::grid::Grid;
use crate::base::math::lerp;
use crate::spec::{Blend, Noise};
use crate::terrain::noise::{Fractal, Warp};

pub(super) fn noise(keys: &Noise, canvas: Canvas, drawing: &Drawing) -> Stroke {
    let Noise { style, octaves, roughness, amplitude, offshore, .. } = *keys;
    let wavelength = keys.wavelength.unwrap_or(canvas.map.width() / 4.0);
    let bend = if keys.warp > 2.0 { keys.warp } else { 0.5 * keys.warp * wavelength };
    let warp = (bend > 0.0)
        .then(|| Warp::new(canvas.genome.derive("warp"), 1.5 * wavelength, bend, canvas.lattice));
    let fractal = Fractal { genome: canvas.genome, wavelength, octaves, roughness, style };
    let mut field = fractal.render(canvas.lattice, warp.as_ref());
    // Hills added to an island belong on the island, and must not fill its sea.
    let inland = drawing.inland.as_ref().filter(|_| canvas.blend == Blend::Add);
    field.update(|index, value| {
        amplitude * value * inland.map_or(1.0, |inland| lerp(offshore, 1.0, inland[index]))
    });
    Stroke::Field(field)
}

pub(super) fn heightmap(metres: &Grid<f32>, canvas: Canvas) -> Stroke {
    Stroke::Field(metres.stretched(canvas.lattice.shape))
}
