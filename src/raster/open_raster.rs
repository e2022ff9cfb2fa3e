//! One opened file with its sidecars, and the heights of any part of it.

use super::channel::{self, Choice, brightness};
use super::crs::{Crs, PlanUnit};
use super::file::{Channel, Header, Pixels, RasterFile, SampleRect, Storage, mirrored};
use super::formats::{self, Format, headerless};
use super::repair::is_known;
use super::{Input, Options, RasterError, Samples, flipped};
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::Grid;
use crate::spec::{HeightEncoding, HeightUnit};

/// The remarks and corrections that are collected while reading.
#[derive(Default)]
pub(super) struct Findings {
    pub remarks: Vec<Diagnostic>,
    /// What was done to the heights that `reading: 1` does not do, in words.
    pub corrections: Vec<&'static str>,
}

pub(super) struct OpenRaster<'a> {
    pub input: &'a Input,
    options: &'a Options,
    /// Its placing is that of the upright raster.
    pub header: Header,
    pixels: Box<dyn Pixels>,
    mask: Option<RasterFile>,
    /// Whether the file's columns, and its rows, run the other way.
    reversed: [bool; 2],
    choice: Choice,
}

impl<'a> OpenRaster<'a> {
    pub fn open(input: &'a Input, options: &'a Options) -> Result<Self, RasterError> {
        let RasterFile { mut header, pixels } = formats::open(input, options)?;
        input.sidecars.complete(&mut header);
        // An Esri grid cannot name its units, and this guess about them is part of every reading.
        if Format::of(input) == Some(Format::AsciiGrid)
            && header.crs.plan == PlanUnit::Unstated
            && header.placing.is_some_and(|placing| placing.has_cells_of_degrees())
        {
            header.crs = Crs::degrees();
        }
        let mut reversed = [false; 2];
        if let Some(placing) = header.placing {
            let (upright, reversed_axes) = placing.upright();
            header.placing = Some(upright);
            reversed = reversed_axes;
        }
        let choice = channel::choose(&header, options)?;
        let mask = input.sidecars.mask(header.shape);
        Ok(Self { input, options, header, pixels, mask, reversed, choice })
    }

    pub fn samples_held(&self) -> usize {
        self.pixels.samples_held()
    }

    fn channel(&self) -> &Channel {
        let (Choice::One(first) | Choice::Color([first, ..])) = self.choice;
        &self.header.channels[first]
    }

    /// Metres in the unit of the heights, if the region or the file gives one.
    fn unit(&self) -> Option<f64> {
        let of_channel = || HeightUnit::from_spelling(self.channel().unit.as_ref()?);
        let named = self.options.unit.or_else(of_channel);
        named.map(HeightUnit::metres).or(self.header.crs.height_unit)
    }

    /// The metres in one of the file's numbers, and those that 0 stands for.
    fn scale_and_offset(&self) -> (f64, f64) {
        let Channel { scale, offset, .. } = *self.channel();
        let unit = self.unit().unwrap_or(1.0);
        let scale = match scale {
            Some(scale) if scale != 0.0 => scale,
            _ => 1.0,
        };
        (unit * scale, unit * offset.unwrap_or(0.0))
    }

    pub fn samples(&self) -> Samples {
        let is_scaled = self.channel().is_scaled();
        match (self.options.encoding, self.header.storage) {
            (Some(HeightEncoding::TerrainRgb), _) => Samples::Metres { step: 0.1 },
            (Some(HeightEncoding::Terrarium), _) => Samples::Metres { step: 1.0 / 256.0 },
            (_, Storage::Floats) => Samples::Floats,
            (_, Storage::Levels { bits, .. }) if self.options.unit.is_none() && !is_scaled => {
                Samples::Brightness { bits }
            }
            _ => Samples::Metres { step: self.scale_and_offset().0.abs() as f32 },
        }
    }

    /// Metres, or brightness from 0 to 1, with NaN where there is no data. The window is of the upright raster.
    pub fn read(
        &self,
        window: &SampleRect,
        findings: &mut Findings,
    ) -> Result<Grid<f32>, RasterError> {
        let shape = self.header.shape;
        let [reverses_columns, reverses_rows] = self.reversed;
        let mut stored = window.clone();
        if reverses_columns {
            stored.columns = mirrored(&window.columns, shape.columns);
        }
        if reverses_rows {
            stored.rows = mirrored(&window.rows, shape.rows);
        }
        let mut values = self.read_stored(&stored, findings)?;
        if reverses_columns {
            values.update_rows(|_, row| row.reverse());
        }
        Ok(if reverses_rows { flipped(&values) } else { values })
    }

    fn read_stored(
        &self,
        window: &SampleRect,
        findings: &mut Findings,
    ) -> Result<Grid<f32>, RasterError> {
        let mut values = match self.choice {
            Choice::One(index) => self.read_one(index, window, findings)?,
            Choice::Color(colors) => self.read_color(colors, window, findings)?,
        };
        let mut has_gap_marks = self.pixels.has_gap_marks();
        if let Some(mask) = &self.mask {
            mark_gaps(&mut values, &mask.pixels.read(0, window)?);
            has_gap_marks = true;
        }
        if let Some(alpha) = channel::alpha(&self.header.channels)
            && self.choice != Choice::One(alpha)
        {
            // What is transparent in a survey has no data. In an ordinary picture, that is seldom meant.
            if self.header.placing.is_some() && !self.options.is_mask {
                mark_gaps(&mut values, &self.pixels.read(alpha, window)?);
                has_gap_marks = true;
            } else if self.is_channel_unstated() {
                let alpha = self.pixels.read(alpha, window)?;
                let doubt =
                    channel::doubt_about_alpha(&self.input.path, &values, &alpha, self.options);
                findings.remarks.extend(doubt);
            }
        }
        if has_gap_marks && !self.options.is_mask {
            findings.corrections.push("the samples that it marks as having no data are filled");
        }
        if !matches!(self.samples(), Samples::Brightness { .. }) {
            self.convert_to_metres(&mut values, findings);
        }
        Ok(values)
    }

