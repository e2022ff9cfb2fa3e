//! Warmth, rain and sun.

use std::sync::Arc;

use super::noise::Fractal;
use super::relief::Relief;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{curve, floor, greater, lerp, smoothstep};
use crate::spec::{Climate, Latitude};

/// The year's mean at sea level is this at the equator, less this for each square degree of latitude.
const EQUATOR: f32 = 27.0;
const COOLING: f32 = 0.0068;
/// Degrees lost with each metre of height, as in the standard atmosphere.
const LAPSE: f32 = 0.0065;
/// How far the belts of the climate wander north and south, as a share of the latitudes that the map spans.
const WANDER: f32 = 0.1;
/// Degrees. Less than this would not be noticed.
const LEAST_WANDER: f32 = 0.5;
/// The usual rain by latitude: wet tropics, dry horse latitudes, westerlies and dry poles.
const RAIN_BELTS: [(f32, f32); 7] = [
    (0.0, 0.85),
    (10.0, 0.72),
    (20.0, 0.3),
    (29.0, 0.22),
    (42.0, 0.52),
    (58.0, 0.58),
    (90.0, 0.25),
];

/// Cells along the longer side of the lattice on which the air is followed, whatever the grid's own.
const CELLS: usize = 80;
/// The air is followed from this many steps upwind, each of this many cells.
const STEPS: usize = 20;
const STEP: f64 = 2.0;
/// Air that climbs the whole relief keeps one part in e to this power of its water. Land lower than this
/// many metres wrings out less.
const WRINGING: f32 = 1.4;
const LEAST_RELIEF: f32 = 600.0;
/// In each step, the share of its lost water that the air takes up again over the sea and over land, and
/// the share of its height above the ground by which it sinks.
const SEA_UPTAKE: f32 = 0.22;
const LAND_UPTAKE: f32 = 0.02;
const SINKING: f32 = 0.12;
/// Where the air climbs at its steepest, this many times the usual rain falls besides.
const UPSLOPE_RAIN: f32 = 0.9;
/// A plain gets this many times the usual rain, which makes up for the shadows on hilly land.
const OPEN_PLAIN: f32 = 1.15;
/// How much rain differs from place to place for no reason that the map shows.
const PATCHINESS: f32 = 0.16;
/// Cells along the longer side of the lattice on which it does.
const PATCH_CELLS: usize = 200;

#[derive(Debug)]
pub(crate) struct Weather {
    /// Degrees Celsius.
    pub warmth: Arc<Grid<f32>>,
    pub rain: Arc<Grid<f32>>,
    pub sun: Arc<Grid<f32>>,
}

impl Weather {
    pub fn new(relief: &Relief, keys: &Climate, edges: Latitude, genome: Genome) -> Self {
        let map = relief.lattice;
        let latitudes = latitudes(map, edges, genome);
        let rain = rain(relief, keys, &latitudes, genome);
        let sun = sun(relief, edges);
        let warmth = warmth(relief, latitudes);
        Self { warmth: warmth.into(), rain: rain.into(), sun: sun.into() }
    }
}

fn latitude_of(row: usize, map: Lattice, edges: Latitude) -> f32 {
    lerp(edges.north as f32, edges.south as f32, row as f32 / (map.shape.rows - 1) as f32)
}

/// Degrees from the equator as the climate feels them, which currents and winds carry north and south.
fn latitudes(map: Lattice, edges: Latitude, genome: Genome) -> Grid<f32> {
    let wander = WANDER * (edges.north - edges.south).abs() as f32;
    let mut shifts = Grid::filled(map.shape, 0.0);
    if wander > LEAST_WANDER {
        let noise = Fractal::fbm(genome.derive("belts"), map.longer_side() / 4.0, 5);
        shifts = Fractal { roughness: 0.55, ..noise }.render_smooth(map);
    }
    shifts.update_rows(|row, values| {
        let latitude = latitude_of(row, map, edges);
        for value in values {
            *value = (latitude + wander * *value).abs().min(90.0);
        }
    });
    shifts
}

fn warmth(relief: &Relief, mut latitudes: Grid<f32>) -> Grid<f32> {
    latitudes.update(
        #[inline(always)]
        |index, latitude| {
            let altitude = greater(relief.height[index], relief.sea.level) - relief.sea_level;
            EQUATOR - COOLING * latitude * latitude - LAPSE * altitude
        },
    );
    latitudes
}

