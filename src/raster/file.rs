//! What every format gives once it is opened: a header, and the numbers of any channel.

use std::ops::Range;

use super::RasterError;
use super::crs::Crs;
use super::georeference::Placing;
use crate::base::grid::{Grid, Shape};

/// A rectangle of samples.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SampleRect {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl SampleRect {
    pub fn whole(shape: Shape) -> Self {
        Self { columns: 0..shape.columns, rows: 0..shape.rows }
    }

    pub fn shape(&self) -> Shape {
        Shape::flat(self.columns.len(), self.rows.len())
    }

    /// This part of a file of `shape`, whose samples `value` gives by their index.
    pub fn gather(&self, shape: Shape, value: impl Fn(usize) -> f32 + Sync) -> Grid<f32> {
        Grid::from_fn(self.shape(), |column, row| {
            value(shape.index(self.columns.start + column, self.rows.start + row))
        })
    }
}

/// The same samples of a line of `length`, counted from its other end.
pub(super) fn mirrored(range: &Range<usize>, length: usize) -> Range<usize> {
    length - range.end..length - range.start
}

/// How a file stores its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Storage {
    /// A picture's levels, from 0 to `white`, of which `bits` are significant.
    Levels {
        bits: u8,
        white: f32,
    },
    /// Heights, as whole numbers.
    Integers,
    Floats,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Channel {
    pub name: String,
    /// The number that stands for no data.
    pub nodata: Option<f64>,
    /// A height is its number times `scale`, plus `offset`, in `unit`.
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub unit: Option<String>,
}

impl Channel {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn is_scaled(&self) -> bool {
        self.scale.unwrap_or(1.0) != 1.0 || self.offset.unwrap_or(0.0) != 0.0
    }
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub shape: Shape,
    pub storage: Storage,
    pub channels: Vec<Channel>,
    pub placing: Option<Placing>,
    pub crs: Crs,
}

impl Header {
    /// The header of a file with one channel and no place in the world.
    pub fn new(shape: Shape, storage: Storage) -> Self {
        Self {
            shape,
            storage,
            channels: vec![Channel::named("grey")],
            placing: None,
            crs: Crs::default(),
        }
    }
}

pub(super) trait Pixels: Send + Sync {
    /// The numbers of a channel as they are stored, with NaN where the file has none.
    fn read(&self, channel: usize, window: &SampleRect) -> Result<Grid<f32>, RasterError>;

    /// How many samples are held decoded, for a format that cannot be read in parts.
    fn samples_held(&self) -> usize {
        0
    }

    /// Whether the file has a way of marking gaps that `reading: 1` did not know.
    fn has_gap_marks(&self) -> bool {
        false
    }
}

/// Channels that have been decoded whole.
pub(super) struct Planes {
    pub shape: Shape,
    pub planes: Vec<Vec<f32>>,
}

impl Pixels for Planes {
    fn read(&self, channel: usize, window: &SampleRect) -> Result<Grid<f32>, RasterError> {
        let plane = &self.planes[channel];
        Ok(window.gather(self.shape, |index| plane[index]))
    }

    fn samples_held(&self) -> usize {
        self.shape.len()
    }
}

pub(super) struct RasterFile {
    pub header: Header,
    pub pixels: Box<dyn Pixels>,
}

impl RasterFile {
    /// A file of heights that were written as text.
    pub fn of_heights(shape: Shape, heights: Vec<f32>) -> Self {
        let are_whole = heights.iter().all(|height| height.is_nan() || height.fract() == 0.0);
        let storage = if are_whole { Storage::Integers } else { Storage::Floats };
        let pixels = Box::new(Planes { shape, planes: vec![heights] });
        Self { header: Header::new(shape, storage), pixels }
    }
}
