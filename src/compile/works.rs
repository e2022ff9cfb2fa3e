//! The stages that build on the ground: routes, pads, the earthworks of both, and the settling of instances.

use super::ground::surface_with;
use super::run::{Halt, Run};
use crate::base::cancel::Cancelled;
use crate::base::content::Keyed;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::PLACES;
use crate::base::words::grouped;
use crate::placement::{Placed, PlacedSoFar, Settling, pads_of, route_brief};
use crate::routing::{self, Laid};
use crate::spec::{Dependency, Edition, Pattern};
use crate::terrain::{Earthworks, Ground, Pad};

/// The pads so far. New ones get their heights together, when a route is about to be laid or all is placed.
#[derive(Default)]
pub(super) struct Pads {
    levelled: Keyed<Vec<Pad>>,
    waiting: Vec<Pad>,
}

impl Pads {
    pub fn add(&mut self, pattern: &Pattern, placed: &Placed) {
        self.waiting.extend(pads_of(pattern, placed));
    }
}

impl Run<'_> {
    /// `roads` are those that the new pads were placed after.
    fn level(
        &mut self,
        pads: &mut Pads,
        ground: &Ground,
        roads: Option<&Keyed<Laid>>,
    ) -> Result<(), Cancelled> {
        let mut new = std::mem::take(&mut pads.waiting);
        if !new.is_empty() {
            let region = self.region;
            let seed = |pad: &Pad| {
                region.pattern_index(&pad.pattern).map(|index| region.patterns[index].seed())
            };
            new.sort_by_cached_key(|pad| (seed(pad), pad.pattern.clone()));
            pads.levelled = self.stages.run_unannounced(
                "pads",
                (
                    &pads.levelled,
                    new,
                    &ground.relief,
                    &ground.drainage,
                    roads.map(Laid::by_network),
                ),
                |(earlier, new, relief, drainage, roads), _| {
                    Ok(routing::with_pads(
                        earlier,
                        new,
                        relief,
                        drainage,
                        roads.as_ref().map(|laid| &laid.network),
                    ))
                },
            )?;
        }
        Ok(())
    }

    pub(super) fn route(
        &mut self,
        position: usize,
        pads: &mut Pads,
        so_far: PlacedSoFar,
    ) -> Result<Keyed<Laid>, Halt> {
        let PlacedSoFar { region, ground, .. } = so_far;
        self.level(pads, ground, so_far.route_before(Dependency::Route(position)))?;
        // Roads are laid over the usual amount of detail, so that another amount moves none.
        let detail = f32::from(region.terrain.detail > 0.0);
        let surface = surface_with(detail, ground, region, &mut self.stages)?;
        let brief = route_brief(position, surface, pads.levelled.clone(), so_far);
        let route = &brief.route;
        if route.enabled && brief.places.len() > PLACES {
            let message = format!(
                "`{}` goes to {} places, and the most is {}",
                route.id,
                grouped(brief.places.len()),
                grouped(PLACES)
            );
            return Err(self.fail(
                Diagnostic::error(message)
                    .with_hint("name patterns with fewer instances")
                    .about(route.key()),
            ));
        }
        if let Some(old) = self.stages.stand_in("routes", &brief, |old| old.route(position)) {
            return Ok(old);
        }
        let laid = self.stages.run("routes", 1 << 20, &brief, routing::lay)?;
        self.diagnostics.extend_from_slice(&laid.remarks);
        Ok(laid)
    }

    /// Gives the ground with its earthworks, and each pattern's instances as they stand on it.
    pub(super) fn settle(
        &mut self,
        mut pads: Pads,
        all: PlacedSoFar,
    ) -> Result<(Ground, Vec<Keyed<Placed>>), Cancelled> {
        let patterns = &all.region.patterns;
        let mut settled = all.placed.to_vec();
        if all.region.edition == Edition::First {
            return Ok((all.ground.clone(), settled));
        }
        let mut ground = self.built_on(&mut pads, all)?;
        // Scatter that levels the ground is cleared before it does, and other scatter from its pads too.
        let levels = |pattern: &Pattern| pattern.is_scatter() && pattern.pad_margin().is_some();
        for (pattern, placed) in
            patterns.iter().zip(&mut settled).filter(|(pattern, _)| levels(pattern))
        {
            *placed = self.settled(Settling::new(pattern, placed, &ground, true, all), placed)?;
            pads.add(pattern, placed);
        }
        if !pads.waiting.is_empty() {
            ground = self.built_on(&mut pads, all)?;
        }
        for (pattern, placed) in patterns.iter().zip(&mut settled) {
            *placed = self
                .settled(Settling::new(pattern, placed, &ground, !levels(pattern), all), placed)?;
        }
        Ok((ground, settled))
    }

    fn settled(
        &mut self,
        settling: Settling,
        placed: &Keyed<Placed>,
    ) -> Result<Keyed<Placed>, Cancelled> {
        if !settling.is_needed() {
            return Ok(placed.clone());
        }
        let bytes = 128 * placed.instances.len();
        self.stages.run_quietly("settling", bytes, settling, |settling, _| Ok(settling.settled()))
    }

    fn built_on(&mut self, pads: &mut Pads, all: PlacedSoFar) -> Result<Ground, Cancelled> {
        let ground = all.ground;
        let roads = all.last_route().filter(|laid| !laid.network.roads.is_empty());
        self.level(pads, ground, roads)?;
        if roads.is_none() && pads.levelled.is_empty() {
            return Ok(ground.clone());
        }
        let earthworks = self.stages.run_unannounced(
            "earthworks",
            (roads.map(Laid::by_network), &pads.levelled, ground.lattice()),
            |(roads, pads, map), _| {
                let roads = roads.map_or(Vec::new(), |laid| laid.network.roads.clone());
                Ok(Earthworks::new(roads, pads.to_vec(), map))
            },
        )?;
        Ok(ground.with_earthworks(earthworks))
    }
}
