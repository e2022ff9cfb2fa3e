//! Rows of `x y z` that lie on a grid, in any order, as in `.xyz` and `.csv`.

use super::{decodable_shape, opening_text};
use crate::base::words::grouped;
use crate::raster::file::RasterFile;
use crate::raster::placing::Placing;
use crate::raster::{Options, RasterError};

/// How far from its grid line a point may lie, in cells, since coordinates are written rounded.
const OFF_GRID: f64 = 0.1;
/// Points that fill less than this share of their grid are taken to be scattered.
const LEAST_FILLED: f64 = 0.02;

/// The first three numbers of a row. Where something else parts them, a comma is a decimal comma.
fn point(line: &str) -> Option<[f64; 3]> {
    let is_spaced = line.split_whitespace().count() >= 3 && !line.contains(", ");
    let separators: &[char] =
        if line.contains(';') || is_spaced { &[';', ' ', '\t'] } else { &[',', ' ', '\t'] };
    let words = line.split(separators).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.trim_matches('"').replace(',', ".").parse().ok());
    let [x, y, z]: [f64; 3] = [numbers.next()??, numbers.next()??, numbers.next()??];
    (x.is_finite() && y.is_finite()).then_some([x, y, z])
}

/// The rows that hold something, each with its line number.
fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

pub(super) fn starts(bytes: &[u8]) -> bool {
    // The first row may name the columns. A row of an Esri grid has more than a few numbers.
    let text = opening_text(bytes);
    let is_point = |line: &str| point(line).is_some() && line.split_whitespace().count() <= 7;
    let mut first = rows(&text).map(|(_, line)| line);
    !super::ascii_grid::starts(bytes) && first.nth(1).is_some_and(is_point)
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
        // Counting gap by gap, since the rounding of one gap would add up over the whole span.
        let usual = *gaps.get(gaps.len().checked_sub(1)? / 2)?;
        let cells: f64 = gaps.iter().map(|gap| (gap / usual).round()).sum();
        let axis = Self { first, step: span / cells, count: (cells as usize).checked_add(1)? };
        let is_on_a_line = |&at: &f64| {
            let steps = (at - first) / axis.step;
            (steps - steps.round()).abs() <= OFF_GRID
        };
        coordinates.iter().all(is_on_a_line).then_some(axis)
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
    let mut points = Vec::new();
    for (position, (number, line)) in rows(&text).enumerate() {
        match point(line) {
            Some(found) => points.push(found),
            None if position == 0 => {}
            None => {
                let cause = format!("line {number} is not three numbers");
                return Err(RasterError::new(cause, "write x, y and the height on each line"));
            }
        }
    }
    let scattered = || {
        RasterError::new(
            format!("its {} points do not lie on an even grid", grouped(points.len())),
            "interpolate them onto one first, as `gdal_grid` does",
        )
    };
    let axis = |part: usize| Axis::through(points.iter().map(|point| point[part]).collect());
    let (east, north) = axis(0).zip(axis(1)).ok_or_else(scattered)?;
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