    /// Whether the region leaves it open which channels are meant.
    fn is_channel_unstated(&self) -> bool {
        self.options.channel.is_none() && self.options.encoding.is_none()
    }

    fn is_gap(&self, number: f32) -> bool {
        let is_picture = matches!(self.header.storage, Storage::Levels { .. });
        if !is_picture && !is_known(number) {
            return true;
        }
        is_nodata(number, self.channel().nodata) || is_nodata(number, self.options.nodata)
    }

    /// What a stored number is divided by.
    fn white(&self) -> f32 {
        match (self.samples(), self.header.storage) {
            (Samples::Brightness { .. }, Storage::Levels { white, .. }) => white,
            _ => 1.0,
        }
    }

    fn read_one(
        &self,
        index: usize,
        window: &SampleRect,
        findings: &mut Findings,
    ) -> Result<Grid<f32>, RasterError> {
        let Input { path, bytes, .. } = self.input;
        let channels = &self.header.channels;
        if self.is_channel_unstated() {
            findings.remarks.extend(channel::doubt_about_one(path, channels, index));
            if channels.len() > 1 && channel::of_heights(channels) == Some(index) {
                findings.corrections.push("the channel that is named for heights is read");
            }
        }
        if matches!(Format::of(self.input), Some(Format::Raw16 | Format::Raw32)) {
            let doubt = headerless::doubt(path, bytes, self.header.shape, self.options);
            findings.remarks.extend(doubt);
        }
        let white = self.white();
        let mut values = self.pixels.read(index, window)?;
        values.update(|_, number| if self.is_gap(number) { f32::NAN } else { number / white });
        Ok(values)
    }

    fn read_color(
        &self,
        colors: [usize; 3],
        window: &SampleRect,
        findings: &mut Findings,
    ) -> Result<Grid<f32>, RasterError> {
        let [red, green, blue] = colors.map(|color| self.pixels.read(color, window));
        let planes = [red?, green?, blue?];
        let color = |index: usize| planes.each_ref().map(|plane| plane[index]);
        if let Some(encoding) = self.options.encoding {
            let is_gap = |height| is_nodata(height, self.options.nodata);
            let height = |index| channel::decoded(encoding, color(index));
            let heights = Grid::from_index(window.shape(), height);
            return Ok(heights.map(|height| if is_gap(height) { f32::NAN } else { height }));
        }
        // Engines often keep the height in the red of an OpenEXR file alone.
        let is_blank = |plane: &Grid<f32>| plane.values().iter().all(|&value| value == 0.0);
        if Format::of(self.input) == Some(Format::OpenExr) && planes[1..].iter().all(is_blank) {
            return Ok(planes[0].map(|number| if self.is_gap(number) { f32::NAN } else { number }));
        }
        let storage = self.header.storage;
        let doubt = channel::doubt_about_color(&self.input.path, &planes, storage, self.options);
        findings.remarks.extend(doubt);
        let white = self.white();
        Ok(Grid::from_index(window.shape(), |index| {
            let [red, green, blue] = color(index);
            if self.is_gap(red) {
                return f32::NAN;
            }
            brightness(red / white, green / white, blue / white)
        }))
    }

    fn convert_to_metres(&self, values: &mut Grid<f32>, findings: &mut Findings) {
        let path = &self.input.path;
        if self.channel().is_scaled() {
            findings.corrections.push("its scale and offset are applied");
        }
        match (self.unit(), &self.channel().unit, self.header.crs.plan) {
            (Some(metres), ..) if metres != 1.0 => {
                findings.corrections.push("its heights are converted to metres");
            }
            _ if self.options.is_mask || self.options.has_range => {}
            (None, Some(unit), _) => {
                let message =
                    format!("`{path}` gives its heights in `{unit}`, which is taken for metres");
                let hint = "set `unit: metres` if that is right, or else the unit that it is";
                findings.remarks.push(Diagnostic::warning(message).with_hint(hint));
            }
            (None, None, PlanUnit::Lengths { metres }) if metres != 1.0 => {
                let message = format!(
                    "`{path}` has a plan that is not in metres, and no unit for its heights; they are taken for metres"
                );
                let hint =
                    "set `unit: feet` or `unit: us_feet` if they are feet, or else `unit: metres`";
                findings.remarks.push(Diagnostic::notice(message).with_hint(hint));
            }
            _ => {}
        }
        let (scale, offset) = self.scale_and_offset();
        if (scale, offset) != (1.0, 0.0) {
            values.update(|_, number| (f64::from(number) * scale + offset) as f32);
        }
    }

    /// The file's own number for a height.
    pub fn number_for(&self, metres: f32) -> f64 {
        let (scale, offset) = self.scale_and_offset();
        (f64::from(metres) - offset) / scale
    }
}

fn is_nodata(number: f32, nodata: Option<f64>) -> bool {
    nodata.is_some_and(|nodata| nodata as f32 == number)
}

/// Sets `values` to NaN wherever `has_data` is 0.
fn mark_gaps(values: &mut Grid<f32>, has_data: &Grid<f32>) {
    values.update(|index, value| if has_data[index] == 0.0 { f32::NAN } else { value });
}
