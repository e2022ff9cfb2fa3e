//! The patches of ground that a view needs, within its budget and the region's cap on memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::budget::Budget;
use super::lens::Sight;
use super::scenery::Land;
use crate::base::content::{ContentKey, Keyed};
use crate::base::geometry::Point;
use crate::chunk::{Quad, Quadtree};
use crate::paint::{PATCH_SAMPLES, Patch};
use crate::spec::Chunks;

/// What one patch takes: its three grids, and on the graphics card its two pictures and its vertices, which
/// come to a grid and a half.
const PATCH_BYTES: usize = (12 + 8 + 6) * PATCH_SAMPLES * PATCH_SAMPLES;
/// A square that is out of sight counts as this much less coarse, so that there is something to turn to.
const UNSEEN: f64 = 0.12;
/// If more patches than this are lacking, a coarser set is shown first.
const MOST_AT_ONCE: usize = 140;

/// All that a stream is made from.
#[derive(Clone, PartialEq)]
pub(super) struct Order {
    pub land: Keyed<Land>,
    pub sight: Sight,
    pub chunks: Chunks,
    pub budget: Budget,
    /// Counts the deliveries, so that an unfinished order is placed again.
    pub round: u64,
}

pub(in crate::ui::panes) struct Stream {
    pub tree: Quadtree,
    /// They cover the ground once, and the nearest come first.
    pub shown: Vec<Quad>,
    /// Those, and as many earlier ones as there is room for.
    pub patches: BTreeMap<Quad, Arc<Patch>>,
    pub is_complete: bool,
    /// The most bytes that it may take.
    pub cap: usize,
}

impl Order {
    fn tree(&self) -> Quadtree {
        Quadtree { map: self.land.map, size: self.chunks.size }
    }

    fn distance(&self, quad: Quad) -> f64 {
        self.sight.distance_to(self.tree().corners(quad), |at| self.land.rough_height(at))
    }

    fn coarseness(&self, quad: Quad) -> Option<f64> {
        let Self { land, sight, .. } = self;
        let [from, to] = self.tree().corners(quad);
        let nearest =
            Point::new(sight.focus.x.clamp(from.x, to.x), sight.focus.z.clamp(from.z, to.z));
        if self
            .chunks
            .view_distance
            .is_some_and(|reach| (nearest - land.map.confine(sight.focus)).length() > reach)
        {
            return None;
        }
        let side = self.tree().side(quad);
        let middle = land.rough_height((from + to) * 0.5);
        let heights = [
            (middle - side).max(land.extent.0.into()) - 10.0,
            (middle + side).min(land.extent.1.into()) + 10.0,
        ];
        let weight = if sight.may_see([from, to], heights) { 1.0 } else { UNSEEN };
        // The ground by the feet is never sharp, and must not take the whole budget.
        let distance = self.distance(quad) + 12.0;
        let points = side / (PATCH_SAMPLES - 1) as f64 / (distance * sight.point_angle);
        Some(weight * points / self.budget.patch_grain)
    }
}

impl Stream {
    /// `earlier` is of the same land.
    pub(super) fn new(order: &Order, earlier: Option<&Self>) -> Keyed<Self> {
        let tree = order.tree();
        let cap = order.chunks.memory << 20;
        // The stream before it is drawn until this is whole, so each may have half.
        let room = (cap / 2 / PATCH_BYTES).max(1);
        let mut held = earlier
            .filter(|earlier| earlier.tree == tree)
            .map(|earlier| earlier.patches.clone())
            .unwrap_or_default();
        let most = order.budget.patches.min(room);
        let mut shown = tree.cover(most, |quad| order.coarseness(quad));
        let is_a_retry = earlier.is_some_and(|earlier| !earlier.is_complete);
        let is_complete = is_a_retry
            || shown.iter().filter(|quad| !held.contains_key(quad)).count() <= MOST_AT_ONCE;
        if !is_complete {
            shown = tree.cover(MOST_AT_ONCE / 2, |quad| order.coarseness(quad));
        }
        shown.sort_by_cached_key(|&quad| order.distance(quad) as u64);

        let patch = |quad: &Quad| {
            let make =
                || Arc::new(order.land.patches.patch(tree.corners(*quad)[0], tree.side(*quad)));
            (*quad, held.get(quad).cloned().unwrap_or_else(make))
        };
        let mut patches: BTreeMap<Quad, Arc<Patch>> = shown.par_iter().map(patch).collect();
        held.retain(|quad, _| !patches.contains_key(quad));
        let mut spare = Vec::from_iter(held);
        spare.sort_by_cached_key(|&(quad, _)| {
            (100.0 * order.distance(quad) / tree.side(quad)) as u64
        });
        patches.extend(spare.into_iter().take(room.min(2 * most) - shown.len()));
        Keyed::new(
            ContentKey::of(&(&order.land, tree.size, &shown)),
            Self { tree, shown, patches, is_complete, cap },
        )
    }

    pub fn bytes(&self) -> usize {
        self.patches.len() * PATCH_BYTES
    }
}
