//! Questions asked of compiled worlds, and the edits that answer them.

pub(crate) mod curation;
mod expectations;
mod remedy;

pub(crate) use expectations::{Tested, test_expectations};
pub(crate) use remedy::{Remedy, remedies};

#[cfg(test)]
mod tests;
