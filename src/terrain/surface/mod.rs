//! The ground at any position: the grid, smooth between its samples, with detail, river beds and earthworks.
//!
//! It is a pure function of position. So a tile is the same alone or among others, and no spacing changes it.
//! Nothing here feeds back into the water or the biomes, and no earthwork into the placing of features.

mod batch;
mod detail;
mod earthworks;
mod facets;
mod gullies;
mod materials;
mod rills;
mod river_beds;
mod scattered;
mod soft_rule;
mod soundings;
mod squares;
mod tile;

use std::sync::Arc;

pub(crate) use earthworks::Earthworks;
pub(crate) use materials::Materials;
pub(crate) use soundings::{FAR_FROM_WATER, Sounding, WATER_BERTH};
pub(crate) use tile::{Tile, Window};

use super::relief::Relief;
use super::water::Drainage;
use crate::base::content::Keyed;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::math::{greater, lerp, lesser, smoothstep};
use crate::base::simd::vectorised;
use batch::{Batch, Smooth, between, by_lane, corners};
use detail::Detail;
use river_beds::{Near, RiverBeds};

#[derive(Clone)]
pub(crate) struct Surface {
    relief: Keyed<Relief>,
    drainage: Keyed<Drainage>,
    /// None at a `detail` of 0, which leaves the smooth grid alone.
    detail: Option<Arc<Detail>>,
    beds: Arc<RiverBeds>,
    /// None until the roads and the pads are known, and where there are none.
    pub earthworks: Option<Keyed<Earthworks>>,
}

/// What the surface is at each point of a batch.
struct Found<const N: usize> {
    height: [f32; N],
    /// The level of the river that is here, or minus infinity.
    river_level: [f32; N],
    /// Metres to the edge of the nearest river, and its level.
    from_a_river: [f32; N],
    nearest_level: [f32; N],
    /// How far each is a river's bed, bare rock, a road and a pad, from 0 to 1.
    riverbed: [f32; N],
    rock: [f32; N],
    road: [f32; N],
    pad: [f32; N],
}

impl Surface {
    pub fn new(
        relief: &Keyed<Relief>,
        drainage: &Keyed<Drainage>,
        detail: f32,
        genome: Genome,
    ) -> Self {
        let genome = genome.derive("surface");
        Self {
            detail: (detail > 0.0).then(|| Arc::new(Detail::new(relief, detail, genome))),
            earthworks: None,
            beds: Arc::new(RiverBeds::new(&drainage.rivers, relief)),
            relief: relief.clone(),
            drainage: drainage.clone(),
        }
    }

    pub fn map(&self) -> Lattice {
        self.relief.lattice
    }

    /// Off the map it is the height of the nearest edge.
    pub fn height_at(&self, point: Point) -> f32 {
        self.heights_of_a_few([point])[0]
    }

    /// The grid alone, smooth between its samples, which is quick and is enough from afar.
    pub fn smoothed(&self) -> Self {
        Self {
            detail: None,
            earthworks: None,
            beds: Arc::new(RiverBeds::new(&[], &self.relief)),
            ..self.clone()
        }
    }

    pub fn with_earthworks(&self, earthworks: Keyed<Earthworks>) -> Self {
        Self { earthworks: Some(earthworks), ..self.clone() }
    }

    fn find<const N: usize>(&self, batch: &Batch<N>) -> Found<N> {
        vectorised(
            #[inline(always)]
            || {
                let smooth = Smooth::new(batch, &self.relief);
                let mut found = self.natural(batch, &smooth);
                if let Some(earthworks) = &self.earthworks
                    && let Some(shaping) = earthworks.shape(batch, &found.height, &smooth)
                {
                    for lane in 0..N {
                        // Nothing dams a river, and no cut lets it out.
                        let dry = smoothstep(0.3, WATER_BERTH, found.from_a_river[lane]);
                        let to_the_water =
                            lesser(found.nearest_level[lane] - found.height[lane], 0.0);
                        let is_by_it =
                            smoothstep(FAR_FROM_WATER, WATER_BERTH, found.from_a_river[lane]);
                        let deepest = to_the_water - 1e3 * (1.0 - is_by_it);
                        let change = dry * greater(shaping.change(lane), deepest);
                        found.height[lane] += change;
                        found.road[lane] = dry * shaping.road[lane];
                        found.pad[lane] = dry * shaping.pad[lane];
                        // An outcrop that is buried shows no more.
                        found.rock[lane] *= smoothstep(0.6, 0.1, change);
                    }
                }
                found
            },
        )
    }

    #[inline(always)]
    fn natural<const N: usize>(&self, batch: &Batch<N>, smooth: &Smooth<N>) -> Found<N> {
        let Some(detail) = &self.detail else {
            return Found::new(smooth.height, smooth.rock, &self.beds.near(batch, &[0.0; N]));
        };
        let added = detail.at(batch, smooth, &self.relief, &self.drainage);
        let near = self.beds.near(batch, &added.bank_wobble);
        let mut added_height: [f32; N] =
            by_lane(|lane| lerp(added.on_a_bank[lane], added.height[lane], near.untouched[lane]));
        if let Some(levelled) = &self.relief.levelled {
            for (added, &cell) in added_height.iter_mut().zip(&batch.cells) {
                *added *= 1.0 - between(corners(levelled, cell), cell);
            }
        }
        let mut height = by_lane(|lane| smooth.height[lane] + added_height[lane]);
        near.carve(&mut height);
        Found::new(height, added.rock, &near)
    }
}

impl<const N: usize> Found<N> {
    #[inline(always)]
    fn new(height: [f32; N], rock: [f32; N], near: &Near<N>) -> Self {
        Self {
            height,
            rock,
            river_level: near.level,
            from_a_river: near.out,
            nearest_level: near.nearest_level,
            riverbed: near.riverbed,
            road: [0.0; N],
            pad: [0.0; N],
        }
    }
}
