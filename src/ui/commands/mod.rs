//! The commands that belong to no one pane. Each is a function that makes a `Command`, and is listed in
//! `menu_bar.rs`, which also gives it its place in the palette and makes its keys work.

pub(super) mod appearance;
pub(super) mod drawing;
pub(super) mod entry;
pub(super) mod file;
pub(super) mod genome;
pub(super) mod layout;
pub(super) mod library;
pub(super) mod menu_parts;
pub(super) mod pattern;
pub(super) mod region;
pub(super) mod upgrade;
pub(super) mod visit;
