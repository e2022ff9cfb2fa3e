//! The ground while its layers are being drawn, and how one layer is blended into it.

use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};
use crate::spec::Blend;
use crate::spec::Edition;

/// The ground as the layers so far describe it.
#[derive(Clone, Debug)]
pub(in crate::terrain) struct Drawing {
    pub lattice: Lattice,
    pub height: Grid<f32>,
    pub volcanic: Option<Grid<f32>>,
    /// The middles of basins and craters, whose lakes erosion must keep.
    pub hollows: Vec<Point>,
    /// 0 at sea to 1 well inland, once a layer has said where the land is.
    pub inland: Option<Grid<f32>>,
    /// How much of this shape must survive erosion, if any must.
    pub kept: Option<Grid<f32>>,
    /// The metres that erosion has laid down, once it has run.
    pub sediment: Option<Grid<f32>>,
    /// How far `level` layers have made the ground level, if any has.
    pub levelled: Option<Grid<f32>>,
}

/// What a layer is drawn with.
#[derive(Clone, Copy)]
pub(in crate::terrain) struct Canvas {
    pub lattice: Lattice,
    /// The world's own lattice. Sizes and middles come from it, so every level agrees on them.
    pub map: Lattice,
    pub genome: Genome,
    pub blend: Blend,
    pub edition: Edition,
    /// A `finish` layer must stay inside its radius or its width.
    pub is_confined: bool,
}

/// What one layer gives.
pub(in crate::terrain) enum Stroke {
    /// A value for every sample, to blend with the ground.
    Field(Grid<f32>),
    /// One value, blended in as far as `cover` says.
    Landform { value: f32, cover: Grid<f32> },
    /// The ground below, reshaped; `add` puts it in that ground's place.
    Reshaped(Grid<f32>),
    /// The same, as far as `cover` says.
    Patch { heights: Grid<f32>, cover: Grid<f32> },
}

/// No stack of layers may reach infinity, which would turn later sums into NaN.
const HEIGHT_LIMIT: f32 = 1e7;
/// Cells along the fixed lattice that quantiles are read on.
const QUANTILE_CELLS: usize = 64;

/// A landform is kept in full where it covers this much.
const KEPT_COVER: f32 = 0.04;

impl Drawing {
    pub(in crate::terrain) fn level(lattice: Lattice) -> Self {
        Self {
            height: Grid::filled(lattice.shape, 0.0),
            volcanic: None,
            hollows: Vec::new(),
            inland: None,
            kept: None,
            sediment: None,
            levelled: None,
            lattice,
        }
    }

    /// Notes that `share` of a stroke must survive erosion. It must not have been applied yet.
    pub(super) fn keep(
        &mut self,
        share: f32,
        stroke: &Stroke,
        blend: Blend,
        mask: Option<&Grid<f32>>,
    ) {
        let kept = Grid::from_index(self.height.shape(), |index| {
            let (value, cover) = match stroke {
                Stroke::Field(field) | Stroke::Reshaped(field) => (field[index], 1.0),
                Stroke::Patch { heights, cover } => (heights[index], cover[index]),
                Stroke::Landform { value, cover } => {
                    (*value, smoothstep(0.0, KEPT_COVER, cover[index]))
                }
            };
            let is_hidden = match blend {
                Blend::Max => value < self.height[index],
                Blend::Min => value > self.height[index],
                _ => false,
            };
            if is_hidden { 0.0 } else { share * cover * mask.map_or(1.0, |mask| mask[index]) }
        });
        raise(&mut self.kept, kept);
    }

    pub(super) fn apply(&mut self, stroke: &Stroke, blend: Blend, mask: Option<&Grid<f32>>) {
        let shape = self.height.shape();
        let is_added = blend == Blend::Add;
        let (blend, uniform, field, cover) = match stroke {
            Stroke::Reshaped(field) if is_added => (Blend::Replace, 0.0, Some(field), None),
            Stroke::Field(field) | Stroke::Reshaped(field) => (blend, 0.0, Some(field), None),
            Stroke::Patch { heights, cover } => {
                (if is_added { Blend::Replace } else { blend }, 0.0, Some(heights), Some(cover))
            }
            Stroke::Landform { value, cover } => (blend, *value, None, Some(cover)),
        };
        let uniform = vec![uniform; shape.columns];
        let full = vec![1.0; shape.columns];
        self.height.update_rows(
            #[inline(always)]
            |row, heights| {
                let values = field.map_or(&*uniform, |field| field.row(row));
                let cover = cover.map_or(&*full, |cover| cover.row(row));
                let mask = mask.map_or(&*full, |mask| mask.row(row));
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
pub(super) fn raise(field: &mut Option<Grid<f32>>, by: Grid<f32>) {
    match field {
        Some(field) => field.update(|index, value| value.max(by[index])),
        None => *field = Some(by),
    }
}

impl Canvas {
    /// Where a sample lies on the world's own lattice.
    #[inline(always)]
    pub(super) fn point(self, column: usize, row: usize) -> Point {
        let down = self.map.depth() / self.lattice.depth();
        let point = self.lattice.point(column, row);
        Point::new(point.x, point.z * down)
    }

    /// The value below which `share` of a field lies, read on one fixed lattice so that every
    /// resolution gets the same answer.
    pub(super) fn quantile(self, share: f32, field: impl Fn(Self) -> Grid<f32>) -> f32 {
        let mut field = field(Self { lattice: self.map.with_cells(QUANTILE_CELLS), ..self });
        let values = field.values_mut();
        let rank = ((values.len() - 1) as f32 * share) as usize;
        let (_, quantile, _) = values.select_nth_unstable_by(rank, f32::total_cmp);
        *quantile
    }
}
