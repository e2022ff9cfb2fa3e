//! Settles a pattern's instances once all is built: scatter is cleared, and the rest stand on the new surface.

use rayon::prelude::*;
use serde::Serialize;

use super::instance::Instance;
use super::placed::Placed;
use super::placed_so_far::PlacedSoFar;
use crate::base::content::Keyed;
use crate::base::shapes::ShapeIndex;
use crate::routing::Laid;
use crate::spec::{CommonLine, Followed, Pattern, Surface};
use crate::terrain::{Ground, Pad, SHOULDER};

/// All that the settling of one pattern reads.
#[derive(Serialize)]
pub(crate) struct Settling {
    placed: Keyed<Placed>,
    /// With its earthworks.
    ground: Ground,
    clearing: Option<Clearing>,
    /// For a pattern of bridges, the roads whose decks they lie at.
    decks: Option<Keyed<Laid>>,
}

#[derive(Serialize)]
struct Clearing {
    /// The settlements and the infrastructure.
    built: Vec<Keyed<Placed>>,
    /// What asks for a river stays in it.
    clears_channels: bool,
    /// Metres around each shape that must be free too.
    margin: f64,
}

/// The pads of a pattern's instances, which have no heights yet.
pub(crate) fn pads_of(pattern: &Pattern, placed: &Placed) -> Vec<Pad> {
    let Some(margin) = pattern.pad_margin() else { return Vec::new() };
    let pad = |one: &Instance| Pad {
        pattern: pattern.id.clone(),
        index: one.index,
        shape: one.footprint.grown(margin),
        height: 0.0,
        depth: 0.0,
    };
    placed.instances.iter().map(pad).collect()
}

impl Settling {
    /// With `clears`, scatter is cleared as well, unless its pattern says otherwise.
    pub fn new(
        pattern: &Pattern,
        placed: &Keyed<Placed>,
        ground: &Ground,
        clears: bool,
        so_far: PlacedSoFar,
    ) -> Self {
        let region = so_far.region;
        let is_cleared = clears && pattern.is_scatter() && pattern.over_built != Some(true);
        let clearing = is_cleared.then(|| {
            let built =
                region.patterns.iter().zip(so_far.placed).filter(|(other, _)| other.is_built());
            Clearing {
                built: built.map(|(_, placed)| Placed::by_instances(placed)).collect(),
                clears_channels: !pattern.rules.surface.contains(&Surface::River),
                margin: pattern.pad_margin().map_or(0.0, |margin| margin + SHOULDER),
            }
        });
        let line = pattern.along.as_ref().and_then(|along| region.line(&along.of));
        let decks =
            so_far.last_route().filter(|_| line == Some(Followed::Common(CommonLine::Bridges)));
        Self {
            placed: placed.clone(),
            ground: ground.clone(),
            clearing,
            decks: decks.map(Laid::by_network),
        }
    }

    /// Whether settling can change anything.
    pub fn is_needed(&self) -> bool {
        self.clearing.is_some() || self.ground.earthworks().is_some()
    }

    pub fn settled(&self) -> Placed {
        let ground = &self.ground;
        let earthworks = ground.earthworks();
        let built = self
            .clearing
            .iter()
            .flat_map(|clearing| &clearing.built)
            .flat_map(|placed| &placed.instances);
        let built = ShapeIndex::new(ground.lattice(), built.map(|one| one.footprint));
        let is_in_the_way = |one: &Instance, clearing: &Clearing| {
            let reach = one.footprint.outline.outer_radius() + clearing.margin;
            let is_in_a_channel =
                || ground.surface.as_ref().is_some_and(|surface| surface.is_in_a_channel(one.at()));
            earthworks.is_some_and(|works| works.is_within(one.at(), reach + SHOULDER))
                || built.is_any_within(one.at(), reach)
                || clearing.clears_channels && is_in_a_channel()
        };
        // None for one that is cleared.
        let height_of = |one: &Instance| {
            if !one.pinned
                && self.clearing.as_ref().is_some_and(|clearing| is_in_the_way(one, clearing))
            {
                return None;
            }
            let deck = self.decks.as_ref().and_then(|laid| {
                Some(laid.network.point(laid.network.nearest(one.at(), 0.0)?.0).height)
            });
            let is_reshaped = earthworks.is_some_and(|works| works.may_reach(one.at(), 0.0));
            Some(deck.unwrap_or_else(|| {
                if is_reshaped { ground.standing_height(one.at()) } else { one.height }
            }))
        };
        let before = &self.placed.instances;
        let heights: Vec<Option<f32>> =
            before.par_iter().with_min_len(256).map(height_of).collect();
        let standing: Vec<usize> =
            (0..before.len()).filter(|&number| heights[number].is_some()).collect();
        let settle = |number: usize| Instance {
            height: heights[number].unwrap_or_default(),
            ..before[number]
        };
        let instances: Vec<Instance> =
            standing.into_par_iter().with_min_len(256).map(settle).collect();
        let Placed { absence, funnel, remarks, .. } = &*self.placed;
        let cleared = self.placed.cleared + self.placed.instances.len() - instances.len();
        Placed {
            instances,
            cleared,
            absence: absence.clone(),
            funnel: funnel.clone(),
            remarks: remarks.clone(),
            ..*self.placed
        }
        .sealed()
    }
}
