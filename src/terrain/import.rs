//! Turns a decoded heightmap into metres.

use std::collections::BTreeMap;

use crate::base::content::Keyed;
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::Grid;
use crate::base::words::counted;
use crate::raster::{Raster, Samples, flipped, without_steps};
use crate::spec::{Heightmap, Interval, Layer};

/// The decoded files that the enabled layers name, by the layer's id.
#[derive(Debug, Default, serde::Serialize)]
pub(crate) struct Rasters {
    pub heightmaps: BTreeMap<String, Keyed<Raster>>,
    pub masks: BTreeMap<String, Keyed<Raster>>,
}

/// What black and white stand for when nothing says.
const IMAGE_RANGE: (f64, f64) = (0.0, 600.0);

pub(super) fn to_metres(
    raster: &Raster,
    keys: &Heightmap,
    elevation: Option<(f64, f64)>,
) -> Grid<f32> {
    let mut grid = if keys.flip { flipped(&raster.values) } else { raster.values.clone() };
    if let (true, Some(step)) = (keys.smooth, raster.step()) {
        grid = without_steps(&grid, step);
    }
    let usual = elevation.unwrap_or(IMAGE_RANGE);
    let stated = keys
        .range
        .map(|Interval { min, max, .. }| (min.unwrap_or(usual.0), max.unwrap_or(usual.1)));
    let (from, to) = match (raster.samples, stated) {
        (Samples::Brightness { .. }, _) => ((0.0, 1.0), stated.unwrap_or(usual)),
        (Samples::Floats, Some(range)) => ((0.0, 1.0), range),
        // Whole metres have no black or white, so their own extremes stand in.
        (Samples::Metres { .. }, Some(range)) => {
            (raster.uncropped_extent.unwrap_or_else(|| raster.values.extent()), range)
        }
        (_, None) => return grid,
    };
    let scale = (to.1 - to.0) / f64::from(from.1 - from.0).max(1e-9);
    grid.update(|_, value| (to.0 + f64::from(value - from.0) * scale) as f32);
    grid
}

/// What the designer should know about a layer's file.
pub(super) fn remarks(raster: &Raster, layer: &Layer, keys: &Heightmap) -> Vec<Diagnostic> {
    let path = keys.name();
    let (low, high) = raster.values.extent();
    let mut remarks = raster.remarks.clone();
    if raster.filled > 0 {
        let gaps = counted(raster.filled, "sample");
        remarks.push(Diagnostic::notice(format!(
            "`{path}` has {gaps} with no data, filled from the ground around"
        )));
    }
    match raster.samples {
        Samples::Brightness { bits: bits @ ..=8 } if !keys.smooth => remarks.push(
            Diagnostic::notice(format!(
                "`{path}` has only {} heights, so its slopes will be terraced",
                1 << bits
            ))
            .with_hint("set `smooth: true`, or export it with 16 bits"),
        ),
        Samples::Floats
            if keys.range.is_none() && keys.unit.is_none() && low >= -0.1 && high <= 1.1 =>
        {
            remarks.push(
                Diagnostic::warning(format!(
                    "`{path}` runs from {low:.2} to {high:.2}, which is read as metres"
                ))
                .with_hint("say what 0 and 1 stand for, as in `range: {min: 0, max: 600}`"),
            )
        }
        _ => {}
    }
    remarks.into_iter().map(|remark| remark.about(format!("{}.path", layer.key()))).collect()
}
