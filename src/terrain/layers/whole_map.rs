//! Layers that cover the whole map: noise and imported heights.

use serde::Deserialize;

use super::drawing::{Canvas, Drawing, Stroke};
use super::kind::LayerKind;
use crate::base::grid::Grid;
use crate::base::math::lerp;
use crate::spec::{Blend, NoiseStyle};
use crate::terrain::noise::{Fractal, Warp};

/// A `warp` up to this counts in half wavelengths, and a larger one in metres.
const LARGEST_RELATIVE_WARP: f64 = 2.0;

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
        let is_in_metres = self.warp > LARGEST_RELATIVE_WARP;
        let bend = if is_in_metres { self.warp } else { 0.5 * self.warp * wavelength };
        let warp = if bend > 0.0 {
            Some(Warp::new(canvas.genome.derive("warp"), 1.5 * wavelength, bend, canvas.lattice))
        } else {
            None
        };
        let fractal = Fractal { genome: canvas.genome, wavelength, octaves, roughness, style };
        let mut field = fractal.render(canvas.lattice, warp.as_ref());
        // Hills added to an island belong on the island, and must not fill its sea.
        let inland = if canvas.blend == Blend::Add { drawing.inland.as_ref() } else { None };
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
