//! 3D models: a procedural one for every type, authored glTF where there is some, and where each stands.
//!
//! A model is in metres. It stands on its origin with Y up, and faces +Z, as glTF asks.

mod authored;
mod bridges;
mod builder;
mod buildings;
mod crops;
mod glb;
mod gltf_reader;
mod harbour;
mod kind;
mod mesh;
mod picture;
mod plants;
mod raster;
mod sheets;
mod small_things;
mod things;

pub(crate) use authored::{ModelSet, ModelSources};
pub(crate) use glb::{glb, procedural_files};
pub(crate) use kind::{Kind, VARIATIONS};
pub(crate) use mesh::{Mesh, Model};
pub(crate) use picture::picture;
pub(crate) use raster::Raster;
pub(crate) use sheets::{lines, waters};
pub(crate) use things::{Staging, Thing, road_bridges};

#[cfg(test)]
pub(crate) mod tests;
