//! Where each tile of a set lies: by its coordinates if it has any, and else by its name and its edges.

mod by_name;

use super::RasterError;
use super::crs::PlanUnit;
use super::georeference::Placing;
use super::open_raster::OpenRaster;
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::Shape;

/// Tiles more samples apart than this are not of one survey.
const FARTHEST: f64 = 1e9;

pub(super) struct Mosaic {
    pub shape: Shape,
    /// The column and the row of each tile's first sample.
    pub corners: Vec<[usize; 2]>,
    pub placing: Option<Placing>,
}

impl Mosaic {
    fn new(sources: &[OpenRaster], corners: Vec<[usize; 2]>) -> Self {
        let mut shape = Shape::flat(0, 0);
        for (source, [west, north]) in sources.iter().zip(&corners) {
            shape.columns = shape.columns.max(west + source.header.shape.columns);
            shape.rows = shape.rows.max(north + source.header.shape.rows);
        }
        Self { shape, corners, placing: None }
    }

    /// Places the whole mosaic so that the first tile lies at its own coordinates.
    fn placed_by(self, first: &OpenRaster) -> Self {
        let own = first.header.shape;
        let [west, north] = self.corners[0];
        let shift = |all: usize, own: usize, start: usize| (all - own) as f64 / 2.0 - start as f64;
        let columns = shift(self.shape.columns, own.columns, west);
        let rows = shift(self.shape.rows, own.rows, north);
        Self { placing: first.header.placing.map(|placing| placing.moved(columns, rows)), ..self }
    }
}

pub(super) fn lay_out(
    name: &str,
    sources: &[OpenRaster],
    remarks: &mut Vec<Diagnostic>,
) -> Result<Mosaic, RasterError> {
    let corners = match sources {
        [] => return Err(RasterError::new("it names no file", "write a path")),
        [_] => vec![[0, 0]],
        _ => match by_coordinates(sources)? {
            Some(corners) => corners,
            None => by_name::corners(name, sources, remarks)?,
        },
    };
    Ok(Mosaic::new(sources, corners).placed_by(&sources[0]))
}

/// None if the tiles have no coordinates, or all have the same, as those from terrain tools may.
fn by_coordinates(sources: &[OpenRaster]) -> Result<Option<Vec<[usize; 2]>>, RasterError> {
    let first = &sources[0];
    let misfit = |source: &OpenRaster, how: &str| {
        let cause = format!("{how} `{}`", first.input.path);
        let hint = "merge them into one file first, as `gdalwarp` does";
        RasterError::new(cause, hint).in_file(&source.input.path)
    };
    let mut corners = Vec::new();
    for source in sources {
        let own = &source.header;
        let crs = first.header.crs;
        let (origin, placing) = match (first.header.placing, own.placing) {
            (Some(origin), Some(placing)) => (origin, placing),
            (None, None) => continue,
            _ => return Err(misfit(source, "only one has coordinates, of it and")),
        };
        let is_stated = own.crs.plan != PlanUnit::Unstated && crs.plan != PlanUnit::Unstated;
        let codes_differ = own.crs.code.zip(crs.code).is_some_and(|(own, first)| own != first);
        let units_differ = is_stated && own.crs.plan != crs.plan;
        if codes_differ || units_differ {
            return Err(misfit(source, "it is in another coordinate system than"));
        }
        let Some([columns, rows]) = origin.steps_to(placing) else {
            return Err(misfit(source, "its cells differ from those of"));
        };
        if !(columns.abs() < FARTHEST && rows.abs() < FARTHEST) {
            return Err(misfit(source, "it lies nowhere near"));
        }
        let start = |centre: f64, own: usize, first: usize| {
            (centre - (own as f64 - first as f64) / 2.0).round() as i64
        };
        corners.push([
            start(columns, own.shape.columns, first.header.shape.columns),
            start(rows, own.shape.rows, first.header.shape.rows),
        ]);
    }
    if corners.iter().all(|corner| *corner == [0, 0]) {
        return Ok(None);
    }
    let least = [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).min().unwrap_or(0));
    let from_least = |corner: &[i64; 2]| [0, 1].map(|axis| (corner[axis] - least[axis]) as usize);
    Ok(Some(corners.iter().map(from_least).collect()))
}
