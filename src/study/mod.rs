//! Questions asked of compiled worlds, and the edits that answer them.

mod difference;
mod digest;
pub(crate) mod drawing_edits;

pub(crate) mod fairness_edits;
mod improve;
mod improve_candidates;
pub(crate) mod instance_edits;
mod key_changes;
mod new_names;
mod remedy;
mod route_remedy;
mod sprite_digest;
pub(crate) mod sweep;
mod upgrade;

pub(crate) use difference::Difference;
pub(crate) use digest::Digest;

pub(crate) use improve::{Improvement, improvements};
pub(crate) use remedy::{Remedy, remedies};
pub(crate) use route_remedy::route_remedies;
pub(crate) use sprite_digest::SpriteDigest;
pub(crate) use upgrade::Upgrade;

#[cfg(test)]
mod tests;
