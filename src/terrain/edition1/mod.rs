//! The ground as edition 1 shapes it. Its worlds are released, so no result in this folder may change.

mod erosion;

pub(super) use erosion::erode;
