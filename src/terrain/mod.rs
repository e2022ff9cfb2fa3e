//! The ground, in four stages: relief, water, climate and biomes. Each adds its signals to the fields.
//! From edition 2 a surface refines it between the samples.

mod benchmark;
mod biome_patches;
mod biomes;
mod climate;
mod drainage_tree;
mod edition1;
mod erosion;
mod fields;
mod finish;
mod ground;
mod import;
mod layers;
mod meanders;
pub(crate) mod noise;
mod plan;
mod relief;
mod rhythm;
mod rock;
mod sea;
mod signals;
mod slope;
mod spill;
mod spline;
mod station;
mod strokes;
mod surface;
mod symmetry;
mod water;
mod weather;
mod works;

pub use benchmark::{Maze, NoiseField};
pub(crate) use biomes::{BiomeMap, Repainting};
pub(crate) use climate::ClimateMap;
pub(crate) use fields::{Custom, Field, Fields, Quantity, drawn_values, expression_values};
pub(crate) use finish::Finish;
pub(crate) use ground::Ground;
pub(crate) use import::Rasters;
pub(crate) use layers::{LayerExtent, layer_extent, layer_rise};
pub(crate) use plan::{Plan, lattice};
pub(crate) use relief::{Previews, Relief};
pub(crate) use signals::{SignalSource, signals_of};
pub(crate) use strokes::too_many_strokes;
pub(crate) use surface::{
    Earthworks, FAR_FROM_WATER, Materials, Sounding, Surface, Tile, WATER_BERTH, Window,
};
pub(crate) use water::{Cover, Drainage, River, WaterRules};
pub(crate) use works::{Pad, Road, RoadFigures, RoadPoint, SHOULDER};

#[cfg(test)]
pub(crate) mod tests;
