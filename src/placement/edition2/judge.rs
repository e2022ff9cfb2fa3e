//! Tests a site against a pattern's rules, its spacing, its pins and its dropped sites.

use std::collections::HashSet;

use super::site_stream::SiteStream;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::round_to;
use crate::base::point_grid::PointGrid;
use crate::placement::instance::Instance;
use crate::placement::instance_builder::InstanceBuilder;
use crate::placement::pins::has_site;
use crate::placement::placed::Placed;
use crate::placement::rules::{Rule, Spot};
use crate::placement::scene::Scene;
use crate::placement::weights::{thinned, weights};

/// On a map of fewer metres than this, whole centimetres are too coarse for a site.
const SMALL_MAP: f64 = 256.0;

pub(super) struct Judge<'a> {
    pub scene: &'a Scene,
    pub map: Lattice,
    /// The samples in whose cells some point may pass.
    pub candidates: &'a Grid<bool>,
    /// Whether the spacing has turned a site away.
    pub was_crowded: bool,
    rules: &'a [Rule],
    pub builder: InstanceBuilder<'a>,
    pub spacing: f64,
    taken: PointGrid,
    dropped: PointGrid,
    pinned: HashSet<usize>,
}

impl<'a> Judge<'a> {
    /// `placed` has the pins.
    pub fn new(
        scene: &'a Scene,
        rules: &'a [Rule],
        candidates: &'a Grid<bool>,
        placed: &Placed,
    ) -> Self {
        let pattern = &scene.pattern;
        let map = scene.ground.lattice();
        // Two on one tile would be at one place, and any others are a whole tile apart.
        let least = scene.tiles.as_ref().map_or(0.0, |tiles| tiles.board.pitch.x / 2.0);
        let spacing = pattern.spacing().max(least);
        let mut taken = PointGrid::new(map, spacing);
        for pin in &placed.instances {
            taken.add(pin.at());
        }
        Self {
            scene,
            map,
            candidates,
            was_crowded: false,
            rules,
            builder: InstanceBuilder::new(scene),
            spacing,
            taken,
            dropped: PointGrid::of(map, &pattern.drop),
            pinned: pattern.pins.iter().map(|pin| pin.index).collect(),
        }
    }

    /// The side of the square in which sites are drawn. As a power of two, it is the same at any resolution.
    pub fn square_side(&self) -> f64 {
        libm::exp2((libm::log2(self.map.longer_side()) - 1e-6).ceil())
    }

    /// It offers the sites that may pass, or that are within `reach` of one that may.
    pub fn site_stream(&self, reach: f64) -> SiteStream {
        let near_a_candidate =
            self.candidates.map(f32::from).dilated((reach / self.map.cell) as usize + 2);
        let weights = weights(self.scene, &near_a_candidate.map(|near| near > 0.0));
        SiteStream::new(thinned(weights, self.scene), self.map, self.square_side())
    }

    /// The site at a point, with as few digits as will do. None if it is off the map, or plainly fails.
    pub fn site(&self, at: Point) -> Option<Spot> {
        self.spot(at).filter(|spot| self.candidates[spot.sample])
    }

    /// The same, whether or not it fails.
    pub fn spot(&self, at: Point) -> Option<Spot> {
        if !self.map.contains(at) {
            return None;
        }
        let at = self.scene.snapped(at);
        let decimals = if self.map.longer_side() >= SMALL_MAP { 2 } else { 6 };
        let at = self.map.confine(Point::new(round_to(at.x, decimals), round_to(at.z, decimals)));
        Some(Spot { sample: self.map.nearest(at), at, slack: 0.0 })
    }

    /// The instance that a site would have, if it passes every rule. Its spacing is not tested.
    pub fn instance(
        &self,
        site: Spot,
        index: usize,
        parent: Option<&Instance>,
    ) -> Option<Instance> {
        let instance = self.instance_without_height(site, parent)?;
        Some(self.builder.stood(Instance { index, ..instance }))
    }

    /// The same, with no height and no index.
    pub fn instance_without_height(
        &self,
        site: Spot,
        parent: Option<&Instance>,
    ) -> Option<Instance> {
        let pattern = &self.scene.pattern;
        let is_by_its_parent = parent.zip(pattern.per.as_ref()).is_none_or(|(parent, per)| {
            parent.footprint.gap(self.map.offset(parent.at(), site.at)) <= per.within
        });
        if !is_by_its_parent || !self.rules.iter().all(|rule| rule.holds(site)) {
            return None;
        }
        let instance = self.builder.without_height(site.at, site.at, parent);
        if self.fits(&instance) { Some(instance) } else { None }
    }

    /// Whether an instance passes the rules about its whole shape.
    pub fn fits(&self, instance: &Instance) -> bool {
        instance.is_clear_of(self.scene.pattern.rules.clear_of(), &self.scene.ground)
            && self.rules.iter().all(|rule| rule.test.holds_under(instance.footprint))
    }

    /// Whether the spacing rules out every place that is within `reach` of a point.
    pub fn is_crowded(&self, at: Point, reach: f64) -> bool {
        self.spacing > reach && self.taken.is_any_nearer(at, self.spacing - reach)
    }

    /// Keeps later instances away from a place.
    pub fn take(&mut self, at: Point) {
        if self.spacing > 0.0 {
            self.taken.add(at);
        }
    }

    pub fn is_dropped(&self, at: Point) -> bool {
        has_site(&self.dropped, at)
    }

    pub fn is_pinned(&self, index: usize) -> bool {
        self.pinned.contains(&index)
    }
}
