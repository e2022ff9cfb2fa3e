//! Settles what the terrain keys leave open: the grid, the budget and the imported heights.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::import::{self, Rasters};
use crate::base::diagnostic::Diagnostic;
use crate::base::genome::Genome;
use crate::base::grid::{Grid, Shape};
use crate::base::lattice::Lattice;
use crate::base::limits::{ASPECT, RESOLUTION, SAMPLES};
use crate::base::words::grouped;
use crate::raster::Raster;
use crate::spec::{Erosion, Layer, LayerKind, Terrain};

const WIDTH: f64 = 12_000.0;
const USUAL_RESOLUTION: usize = 513;
const ELEVATION: (f64, f64) = (-120.0, 700.0);

/// The heights that grades and tints are scaled against.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Budget {
    pub min: f32,
    pub max: f32,
    /// Taken from a heightmap's own values, so that how much of it is used says nothing.
    pub derived: bool,
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub lattice: Lattice,
    pub sea_level: f32,
    pub budget: Budget,
    pub remarks: Vec<Diagnostic>,
    pub(super) genome: Genome,
    pub(super) erosion: Option<Erosion>,
    /// The enabled ones.
    pub(super) layers: Vec<Layer>,
    /// In metres, by the layer's id.
    pub(super) heightmaps: BTreeMap<String, Grid<f32>>,
    pub(super) masks: BTreeMap<String, Arc<Raster>>,
}

impl Plan {
    pub fn new(
        terrain: &Terrain,
        genome: Genome,
        rasters: Rasters,
    ) -> Result<Self, Box<Diagnostic>> {
        let layers: Vec<Layer> =
            terrain.layers.iter().filter(|layer| layer.enabled).cloned().collect();
        let stated =
            terrain.elevation.filter(|range| range.min.or(range.max).is_some()).map(|range| {
                let min = range
                    .min
                    .unwrap_or_else(|| ELEVATION.0.min(range.max.unwrap_or_default() - 1.0));
                (min, range.max.unwrap_or(ELEVATION.1).max(min + 1.0))
            });
        let mut heightmaps = BTreeMap::new();
        let mut remarks = Vec::new();
        for layer in &layers {
            if let (LayerKind::Heightmap(keys), Some(raster)) =
                (&layer.form, rasters.heightmaps.get(&layer.id))
            {
                remarks.extend(import::remarks(raster, layer, keys));
                heightmaps.insert(layer.id.clone(), import::to_metres(raster, keys, stated));
            }
        }
        let first = layers.first().map(|layer| &layer.id);
        let budget = match (stated, first.and_then(|id| heightmaps.get(id))) {
            (None, Some(heights)) => {
                let (min, max) = heights.extent();
                Budget { min, max: max.max(min + 1.0), derived: true }
            }
            _ => {
                let (min, max) = stated.unwrap_or(ELEVATION);
                Budget { min: min as f32, max: max as f32, derived: false }
            }
        };
        let leading = first.and_then(|id| rasters.heightmaps.get(id));
        if let (Some(raster), Some(layer), []) = (leading, layers.first(), &terrain.size[..]) {
            let key = format!("{}.path", layer.key());
            remarks.extend(raster.cell_remarks.iter().map(|remark| remark.clone().about(&key)));
        }
        Ok(Self {
            lattice: lattice(terrain, leading.map(|raster| (raster.values.shape(), raster.cell)))?,
            sea_level: terrain.sea_level,
            erosion: terrain.erosion.filter(|erosion| erosion.strength > 0.0),
            masks: rasters.masks,
            budget,
            remarks,
            genome,
            layers,
            heightmaps,
        })
    }
}

/// `leading` is the shape and the cell of the first layer, if that is a heightmap.
pub(crate) fn lattice(
    terrain: &Terrain,
    leading: Option<(Shape, Option<(f64, f64)>)>,
) -> Result<Lattice, Box<Diagnostic>> {
    let (width, aspect, resolution) =
        leading.map_or((WIDTH, 1.0, USUAL_RESOLUTION), |(shape, cell)| {
            let Shape { columns, rows, .. } = shape;
            let (across, down) = cell.unwrap_or((1.0, 1.0));
            let (width, depth) = ((columns - 1) as f64 * across, (rows - 1) as f64 * down);
            (if cell.is_some() { width } else { WIDTH }, depth / width, columns.min(RESOLUTION))
        });
    let width = terrain.size.first().copied().unwrap_or(width);
    let depth = terrain.size.get(1).copied().unwrap_or(width * aspect);
    if depth > ASPECT * width {
        let error =
            Diagnostic::error(format!("the region is over {ASPECT} times as deep as it is wide"));
        return Err(Box::new(
            error.with_hint("widen it, or lay it from west to east").about("terrain.size"),
        ));
    }
    let resolution = terrain.resolution.unwrap_or(resolution).max(if terrain.wrap { 3 } else { 2 });
    let lattice = Lattice::covering(width, depth, resolution, terrain.wrap);
    let rows = lattice.shape.rows;
    if rows.saturating_mul(resolution) > SAMPLES {
        let message =
            format!("the grid would be {} × {} samples", grouped(resolution), grouped(rows));
        let hint = format!("lower `resolution`; the most is {} samples in all", grouped(SAMPLES));
        return Err(Box::new(
            Diagnostic::error(message).with_hint(hint).about("terrain.resolution"),
        ));
    }
    Ok(lattice)
}
