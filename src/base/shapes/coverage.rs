//! The samples that lie near a line or an area, found without looking at the rest of the map.

use std::ops::RangeInclusive;

use super::{Polygon, Polyline, Segment};
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::base::lattice::Lattice;
use crate::base::math::{floor, lesser};

/// The samples of a box around a line, each with its distance from that line.
pub(crate) struct NearLine {
    map: Shape,
    /// The column and the row of the box's first sample. On a wrapped map the column may lie beyond the seam.
    west: isize,
    north: isize,
    /// Metres. It is infinite, or at least the reach, for a sample that is out of reach.
    gaps: Grid<f32>,
}

/// The columns and the rows of the samples that lie in a box.
fn samples_in([north_west, south_east]: [Point; 2], map: Lattice) -> [RangeInclusive<isize>; 2] {
    let span =
        |from: f64, to: f64| (floor(-from / map.cell).saturating_neg(), floor(to / map.cell));
    let (west, east) = span(north_west.x, south_east.x);
    let (north, south) = span(north_west.z, south_east.z);
    let last = map.shape.columns as isize - 1;
    let columns =
        if map.shape.wrap { west..=east.min(west + last) } else { west.max(0)..=east.min(last) };
    [columns, north.max(0)..=south.min(map.shape.rows as isize - 1)]
}

fn box_around(segment: Segment, reach: f64) -> [Point; 2] {
    let half = Point::new(segment.half.x.abs() + reach, segment.half.z.abs() + reach);
    [segment.middle - half, segment.middle + half]
}

impl NearLine {
    /// None if no sample is in the box.
    pub fn new(line: &Polyline, reach: f64, map: Lattice) -> Option<Self> {
        let [north_west, south_east] = line.corners();
        let margin = Point::new(reach, reach);
        let [columns, rows] = samples_in([north_west - margin, south_east + margin], map);
        if columns.is_empty() || rows.is_empty() {
            return None;
        }
        let west = *columns.start();
        let north = *rows.start();
        let shape = Shape::flat(columns.count(), rows.count());
        let mut squares = Grid::filled(shape, f32::INFINITY);
        for segment in line.segments() {
            let [columns, rows] = samples_in(box_around(segment, reach), map);
            for row in rows {
                for column in columns.clone() {
                    let at = Point::new(column as f64, row as f64) * map.cell;
                    let (across, square) = if map.shape.wrap {
                        let across = (column - west).rem_euclid(map.shape.columns as isize);
                        let gap = segment.gap(map, at);
                        (across, gap * gap)
                    } else {
                        (column - west, segment.squared_gap(at - segment.middle))
                    };
                    // Rounding can put a sample in a segment's box and not in the line's.
                    if let Some(inside) = shape.checked(across, row - north) {
                        squares[inside] = lesser(squares[inside], square as f32);
                    }
                }
            }
        }
        for square in squares.values_mut() {
            *square = square.sqrt();
        }
        Some(Self { map: map.shape, west, north, gaps: squares })
    }

    /// How many times over [`Self::new`] covers the map, which is a measure of its work.
    pub fn coverage(line: &Polyline, reach: f64, map: Lattice) -> f64 {
        let samples = |segment| {
            let [columns, rows] = samples_in(box_around(segment, reach), map);
            columns.count() as f64 * rows.count() as f64
        };
        line.segments().map(samples).sum::<f64>() / map.shape.len() as f64
    }

    /// Each sample of the box, row by row, with its distance.
    pub fn samples(&self) -> impl Iterator<Item = (usize, f32)> {
        (0..self.gaps.shape().rows).flat_map(move |row| {
            (0..).zip(self.gaps.row(row)).map(move |(column, &gap)| {
                (self.map.clamped(self.west + column, self.north + row as isize), gap)
            })
        })
    }

    /// A grid's values in the box, in the order of [`Self::samples`].
    pub fn cut_from(&self, grid: &Grid<f32>) -> Grid<f32> {
        let values = self.samples().map(|(sample, _)| grid[sample]);
        Grid::from_values(self.gaps.shape(), values.collect())
    }
}

/// Metres from each sample to an area: 0 inside, and at least `reach` wherever it is farther than that.
pub(crate) fn gaps_around(area: &Polygon, reach: f64, map: Lattice) -> Grid<f32> {
    let mut gaps = Grid::filled(map.shape, f32::INFINITY);
    let mut is_in_the_box = Grid::filled(map.shape, false);
    for (sample, gap) in NearLine::new(area.border(), reach, map).iter().flat_map(NearLine::samples)
    {
        gaps[sample] = gap;
        is_in_the_box[sample] = true;
    }
    gaps.update(|sample, gap| {
        if is_in_the_box[sample] && area.contains(map, map.point_of(sample)) { 0.0 } else { gap }
    });
    gaps
}
