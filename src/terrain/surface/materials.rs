//! What the surface is made of. Each rule takes its share of what the rules before it have left, and the
//! rest is the soil of the biome.

use super::batch::{Batch, by_lane, corners};
use super::soft_rule::{Setting, SoftRule};
use super::{Found, Surface};
use crate::base::color::Color;
use crate::base::content::Keyed;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::math::ROUNDER;
use crate::base::simd::vectorised;
use crate::spec::{Earthwork, Material, MaterialRule, MaterialTable};
use crate::terrain::biomes::BiomeMap;
use crate::terrain::fields::Fields;
use crate::terrain::noise::Octave;
use crate::terrain::spline::InCell;

/// Metres over which the surface's slope is measured.
const SLOPE_STEP: f64 = 0.75;
/// The sizes in metres of the wiggles in a border between materials.
const WIGGLES: [f64; 2] = [21.0, 5.0];
/// How far a border between soils wanders, in cells, and the size of its bends.
const SOIL_WANDER: f64 = 0.8;
const SOIL_BENDS: f64 = 2.5;

pub(crate) struct Materials {
    /// The soil of each biome that the map has, and then what the rules can give.
    pub in_use: Vec<Material>,
    /// For each biome, the position of its soil in `in_use`.
    soils: Vec<usize>,
    rules: Vec<SoftRule>,
    biomes: Keyed<BiomeMap>,
    wiggles: [Octave; 2],
    /// East and south.
    bends: [Octave; 2],
}

impl Materials {
    pub fn new(
        table: &MaterialTable,
        biomes: &Keyed<BiomeMap>,
        fields: &Fields,
        surface: &Surface,
        genome: Genome,
    ) -> Self {
        let mut in_use: Vec<Material> = Vec::new();
        let mut position_of = |id: &str| {
            in_use.iter().position(|material| material.id == id).unwrap_or_else(|| {
                let color = table.color_of(id, &biomes.table).unwrap_or(Color::BLACK);
                in_use.push(Material { id: id.to_owned(), color });
                in_use.len() - 1
            })
        };
        let types = &biomes.table.types;
        let mut soils = vec![0; types.len()];
        for biome in biomes.present() {
            soils[usize::from(biome)] = position_of(&types[usize::from(biome)].id);
        }
        let mut rules = Vec::new();
        // A preview lacks the fields that measure features.
        let can_read = |rule: &MaterialRule| {
            rule.when.iter().all(|(name, _)| fields.find_named(name).is_some())
        };
        let has_a_place = |rule: &MaterialRule| match (rule.earthwork, &surface.earthworks) {
            (None, _) => true,
            (Some(_), None) => false,
            (Some(Earthwork::Road), Some(works)) => !works.roads.is_empty(),
            (Some(Earthwork::Pad), Some(works)) => !works.pads.is_empty(),
        };
        for rule in
            table.rules.iter().filter(|rule| rule.enabled && can_read(rule) && has_a_place(rule))
        {
            let material = position_of(rule.material());
            rules.push(SoftRule::new(rule, material, types, fields, surface.relief.sea_level));
        }
        let map = surface.map();
        let octave = |name: &str, number: usize, wavelength: f64| {
            Octave::alone(
                genome.derive("materials").derive(name).at(number as u64),
                wavelength,
                map,
            )
        };
        Self {
            wiggles: std::array::from_fn(|number| octave("wiggles", number, WIGGLES[number])),
            bends: std::array::from_fn(|axis| octave("bends", axis, SOIL_BENDS * map.cell)),
            biomes: biomes.clone(),
            in_use,
            soils,
            rules,
        }
    }

    /// For each material in use, its weight at each point.
    pub(super) fn weights<const N: usize>(
        &self,
        surface: &Surface,
        batch: &Batch<N>,
        found: &Found<N>,
    ) -> Vec<[u8; N]> {
        let slope = slopes(surface, batch, found);
        vectorised(
            #[inline(always)]
            || {
                let setting = self.setting(surface, batch, found, slope);
                let mut shares = vec![[0.0; N]; self.in_use.len()];
                let mut left = [1.0; N];
                for rule in &self.rules {
                    let fit = rule.fit(&setting);
                    for lane in 0..N {
                        shares[rule.material][lane] += left[lane] * fit[lane];
                        left[lane] *= 1.0 - fit[lane];
                    }
                }
                for (lane, around) in setting.biomes.iter().enumerate() {
                    for &(biome, share) in around {
                        shares[self.soils[usize::from(biome)]][lane] += left[lane] * share;
                    }
                }
                out_of_255(&shares)
            },
        )
    }

