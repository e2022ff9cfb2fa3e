//! What is drawn after erosion: the `finish` layers, and then the courses. Elsewhere the ground stays as it
//! is, bit for bit.

mod profile;
mod valley;

use serde::Serialize;

use super::import::Rasters;
use super::layers::{Drawing, LayerStack};
use super::plan::{Plan, stacked};
use super::relief::Relief;
use super::station::CutCourse;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::math::smoothstep;
use crate::base::shapes::Polyline;
use crate::spec::{Course, Layer, Region};
use profile::Profile;

/// Ground that has moved by this many metres has lost the sediment that lay on it.
const STRIPPED: f32 = 3.0;
/// A course that must be lifted higher than this many metres gets a warning.
const PLAIN_EMBANKMENT: f32 = 3.0;
/// So does one that raises another's floor by this many.
const LEAST_DAM: f32 = 1.0;
/// A course ends on another if its mouth is within that one's width and this many cells of its line.
const JOINING_CELLS: f64 = 2.0;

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
        let stack = LayerStack {
            map: plan.lattice,
            genome: plan.stack.genome,
            edition: plan.edition,
            layers: layers.collect(),
            symmetry: None,
        };
        let eroded = Drawing {
            height: before.height.clone(),
            volcanic: before.volcanic.as_deref().cloned(),
            levelled: before.levelled.clone(),
            ..Drawing::level(before.lattice)
        };
        let mut drawing = stack.draw_on(eroded, cancel)?;

        if let Some(sectors) = before.sectors {
            sectors.copy_changes(&mut drawing, &before.height);
        }
        let uncut = before
            .sectors
            .filter(|_| !self.courses.is_empty())
            .map(|sectors| (sectors, drawing.height.clone()));
        let mut courses: Vec<CutCourse> = Vec::new();
        for course in joined_first(&self.courses, before.lattice) {
            cancel.check()?;
            let profile = Profile::new(course, &drawing, plan);
            remarks.extend(embankment(course, profile.highest_lift(&drawing)));
            let floors = Vec::from_iter(courses.iter().map(|earlier| floor_of(earlier, &drawing)));
            let cut = valley::cut(course, &profile, &mut drawing, plan);
            for (earlier, floor) in courses.iter().zip(floors) {
                remarks.extend(dam(course, earlier, &floor, &drawing));
            }
            courses.push(cut);
        }
        if let Some((sectors, uncut)) = uncut {
            sectors.copy_changes(&mut drawing, &uncut);
        }
        courses.sort_by_key(|cut| self.courses.iter().position(|course| course.id == cut.id));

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

/// Each course after the one that it ends on, so that it finds that one's floor already cut.
fn joined_first<'a>(courses: &[&'a Course], map: Lattice) -> Vec<&'a Course> {
    let ends_on = |course: &Course, other: &Course| {
        let reach = f64::from(other.width) + JOINING_CELLS * map.cell;
        let Some(&mouth) = course.path.last() else { return false };
        let curves = Polyline::new(other.path.clone()).curves(reach);
        let mut segments = curves.iter().flat_map(Polyline::segments);
        course.id != other.id && segments.any(|segment| segment.gap(map, mouth) < reach)
    };
    let joined = Vec::from_iter(
        courses.iter().map(|course| courses.iter().position(|other| ends_on(course, other))),
    );
    let mut order = Vec::from_iter(0..courses.len());
    order.sort_by_cached_key(|&first| {
        // Two courses may end on each other.
        std::iter::successors(Some(first), |&course| joined[course]).take(courses.len()).count()
    });
    order.into_iter().map(|course| courses[course]).collect()
}

fn floor_of(course: &CutCourse, drawing: &Drawing) -> Vec<f32> {
    course.samples.iter().map(|&sample| drawing.height[sample]).collect()
}

/// A warning if cutting `course` has raised the `floor` that an `earlier` one had.
fn dam(
    course: &Course,
    earlier: &CutCourse,
    floor: &[f32],
    drawing: &Drawing,
) -> Option<Diagnostic> {
    let mut samples = earlier.samples.iter().zip(floor);
    let (&sample, _) = samples.find(|&(&sample, was)| drawing.height[sample] > was + LEAST_DAM)?;
    let Point { x, z } = drawing.lattice.point_of(sample);
    let message = format!("`{}` dams `{}` at [{x:.0}, {z:.0}]", course.id, earlier.id);
    let hint = format!("end it on `{}`, or lower down than where they cross", earlier.id);
    Some(Diagnostic::warning(message).with_hint(hint).about(format!("{}.path", course.key())))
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
