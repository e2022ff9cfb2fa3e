//! Rows of `x y z` that lie on a grid, in any order, as in `.xyz` and `.csv`.

use super::{decodable_shape, opening_text};
use crate::base::words::grouped;
use crate::raster::file::RasterFile;
use crate::raster::georeference::Placing;
use crate::raster::{Options, RasterError};

/// How far from its grid line a point may lie, in cells, since coordinates are written rounded.
const OFF_GRID: f64 = 0.1;
/// Points that fill less than this share of their grid are taken to be scattered.
const LEAST_FILLED: f64 = 0.02;

/// What a heading may call each coordinate.
const HEADINGS: [&[&str]; 3] = [
    &["x", "e", "east", "easting", "lon", "long", "lng", "longitude"],
    &["y", "n", "north", "northing", "lat", "latitude"],
    &["z", "h", "height", "elev", "elevation", "alt", "altitude"],
];

/// The cells of a line. Where semicolons or spaces separate them, a comma is a decimal comma.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let is_spaced = line.split_whitespace().count() >= 3 && !line.contains(", ");
    let separators: &[char] =
        if line.contains(';') || is_spaced { &[';', ' ', '\t'] } else { &[',', ' ', '\t'] };
    line.split(separators).map(|cell| cell.trim_matches('"')).filter(|cell| !cell.is_empty())
}

/// The columns of x, y and the height, if this row names all three.
fn columns_named(line: &str) -> Option<[usize; 3]> {
    // A unit in brackets after a name, or a comment mark before the row, is not a column.
    let names = cells(line).filter(|cell| !cell.starts_with(['(', '[', '#']));
    let names: Vec<String> =
        names.map(|name| name.trim_start_matches('/').to_lowercase()).collect();
    let [x, y, z] =
        HEADINGS.map(|known| names.iter().position(|name| known.contains(&name.as_str())));
    Some([x?, y?, z?])
}

fn point(line: &str, columns: [usize; 3]) -> Option<[f64; 3]> {
    let cells: Vec<&str> = cells(line).collect();
    let [x, y, z] = columns.map(|column| cells.get(column)?.replace(',', ".").parse::<f64>().ok());
    let [x, y, z] = [x?, y?, z?];
    if x.is_finite() && y.is_finite() { Some([x, y, z]) } else { None }
}

const IN_ORDER: [usize; 3] = [0, 1, 2];

pub(super) fn starts(bytes: &[u8]) -> bool {
    // The first row may be a heading. A row of an Esri grid has more than a few numbers.
    let is_point = |line: &str| point(line, IN_ORDER).is_some() && cells(line).count() <= 7;
    !super::ascii_grid::starts(bytes) && opening_text(bytes).lines().take(3).skip(1).any(is_point)
}

/// Whatever comes before the first point is a title or a heading.
fn points(text: &str) -> Result<Vec<[f64; 3]>, RasterError> {
    let mut columns = IN_ORDER;
    let mut points = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        match point(line, columns) {
            Some(found) => points.push(found),
            None if points.is_empty() => columns = columns_named(line).unwrap_or(columns),
            None if line.starts_with("# ") || cells(line).next().is_none() => {}
            None => {
                let cause = format!("line {number} is not three numbers");
                return Err(RasterError::new(cause, "write x, y and the height on each line"));
            }
        }
    }
    Ok(points)
}

/// Evenly spaced grid lines.
struct Axis {
    first: f64,
    step: f64,
    count: usize,
}

impl Axis {
    fn through(mut coordinates: Vec<f64>) -> Option<Self> {
        coordinates.sort_unstable_by(f64::total_cmp);
        coordinates.dedup();
        let first = *coordinates.first()?;
        let span = coordinates.last()? - first;
        let mut gaps: Vec<f64> = coordinates.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_unstable_by(f64::total_cmp);
        if gaps.is_empty() {
            return None;
        }
        let median = gaps[(gaps.len() - 1) / 2];
        // Cells are counted gap by gap, since the rounding of one gap would add up over the whole span.
        let cells: f64 = gaps.iter().map(|gap| (gap / median).round()).sum();
        let axis = Self { first, step: span / cells, count: (cells as usize).checked_add(1)? };
        let is_on_a_line = |&at: &f64| {
            let steps = (at - first) / axis.step;
            (steps - steps.round()).abs() <= OFF_GRID
        };
        if coordinates.iter().all(is_on_a_line) { Some(axis) } else { None }
    }

    fn line(&self, at: f64) -> usize {
        (((at - self.first) / self.step).round() as usize).min(self.count - 1)
    }

    fn middle(&self) -> f64 {
        self.first + self.step * (self.count - 1) as f64 / 2.0
    }
}

pub(super) fn open(bytes: &[u8], options: &Options) -> Result<RasterFile, RasterError> {
    let (text, _) = crate::yaml::decode(bytes);
    let points = points(&text)?;
    let scattered = || {
        RasterError::new(
            format!("its {} points do not lie on an even grid", grouped(points.len())),
            "interpolate them onto one first, as `gdal_grid` does",
        )
    };
    let axis = |part: usize| Axis::through(points.iter().map(|point| point[part]).collect());
    let east = axis(0).ok_or_else(scattered)?;
    let north = axis(1).ok_or_else(scattered)?;
    if (points.len() as f64) < LEAST_FILLED * east.count as f64 * north.count as f64 {
        return Err(scattered());
    }
    let shape = decodable_shape(east.count, north.count, options)?;
    let mut heights = vec![f32::NAN; shape.len()];
    for [x, y, z] in points {
        heights[shape.index(east.line(x), shape.rows - 1 - north.line(y))] = z as f32;
    }
    let mut file = RasterFile::of_heights(shape, heights);
    let centre = [east.middle(), north.middle()];
    file.header.placing = Some(Placing::north_up(centre, east.step, north.step));
    Ok(file)
}
