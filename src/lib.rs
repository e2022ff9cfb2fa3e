//! Landwright turns a region described in YAML into terrain, biomes, features and sprites.
//!
//! `docs/architecture.md` explains the modules. Each imports only from those listed before it.

// Each stands apart so that rustfmt keeps this order, which a test reads.
mod base;

mod yaml;

mod spec;

mod raster;

mod terrain;

mod placement;

#[cfg(any(test, feature = "gui"))]
mod chunk;

mod sprite;

mod grade;

mod compile;

mod paint;

mod bundle;

mod study;

mod disk;

#[cfg(feature = "gui")]
mod project;

#[cfg(feature = "gui")]
mod ui;

mod cli;

pub use cli::run;
