//! The third stage: distance to water, temperature, how well trees grow, and the weather.

use super::noise::Fractal;
use super::relief::Relief;
use super::symmetry::{NARROW_SEAM, Sectors, WIDE_SEAM};
use super::water::{Cover, Drainage};
use super::weather::Weather;
use crate::base::distance::distance_to;
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::smoothstep;
use crate::spec::{Climate, Edition, Latitude};

/// Unless the region gives a `step`, the distance to water counts this many steps across the map.
const STEPS_ACROSS: f64 = 512.0;

#[derive(Debug)]
pub(crate) struct ClimateMap {
    pub water_dist: Grid<u16>,
    /// One for each row.
    pub temperature: Vec<f32>,
    pub growth: Grid<f32>,
    /// None in edition 1.
    pub weather: Option<Weather>,
}

impl ClimateMap {
    pub fn new(
        edition: Edition,
        relief: &Relief,
        drainage: &Drainage,
        keys: &Climate,
        genome: Genome,
    ) -> Self {
        let edges = latitudes(relief.lattice, keys);
        let ((water_dist, growth), weather) = rayon::join(
            || {
                let water_dist = steps_to_water(relief.lattice, drainage, keys);
                let growth = tree_growth(relief, drainage, &water_dist, genome);
                (water_dist, growth)
            },
            || (edition > Edition::First).then(|| Weather::new(relief, keys, edges, genome)),
        );
        let mut climate = Self {
            water_dist,
            temperature: row_temperatures(relief.lattice, edges),
            growth,
            weather,
        };
        if let Some(sectors) = relief.sectors {
            climate.copy_to_every_sector(sectors);
        }
        climate
    }

    fn copy_to_every_sector(&mut self, sectors: Sectors) {
        self.water_dist = sectors.copied_whole(&self.water_dist, |_, _| true);
        self.growth = sectors.copied(&self.growth, NARROW_SEAM);
        if let Some(Weather { warmth, rain, sun }) = &mut self.weather {
            for (grid, seam) in [(warmth, WIDE_SEAM), (rain, WIDE_SEAM), (sun, NARROW_SEAM)] {
                *grid = sectors.copied(grid, seam).into();
            }
        }
    }
}

fn steps_to_water(lattice: Lattice, drainage: &Drainage, keys: &Climate) -> Grid<u16> {
    let counts = |name: &str| match &keys.water {
        Some(waters) => waters.iter().any(|water| water == name),
        None => name == "sea" || !lattice.shape.wrap,
    };
    // In the order of `Cover`, which starts with land.
    let counted = [false, counts("sea"), counts("lakes"), counts("rivers")];
    let cells = distance_to(lattice.shape, |index| counted[drainage.cover[index] as usize]);
    let steps_a_cell = lattice.cell / keys.step.unwrap_or(lattice.width() / STEPS_ACROSS);
    // The cast saturates, so a map with no water reads 65535.
    cells.map(|cells| (f64::from(cells) * steps_a_cell + 0.5) as u16)
}

/// Those of the north and the south edge. A map that wraps is a whole planet.
fn latitudes(lattice: Lattice, keys: &Climate) -> Latitude {
    let (north, south) = if lattice.shape.wrap { (90.0, -90.0) } else { (45.0, 45.0) };
    keys.latitude.unwrap_or(Latitude { north, south })
}

/// From 1 at the equator to 0 at a pole.
fn row_temperatures(lattice: Lattice, Latitude { north, south }: Latitude) -> Vec<f32> {
    let shape = lattice.shape;
    let latitude = |row: usize| north + (south - north) * row as f64 / (shape.rows - 1) as f64;
    (0..shape.rows).map(|row| (1.0 - latitude(row).abs() / 90.0) as f32).collect()
}

fn tree_growth(
    relief: &Relief,
    drainage: &Drainage,
    water_dist: &Grid<u16>,
    genome: Genome,
) -> Grid<f32> {
    let lattice = relief.lattice;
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
    growth
}
