//! Questions asked of compiled worlds.

mod expectations;

pub(crate) use expectations::{Tested, test_expectations};
