//! Keeps the world of a region as it was, unless its file was misread, and then says what changed.

use super::assemble::{assemble, checked_cell};
use super::formats::{Format, tiff_reading1};
use super::repair::fill_gaps;
use super::{Input, Options, Raster, RasterError, Sidecars};
use crate::spec::Reading;

/// Two decoders of one lossy format differ by less than this share of its span.
const DECODER_NOISE: f32 = 0.03;

/// How a raster differs from what `reading: 1` gives.
#[derive(Clone, Debug)]
pub(crate) struct Correction {
    /// What is now done to its values, in words; none if they are the same.
    pub values: Option<String>,
    /// What the size of its cells was taken to be.
    pub first_cell: Option<(f64, f64)>,
}

impl Options {
    /// The first key that is set of those which `reading: 1` does not have.
    pub fn newer_key(&self) -> Option<&'static str> {
        let keys = [
            ("channel", self.channel.is_some()),
            ("encoding", self.encoding.is_some()),
            ("nodata", self.nodata.is_some()),
            ("unit", self.unit.is_some()),
            ("crop", self.crop.is_some()),
        ];
        keys.into_iter().find(|(_, is_set)| *is_set).map(|(key, _)| key)
    }
}

/// One file or a set of tiles, which messages call `name`.
pub(crate) fn read(name: &str, inputs: &[Input], options: &Options) -> Result<Raster, RasterError> {
    let ([input], None) = (inputs, options.newer_key()) else {
        let options = Options { reading: Reading::Second, ..options.clone() };
        return Ok(assemble(name, inputs, &options)?.0);
    };
    if options.reading == Reading::First {
        return first_reading(input, options);
    }
    let current = assemble(name, inputs, options);
    let may_differ = matches!(Format::of(input), Some(Format::Tiff | Format::OpenExr))
        || options.is_mask
        || input.sidecars.files().next().is_some();
    let first = if may_differ { first_reading(input, options).ok() } else { None };
    match (current, first) {
        (Ok((current, corrections)), Some(first)) => Ok(compared(current, &corrections, first)),
        (Err(_), Some(first)) => Ok(first),
        (current, None) => Ok(current?.0),
    }
}

fn first_reading(input: &Input, options: &Options) -> Result<Raster, RasterError> {
    if Format::of(input) == Some(Format::Tiff) {
        let mut raster = tiff_reading1::decode(&input.bytes)?;
        if let Some(cell) = raster.cell {
            checked_cell(cell)?;
        }
        raster.filled = fill_gaps(&mut raster.values)?;
        return Ok(raster);
    }
    let alone = Input { sidecars: Sidecars::default(), ..input.clone() };
    let options = Options { reading: Reading::First, ..options.clone() };
    let (raster, _) = assemble(&input.path, &[alone], &options)?;
    Ok(Raster { remarks: Vec::new(), cell_remarks: Vec::new(), ..raster })
}

/// Wherever the first reading was right, its very numbers are kept, so that no world moves by a rounding.
fn compared(mut current: Raster, corrections: &[&str], first: Raster) -> Raster {
    let (low, high) = current.values.extent();
    let pairs = current.values.values().iter().zip(first.values.values());
    let difference = pairs.map(|(now, then)| (now - then).abs()).fold(0.0, f32::max);
    let rounding = 1e-6 * low.abs().max(high.abs());
    let allowed = if corrections.is_empty() { DECODER_NOISE * (high - low) } else { 0.0 };
    let has_same_values = current.values.shape() == first.values.shape()
        && difference <= allowed.max(rounding)
        && std::mem::discriminant(&current.samples) == std::mem::discriminant(&first.samples);
    let has_same_cell = match (current.cell, first.cell) {
        (Some(now), Some(then)) => {
            (now.0 / then.0 - 1.0).abs().max((now.1 / then.1 - 1.0).abs()) < 1e-7
        }
        (now, then) => now == then,
    };
    if has_same_cell {
        current.cell = first.cell;
    }
    let mut values = None;
    if has_same_values {
        current.values = first.values;
        current.samples = first.samples;
        current.filled = first.filled;
    } else if corrections.is_empty() {
        values = Some("its samples are read as the file describes them".to_owned());
    } else {
        values = Some(corrections.join(", and "));
    }
    if !has_same_values || !has_same_cell {
        current.correction = Some(Correction { values, first_cell: first.cell });
    }
    current
}
