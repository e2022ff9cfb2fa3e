//! Layers that draw one landform along a path.

use serde::Deserialize;

use super::drawing::{Canvas, Drawing, Stroke};
use super::kind::{LayerExtent, LayerKind};
use super::landforms::{flank, sunken};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::smoothstep;
use crate::base::shapes::Polyline;
use crate::terrain::noise::{Fractal, Warp};

/// The distance from a path is smooth, so this many cells across the landform's width are enough.
const CELLS_ACROSS_WIDTH: f64 = 48.0;
const FEWEST_CELLS: usize = 128;

/// A range of mountains.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Ridge(AlongPath);

impl LayerKind for Ridge {
    fn stroke(&self, canvas: Canvas, _drawing: &mut Drawing) -> Stroke {
        let (_, width) = self.0.path_and_width(canvas.map);
        let mut cover = half_widths_from_path(&self.0, canvas);
        let crest = Fractal::fbm(canvas.genome.derive("crest"), 0.7 * width, 4)
            .render_smooth(canvas.lattice);
        cover.update(|index, out| {
            flank(out) * (1.0 - 0.8 * self.0.ruggedness * smoothstep(0.7, -0.8, crest[index]))
        });
        Stroke::Landform { value: self.0.height, cover }
    }

    fn extent(&self, map: Lattice) -> LayerExtent {
        self.0.extent(map)
    }

    fn rise(&self) -> Option<(&'static str, f32)> {
        Some(("height", self.0.height))
    }
}

/// A trough.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Valley(AlongPath);

impl LayerKind for Valley {
    fn stroke(&self, canvas: Canvas, _drawing: &mut Drawing) -> Stroke {
        let cover = half_widths_from_path(&self.0, canvas).map(|out| smoothstep(1.0, 0.0, out));
        Stroke::Landform { value: sunken(self.0.height, canvas), cover }
    }

    fn extent(&self, map: Lattice) -> LayerExtent {
        self.0.extent(map)
    }
}

/// A landform along a path.
#[derive(Debug, Deserialize)]
struct AlongPath {
    #[serde(default)]
    path: Vec<Point>,
    width: Option<f64>,
    height: f32,
    ruggedness: f32,
}

impl AlongPath {
    fn path_and_width(&self, map: Lattice) -> (Polyline, f64) {
        let mut points = self.path.clone();
        if points.is_empty() {
            // With no path given, it slants across the middle of the map.
            points.push(Point::new(0.15 * map.width(), 0.6 * map.depth()));
            points.push(Point::new(0.85 * map.width(), 0.4 * map.depth()));
        }
        (Polyline::new(points), self.width.unwrap_or(map.width() / 4.0))
    }

    fn extent(&self, map: Lattice) -> LayerExtent {
        let (path, width) = self.path_and_width(map);
        LayerExtent::Path { path, width }
    }
}

/// Each sample's distance from the path: 0 on it, and 1 at the landform's edge.
fn half_widths_from_path(keys: &AlongPath, canvas: Canvas) -> Grid<f32> {
    let map = canvas.map;
    let (path, width) = keys.path_and_width(map);
    let cells = ((CELLS_ACROSS_WIDTH * map.longer_side() / width) as usize).max(FEWEST_CELLS);
    let lattice =
        if cells < canvas.lattice.cells() { map.with_cells(cells) } else { canvas.lattice };
    let coarse = Canvas { lattice, ..canvas };
    let wander = 0.3 * width * f64::from(keys.ruggedness);
    // A confined landform wanders less, and is narrower by that much.
    let (wander, half_width) = if canvas.is_confined {
        (wander / 2.0, (width - wander) / 2.0)
    } else {
        (wander, width / 2.0)
    };
    let warp = Warp::new(canvas.genome, width, wander, lattice);
    let segments = Vec::from_iter(path.with_corners_cut().segments());
    let field = Grid::from_rows(
        lattice.shape,
        #[inline(always)]
        |row, out| {
            let warped =
                |column| coarse.point(column, row) + warp.offset(lattice.shape.index(column, row));
            let points = Vec::from_iter((0..out.len()).map(warped));
            let mut least = vec![f64::INFINITY; out.len()];
            for segment in &segments {
                for (least, &point) in least.iter_mut().zip(&points) {
                    let square = segment.squared_gap(map.offset(segment.middle, point));
                    *least = if square < *least { square } else { *least };
                }
            }
            for (slot, least) in out.iter_mut().zip(least) {
                *slot = (least.sqrt() / half_width) as f32;
            }
        },
    );
    field.resampled(canvas.lattice.shape)
}
