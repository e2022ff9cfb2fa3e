//! The world while its patterns are being placed, from which each stage picks what it reads.

use super::anchors::Located;
use super::placed::Placed;
use crate::base::content::Keyed;
use crate::spec::Region;
use crate::terrain::Ground;

/// What has been put on the ground so far.
#[derive(Clone, Copy)]
pub(crate) struct PlacedSoFar<'a> {
    pub region: &'a Region,
    pub ground: &'a Ground,
    /// One for each of the region's anchors.
    pub anchors: &'a [Located],
    /// One for each of the region's patterns, which is empty until that pattern is placed.
    pub placed: &'a [Keyed<Placed>],
}
