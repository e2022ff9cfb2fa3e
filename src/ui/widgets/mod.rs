//! Small pieces of interface that know nothing of the studio's state.

pub(super) mod badge;
pub(super) mod icons;
pub(super) mod modal;
pub(super) mod overlay_texture;
pub(super) mod thumbnail;
