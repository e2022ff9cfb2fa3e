//! Makes one raster of one file or of several tiles: cropped, in metres where it can be, and with no gaps.

use super::file::{SampleRect, Storage, mirrored};
use super::open_raster::{Findings, OpenRaster};
use super::repair::{fill_gaps, is_known};
use super::tiles::{self, Mosaic};
use super::{Input, Options, Raster, RasterError, Samples, checked_shape};
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::grid::{Grid, Shape};
use crate::base::limits::SAMPLES_TO_CROP;
use crate::base::words::grouped;
use crate::spec::{Crop, Reading};

/// Nothing on Earth is higher, in metres.
const HIGHEST: f32 = 9000.0;
/// How far a picture's ground usually rises, in metres.
const USUAL_RELIEF: f64 = 600.0;
/// The lowest and the highest of no values, which any value widens.
const EMPTY_EXTENT: (f32, f32) = (f32::INFINITY, f32::NEG_INFINITY);

/// The raster, and what was done to its heights that `reading: 1` does not do.
pub(super) fn assemble(
    name: &str,
    inputs: &[Input],
    options: &Options,
) -> Result<(Raster, Vec<&'static str>), RasterError> {
    let sources = open_all(inputs, options)?;
    let mut findings = Findings::default();
    let mosaic = tiles::lay_out(name, &sources, &mut findings.remarks)?;
    let window = cropped(mosaic.shape, options)?;
    let values = join(&sources, &mosaic, &window, &mut findings)?;

    let first = &sources[0];
    let mut raster = Raster::new(values, first.samples());
    if options.is_mask {
        blacken_gaps(&mut raster.values, options, &mut findings);
    } else {
        match raster.samples {
            Samples::Brightness { bits: 9.. } if !options.has_range => {
                let (_, brightest) = uncropped_extent(&sources, &raster.values, options)?;
                review_levels(name, &mut raster, brightest, first, &mut findings);
            }
            Samples::Metres { .. } if options.has_range && options.crop.is_some() => {
                raster.uncropped_extent = Some(extent_of_all(&sources)?);
            }
            _ => {}
        }
        // After a warning the file may have been misread, and then its extremes mean nothing.
        if findings.remarks.iter().all(|remark| remark.severity != Severity::Warning) {
            findings.remarks.extend(doubt_about_extremes(name, &raster, first, options));
        }
    }
    raster.filled = fill_gaps(&mut raster.values)?;
    if let Some(placing) = mosaic.placing {
        let (low, high) = raster.values.extent();
        let is_picture = matches!(raster.samples, Samples::Brightness { .. });
        let relief = if is_picture { USUAL_RELIEF } else { f64::from(high - low) };
        let placing = placing.of_window(&window, mosaic.shape);
        let (cell, remarks) =
            placing.cell_in_metres(name, first.header.crs, window.shape(), relief);
        raster.cell = Some(checked_cell(cell)?);
        raster.cell_remarks = remarks;
    }
    raster.cell_remarks.extend(first.input.sidecars.doubts());
    // Tiles of one set share their faults, and one example of each is enough.
    for remark in findings.remarks {
        if raster.remarks.iter().all(|earlier| earlier.hint != remark.hint) {
            raster.remarks.push(remark);
        }
    }
    Ok((raster, findings.corrections))
}

pub(super) fn checked_cell((across, down): (f64, f64)) -> Result<(f64, f64), RasterError> {
    if [across, down].iter().all(|side| (1e-6..=1e7).contains(side)) {
        return Ok((across, down));
    }
    Err(RasterError::damaged(format!("it says that its cells are {across:.3e} by {down:.3e} m")))
}

fn open_all<'a>(
    inputs: &'a [Input],
    options: &'a Options,
) -> Result<Vec<OpenRaster<'a>>, RasterError> {
    let mut sources: Vec<OpenRaster> = Vec::new();
    let mut samples_held = 0;
    for input in inputs {
        let source =
            OpenRaster::open(input, options).map_err(|error| error.in_file(&input.path))?;
        samples_held += source.samples_held();
        if samples_held > SAMPLES_TO_CROP {
            let cause = format!("its tiles hold over {} samples", grouped(SAMPLES_TO_CROP));
            return Err(RasterError::new(cause, "name only the tiles that you need"));
        }
        let is_picture =
            |source: &OpenRaster| matches!(source.samples(), Samples::Brightness { .. });
        if sources.first().is_some_and(|first| is_picture(first) != is_picture(&source)) {
            let cause =
                format!("of it and `{}`, one is a picture and one holds heights", inputs[0].path);
            let hint = "export all the tiles in one format";
            return Err(RasterError::new(cause, hint).in_file(&input.path));
        }
        sources.push(source);
    }
    Ok(sources)
}

