//! What is drawn after erosion: the `finish` layers, and then the courses. Elsewhere the ground stays as it
//! is, bit for bit.

mod profile;
mod valley;

use serde::Serialize;

use super::import::Rasters;
use super::layers::{Drawing, LayerStack};
use super::plan::{Plan, stacked};
use super::relief::Relief;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::math::smoothstep;
use crate::spec::{Course, Layer, Region};
use profile::Profile;

/// Ground that has moved by this many metres has lost the sediment that lay on it.
const STRIPPED: f32 = 3.0;
/// A course that must be lifted higher than this many metres gets a warning.
const PLAIN_EMBANKMENT: f32 = 3.0;

#[derive(Serialize)]
pub(crate) struct Finish<'a> {
    layers: Vec<&'a Layer>,
    courses: Vec<&'a Course>,
    rasters: Rasters,
}

impl<'a> Finish<'a> {
    /// None if the region has nothing of the kind. `rasters` are those of its `finish` layers.
    pub fn of(region: &'a Region, rasters: Rasters) -> Option<Self> {
        let layers = Vec::from_iter(region.terrain.finish.iter().filter(|layer| layer.enabled));
        let courses = Vec::from_iter(region.water.courses.iter().filter(|course| course.enabled));
        if layers.is_empty() && courses.is_empty() {
            None
        } else {
            Some(Self { layers, courses, rasters })
        }
    }

    pub fn apply(
        &self,
        before: &Relief,
        plan: &Plan,
        cancel: &Cancel,
    ) -> Result<Relief, Cancelled> {
        let mut remarks = Vec::new();
        let budget = plan.budget;
        let stated = budget.stated.then(|| (budget.min.into(), budget.max.into()));
        let layers = self.layers.iter();
        let layers =
            layers.map(|layer| stacked(layer, plan.edition, &self.rasters, stated, &mut remarks).0);
        let stack =
            LayerStack { map: plan.lattice, genome: plan.stack.genome, layers: layers.collect() };
        let eroded = Drawing {
            height: before.height.clone(),
            volcanic: before.volcanic.as_deref().cloned(),
            levelled: before.levelled.clone(),
            ..Drawing::level(before.lattice)
        };
        let mut drawing = stack.draw_on(eroded, cancel)?;

        let mut courses = Vec::new();
        for course in &self.courses {
            cancel.check()?;
            let profile = Profile::new(course, &drawing, plan);
            remarks.extend(embankment(course, profile.highest_lift()));
            courses.push(valley::cut(course, &profile, &mut drawing, plan));
        }

        drawing.sediment = before.sediment.as_deref().cloned();
        if let Some(sediment) = &mut drawing.sediment {
            let moved = |sample: usize| (drawing.height[sample] - before.height[sample]).abs();
            sediment.update(|sample, depth| depth * smoothstep(STRIPPED, 0.0, moved(sample)));
        }
        let mut relief = Relief::measure(plan, drawing, Some(before));
        relief.courses = courses;
        relief.finish_remarks = remarks;
        Ok(relief)
    }
}

fn embankment(course: &Course, metres: f32) -> Option<Diagnostic> {
    if metres <= PLAIN_EMBANKMENT {
        return None;
    }
    let message = format!(
        "`{}` runs on an embankment up to {metres:.0} m high, because its mouth is above ground that it crosses",
        course.id
    );
    let hint = "a `path` runs from the source to the mouth; turn it round, or end it lower down";
    Some(Diagnostic::warning(message).with_hint(hint).about(format!("{}.path", course.key())))
}
