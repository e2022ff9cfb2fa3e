//! The ground, in four stages: relief, water, climate and biomes.

mod biomes;
mod climate;
mod erosion;
mod field;
mod import;
mod layers;
mod network;
pub(crate) mod noise;
mod plan;
mod relief;
mod spill;
mod water;

use std::sync::Arc;

pub(crate) use biomes::BiomeMap;
pub(crate) use climate::ClimateMap;
pub use field::Field;
pub(crate) use import::Rasters;
pub(crate) use plan::{Plan, lattice};
pub(crate) use relief::Relief;
pub(crate) use water::{Cover, Drainage, River};

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::spec::Signal;

/// All that biome rules can read.
#[derive(Clone, Debug)]
pub(crate) struct Land {
    pub relief: Arc<Relief>,
    pub drainage: Arc<Drainage>,
    pub climate: Arc<ClimateMap>,
}

/// The finished ground, on which features are placed.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub land: Land,
    pub biomes: Arc<BiomeMap>,
}

/// Two grounds are equal if they are the very same result, which is quick to tell.
impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.biomes, &other.biomes)
    }
}

impl Land {
    /// A signal at a sample. Cost is not known until the biomes are, and reads as zero.
    #[inline(always)]
    fn signal(&self, signal: Signal, index: usize) -> f32 {
        let Self { relief, drainage, climate } = self;
        match signal {
            Signal::Height => relief.height[index],
            Signal::Altitude => relief.height[index] - relief.sea_level,
            Signal::Slope => relief.slope[index],
            Signal::ElevPct => relief.elev_pct[index],
            Signal::Volcanic => relief.volcanic.as_ref().map_or(0.0, |field| field[index]),
            Signal::Catchment => drainage.catchment(index),
            Signal::WaterDist => climate.water_dist[index].into(),
            Signal::Temperature => climate.temperature[index / relief.lattice.shape.columns],
            Signal::Growth => climate.growth[index],
            Signal::Cost => 0.0,
        }
    }

    /// [`Self::signal`] for a whole row.
    #[inline(always)]
    fn signal_along(&self, signal: Signal, row: usize) -> Vec<f32> {
        let Self { relief, climate, .. } = self;
        let shape = relief.lattice.shape;
        match signal {
            Signal::Height => relief.height.row(row).to_vec(),
            Signal::Slope => relief.slope.row(row).to_vec(),
            Signal::ElevPct => relief.elev_pct.row(row).to_vec(),
            Signal::Growth => climate.growth.row(row).to_vec(),
            Signal::Altitude => {
                relief.height.row(row).iter().map(|height| height - relief.sea_level).collect()
            }
            Signal::WaterDist => {
                climate.water_dist.row(row).iter().map(|&steps| steps.into()).collect()
            }
            Signal::Temperature => vec![climate.temperature[row]; shape.columns],
            Signal::Volcanic if relief.volcanic.is_none() => vec![0.0; shape.columns],
            _ => (0..shape.columns)
                .map(|column| self.signal(signal, shape.index(column, row)))
                .collect(),
        }
    }
}

impl Ground {
    #[inline(always)]
    pub fn signal_along(&self, signal: Signal, row: usize) -> Vec<f32> {
        match signal {
            Signal::Cost => self.biomes.cost.row(row).iter().map(|&cost| cost.into()).collect(),
            _ => self.land.signal_along(signal, row),
        }
    }

    pub fn relief(&self) -> &Relief {
        &self.land.relief
    }

    pub fn drainage(&self) -> &Drainage {
        &self.land.drainage
    }

    pub fn lattice(&self) -> Lattice {
        self.land.relief.lattice
    }

    /// The height that something stands or floats at: the ground's, or the sea's or a lake's.
    pub fn surface_at(&self, point: Point) -> f32 {
        let lattice = self.lattice();
        let drainage = self.drainage();
        let sample = lattice.nearest(point);
        if drainage.cover[sample].is_standing() {
            drainage.water_level[sample]
        } else {
            lattice.bilinear(&self.relief().height, lattice.confine(point)).unwrap_or_default()
        }
    }

    #[inline(always)]
    pub fn signal(&self, signal: Signal, index: usize) -> f32 {
        match signal {
            Signal::Cost => self.biomes.cost[index].into(),
            _ => self.land.signal(signal, index),
        }
    }
}

#[cfg(test)]
pub(crate) mod tests;
