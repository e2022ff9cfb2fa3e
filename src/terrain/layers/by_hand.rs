//! Layers that are drawn by hand: a level area, and strokes of a brush.

use serde::Deserialize;

use super::drawing::{Canvas, Drawing, Stroke, raise};
use super::kind::{LayerExtent, LayerKind};
use crate::base::cancel::Cancel;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{feathered, lerp, smoothstep};
use crate::base::shapes::{NearLine, Polygon, Polyline, gaps_around};
use crate::spec::{Blend, Brush, SculptStroke};
use crate::terrain::strokes::for_each_stroke;

/// `flatten` and `smooth` have their full effect within this share of the radius.
const SOLID: f32 = 0.5;
/// The blur of `smooth`, as a share of its radius, and the most cells that it is worked out over.
const SMOOTHING: f64 = 0.25;
const MOST_SMOOTHING_CELLS: f64 = 24.0;

#[derive(Debug, Deserialize)]
pub(super) struct Level {
    area: Vec<Point>,
    height: Option<f32>,
    feather: f32,
}

impl LayerKind for Level {
    fn stroke(&self, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
        let area = Polygon::new(self.area.clone());
        let gaps = gaps_around(&area, self.feather.into(), canvas.lattice);
        let height = self.height.unwrap_or_else(|| {
            let inside = (0..gaps.shape().len()).filter(|&sample| gaps[sample] == 0.0);
            // An area that is smaller than a cell may have no sample of its own.
            let middle = canvas.lattice.nearest(area.border().middle());
            let samples = Vec::from_iter(inside.chain([middle]));
            let total: f64 = samples.iter().map(|&sample| f64::from(drawing.height[sample])).sum();
            (total / samples.len() as f64) as f32
        });
        let cover = gaps.map(|gap| feathered(gap, self.feather));
        if matches!(canvas.blend, Blend::Add | Blend::Replace) {
            raise(&mut drawing.levelled, cover.clone());
        }
        Stroke::Patch { heights: Grid::filled(cover.shape(), height), cover }
    }

    fn extent(&self, _map: Lattice) -> LayerExtent {
        LayerExtent::Area(self.area.clone())
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Sculpt {
    strokes: Vec<SculptStroke>,
}

impl LayerKind for Sculpt {
    fn stroke(&self, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
        let lattice = canvas.lattice;
        let mut heights = drawing.height.clone();
        let mut cover = Grid::filled(lattice.shape, 0.0);
        let apply = |stroke: &SculptStroke, near: &NearLine| {
            brush(stroke, near, &mut heights, lattice);
            for (sample, _) in near.samples().filter(|&(_, gap)| f64::from(gap) < stroke.radius) {
                cover[sample] = 1.0;
            }
        };
        // A compile stops between layers, and the limit on strokes bounds the wait.
        let _ = for_each_stroke(
            &self.strokes,
            |one| (&one.path, one.radius),
            lattice,
            &Cancel::default(),
            apply,
        );
        Stroke::Patch { heights, cover }
    }

    fn extent(&self, _map: Lattice) -> LayerExtent {
        LayerExtent::Strokes(
            self.strokes.iter().map(|one| Polyline::new(one.path.clone())).collect(),
        )
    }
}

fn brush(stroke: &SculptStroke, near: &NearLine, heights: &mut Grid<f32>, lattice: Lattice) {
    let radius = stroke.radius as f32;
    let inside = near.samples().enumerate().filter(|&(_, (_, gap))| gap < radius);
    let share = |gap: f32| stroke.amount.min(1.0) * smoothstep(radius, SOLID * radius, gap);
    match stroke.brush {
        Brush::Raise | Brush::Lower => {
            let metres = if stroke.brush == Brush::Raise { stroke.amount } else { -stroke.amount };
            for (_, (sample, gap)) in inside {
                heights[sample] += metres * smoothstep(radius, 0.0, gap);
            }
        }
        Brush::Flatten => {
            let first = lattice.bilinear(heights, lattice.confine(stroke.path[0]));
            let level = stroke.height.or(first).unwrap_or_default();
            for (_, (sample, gap)) in inside {
                heights[sample] = lerp(level, heights[sample], 1.0 - share(gap));
            }
        }
        Brush::Smooth => {
            let cells = (SMOOTHING * stroke.radius / lattice.cell).clamp(0.7, MOST_SMOOTHING_CELLS);
            let blurred = near.cut_from(heights).blurred(cells as f32);
            for (in_the_box, (sample, gap)) in inside {
                heights[sample] = lerp(heights[sample], blurred[in_the_box], share(gap));
            }
        }
    }
}