    /// The material that covers most of a point, and the rule that lays it there unless it is the soil.
    pub fn at(&self, surface: &Surface, point: Point) -> (&Material, Option<&MaterialRule>) {
        let batch = Batch::new([point], surface.map());
        let found = surface.find(&batch);
        let setting = self.setting(surface, &batch, &found, slopes(surface, &batch, &found));
        let mut left = 1.0;
        let mut covers = Vec::new();
        for rule in &self.rules {
            let [fit] = rule.fit(&setting);
            covers.push((left * fit, rule.material, Some(&rule.keys)));
            left *= 1.0 - fit;
        }
        let mut soils = vec![0.0; self.in_use.len()];
        for (biome, share) in setting.biomes[0] {
            soils[self.soils[usize::from(biome)]] += left * share;
        }
        covers
            .extend(soils.into_iter().enumerate().map(|(material, share)| (share, material, None)));
        let covers_of = |material: usize| covers.iter().filter(move |cover| cover.1 == material);
        let total = |material: &usize| covers_of(*material).map(|cover| cover.0).sum::<f32>();
        let material =
            (0..self.in_use.len()).max_by(|a, b| total(a).total_cmp(&total(b))).unwrap_or_default();
        let largest = covers_of(material).max_by(|a, b| a.0.total_cmp(&b.0));
        (&self.in_use[material], largest.and_then(|cover| cover.2))
    }

    #[inline(always)]
    fn setting<'a, const N: usize>(
        &self,
        surface: &Surface,
        batch: &'a Batch<N>,
        found: &'a Found<N>,
        slope: [f32; N],
    ) -> Setting<'a, N> {
        let coarse = batch.noise(&self.wiggles[0]);
        let fine = batch.noise(&self.wiggles[1]);
        Setting {
            biomes: self.biomes_around(surface, batch, [&coarse, &fine]),
            wiggle: by_lane(|lane| 0.5 * coarse[lane] + 0.3 * fine[lane]),
            batch,
            found,
            slope,
        }
    }

    /// The biomes of the four samples around each point, with their shares. The point is moved a little
    /// first, so that no border follows the grid.
    #[inline(always)]
    fn biomes_around<const N: usize>(
        &self,
        surface: &Surface,
        batch: &Batch<N>,
        wiggles: [&[f32; N]; 2],
    ) -> [[(u8, f32); 4]; N] {
        let map = surface.map();
        let east = batch.noise(&self.bends[0]);
        let south = batch.noise(&self.bends[1]);
        let mut biomes = [[(0, 0.0); 4]; N];
        for lane in 0..N {
            let x = east[lane] + 0.3 * wiggles[0][lane];
            let z = south[lane] + 0.3 * wiggles[1][lane];
            let moved =
                batch.points[lane] + Point::new(x.into(), z.into()) * (SOIL_WANDER * map.cell);
            let place = InCell::of(map.confine(moved), map);
            let [a, b, c, d] = corners(&self.biomes.index, place);
            let InCell { across, down, .. } = place;
            biomes[lane] = [
                (a, (1.0 - across) * (1.0 - down)),
                (b, across * (1.0 - down)),
                (c, (1.0 - across) * down),
                (d, across * down),
            ];
        }
        biomes
    }
}

/// Degrees, from two more points beside each. At an edge they lie on the side that is on the map.
fn slopes<const N: usize>(surface: &Surface, batch: &Batch<N>, found: &Found<N>) -> [f32; N] {
    let map = surface.map();
    let beside = |way: Point| {
        let mut points = batch.points;
        for point in &mut points {
            *point = if map.contains(*point + way) { *point + way } else { *point - way };
        }
        surface.find(&Batch::new(points, map)).height
    };
    let step = SLOPE_STEP.min(0.5 * map.cell);
    let east = beside(Point::new(step, 0.0));
    let south = beside(Point::new(0.0, step));
    by_lane(|lane| {
        let east = east[lane] - found.height[lane];
        let south = south[lane] - found.height[lane];
        libm::atanf((east * east + south * south).sqrt() / step as f32).to_degrees()
    })
}

/// Rounding the running total, and not each share, loses nothing.
#[inline(always)]
fn out_of_255<const N: usize>(shares: &[[f32; N]]) -> Vec<[u8; N]> {
    let mut total = [0.0; N];
    let mut given = [0_u8; N];
    let mut weights = vec![[0; N]; shares.len()];
    for (weights, shares) in weights.iter_mut().zip(shares) {
        for lane in 0..N {
            total[lane] += shares[lane].max(0.0);
            let so_far = (255.0 * total[lane].min(1.0) + ROUNDER).to_bits() as u8;
            weights[lane] = so_far - given[lane];
            given[lane] = so_far;
        }
    }
    weights
}
