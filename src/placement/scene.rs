//! All that the placing of one pattern can read.
//!
//! A scene is also the cache key of its pattern. So a rule that needs something more gets it by a new
//! field here, and cannot read anything that the key leaves out.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::followed::followed_place;
use super::influence::Influence;
use super::instance::Instance;
use super::landmarks::Landmarks;
use super::lines::Lines;
use super::parents::Parents;
use super::placed::Placed;
use super::placed_so_far::PlacedSoFar;
use crate::base::board::Board;
use crate::base::content::Keyed;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::routing::Laid;
use crate::spec::{Dependency, Pattern, Symmetry};
use crate::terrain::{Field, Fields, Ground};

#[derive(Serialize)]
pub(crate) struct Scene {
    /// Without the keys that have no say in where its instances go.
    pub(super) pattern: Pattern,
    /// The pattern's own.
    pub(super) genome: Genome,
    /// Its fields include those of the region's own that the pattern reads.
    pub(super) ground: Ground,
    /// For a pattern that prefers something, the ground that this is ranked against.
    pub(super) usual: Option<Ground>,
    /// Where each thing that a pin follows is, or why it is absent.
    pub(super) followed: BTreeMap<String, Result<Point, String>>,
    /// The anchor that the pattern is nested in.
    pub(super) domain: Option<Domain>,
    /// What each name in the pattern's rules stands for.
    pub(super) landmarks: Landmarks,
    /// Each trait that the pattern tests, as the other patterns write it.
    pub(super) traits: Vec<Influence>,
    pub(super) mask: Option<Keyed<Field>>,
    /// What it is placed `along`.
    pub(super) lines: Option<Lines>,
    /// For a pattern that levels the ground or follows a line, the roads that are laid before it.
    pub(super) roads: Option<Keyed<Laid>>,
    parents: Option<Parents>,
    /// The symmetry by which its instances are copied.
    pub(super) symmetry: Option<Symmetry>,
    /// The instances that it must not overlap, by their pattern's id.
    pub(super) excluded: Vec<(String, Keyed<Placed>)>,
    /// For a pattern that snaps.
    pub(super) tiles: Option<Tiles>,
}

#[derive(Serialize)]
pub(super) struct Tiles {
    pub board: Board,
    /// Those of the patterns that have snapped before it, and of every other's pins.
    pub taken: BTreeSet<usize>,
}

impl Tiles {
    fn find(pattern: &Pattern, rivals: &[usize], so_far: PlacedSoFar) -> Option<Self> {
        let PlacedSoFar { region, ground, placed, .. } = so_far;
        let board = region.board.filter(|_| pattern.snaps())?.on(ground.lattice());
        let earlier = rivals.iter().filter(|&&rival| region.patterns[rival].snaps());
        let standing = earlier.flat_map(|&rival| &placed[rival].instances).map(Instance::at);
        let others = region
            .patterns
            .iter()
            .filter(|other| other.snaps() && other.enabled && other.id != pattern.id);
        let pinned = others
            .flat_map(|other| &other.pins)
            .filter(|pin| pin.follows.is_none())
            .map(|pin| pin.at);
        Some(Self { board, taken: standing.chain(pinned).map(|at| board.tile_at(at)).collect() })
    }
}

#[derive(Serialize)]
pub(super) struct Domain {
    pub id: String,
    pub key: String,
    /// The anchor's place and radius, or why it has none.
    pub site: Result<(Point, f64), String>,
}

impl Scene {
    /// `fields` has at least those of the region's own that the pattern reads.
    pub fn new(
        pattern: &Pattern,
        mask: Option<Keyed<Field>>,
        fields: &Fields,
        so_far: PlacedSoFar,
    ) -> Self {
        let PlacedSoFar { region, ground, usual, anchors, .. } = so_far;
        let names = pattern.field_names();
        let read =
            Vec::from_iter(fields.customs().filter(|field| names.contains(&field.name)).cloned());

        let mut followed = BTreeMap::new();
        for name in pattern.pins.iter().filter_map(|pin| pin.follows.as_ref()) {
            let place = followed_place(name, region, ground.lattice(), anchors);
            followed.extend(place.map(|place| (name.clone(), place)));
        }

        let anchor = pattern.anchor.as_ref().and_then(|id| region.anchor_index(id));
        let domain = anchor.map(|anchor| Domain {
            id: region.anchors[anchor].id.clone(),
            key: region.anchors[anchor].key(),
            site: anchors[anchor].clone().map(|site| (site.at, site.radius)),
        });
        let tested = pattern.rules.traits.keys();
        let minds_roads = pattern.pad_margin().is_some() || pattern.along.is_some();
        let position = region.pattern_index(&pattern.id).filter(|_| minds_roads);
        let roads =
            position.and_then(|position| so_far.route_before(Dependency::Pattern(position)));
        let rivals =
            region.pattern_index(&pattern.id).map_or(&[][..], |position| &region.rivals[position]);
        let excluded = rivals.iter().filter(|&&rival| pattern.excludes(&region.patterns[rival]));
        let excluded = excluded.map(|&rival| {
            (region.patterns[rival].id.clone(), Placed::by_instances(&so_far.placed[rival]))
        });
        Self {
            pattern: pattern.as_placed(),
            parents: Parents::find(pattern, so_far),
            symmetry: region.symmetry_of(pattern),
            excluded: excluded.collect(),
            tiles: Tiles::find(pattern, rivals, so_far),
            genome: region.attempted_genome().derive("pattern").derive(pattern.seed()),
            ground: Ground { fields: ground.fields.with(&read), ..ground.clone() },
            usual: if pattern.prefer.is_empty() { None } else { Some(usual.clone()) },
            landmarks: so_far.landmarks(pattern.landmark_names(), Some(pattern)),
            followed,
            traits: tested.map(|name| Influence::new(name, Some(pattern), so_far)).collect(),
            domain,
            mask,
            lines: pattern.along.as_ref().and_then(|along| Lines::find(&along.of, so_far)),
            roads: roads.map(Laid::by_network),
        }
    }

    /// Where the pattern's anchor is, and its radius, if it has an anchor that the land offers.
    pub(super) fn anchor_site(&self) -> Option<(Point, f64)> {
        self.domain.as_ref()?.site.as_ref().ok().copied()
    }

    /// The middle of the tile at a place, for a pattern that snaps.
    pub(super) fn snapped(&self, at: Point) -> Point {
        let Some(Tiles { board, .. }) = self.tiles else { return at };
        self.ground.lattice().wrapped(board.centre(board.tile_at(at)))
    }

    /// What the pattern's `per` names.
    pub(super) fn parents(&self) -> Option<Vec<Instance>> {
        self.parents.as_ref().map(Parents::instances)
    }
}
