//! Layers that cover the whole map: noise and imported heights.

use serde::Deserialize;

use super::drawing::{Canvas, Drawing, Stroke};
use super::kind::LayerKind;
use crate::base::grid::Grid;
use crate::base::math::lerp;
use crate::spec::{Blend, NoiseStyle};
use crate::terrain::noise::{Fractal, Warp};

#[derive(Debug, Deserialize)]
pub(super) struct Noise {
    style: NoiseStyle,
    wavelength: Option<f64>,
    amplitude: f32,
    octaves: usize,
    roughness: f32,
    warp: f64,
    offshore: f32,
}

impl LayerKind for Noise {
    fn stroke(&self, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
        let Noise { style, octaves, roughness, amplitude, offshore, .. } = *self;
        let wavelength = self.wavelength.unwrap_or(canvas.map.width() / 4.0);
        let bend = if self.warp > 2.0 { self.warp } else { 0.5 * self.warp * wavelength };
        let warp = (bend > 0.0).then(|| {
            Warp::new(canvas.genome.derive("warp"), 1.5 * wavelength, bend, canvas.lattice)
        });
        let fractal = Fractal { genome: canvas.genome, wavelength, octaves, roughness, style };
        let mut field = fractal.render(canvas.lattice, warp.as_ref());
        // Hills added to an island belong on the island, and must not fill its sea.
        let inland = drawing.inland.as_ref().filter(|_| canvas.blend == Blend::Add);
        field.update(|index, value| {
            amplitude * value * inland.map_or(1.0, |inland| lerp(offshore, 1.0, inland[index]))
        });
        Stroke::Field(field)
    }

    fn rise(&self) -> Option<(&'static str, f32)> {
        Some(("amplitude", self.amplitude))
    }
}

/// The heights of a `heightmap` layer's file, in metres.
#[derive(Debug)]
pub(in crate::terrain) struct Imported(pub Grid<f32>);

impl LayerKind for Imported {
    fn stroke(&self, canvas: Canvas, _drawing: &mut Drawing) -> Stroke {
        Stroke::Field(self.0.stretched(canvas.lattice.shape))
    }
}
