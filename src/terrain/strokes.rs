//! Goes over the strokes of a layer or a field, each with the samples that it can reach.

use rayon::prelude::*;

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::limits::STROKE_COVERAGE;
use crate::base::shapes::{NearLine, Polyline};
use crate::spec::{FieldSource, Region, SculptStroke};

/// Strokes that are measured side by side. Each may hold as much as the whole map.
const BATCH: usize = 8;

/// `shape` gives a stroke's path and its radius. They are applied in order.
pub(super) fn for_each_stroke<S: Sync>(
    strokes: &[S],
    shape: fn(&S) -> (&Vec<Point>, f64),
    map: Lattice,
    cancel: &Cancel,
    mut apply: impl FnMut(&S, &NearLine),
) -> Result<(), Cancelled> {
    let measure = |stroke: &S| {
        let (path, radius) = shape(stroke);
        NearLine::new(&Polyline::new(path.clone()), radius, map)
    };
    for batch in strokes.chunks(BATCH) {
        cancel.check()?;
        let measured: Vec<_> = batch.par_iter().map(measure).collect();
        for (stroke, near) in batch.iter().zip(measured) {
            if let Some(near) = near {
                apply(stroke, &near);
            }
        }
    }
    Ok(())
}

/// The error for the first layer or field whose strokes would take too long to draw.
pub(crate) fn too_many_strokes(region: &Region, map: Lattice) -> Option<Diagnostic> {
    let coverage = |path: &[Point], radius: f64| {
        NearLine::coverage(&Polyline::new(path.to_vec()), radius, map)
    };
    let mut totals = Vec::new();
    for layer in region.terrain.all_layers().filter(|layer| layer.enabled) {
        let strokes = layer.get::<Vec<SculptStroke>>("strokes").unwrap_or_default();
        totals
            .push((layer.entry(), strokes.iter().map(|one| coverage(&one.path, one.radius)).sum()));
    }
    for field in &region.fields {
        if let Some(FieldSource::Strokes(strokes)) = field.source() {
            let total: f64 = strokes.iter().map(|one| coverage(&one.path, one.radius)).sum();
            totals.push((field.entry(), total));
        }
    }
    let (entry, _) = totals.into_iter().find(|(_, total)| *total > STROKE_COVERAGE)?;
    let message =
        format!("the strokes of `{}` cover the map over {STROKE_COVERAGE} times", entry.id);
    let hint = "each step from one point to the next counts; use fewer points, or smaller radii";
    Some(Diagnostic::error(message).with_hint(hint).about(format!("{entry}.strokes")))
}
