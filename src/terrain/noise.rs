//! Fractal gradient noise on a triangular lattice, seamless on a wrapped map.
//!
//! The kernel has no branch, table or float-to-integer cast, so the compiler vectorises it.

use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{ROUNDER, greater, lerp, smoothstep, whole_part};
use crate::spec::NoiseStyle;

/// The height of a lattice triangle whose sides are 1.
const ROW: f32 = 0.866_025_4;
/// Large odd multipliers that spread a lattice point's column and row over all 32 bits.
const COLUMN_HASH: u32 = 0x9e37_79b1;
const ROW_HASH: u32 = 0x85eb_ca77;
/// Takes out the 2³¹ in [`Octave::corner`], and brings an octave to about -1 to 1.
const OCTAVE_GAIN: f32 = 11.5 / 2_147_483_648.0;
/// The period of noise that need not wrap: more lattice steps than a map has.
const NO_PERIOD: f64 = 1e6;
/// What a billowed or ridged octave gives way to where the lattice cannot resolve it.
const FOLDED_MEAN: f32 = 0.45;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fractal {
    pub genome: Genome,
    /// Metres, for the first octave.
    pub wavelength: f64,
    pub octaves: usize,
    /// Each octave's strength beside the last.
    pub roughness: f32,
    pub style: NoiseStyle,
}

/// Metres by which each sample's position is moved before a field is read there.
#[derive(Clone)]
pub(crate) struct Warp {
    pub east: Grid<f32>,
    pub south: Grid<f32>,
}

impl Warp {
    pub fn new(genome: Genome, wavelength: f64, metres: f64, lattice: Lattice) -> Self {
        let along = |axis| {
            let mut field = Fractal::fbm(genome.derive(axis), wavelength, 3).render_smooth(lattice);
            field.update(|_, value| value * metres as f32);
            field
        };
        Self { east: along("east"), south: along("south") }
    }

    pub fn offset(&self, index: usize) -> Point {
        Point::new(self.east[index].into(), self.south[index].into())
    }
}

impl Fractal {
    pub fn fbm(genome: Genome, wavelength: f64, octaves: usize) -> Self {
        Self { genome, wavelength, octaves, roughness: 0.5, style: NoiseStyle::Fbm }
    }

    /// `fbm` lies in about -1 to 1, and the other styles in about 0 to 1. Octaves too fine for the
    /// lattice give way to their mean, so a coarser lattice shows the same ground, blurred.
    pub fn render(&self, lattice: Lattice, warp: Option<&Warp>) -> Grid<f32> {
        let octaves: Vec<_> =
            (0..self.octaves).map(|number| Octave::new(self, number, lattice)).collect();
        let columns = lattice.shape.columns;
        let cell = lattice.cell as f32;
        Grid::from_rows(
            lattice.shape,
            #[inline(always)]
            |row, sums| {
                let mut east: Vec<f32> =
                    (0..columns as i32).map(|column| column as f32 * cell).collect();
                let mut south = vec![row as f32 * cell; columns];
                if let Some(warp) = warp {
                    for (x, shift) in east.iter_mut().zip(warp.east.row(row)) {
                        *x += shift;
                    }
                    for (z, shift) in south.iter_mut().zip(warp.south.row(row)) {
                        *z += shift;
                    }
                }
                let mut values = vec![0.0; columns];
                let mut damping = vec![1.0; columns];
                let mut strength = 1.0;
                for octave in &octaves {
                    if octave.presence > 0.0 {
                        octave.sample(&east, &south, &mut values);
                    }
                    self.add_octave(sums, &values, &mut damping, strength, octave.presence);
                    strength *= self.roughness;
                }
                let total = (1.0 - strength) / (1.0 - self.roughness);
                let gain = if self.style == NoiseStyle::Fbm { 1.55 } else { 1.1 };
                let scale = gain / total.max(1.1);
                for sum in sums.iter_mut() {
                    *sum *= scale;
                }
            },
        )
    }

    /// As [`Self::render`], but computed on no finer a lattice than the last octave needs.
    pub fn render_smooth(&self, lattice: Lattice) -> Grid<f32> {
        let finest = self.wavelength / (1 << (self.octaves - 1)) as f64;
        let cells = (6.0 * lattice.longer_side() / finest).max(32.0) as usize;
        if cells < lattice.cells() {
            self.render(lattice.with_cells(cells), None).resampled(lattice.shape)
        } else {
            self.render(lattice, None)
        }
    }

