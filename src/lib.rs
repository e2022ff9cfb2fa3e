//! Landwright turns a region described in YAML into terrain, biomes, features and sprites.
//!
//! `docs/architecture.md` explains the modules. Each imports only from those listed before it.

#![cfg_attr(
    not(feature = "gui"),
    expect(
        dead_code,
        unused_imports,
        reason = "the window alone uses some items; the default build checks them"
    )
)]

// Each stands apart so that rustfmt keeps this order, which a test reads.
mod base;

mod yaml;

mod spec;

mod raster;

mod terrain;

mod routing;

mod placement;

mod chunk;

mod sprite;

mod model;

mod grade;

mod compile;

mod paint;

mod bundle;

mod study;

mod disk;

#[expect(unsafe_code, reason = "the C interface takes raw pointers")]
mod capi;

#[cfg(feature = "gui")]
mod project;

#[cfg(feature = "gui")]
mod ui;

mod cli;

pub use cli::run;

#[doc(hidden)]
pub mod bench;
