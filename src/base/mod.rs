//! What every other module stands on: grids, geometry, randomness, diagnostics and the file traits.

pub(crate) mod basins;
mod blur;
pub(crate) mod board;
pub(crate) mod cancel;
pub(crate) mod color;
pub(crate) mod components;
pub(crate) mod content;
pub(crate) mod diagnostic;
pub(crate) mod distance;
pub(crate) mod file_names;
pub(crate) mod files;
pub(crate) mod genome;
pub(crate) mod geometry;
pub(crate) mod grid;
pub(crate) mod later;
pub(crate) mod lattice;
pub(crate) mod limits;
pub(crate) mod math;
pub(crate) mod patches;
pub(crate) mod peaks;
pub(crate) mod point_grid;
pub(crate) mod resample;
pub(crate) mod shapes;
pub(crate) mod simd;
pub(crate) mod stencil;
pub(crate) mod walks;
pub(crate) mod words;