fn cropped(shape: Shape, options: &Options) -> Result<SampleRect, RasterError> {
    let Some(Crop { column, row, columns, rows }) = options.crop else {
        return Ok(SampleRect::whole(checked_shape(shape.columns, shape.rows)?));
    };
    let columns = columns.unwrap_or(shape.columns.saturating_sub(column));
    let rows = rows.unwrap_or(shape.rows.saturating_sub(row));
    if column + columns.max(2) > shape.columns || row + rows.max(2) > shape.rows {
        return Err(RasterError::new(
            format!("`crop` reaches beyond its {} × {} samples", shape.columns, shape.rows),
            "`crop` counts samples from the north-west corner, and not metres",
        ));
    }
    checked_shape(columns, rows)?;
    let rows = row..row + rows;
    let rows = if options.flip { mirrored(&rows, shape.rows) } else { rows };
    Ok(SampleRect { columns: column..column + columns, rows })
}

/// Where tiles overlap, the first that has data wins.
fn join(
    sources: &[OpenRaster],
    mosaic: &Mosaic,
    window: &SampleRect,
    findings: &mut Findings,
) -> Result<Grid<f32>, RasterError> {
    if let [only] = sources {
        return only.read(window, findings);
    }
    let shape = window.shape();
    let mut joined = Grid::filled(shape, f32::NAN);
    for (source, &[west, north]) in sources.iter().zip(&mosaic.corners) {
        let tile = source.header.shape;
        let columns = west.max(window.columns.start)..(west + tile.columns).min(window.columns.end);
        let rows = north.max(window.rows.start)..(north + tile.rows).min(window.rows.end);
        if columns.is_empty() || rows.is_empty() {
            continue;
        }
        let part = SampleRect {
            columns: columns.start - west..columns.end - west,
            rows: rows.start - north..rows.end - north,
        };
        let piece =
            source.read(&part, findings).map_err(|error| error.in_file(&source.input.path))?;
        for (line, row) in rows.enumerate() {
            let start = shape.index(columns.start - window.columns.start, row - window.rows.start);
            for (slot, &value) in joined.values_mut()[start..].iter_mut().zip(piece.row(line)) {
                if slot.is_nan() {
                    *slot = value;
                }
            }
        }
    }
    Ok(joined)
}

fn known(values: &Grid<f32>) -> impl Iterator<Item = f32> {
    values.values().iter().copied().filter(|&value| is_known(value))
}

fn widened(extent: (f32, f32), values: &Grid<f32>) -> (f32, f32) {
    known(values).fold(extent, |(low, high), value| (low.min(value), high.max(value)))
}

/// The lowest and the highest value before any crop, since a crop must not change what the numbers mean.
fn uncropped_extent(
    sources: &[OpenRaster],
    values: &Grid<f32>,
    options: &Options,
) -> Result<(f32, f32), RasterError> {
    match options.crop {
        Some(_) => extent_of_all(sources),
        None => Ok(widened(EMPTY_EXTENT, values)),
    }
}

/// The lowest and the highest value of whole files, which are read a strip at a time.
fn extent_of_all(sources: &[OpenRaster]) -> Result<(f32, f32), RasterError> {
    const SAMPLES_IN_A_STRIP: usize = 1 << 24;
    let mut extent = EMPTY_EXTENT;
    for source in sources {
        let Shape { columns, rows, .. } = source.header.shape;
        if columns.saturating_mul(rows) > 16 * SAMPLES_TO_CROP {
            let cause = format!("it is {columns} × {rows} samples, too many to find its highest");
            return Err(RasterError::new(cause, "set `unit` in place of `range`"));
        }
        let strip_rows = (SAMPLES_IN_A_STRIP / columns).max(1);
        for north in (0..rows).step_by(strip_rows) {
            let south = rows.min(north + strip_rows);
            let strip = SampleRect { columns: 0..columns, rows: north..south };
            let values = source.read(&strip, &mut Findings::default())?;
            extent = widened(extent, &values);
        }
    }
    Ok(extent)
}

