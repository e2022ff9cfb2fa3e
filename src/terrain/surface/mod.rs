//! The ground at any position: the grid, smooth between its samples, with detail and river beds.
//!
//! It is a pure function of position. So a tile is the same alone or among others, and no spacing changes it.
//! Nothing here feeds back into the water, the biomes or the placing of features.

mod batch;
mod detail;
mod facets;
mod gullies;
mod materials;
mod rills;
mod river_beds;
mod soft_rule;
mod squares;
mod tile;

pub(crate) use materials::Materials;
pub(crate) use tile::{Tile, Window};

use super::relief::Relief;
use super::water::Drainage;
use crate::base::content::Keyed;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::math::lerp;
use crate::base::simd::vectorised;
use batch::{Batch, Smooth, between, corners};
use detail::Detail;
use river_beds::RiverBeds;

pub(crate) struct Surface {
    relief: Keyed<Relief>,
    drainage: Keyed<Drainage>,
    /// None at a `detail` of 0, which leaves the smooth grid alone.
    detail: Option<Detail>,
    beds: RiverBeds,
}

/// What the surface is at each point of a batch.
struct Found<const N: usize> {
    height: [f32; N],
    /// The level of the river that is here, or minus infinity.
    river_level: [f32; N],
    /// How far each is a river's bed, and bare rock, from 0 to 1.
    riverbed: [f32; N],
    rock: [f32; N],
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
            detail: (detail > 0.0).then(|| Detail::new(relief, detail, genome)),
            beds: RiverBeds::new(&drainage.rivers, relief),
            relief: relief.clone(),
            drainage: drainage.clone(),
        }
    }

    pub fn map(&self) -> Lattice {
        self.relief.lattice
    }

    /// Off the map it is the height of the nearest edge.
    pub fn height_at(&self, point: Point) -> f32 {
        self.find(&Batch::new([point], self.map())).height[0]
    }

    fn find<const N: usize>(&self, batch: &Batch<N>) -> Found<N> {
        vectorised(
            #[inline(always)]
            || {
                let smooth = Smooth::new(batch, &self.relief);
                let Some(detail) = &self.detail else {
                    let near = self.beds.near(batch, &[0.0; N]);
                    return Found {
                        height: smooth.height,
                        river_level: near.level,
                        riverbed: near.riverbed,
                        rock: smooth.rock,
                    };
                };
                let added = detail.at(batch, &smooth, &self.relief, &self.drainage);
                let near = self.beds.near(batch, &added.bank_wobble);
                let mut added_height: [f32; N] = std::array::from_fn(|lane| {
                    lerp(added.on_a_bank[lane], added.height[lane], near.untouched[lane])
                });
                if let Some(levelled) = &self.relief.levelled {
                    for (added, &cell) in added_height.iter_mut().zip(&batch.cells) {
                        *added *= 1.0 - between(corners(levelled, cell), cell);
                    }
                }
                let mut height =
                    std::array::from_fn(|lane| smooth.height[lane] + added_height[lane]);
                near.carve(&mut height);
                Found { height, river_level: near.level, riverbed: near.riverbed, rock: added.rock }
            },
        )
    }
}
