//! Small pieces of interface that know nothing of the studio's state.

pub(super) mod area_in_view;
pub(super) mod badge;
pub(super) mod icons;
pub(super) mod long_menu;
pub(super) mod modal;
pub(super) mod overlay_texture;
pub(super) mod thumbnail;