/// A mask does not apply where it has no data. `reading: 1` fills those samples as it would heights.
fn blacken_gaps(values: &mut Grid<f32>, options: &Options, findings: &mut Findings) {
    if options.reading != Reading::First && known(values).count() < values.shape().len() {
        values.update(|_, value| if is_known(value) { value } else { 0.0 });
        findings.corrections.push("its samples with no data count as black");
    }
}

/// A picture of more than 8 bits that uses only its darkest levels may hold whole metres. If it also
/// has coordinates, its levels are read as heights.
fn review_levels(
    name: &str,
    raster: &mut Raster,
    brightest: f32,
    source: &OpenRaster,
    findings: &mut Findings,
) {
    const HINT: &str = "if they are heights, set `unit: metres`; or else say what black and white stand for with `range`";
    let Storage::Levels { white, .. } = source.header.storage else { return };
    let top = (brightest * white).round();
    if top <= 0.0 || top > HIGHEST || white < HIGHEST {
        return;
    }
    if source.header.placing.is_none() {
        let message = format!("`{name}` is nearly black: its levels reach only {top} of {white}");
        findings.remarks.push(Diagnostic::warning(message).with_hint(HINT));
        return;
    }
    let message =
        format!("the levels of `{name}` reach only {top} of {white}, and are taken for heights");
    findings.remarks.push(Diagnostic::notice(message).with_hint(HINT));
    let unit = source.header.crs.height_unit.unwrap_or(1.0) as f32;
    raster.values.update(|_, level| (level * white).round() * unit);
    raster.samples = Samples::Metres { step: unit };
    findings.corrections.push("its numbers are taken for heights, and not for brightness");
}

/// A warning if the lowest or the highest value seems to mark gaps, or cannot be metres.
fn doubt_about_extremes(
    name: &str,
    raster: &Raster,
    source: &OpenRaster,
    options: &Options,
) -> Option<Diagnostic> {
    /// What programs write for no data, without always saying so.
    const MARKERS: [f64; 10] = [
        -999_999.0, -99_999.0, -32_768.0, -32_767.0, -10_000.0, -9999.0, -999.0, 9999.0, 32_767.0,
        65_535.0,
    ];
    if matches!(raster.samples, Samples::Brightness { .. }) {
        return None;
    }
    let values = || known(&raster.values);
    let low = values().reduce(f32::min)?;
    let high = values().reduce(f32::max)?;
    // Leaving out the two extremes: the lowest value, the highest, and the second lowest.
    let inner = || values().filter(|&value| low < value && value < high);
    let inner_low = inner().reduce(f32::min).unwrap_or(high);
    let inner_high = inner().reduce(f32::max).unwrap_or(low);
    let next_up = inner().filter(|&value| value > inner_low).reduce(f32::min).unwrap_or(high);

    for (extreme, gap) in [(low, inner_low - low), (high, high - inner_high)] {
        let number = source.number_for(extreme);
        let is_marker = MARKERS.iter().any(|marker| (marker - number).abs() < 0.01) && gap > 200.0;
        // 0 may be the sea, so it is taken for a marker only if no land slopes down to it.
        let is_a_cliff_to_zero = extreme == low
            && number == 0.0
            && gap > 50.0
            && gap > 20.0 * (next_up - inner_low)
            && inner_low < inner_high;
        if is_marker || is_a_cliff_to_zero {
            let count = grouped(values().filter(|&value| value == extreme).count());
            let message =
                format!("`{name}` has {count} samples of {number:.0}, far from all the others");
            let hint = format!("if they have no data, set `nodata: {number:.0}`");
            return Some(Diagnostic::warning(message).with_hint(hint));
        }
    }
    let is_unit_stated = options.unit.is_some() || options.encoding.is_some() || options.has_range;
    if high > 3.0 * HIGHEST && !is_unit_stated {
        let message = format!("`{name}` rises to {high:.0}, which is read as metres");
        let hint = "say what its numbers are with `unit` or `range`";
        return Some(Diagnostic::warning(message).with_hint(hint));
    }
    None
}
