//! Turns a decoded heightmap into metres.

use std::collections::BTreeMap;

use super::layers::MaskInputs;
use crate::base::content::Keyed;
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::Grid;
use crate::base::words::counted;
use crate::raster::{Raster, Samples, flipped, without_steps};
use crate::spec::{Heightmap, Interval, Layer};

/// The decoded files and the fields that the enabled layers name, by the layer's id.
#[derive(Default, serde::Serialize)]
pub(crate) struct Rasters {
    pub heightmaps: BTreeMap<String, Keyed<Raster>>,
    pub masks: BTreeMap<String, MaskInputs>,
    pub erosion_mask: MaskInputs,
}

/// What black and white stand for when nothing says.
const IMAGE_RANGE: (f64, f64) = (0.0, 600.0);

pub(super) fn to_metres(
    raster: &Raster,
    keys: &Heightmap,
    elevation: Option<(f64, f64)>,
) -> Grid<f32> {
    let mut grid = if keys.flip { flipped(&raster.values) } else { raster.values.clone() };
    if keys.smooth
        && let Some(step) = raster.step()
    {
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
    let (black, white) = from;
    let (lowest, highest) = to;
    let scale = (highest - lowest) / f64::from(white - black).max(1e-9);
    grid.update(|_, value| (lowest + f64::from(value - black) * scale) as f32);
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
    let has_no_scale = keys.range.is_none() && keys.unit.is_none();
    let looks_normalised = low >= -0.1 && high <= 1.1;
    match raster.samples {
        Samples::Brightness { bits } if bits <= 8 && !keys.smooth => {
            let heights = 1 << bits;
            let message =
                format!("`{path}` has only {heights} heights, so its slopes will be terraced");
            let hint = "set `smooth: true`, or export it with 16 bits";
            remarks.push(Diagnostic::notice(message).with_hint(hint));
        }
        Samples::Floats if has_no_scale && looks_normalised => {
            let message =
                format!("`{path}` runs from {low:.2} to {high:.2}, which is read as metres");
            let hint = "say what 0 and 1 stand for, as in `range: {min: 0, max: 600}`";
            remarks.push(Diagnostic::warning(message).with_hint(hint));
        }
        _ => {}
    }
    remarks.into_iter().map(|remark| remark.about(format!("{}.path", layer.key()))).collect()
}
