//! A compiled region.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::files::Bytes;
use crate::base::grid::Grid;
use crate::grade::Grade;
use crate::placement::{Instance, Located, Placed, Site};
use crate::spec::{Anchor, Definition, PathUse, Pattern, Region};
use crate::sprite::{SpriteMode, SpriteSet};
use crate::terrain::Ground;

#[derive(Debug)]
pub(crate) struct World {
    /// The region file's name, and the text that was compiled.
    pub name: String,
    pub text: String,
    /// The other files that it was made from, and where each is named.
    pub files: BTreeMap<String, Bytes>,
    pub paths: Vec<PathUse>,
    pub definition: Arc<Definition>,
    pub ground: Ground,
    /// One for each of the region's anchors.
    pub anchors: Vec<Located>,
    /// One for each of the region's patterns.
    pub placed: Vec<Arc<Placed>>,
    pub traits: BTreeMap<String, Arc<Grid<f32>>>,
    pub sprites: Arc<SpriteSet>,
    pub sprite_mode: SpriteMode,
    pub grade: Grade,
}

impl World {
    pub fn region(&self) -> &Region {
        &self.definition.region
    }

    /// The anchors that the land offers.
    pub fn sites(&self) -> impl Iterator<Item = (&Anchor, &Site)> {
        self.region()
            .anchors
            .iter()
            .zip(&self.anchors)
            .filter_map(|(anchor, site)| Some((anchor, site.as_ref().ok()?)))
    }

    pub fn patterns(&self) -> impl Iterator<Item = (&Pattern, &Placed)> {
        self.region().patterns.iter().zip(self.placed.iter().map(Arc::as_ref))
    }

    /// None for an id that no pattern has.
    pub fn instances(&self, pattern: &str) -> &[Instance] {
        self.region().pattern_index(pattern).map_or(&[], |index| &self.placed[index].instances)
    }
}