    #[inline(always)]
    fn add_octave(
        &self,
        sums: &mut [f32],
        values: &[f32],
        damping: &mut [f32],
        strength: f32,
        presence: f32,
    ) {
        let samples = sums.iter_mut().zip(values);
        // Rounding the crease keeps its line from showing as a row of samples.
        let folded = |value: f32| (value * value + 0.004).sqrt();
        match self.style {
            NoiseStyle::Fbm => {
                for (sum, value) in samples {
                    *sum += strength * presence * value;
                }
            }
            NoiseStyle::Billow => {
                for (sum, &value) in samples {
                    *sum += strength * lerp(FOLDED_MEAN, 1.3 * folded(value), presence);
                }
            }
            // Detail gathers on the crests and leaves the valleys calm.
            NoiseStyle::Ridged => {
                for ((sum, &value), damping) in samples.zip(damping) {
                    let crest = 1.0 - folded(value);
                    let signal = lerp(FOLDED_MEAN, crest * crest, presence) * *damping;
                    *sum += strength * signal;
                    *damping = if signal < 0.5 { 2.0 * signal } else { 1.0 };
                }
            }
        }
    }
}

pub(super) struct Octave {
    seed: u32,
    /// Lattice steps for each metre east, which also turns the lattice.
    along: (f32, f32),
    shift: (f32, f32),
    /// Lattice steps after which the noise repeats to the east.
    period: f32,
    /// 1 where the lattice resolves this octave, falling to 0 where it cannot.
    presence: f32,
}

impl Octave {
    /// One size of noise, to be read at any points of a map.
    pub fn alone(genome: Genome, wavelength: f64, map: Lattice) -> Self {
        Self::new(&Fractal::fbm(genome, wavelength, 1), 0, map)
    }

    fn new(fractal: &Fractal, number: usize, lattice: Lattice) -> Self {
        let genome = fractal.genome.at(number as u64);
        let spacing = 0.75 * fractal.wavelength / (1_u32 << number) as f64;
        let (along, period) = if lattice.shape.wrap {
            let period = (lattice.width() / spacing).round().max(1.0);
            (Point::new(period / lattice.width(), 0.0), period)
        } else {
            (Point::toward(genome.derive("turn").between(0.0, 360.0)) * (1.0 / spacing), NO_PERIOD)
        };
        Self {
            seed: genome.bits() as u32,
            along: (along.x as f32, along.z as f32),
            shift: (genome.derive("x").unit() as f32, genome.derive("z").unit() as f32),
            period: period as f32,
            presence: smoothstep(1.0, 2.0, (spacing / lattice.cell) as f32),
        }
    }

    #[inline(always)]
    pub fn sample(&self, east: &[f32], south: &[f32], values: &mut [f32]) {
        let (cos, sin) = self.along;
        let turns_a_step = 1.0 / self.period;
        let last = self.period - 1.0;
        let wrapped = |step: f32| step - self.period * whole_part((step + 0.5) * turns_a_step);
        let hashed = |step: f32, odd: u32| (step + ROUNDER).to_bits().wrapping_mul(odd);
        for ((value, &x), &z) in values.iter_mut().zip(east).zip(south) {
            // `u` counts steps along a row of the triangular lattice, and `v` counts rows.
            let v = (z * cos - x * sin) * (1.0 / ROW) + self.shift.1;
            let u = x * cos + z * sin - 0.5 * v + self.shift.0;
            let i = whole_part(u);
            let j = whole_part(v);
            let u = u - i;
            let v = v - j;
            let step = wrapped(i);
            let next_step = if step == last { 0.0 } else { step + 1.0 };
            let left = hashed(step, COLUMN_HASH);
            let right = hashed(next_step, COLUMN_HASH);
            let top = hashed(j, ROW_HASH);
            let bottom = top.wrapping_add(ROW_HASH);
            // A cell is two triangles, which share its top right and bottom left corners.
            let (third, back) = if u + v > 1.0 { (right ^ bottom, 1.0) } else { (left ^ top, 0.0) };
            *value = OCTAVE_GAIN
                * (self.corner(right ^ top, u - 1.0, v)
                    + self.corner(left ^ bottom, u, v - 1.0)
                    + self.corner(third, u - back, v - back));
        }
    }

    /// What one lattice point adds at `u` steps along its row and `v` rows on, times 2³¹.
    #[inline(always)]
    fn corner(&self, point: u32, u: f32, v: f32) -> f32 {
        let mut bits = point ^ self.seed;
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
        bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
        let x = u + 0.5 * v;
        let z = ROW * v;
        let slope = x * (bits as i32) as f32 + z * (bits << 12) as i32 as f32;
        let reach = 0.75 - x * x - z * z;
        let reach = greater(0.0, reach) * reach;
        reach * reach * slope
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_is_centred_and_has_no_seam() {
        let lattice = Lattice::covering(8000.0, 4000.0, 513, true);
        let field = Fractal::fbm(Genome::from_name("n"), 700.0, 3).render(lattice, None);
        let mean = field.values().iter().sum::<f32>() / field.values().len() as f32;
        let (low, high) = field.extent();
        assert!(
            mean.abs() < 0.05 && (-1.4..-0.7).contains(&low) && (0.7..1.4).contains(&high),
            "{mean} {low} {high}"
        );
        let jump = |column| {
            (0..257)
                .map(|row| (field.at(column, row) - field.at(column - 1, row)).abs())
                .sum::<f32>()
        };
        assert!(jump(0) < 1.5 * jump(1).max(jump(-1)));
    }
}
