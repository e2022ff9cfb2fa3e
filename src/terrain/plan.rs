//! Settles what the terrain keys leave open: the grid, the budget and the imported heights.

use super::import::{self, Rasters};
use super::layers::LayerExtent;
use super::layers::{Drawing, Imported, LayerStack, MaskInputs, StackedLayer, kind_of};
use super::symmetry::Sectors;
use crate::base::diagnostic::Diagnostic;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::base::lattice::Lattice;
use crate::base::limits::{ASPECT, RESOLUTION, SAMPLES};
use crate::base::words::grouped;

use crate::spec::{Edition, Erosion, Layer, SeaExtent, Terrain};

/// The heights that grades and tints are scaled against.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Budget {
    pub min: f32,
    pub max: f32,
    /// Taken from a heightmap's own values, so that how much of it is used says nothing.
    pub derived: bool,
    /// Whether the file gives it.
    #[serde(skip)]
    pub stated: bool,
}

pub(crate) struct Plan {
    pub lattice: Lattice,
    pub sea_level: f32,
    pub budget: Budget,
    pub remarks: Vec<Diagnostic>,
    pub(super) edition: Edition,
    pub(super) sea: SeaExtent,
    pub(super) erosion: Option<Erosion>,
    erosion_mask: MaskInputs,
    pub(super) stack: LayerStack,
}

impl Plan {
    pub fn new(
        edition: Edition,
        terrain: &Terrain,
        genome: Genome,
        rasters: &Rasters,
    ) -> Result<Self, Box<Diagnostic>> {
        let usual = edition.defaults().elevation;
        let stated = stated_elevation(terrain, usual);
        let (min, max) = stated.unwrap_or(usual);
        let mut budget =
            Budget { min: min as f32, max: max as f32, derived: false, stated: stated.is_some() };
        let mut remarks = Vec::new();
        let mut layers = Vec::new();
        for layer in terrain.layers.iter().filter(|layer| layer.enabled) {
            let (stacked, heights) = stacked(layer, edition, rasters, stated, &mut remarks);
            if let Some((min, max)) = heights
                && layers.is_empty()
                && stated.is_none()
            {
                budget = Budget { min, max: max.max(min + 1.0), derived: true, stated: false };
            }
            layers.push(stacked);
        }
        let first = layers.first().map(|layer| &layer.keys);
        let leading = first.and_then(|layer| rasters.heightmaps.get(&layer.id));
        if let (Some(raster), Some(layer)) = (leading, first)
            && terrain.size.is_empty()
        {
            let key = format!("{}.path", layer.key());
            remarks.extend(raster.cell_remarks.iter().map(|remark| remark.clone().about(&key)));
        }
        let map = Self::lattice_of(edition, terrain, rasters)?;
        if let Some(sectors) = Sectors::of(terrain.symmetry, map) {
            if let Some(error) = sectors.misfit() {
                return Err(Box::new(error));
            }
            remarks.extend(layers.iter().filter_map(|layer| covered_over(layer, sectors)));
        }
        Ok(Self {
            lattice: map,
            sea_level: terrain.sea_level,
            sea: terrain.sea(edition),
            erosion: terrain.erosion.clone().filter(|erosion| erosion.strength > 0.0),
            erosion_mask: rasters.erosion_mask.clone(),
            stack: LayerStack { edition, map, genome, layers, symmetry: terrain.symmetry },
            budget,
            remarks,
            edition,
        })
    }

    /// The grid that a plan will have.
    pub fn lattice_of(
        edition: Edition,
        terrain: &Terrain,
        rasters: &Rasters,
    ) -> Result<Lattice, Box<Diagnostic>> {
        let first = terrain.layers.iter().find(|layer| layer.enabled);
        let leading = first.and_then(|layer| rasters.heightmaps.get(&layer.id));
        lattice(edition, terrain, leading.map(|raster| (raster.values.shape(), raster.cell)))
    }

    /// Where erosion works, if it has a mask.
    pub(super) fn erosion_weights(&self, drawing: &Drawing) -> Option<Grid<f32>> {
        let mask = self.erosion.as_ref()?.mask.as_ref()?;
        Some(self.stack.weights(mask, "erosion", &self.erosion_mask, drawing))
    }
}

/// A layer that is ready to be drawn and, for a heightmap, its lowest and its highest sample.
/// `stated` is the region's `elevation`, if it gives one.
pub(super) fn stacked(
    layer: &Layer,
    edition: Edition,
    rasters: &Rasters,
    stated: Option<(f64, f64)>,
    remarks: &mut Vec<Diagnostic>,
) -> (StackedLayer, Option<(f32, f32)>) {
    let mut extent = None;
    let kind = match layer.heightmap() {
        Some(keys) => {
            let raster = &rasters.heightmaps[&layer.id];
            remarks.extend(import::remarks(raster, layer, &keys));
            let heights = import::to_metres(raster, &keys, stated);
            extent = Some(heights.extent());
            Box::new(Imported(heights))
        }
        None => kind_of(layer).expect("each kind in the table of keys can be drawn"),
    };
    let mask_inputs = rasters.masks.get(&layer.id).cloned().unwrap_or_default();
    let keep = if layer.is_finish { 0.0 } else { layer.keep(edition) };
    (StackedLayer { keys: layer.clone(), kind, mask_inputs, keep }, extent)
}

/// A notice for a layer that is drawn where the home sector's copies replace it.
fn covered_over(layer: &StackedLayer, sectors: Sectors) -> Option<Diagnostic> {
    let extent = layer.kind.extent(sectors.lattice);
    let middle = extent.middle(sectors.lattice);
    if matches!(extent, LayerExtent::WholeMap) || sectors.is_at_home(middle) {
        return None;
    }
    let home = sectors.symmetry.home_in_words();
    let message = format!(
        "the middle of `{}` is outside the {home}, which is copied over the rest",
        layer.keys.id
    );
    let Point { x, z } = sectors.symmetry.original(middle, sectors.lattice);
    let hint = format!("draw it around [{x:.0}, {z:.0}] to have it in every sector");
    Some(Diagnostic::notice(message).with_hint(hint).about(layer.keys.key()))
}

/// Both ends of `terrain.elevation`, if the file gives either.
fn stated_elevation(terrain: &Terrain, usual: (f64, f64)) -> Option<(f64, f64)> {
    let range = terrain.elevation?;
    let min = match (range.min, range.max) {
        (Some(min), _) => min,
        (None, Some(max)) => usual.0.min(max - 1.0),
        (None, None) => return None,
    };
    Some((min, range.max.unwrap_or(usual.1).max(min + 1.0)))
}

/// `leading` is the shape and the cell of the first layer, if that is a heightmap.
pub(crate) fn lattice(
    edition: Edition,
    terrain: &Terrain,
    leading: Option<(Shape, Option<(f64, f64)>)>,
) -> Result<Lattice, Box<Diagnostic>> {
    let usual = edition.defaults();
    let (width, aspect, resolution) =
        leading.map_or((usual.width, 1.0, usual.resolution), |(shape, cell)| {
            let Shape { columns, rows, .. } = shape;
            let (across, down) = cell.unwrap_or((1.0, 1.0));
            let (width, depth) = ((columns - 1) as f64 * across, (rows - 1) as f64 * down);
            (
                if cell.is_some() { width } else { usual.width },
                depth / width,
                columns.min(RESOLUTION),
            )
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
