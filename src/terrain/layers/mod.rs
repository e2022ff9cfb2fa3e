//! Draws the layers, in order, on any lattice.

mod landforms;
mod mask;
mod reshape;
mod shores;
mod texture;

use super::plan::Plan;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::lerp;
use crate::spec::{Blend, Layer, LayerKind};

/// The ground as the layers so far describe it.
#[derive(Clone, Debug)]
pub(super) struct Drawing {
    pub lattice: Lattice,
    pub height: Grid<f32>,
    pub volcanic: Option<Grid<f32>>,
    /// The middles of basins and craters, whose lakes erosion must keep.
    pub hollows: Vec<Point>,
    /// 0 at sea to 1 well inland, once a layer has said where the land is.
    inland: Option<Grid<f32>>,
}

/// What a layer is drawn with.
#[derive(Clone, Copy)]
struct Canvas {
    lattice: Lattice,
    /// The world's own lattice. Sizes and middles come from it, so every level agrees on them.
    map: Lattice,
    genome: Genome,
    blend: Blend,
}

/// What one layer gives.
enum Stroke {
    /// A value for every sample, to blend with the ground.
    Field(Grid<f32>),
    /// One value, blended in as far as `cover` says.
    Landform { value: f32, cover: Grid<f32> },
    /// The ground below, reshaped; `add` puts it in that ground's place.
    Reshaped(Grid<f32>),
}

/// No stack of layers may reach infinity, which would turn later sums into NaN.
const HEIGHT_LIMIT: f32 = 1e7;

pub(super) fn draw(plan: &Plan, lattice: Lattice, cancel: &Cancel) -> Result<Drawing, Cancelled> {
    let height = Grid::filled(lattice.shape, 0.0);
    let mut drawing =
        Drawing { lattice, height, volcanic: None, hollows: Vec::new(), inland: None };
    for layer in &plan.layers {
        cancel.check()?;
        let genome = plan.genome.derive("layer").derive(layer.seed());
        let canvas = Canvas { lattice, map: plan.lattice, genome, blend: layer.blend };
        let image = plan.masks.get(&layer.id).map(|raster| &raster.values);
        let mask =
            layer.mask.as_ref().map(|keys| mask::weights(keys, canvas, &drawing.height, image));
        let stroke = stroke(plan, layer, canvas, &mut drawing);
        drawing.apply(&stroke, layer.blend, mask.as_ref());
    }
    drawing.inland = None;
    Ok(drawing)
}

fn stroke(plan: &Plan, layer: &Layer, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
    match &layer.form {
        LayerKind::Noise(keys) => texture::noise(keys, canvas, drawing),
        LayerKind::Heightmap(_) => texture::heightmap(&plan.heightmaps[&layer.id], canvas),
        LayerKind::Island(keys) => shores::island(keys, canvas, drawing),
        LayerKind::Coast(keys) => shores::coast(keys, canvas, drawing),
        LayerKind::Continents(keys) => shores::continents(keys, canvas, drawing),
        LayerKind::Ridge(keys) => landforms::ridge(keys, canvas),
        LayerKind::Valley(keys) => landforms::valley(keys, canvas),
        LayerKind::Peak(keys) => landforms::peak(keys, canvas),
        LayerKind::Volcano(keys) => landforms::volcano(keys, canvas, drawing),
        LayerKind::Basin(keys) => landforms::basin(keys, canvas, drawing),
        LayerKind::Plateau(keys) => landforms::plateau(keys, canvas),
        LayerKind::Terrace(keys) => reshape::terrace(keys, canvas, &drawing.height),
        LayerKind::Remap(keys) => reshape::remap(keys, &drawing.height),
    }
}

impl Drawing {
    fn apply(&mut self, stroke: &Stroke, blend: Blend, mask: Option<&Grid<f32>>) {
        let shape = self.height.shape();
        let is_added = blend == Blend::Add;
        let (blend, uniform, field, cover) = match stroke {
            Stroke::Reshaped(field) if is_added => (Blend::Replace, 0.0, Some(field), None),
            Stroke::Field(field) | Stroke::Reshaped(field) => (blend, 0.0, Some(field), None),
            Stroke::Landform { value, cover } => (blend, *value, None, Some(cover)),
        };
        let uniform = vec![uniform; shape.columns];
        let full = vec![1.0; shape.columns];
        self.height.update_rows(
            #[inline(always)]
            |row, heights| {
                let values = field.map_or(&*uniform, |field| field.row(row));
                let [cover, mask] =
                    [cover, mask].map(|share| share.map_or(&*full, |share| share.row(row)));
                for (((below, &value), cover), mask) in
                    heights.iter_mut().zip(values).zip(cover).zip(mask)
                {
                    let blended = match blend {
                        Blend::Add => *below + value,
                        Blend::Max => below.max(value),
                        Blend::Min => below.min(value),
                        Blend::Multiply => *below * value,
                        Blend::Replace => value,
                    };
                    // At full cover the value passes through to the last bit.
                    let height = if cover * mask == 1.0 {
                        blended
                    } else {
                        lerp(*below, blended, cover * mask)
                    };
                    *below = height.clamp(-HEIGHT_LIMIT, HEIGHT_LIMIT);
                }
            },
        );
    }
}

/// Raises a field that several layers contribute to.
fn raise(field: &mut Option<Grid<f32>>, by: Grid<f32>) {
    match field {
        Some(field) => field.update(|index, value| value.max(by[index])),
        None => *field = Some(by),
    }
}

impl Canvas {
    /// Where a sample lies on the world's own lattice.
    #[inline(always)]
    fn point(self, column: usize, row: usize) -> Point {
        let down = self.map.depth() / self.lattice.depth();
        let point = self.lattice.point(column, row);
        Point::new(point.x, point.z * down)
    }

    /// The value below which `share` of a field lies, read on one fixed lattice so that every
    /// resolution gets the same answer.
    fn quantile(self, share: f32, field: impl Fn(Self) -> Grid<f32>) -> f32 {
        let mut field = field(Self { lattice: self.map.with_cells(64), ..self });
        let values = field.values_mut();
        let rank = ((values.len() - 1) as f32 * share) as usize;
        *values.select_nth_unstable_by(rank, f32::total_cmp).1
    }
}
