//! Keeps the pane in scenery, ground and things, all made off the UI thread.

use std::sync::Arc;

use eframe::egui::Context;

use super::budget::Budget;
use super::lens::Sight;
use super::population::Population;
use super::scenery::{Land, Scenery, Setting};
use super::stream::{Order, Stream};
use crate::base::content::Keyed;
use crate::compile::World;
use crate::spec::Chunks;
use crate::ui::background_job::Background;
use crate::ui::state::Visibility;

#[derive(Default)]
pub(super) struct Loader {
    scenery: Background<Setting, Keyed<Scenery>>,
    stream: Background<Order, Keyed<Stream>>,
    population: Background<(Arc<World>, Visibility), Keyed<Population>>,
    /// The two change together, so old terrain stays until the new is whole.
    ready: Option<(Keyed<Scenery>, Keyed<Stream>)>,
}

impl Loader {
    /// Says what is still to come, if anything is.
    pub fn follow_the_ground(
        &mut self,
        context: &Context,
        setting: Setting,
        chunks: Chunks,
        budget: Budget,
        sight: impl FnOnce(&Keyed<Land>) -> Sight,
    ) -> Option<&'static str> {
        self.scenery.remember_for(&setting.ground);
        self.stream.remember_for(&setting.ground);
        let is_lighting = self.scenery.update_slowly(context, setting, |setting, before| {
            Scenery::new(setting, before.as_ref().map(|(_, scenery)| &**scenery))
        });
        let lighting = is_lighting.then_some("Lighting the ground…");
        let Some((_, scenery)) = self.scenery.ready() else { return lighting };
        let round = self
            .stream
            .ready()
            .map_or(0, |(last, stream)| last.round + u64::from(!stream.is_complete));
        let order = Order {
            sight: sight(&scenery.land),
            land: scenery.land.clone(),
            chunks,
            budget,
            round,
        };
        let is_streaming = self.stream.update_slowly(context, order, |order, before| {
            let same_land = before.as_ref().filter(|(last, _)| last.land == order.land);
            Stream::new(order, same_land.map(|(_, stream)| &**stream))
        });
        let Some((order, stream)) = self.stream.ready() else {
            return Some("Shaping the ground…");
        };
        // During a drag the scenery may be newer than the stream already, which is near enough.
        if order.land == scenery.land
            || self.ready.as_ref().is_none_or(|(_, shown)| shown != stream)
        {
            self.ready = Some((scenery.clone(), stream.clone()));
        }
        if !stream.is_complete && !is_streaming {
            context.request_repaint();
        }
        lighting.or((is_streaming || !stream.is_complete).then_some("Shaping the ground…"))
    }

    pub fn follow_the_world(
        &mut self,
        context: &Context,
        world: &Arc<World>,
        visibility: &Visibility,
    ) -> Option<&'static str> {
        let wanted = (world.clone(), visibility.clone());
        let is_busy = self.population.update(context, wanted, |(world, visibility), before| {
            Population::new(world, visibility, before.as_ref().map(|(_, population)| population))
        });
        is_busy.then_some("Standing the models…")
    }

    pub fn ground(&self) -> Option<&(Keyed<Scenery>, Keyed<Stream>)> {
        self.ready.as_ref()
    }

    /// With the world that it belongs to.
    pub fn population(&self) -> Option<(&Arc<World>, &Keyed<Population>)> {
        self.population.ready().map(|((world, _), population)| (world, population))
    }
}
