//! A compiled region.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cache::Cache;
use super::ground::BareGround;
use super::run::grade_of;
use super::{Compiler, Request, Tested, Watchers};
use crate::base::board::Board;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::content::{ContentKey, Keyed};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Bytes;
use crate::base::geometry::Point;
use crate::base::later::Later;
use crate::grade::{Grade, ReliefMeasurements};
use crate::model::{ModelSet, Staging, Thing, road_bridges};
use crate::placement::{
    Inquiry, Instance, Located, Placed, PlacedSoFar, Properties, Scene, Site, parent_of,
};
use crate::routing::{Laid, Network};
use crate::spec::{Anchor, Definition, Edit, PathUse, Pattern, Region, Route};
use crate::sprite::SpriteSet;
use crate::terrain::{Fields, Ground};

pub(crate) struct World {
    /// The hash of its text and of every file that it was made from.
    pub key: ContentKey,
    /// Its files are as they were when they were first read.
    pub request: Request,
    /// The other files that it was made from, and where each is named.
    pub files: BTreeMap<String, Bytes>,
    pub paths: Vec<PathUse>,
    /// Each sidecar and each tile of a pattern, with the path that it was found through.
    pub companions: BTreeSet<(String, String)>,
    pub definition: Arc<Definition>,
    pub ground: Ground,
    /// The same as its patterns found it.
    pub(super) bare: BareGround,
    /// One for each of the region's anchors.
    pub anchors: Vec<Located>,
    /// One for each of the region's patterns.
    pub placed: Vec<Keyed<Placed>>,
    /// The same as the rules saw them, before scatter was cleared.
    pub(super) unsettled: Vec<Keyed<Placed>>,
    /// One for each of the region's routes.
    pub(super) routes: Vec<Option<Keyed<Laid>>>,
    /// Every signal, mask and trait.
    pub fields: Fields,
    /// These two are empty after a lean compile.
    pub sprites: Keyed<SpriteSet>,
    pub models: Keyed<ModelSet>,
    /// Empty until it is asked for, after a lean compile.
    pub(super) grade: Later<Grade>,
    /// Those that are enabled.
    pub expectations: Vec<Tested>,
    /// One for each of the region's patterns.
    pub(super) properties: Vec<Keyed<Properties>>,

    /// The results of its own stages, from which a variation starts.
    pub(super) stages: Cache,
}