/// How squarely the noon sun of an equinox strikes the ground.
fn sun(relief: &Relief, edges: Latitude) -> Grid<f32> {
    let map = relief.lattice;
    let cell = map.cell as f32;
    Grid::from_rows(
        map.shape,
        #[inline(always)]
        |row, values| {
            let (southward, upward) = libm::sincosf(latitude_of(row, map, edges).to_radians());
            let [above, below] = [row.saturating_sub(1), (row + 1).min(map.shape.rows - 1)];
            let per_row = 1.0 / (below - above) as f32;
            let mut own = relief.height.padded_row(row, 1);
            if !map.shape.wrap {
                // Beyond an edge the ground goes on as it came, so that the edge keeps its slope.
                let last = own.len() - 1;
                own[0] = 2.0 * own[1] - own[2];
                own[last] = 2.0 * own[last - 1] - own[last - 2];
            }
            let beside = own.iter().zip(&own[2..]);
            let over = relief.height.row(above).iter().zip(relief.height.row(below));
            for (value, ((west, east), (north, south))) in values.iter_mut().zip(beside.zip(over)) {
                let east = 0.5 * (east - west);
                let south = per_row * (south - north);
                let facing = upward * cell - southward * south;
                *value =
                    (facing / (cell * cell + east * east + south * south).sqrt()).clamp(0.0, 1.0);
            }
        },
    )
}

fn rain(relief: &Relief, keys: &Climate, latitudes: &Grid<f32>, genome: Genome) -> Grid<f32> {
    let map = relief.lattice;
    let coarse = map.with_cells(CELLS);
    let mut shares = shares_of_the_usual_rain(relief, coarse, keys.wind).blurred(0.8);
    let latitudes = latitudes.resampled(coarse.shape);
    shares.update(|index, share| {
        share * keys.rainfall.unwrap_or_else(|| curve(&RAIN_BELTS, latitudes[index]))
    });
    let finer = map.with_cells(PATCH_CELLS);
    let patches = Fractal::fbm(genome.derive("rain"), map.longer_side() / 7.0, 4);
    let patches = Fractal { roughness: 0.6, ..patches }.render(finer, None);
    let mut rain = shares.resampled(finer.shape);
    rain.update(
        #[inline(always)]
        |index, rain| {
            let rain = greater(0.0, rain * (1.0 + PATCHINESS * patches[index]));
            // The wettest slopes come smoothly to 1.
            rain / (1.0 + rain * rain * rain * rain).sqrt().sqrt()
        },
    );
    let mut rain = rain.resampled(map.shape);
    rain.update(|_, rain| rain.clamp(0.0, 1.0));
    rain
}

/// Follows the air to each sample. It drops water where it must climb, and is dry where it comes down again.
fn shares_of_the_usual_rain(relief: &Relief, coarse: Lattice, wind: f64) -> Grid<f32> {
    let sea_level = relief.sea.level;
    let ground = relief.height.resampled(coarse.shape).map(|height| height.max(sea_level));
    let is_sea = ground.map(|height| f32::from(height <= sea_level));
    let ground = ground.blurred(1.2);
    let (lowest, highest) = ground.extent();
    let per_metre = 1.0 / (highest - lowest).max(LEAST_RELIEF);
    let upwind = Point::toward(wind) * STEP;
    Grid::from_fn(coarse.shape, |column, row| {
        let place = |steps: usize| Point::new(column as f64, row as f64) + upwind * steps as f64;
        let start = place(STEPS);
        let mut air = ground.bilinear(start.x as f32, start.z as f32);
        let mut water = 1.0;
        let mut climbing = 0.0;
        for steps in (0..STEPS).rev() {
            let Point { x, z } = place(steps);
            let below = ground.bilinear(x as f32, z as f32);
            let climbed = greater(below - air, 0.0) * per_metre;
            air = greater(below, lerp(air, below, SINKING));
            climbing = lerp(climbing, climbed, 0.4);
            let over_the_sea = is_sea.at(floor(x + 0.5), floor(z + 0.5));
            water /= 1.0 + WRINGING * climbed;
            water = lerp(water, 1.0, lerp(LAND_UPTAKE, SEA_UPTAKE, over_the_sea));
        }
        // The water that is being wrung out falls here, so a slope that faces the wind is wet to its top.
        let sheltered =
            smoothstep(0.0, 0.25, (air - ground.at(column as isize, row as isize)) * per_metre);
        let lifted = smoothstep(0.0, 0.09, climbing);
        OPEN_PLAIN
            * lerp(water, 1.0, 0.8 * lifted)
            * (1.0 + UPSLOPE_RAIN * lifted)
            * (1.0 - 0.35 * sheltered)
    })
}
