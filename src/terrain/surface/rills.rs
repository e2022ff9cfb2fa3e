//! Ribs and furrows that run straight down a slope.
//!
//! Each corner of a square lattice gives stripes along the fall of the ground, from a phase of its own, and
//! the four around a point are blended. Where their phases disagree, furrows fork and join.

use super::batch::{Batch, Smooth};
use super::squares::Squares;
use crate::base::genome::Genome;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep, whole_part};

/// The side of the lattice's squares, in wavelengths. A furrow runs on for about so far.
const SQUARE: f64 = 2.2;

pub(super) struct Rills {
    /// Metres from one furrow to the next.
    pub wavelength: f32,
    squares: Squares,
}

impl Rills {
    pub fn new(genome: Genome, wavelength: f64, map: Lattice) -> Self {
        Self {
            wavelength: wavelength as f32,
            squares: Squares::new(genome, SQUARE * wavelength, map),
        }
    }

    /// From about -1 in a furrow to 0.5 on a rib, with a mean of 0. `bend` shifts the stripes, in wavelengths.
    #[inline(always)]
    pub fn at<const N: usize>(
        &self,
        batch: &Batch<N>,
        smooth: &Smooth<N>,
        bend: &[f32; N],
    ) -> [f32; N] {
        let mut values = [0.0; N];
        for lane in 0..N {
            let place = self.squares.locate(batch.east[lane], batch.south[lane]);
            let stripes = SQUARE as f32 / (smooth.slope[lane] + 0.02);
            let [along_x, along_z] =
                self.squares.direction(smooth.south[lane] * stripes, -smooth.east[lane] * stripes);
            let stripe = |east: f32, south: f32| {
                let start = self.squares.draw(place, [east, south], 0) + bend[lane];
                let phase =
                    start + (place.across - east) * along_x + (place.down - south) * along_z;
                let through = phase - whole_part(phase);
                6.0 * through * (1.0 - through) - 1.0
            };
            let eastward = smoothstep(0.0, 1.0, place.across);
            let northern = lerp(stripe(0.0, 0.0), stripe(1.0, 0.0), eastward);
            let southern = lerp(stripe(0.0, 1.0), stripe(1.0, 1.0), eastward);
            values[lane] = lerp(northern, southern, smoothstep(0.0, 1.0, place.down));
        }
        values
    }
}