/// A world, or why there is none.
pub(crate) type Variation = Result<Arc<World>, Box<Diagnostic>>;

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl World {
    pub fn region(&self) -> &Region {
        &self.definition.region
    }

    pub fn grade(&self) -> &Grade {
        self.grade.get_or_make(|| {
            let measurements = ReliefMeasurements::measure(self.bare.ground.relief(), true);
            grade_of(&measurements, &self.ground, self.region())
        })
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
        self.region().patterns.iter().zip(self.placed.iter().map(|placed| &**placed))
    }

    /// In the order of the file.
    pub fn routes(&self) -> impl Iterator<Item = (&Route, &Laid)> {
        self.region().routes.iter().zip(self.routes.iter().flatten().map(|laid| &**laid))
    }

    /// What the route at this position of the region's list came to.
    pub fn laid(&self, position: usize) -> &Keyed<Laid> {
        self.routes[position].as_ref().expect("a world has laid all its routes")
    }

    /// The roads of all its routes. None if it has no route.
    pub fn network(&self) -> Option<&Network> {
        Some(&self.so_far().last_route()?.network)
    }

    pub(super) fn so_far(&self) -> PlacedSoFar<'_> {
        let Self { bare: BareGround { ground, usual, .. }, anchors, unsettled, routes, .. } = self;
        PlacedSoFar { region: self.region(), ground, usual, anchors, placed: unsettled, routes }
    }

    /// Builds the rules of the pattern at this position again, to ask them questions.
    pub fn inquire(&self, position: usize) -> Inquiry {
        let pattern = &self.region().patterns[position];
        let mask = self.fields.mask_of(&pattern.id).cloned();
        Inquiry::new(
            &Scene::new(pattern, mask, &self.fields, self.so_far()),
            &self.placed[position],
        )
    }

    /// How the instances of the pattern at this position are shown in 3D.
    pub fn staging(&self, position: usize) -> Staging<'_> {
        let pattern = &self.region().patterns[position];
        let authored = self.models.in_use(pattern).map(|authored| &authored.model);
        Staging::new(
            pattern,
            self.placed[position].instances.len(),
            authored,
            self.region(),
            &self.ground,
        )
    }

    /// Those of its roads, as models.
    pub fn bridges(&self) -> Vec<Thing> {
        road_bridges(self.region(), &self.ground, |pattern| self.models.in_use(pattern).is_some())
    }

    /// The height that someone stands at: a bridge's deck, or else the ground or standing water.
    pub fn footing(&self, at: Point) -> f32 {
        let deck = self.network().and_then(|network| {
            let (on, _) = network.nearest(at, 0.0)?;
            network.roads[on.road].is_bridged(on.along as usize).then(|| network.point(on).height)
        });
        deck.unwrap_or_else(|| self.ground.standing_height(at))
    }

    pub fn board(&self) -> Option<Board> {
        Some(self.region().board?.on(self.ground.lattice()))
    }

    pub fn properties(&self, pattern: &Pattern) -> &Properties {
        &self.properties
            [self.region().pattern_index(&pattern.id).expect("it is one of this world's patterns")]
    }

    /// The pattern of an instance's parent, and the parent's index.
    pub fn parent_of(&self, pattern: &Pattern, instance: &Instance) -> Option<(&Pattern, usize)> {
        let (parent, index) = parent_of(pattern, instance, self.region(), &self.unsettled)?;
        Some((&self.region().patterns[parent], index))
    }

    pub fn passes(&self) -> bool {
        self.expectations.iter().all(|tested| tested.passed)
    }

    /// An axis is left out, since a later release may grade a world otherwise and must still choose the same one.
    pub(super) fn needs_no_other_attempt(&self) -> bool {
        let enabled = self.region().expect.iter().filter(|one| one.enabled);
        enabled.zip(&self.expectations).all(|(keys, tested)| tested.passed || keys.axis.is_some())
    }

    /// Some edits and, unless they are about the genome or its attempts, one that keeps this world's attempt.
    pub fn with_its_attempt(&self, edits: &[Edit]) -> Vec<Edit> {
        let region = self.region();
        let is_about_chance = |edit: &Edit| {
            ["meta", "meta.genome", "meta.attempt", "meta.attempts"].contains(&&*edit.key())
        };
        let holds =
            region.meta.is_searching() && !edits.is_empty() && !edits.iter().any(is_about_chance);
        edits
            .iter()
            .cloned()
            .chain(holds.then(|| Edit::set("meta.attempt", region.attempt)))
            .collect()
    }

    /// The world that these edits would give, running only the stages that they touch.
    pub fn varied(&self, edits: &[Edit], cancel: &Cancel) -> Result<Variation, Cancelled> {
        let request = match self.request.edited(&self.with_its_attempt(edits)) {
            Ok(request) => request,
            Err(refusal) => return Ok(Err(Box::new(Diagnostic::error(refusal.to_string())))),
        };
        let watchers = Watchers { cancel, progress: &mut (), previews: None };
        let mut compiler = Compiler { cache: self.stages.clone(), ..Compiler::default() };
        let mut outcome = compiler.compile(&request, watchers)?;
        // With no world there is an error, and errors come first.
        Ok(outcome.world.ok_or_else(|| Box::new(outcome.diagnostics.swap_remove(0))))
    }

    /// None for an id that no pattern has.
    pub fn instances(&self, pattern: &str) -> &[Instance] {
        self.region().pattern_index(pattern).map_or(&[], |index| &self.placed[index].instances)
    }
}
