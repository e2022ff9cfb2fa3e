//! The `landwright` program.

fn main() {}
