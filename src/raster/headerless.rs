//! Files that are nothing but samples: `.r16`, `.raw`, `.r32` and SRTM's `.hgt`.

use super::{Raster, RasterError, RawLayout, Samples, cell_from_degrees, checked_shape};
use crate::base::files::file_name;
use crate::base::grid::Shape;
use crate::base::words::grouped;
use crate::spec::Endian;

pub(super) fn decode_r16(bytes: &[u8], layout: RawLayout) -> Result<Raster, RasterError> {
    let shape = fit(bytes.len(), 2, layout.columns)?;
    let read = if layout.endian == Endian::Big { u16::from_be_bytes } else { u16::from_le_bytes };
    let values = bytes.as_chunks().0.iter().map(|&pair| f32::from(read(pair)) / 65_535.0);
    Ok(Raster::new(shape, values.collect(), Samples::Brightness { bits: 16 }))
}

pub(super) fn decode_r32(bytes: &[u8], layout: RawLayout) -> Result<Raster, RasterError> {
    let shape = fit(bytes.len(), 4, layout.columns)?;
    let read = if layout.endian == Endian::Big { f32::from_be_bytes } else { f32::from_le_bytes };
    Ok(Raster::new(shape, bytes.as_chunks().0.iter().copied().map(read).collect(), Samples::Floats))
}

/// A one-degree tile of big-endian metres, named after its south-west corner, as in `N57E011`.
pub(super) fn decode_hgt(path: &str, bytes: &[u8]) -> Result<Raster, RasterError> {
    let shape = fit(bytes.len(), 2, None).map_err(|error| RasterError {
        hint: "an SRTM tile is 1201 × 1201 or 3601 × 3601; the file may be cut short".to_owned(),
        ..error
    })?;
    let values = bytes.as_chunks().0.iter().map(|&pair| match i16::from_be_bytes(pair) {
        i16::MIN => f32::NAN,
        metres => metres.into(),
    });
    let degrees = 1.0 / (shape.columns - 1) as f64;
    let cell =
        tile_south(file_name(path)).map(|south| cell_from_degrees((degrees, degrees), south + 0.5));
    Ok(Raster { cell, ..Raster::new(shape, values.collect(), Samples::WholeMetres) })
}

fn tile_south(name: &str) -> Option<f64> {
    name.to_ascii_uppercase().as_bytes().windows(4).find_map(|corner| match *corner {
        [side @ (b'N' | b'S'), tens @ b'0'..=b'8', ones @ b'0'..=b'9', b'E' | b'W'] => {
            let degrees = f64::from((tens - b'0') * 10 + ones - b'0');
            Some(if side == b'N' { degrees } else { -degrees })
        }
        _ => None,
    })
}

/// The shape of `length` bytes, or an error that lists the shapes that would fit.
fn fit(length: usize, sample_bytes: usize, columns: Option<usize>) -> Result<Shape, RasterError> {
    let count = length / sample_bytes;
    let across = columns.unwrap_or(count.isqrt()).max(1);
    let whole = length.is_multiple_of(sample_bytes);
    if whole && count.is_multiple_of(across) && (columns.is_some() || across * across == count) {
        return checked_shape(across, count / across);
    }
    let wanted = columns.map_or("a square".to_owned(), |columns| format!("rows of {columns}"));
    let bits = 8 * sample_bytes;
    let cause = format!("its {} bytes do not make {wanted} {bits}-bit samples", grouped(length));
    let cause = cause.replace("a square ", "a square of ");

    let divisors = (2..=count.isqrt()).rev().filter(|&rows| whole && count.is_multiple_of(rows));
    let sizes = divisors.take(4).filter(|rows| count / rows <= 16 * rows);
    let sizes: Vec<_> = sizes.map(|rows| format!("{} × {rows}", count / rows)).collect();
    let mut hints = Vec::new();
    if !sizes.is_empty() {
        hints.push(format!("set `columns`: {} would fit, either way round", sizes.join(" or ")));
    }
    for (other, name) in [
        (1, "8-bit samples; save it as 16-bit"),
        (2, "16-bit samples; name it .r16"),
        (4, "floats; name it .r32"),
    ] {
        let side = (length / other).isqrt();
        if other != sample_bytes && side * side * other == length {
            hints.push(format!("it would be {side} × {side} as {name}"));
        }
    }
    if hints.is_empty() {
        let side = count.isqrt() + 1;
        let expected = grouped(side * side * sample_bytes);
        hints.push(format!("it may be cut short: {side} × {side} takes {expected} bytes"));
    }
    Err(RasterError::new(cause, hints.join("; or ")))
}
