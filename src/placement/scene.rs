//! All that the placing of one pattern can read.
//!
//! A scene is also the cache key of its pattern. So a rule that needs something more gets it by a new
//! field here, and cannot read anything that the key leaves out.

use std::collections::BTreeMap;

use serde::Serialize;

use super::influence::Influence;
use super::placed::Placed;
use super::placed_so_far::PlacedSoFar;
use crate::base::content::Keyed;
use crate::base::genome::Genome;
use crate::base::geometry::{Footprint, Point};
use crate::spec::{Landmark, Pattern, Water};
use crate::terrain::{Field, Ground};

#[derive(Serialize)]
pub(crate) struct Scene {
    /// Without the keys that have no say in where its instances go.
    pub(super) pattern: Pattern,
    /// The pattern's own.
    pub(super) genome: Genome,
    pub(super) ground: Ground,
    /// The anchor that the pattern is nested in.
    pub(super) domain: Option<Domain>,
    /// What each name in the pattern's rules stands for.
    landmarks: BTreeMap<String, Found>,
    /// Each trait that the pattern tests, as the other patterns write it.
    pub(super) traits: Vec<Influence>,
    pub(super) mask: Option<Keyed<Field>>,
}

#[derive(Serialize)]
pub(super) struct Domain {
    pub id: String,
    pub key: String,
    /// The anchor's place and radius, or why it has none.
    pub site: Result<(Point, f64), String>,
}

/// Where a landmark is.
#[derive(Serialize)]
enum Found {
    Water(Water),
    Anchor(Option<Point>),
    Patterns(Vec<Keyed<Placed>>),
}

impl Scene {
    pub fn new(pattern: &Pattern, mask: Option<Keyed<Field>>, so_far: PlacedSoFar) -> Self {
        let PlacedSoFar { region, ground, anchors, placed } = so_far;
        let mut landmarks = BTreeMap::new();
        for name in pattern.landmark_names() {
            let found = match region.landmark(name, pattern) {
                Some(Landmark::Water(water)) => Found::Water(water),
                Some(Landmark::Anchor(anchor)) => {
                    Found::Anchor(anchors[anchor].as_ref().ok().map(|site| site.at))
                }
                Some(Landmark::Patterns(patterns)) => Found::Patterns(
                    patterns.iter().map(|&other| Placed::by_instances(&placed[other])).collect(),
                ),
                None => continue,
            };
            landmarks.insert(name.clone(), found);
        }
        let anchor = pattern.anchor.as_ref().and_then(|id| region.anchor_index(id));
        let domain = anchor.map(|anchor| Domain {
            id: region.anchors[anchor].id.clone(),
            key: region.anchors[anchor].key(),
            site: anchors[anchor].clone().map(|site| (site.at, site.radius)),
        });
        let tested = pattern.rules.traits.keys();
        Self {
            pattern: pattern.as_placed(),
            genome: region.genome().derive("pattern").derive(pattern.seed()),
            // No rule reads the materials, so an edit to them places nothing again.
            ground: Ground { materials: None, ..ground.clone() },
            traits: tested.map(|name| Influence::new(name, Some(pattern), so_far)).collect(),
            domain,
            landmarks,
            mask,
        }
    }

    /// Where the pattern's anchor is, and its radius, if it has an anchor that the land offers.
    pub(super) fn anchor_site(&self) -> Option<(Point, f64)> {
        self.domain.as_ref()?.site.as_ref().ok().copied()
    }

    /// What the pattern's `per` names.
    pub(super) fn parents(&self) -> Option<&Placed> {
        match self.landmarks.get(&self.pattern.per.as_ref()?.of)? {
            Found::Patterns(patterns) => Some(patterns.first()?),
            _ => None,
        }
    }

    /// The water that a name in the pattern's rules stands for, unless it stands for something else.
    pub(super) fn water(&self, name: &str) -> Option<Water> {
        match self.landmarks.get(name)? {
            Found::Water(water) => Some(*water),
            _ => None,
        }
    }

    /// The shapes of the anchor or the patterns that a name stands for. An anchor is its point.
    pub(super) fn footprints(&self, name: &str) -> Option<Vec<Footprint>> {
        match self.landmarks.get(name)? {
            Found::Water(_) => None,
            Found::Anchor(at) => Some(Vec::from_iter(at.map(Footprint::point))),
            Found::Patterns(patterns) => {
                let instances = patterns.iter().flat_map(|placed| &placed.instances);
                Some(instances.map(|instance| instance.footprint).collect())
            }
        }
    }
}
