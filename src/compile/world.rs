//! A compiled region.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cache::Cache;
use super::{Compiler, Request, Watchers};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Bytes;
use crate::base::grid::Grid;
use crate::grade::Grade;
use crate::placement::{Inquiry, Instance, Located, Placed, Scene, Site};
use crate::spec::{Anchor, Definition, Edit, PathUse, Pattern, Region};
use crate::sprite::SpriteSet;
use crate::terrain::Ground;

pub(crate) struct World {
    /// Its files are as they were when they were first read.
    pub request: Request,
    /// The other files that it was made from, and where each is named.
    pub files: BTreeMap<String, Bytes>,
    pub paths: Vec<PathUse>,
    /// Each sidecar and each tile of a pattern, with the path that it was found through.
    pub companions: BTreeSet<(String, String)>,
    pub definition: Arc<Definition>,
    pub ground: Ground,
    /// One for each of the region's anchors.
    pub anchors: Vec<Located>,
    /// One for each of the region's patterns.
    pub placed: Vec<Arc<Placed>>,
    pub traits: BTreeMap<String, Arc<Grid<f32>>>,
    pub sprites: Arc<SpriteSet>,
    pub grade: Grade,
    /// One for each of the region's patterns.
    pub(super) masks: Vec<Option<Arc<Grid<f32>>>>,
    /// The results of its own stages, from which a variation starts.
    pub(super) stages: Cache,
}

/// A world, or why there is none.
pub(crate) type Variation = Result<Arc<World>, Box<Diagnostic>>;

/// Two worlds are equal if they are the very same result, which is quick to tell.
impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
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

    /// Builds the rules of the pattern at this position again, to ask them questions.
    pub fn inquire(&self, pattern: usize) -> Inquiry {
        let region = self.region();
        let mask = self.masks[pattern].as_ref();
        let scene = Scene {
            region,
            ground: &self.ground,
            anchors: &self.anchors,
            placed: &self.placed,
            mask,
        };
        Inquiry::new(&region.patterns[pattern], scene)
    }

    /// The world that these edits would give, running only the stages that they touch.
    pub fn varied(&self, edits: &[Edit], cancel: &Cancel) -> Result<Variation, Cancelled> {
        let request = match self.request.edited(edits) {
            Ok(request) => request,
            Err(refusal) => return Ok(Err(Box::new(Diagnostic::error(refusal.to_string())))),
        };
        let watchers = Watchers { cancel, progress: &mut (), previews: None };
        let mut outcome = Compiler { cache: self.stages.clone() }.compile(&request, watchers)?;
        // With no world there is an error, and errors come first.
        Ok(outcome.world.ok_or_else(|| Box::new(outcome.diagnostics.swap_remove(0))))
    }

    /// None for an id that no pattern has.
    pub fn instances(&self, pattern: &str) -> &[Instance] {
        self.region().pattern_index(pattern).map_or(&[], |index| &self.placed[index].instances)
    }
}
