//! Landwright turns a region described in YAML into terrain, biomes, features and sprites. This is its
//! compiler, for a game to call.
//!
//! ```
//! let mut region = landwright::Region::sample("skirmish")?; // or Region::open("maps/duel")
//! region.set_genome(7)?;
//! region.set("features.gold.properties.amount", "900")?;
//! let world = region.compile()?;
//! assert!(world.passes(), "the map is not fair");
//! for start in world.find("start")? {
//!     let [x, _, z] = start.position;
//!     let neighbours = world.near(x, z, 500.0).len() - 1;
//!     println!("{} is on {:?}, with {neighbours} neighbours", start.address(), world.biome(x, z));
//! }
//! # Ok::<(), landwright::Error>(())
//! ```
//!
//! 1. Load a [`Region`], and change any of its keys.
//! 2. [Compile](Region::compile) it into a [`World`].
//! 3. Ask the world about its ground, its [places](Place), its [ways](Way) and its [`Board`], from any thread.
//! 4. Stream its [`Chunks`] around the player.
//!
//! Lengths are metres. X runs east, Y up and Z south, from the north-west corner. Turn off the default
//! features, which are only the studio's window. `docs/library.md` is the manual.

// `docs/architecture.md` explains the modules. Each imports only from those listed before it.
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

mod api;

#[expect(unsafe_code, reason = "the C interface takes raw pointers")]
mod capi;

#[cfg(feature = "gui")]
mod project;

#[cfg(feature = "gui")]
mod ui;

mod cli;

pub use api::{
    Axis, Board, Changes, Chunk, Chunks, Diagnostic, Error, Expectation, Field, Grade, Mesh, Place,
    Region, Severity, Tile, Way, World,
};
pub use cli::run;

#[doc(hidden)]
pub mod bench;
