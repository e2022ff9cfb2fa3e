//! The region model, and the road from text to it.
//!
//! One table of keys ([`keys`]) drives validation, defaults, the inspector, the schema and the
//! reference page. [`read`] checks a tree against that table and yields plain data, from which the
//! types in [`model`] are deserialised.

mod catalog;
mod check;
mod edit;
mod edition1;
mod edition2;
mod entries;
mod inherit;
pub(crate) mod keys;
mod library;
mod load;
mod model;
mod plantange_v1;
mod read;
pub(crate) mod restructure;
mod schema;

pub(crate) use catalog::read_catalog;
pub(crate) use edit::{Edit, doubt_about_typed, typed_value};

pub(crate) use inherit::libraries_of;
pub(crate) use library::{is_library, load_library, read_tree};
pub(crate) use load::{Definition, load, locate, merged_tree, named_paths, own_place};
pub(crate) use model::*;
pub(crate) use read::{PathUse, Reader, with_paths_replaced};
pub(crate) use schema::json_schema;

#[cfg(test)]
pub(crate) mod tests;
