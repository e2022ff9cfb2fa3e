//! The fixed parts of the window, around the dock.

pub(super) mod inspector;
pub(super) mod outline;
pub(super) mod problems;
pub(super) mod readout;
pub(super) mod status;
pub(super) mod tool_bar;
