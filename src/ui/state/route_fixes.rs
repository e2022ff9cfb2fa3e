//! The changes that would help the selected route, which are tried in the background.

use std::sync::Arc;

use eframe::egui::Context;

use crate::compile::World;
use crate::spec::EntryRef;
use crate::study::{Remedy, route_remedies};
use crate::ui::background_job::Background;

/// A world, and the position of one of its routes.
type Subject = (Arc<World>, usize);

#[derive(Default)]
pub(in crate::ui) struct RouteFixes {
    subject: Option<Subject>,
    remedies: Background<Subject, Vec<Remedy>>,
}

impl RouteFixes {
    /// Says whether anything is still to come.
    pub fn follow(
        &mut self,
        context: &Context,
        world: Option<&Arc<World>>,
        selected: &EntryRef,
    ) -> bool {
        let subject =
            world.and_then(|world| Some((world.clone(), world.region().route_at(selected)?)));
        let Some(subject) = subject.filter(|(world, route)| !world.laid(*route).cut_off.is_empty())
        else {
            *self = Self::default();
            return false;
        };
        self.subject = Some(subject.clone());
        self.remedies.pursue(context, subject, |(world, route), cancel| {
            route_remedies(world, *route, cancel)
        })
    }

    /// None until they are known.
    pub fn remedies(&self) -> Option<&[Remedy]> {
        self.remedies.get(self.subject.as_ref()?).map(Vec::as_slice)
    }
}
