//! Landwright turns a region described in YAML into terrain, biomes, features and sprites.

mod base;
mod spec;
mod yaml;
