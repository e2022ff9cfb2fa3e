//! The third stage: distance to water, temperature, and how well trees grow.

use super::noise::Fractal;
use super::relief::Relief;
use super::water::{Cover, Drainage};
use crate::base::distance::distance_to;
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::base::math::smoothstep;
use crate::spec::{Climate, Latitude};

#[derive(Debug)]
pub(crate) struct ClimateMap {
    pub water_dist: Grid<u16>,
    /// One for each row.
    pub temperature: Vec<f32>,
    pub growth: Grid<f32>,
}

impl ClimateMap {
    pub fn new(relief: &Relief, drainage: &Drainage, keys: &Climate, genome: Genome) -> Self {
        let lattice = relief.lattice;
        let shape = relief.lattice.shape;
        let counts = |name: &str| match &keys.water {
            Some(waters) => waters.iter().any(|water| water == name),
            None => name == "sea" || !shape.wrap,
        };
        let counted = [false, counts("sea"), counts("lakes"), counts("rivers")];
        let cells = distance_to(shape, |index| counted[drainage.cover[index] as usize]);
        let steps_a_cell = lattice.cell / keys.step.unwrap_or(lattice.width() / 512.0);
        // The cast saturates, so a map with no water reads 65535.
        let water_dist = cells.map(|cells| (f64::from(cells) * steps_a_cell + 0.5) as u16);

        let usual = if shape.wrap { (90.0, -90.0) } else { (45.0, 45.0) };
        let (north, south) =
            keys.latitude.map_or(usual, |Latitude { north, south }| (north, south));
        let latitude = |row: usize| north + (south - north) * row as f64 / (shape.rows - 1) as f64;
        let temperature =
            (0..shape.rows).map(|row| (1.0 - latitude(row).abs() / 90.0) as f32).collect();

        let patches = Fractal {
            roughness: 0.6,
            ..Fractal::fbm(genome.derive("growth"), lattice.longer_side() / 6.0, 6)
        };
        let mut growth = patches.render(lattice, None);
        growth.update(|index, patch| {
            // Flat ground gets cleared or grazed; slopes and banks keep their trees.
            let slope = smoothstep(1.0, 20.0, relief.slope[index]);
            let damp = smoothstep(40.0, 0.0, water_dist[index].into());
            let growth = (0.3 + 0.32 * patch + 0.26 * slope + 0.14 * damp).clamp(0.0, 1.0);
            if drainage.cover[index] == Cover::Sea { 0.0 } else { growth }
        });
        Self { water_dist, temperature, growth }
    }
}
