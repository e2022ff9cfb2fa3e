//! SRTM's `.hgt`: one degree of big-endian metres, named after its south-west corner, as in `N57E011`.

use super::headerless::Raw;
use crate::base::files::file_name;
use crate::base::grid::Shape;
use crate::base::words::grouped;
use crate::raster::crs::Crs;
use crate::raster::file::{Header, RasterFile, Storage};
use crate::raster::georeference::Placing;
use crate::raster::{Input, RasterError, checked_shape};

/// Beyond 50° of latitude, one-second tiles keep every other column.
const NARROW: Shape = Shape { columns: 1801, rows: 3601, wrap: false };

pub(super) fn open(input: &Input) -> Result<RasterFile, RasterError> {
    let length = input.bytes.len();
    let side = (length / 2).isqrt();
    let shape = if length == 2 * NARROW.len() {
        NARROW
    } else if length == 2 * side * side {
        checked_shape(side, side)?
    } else {
        return Err(RasterError::new(
            format!("its {} bytes do not make a tile of 16-bit samples", grouped(length)),
            "an SRTM tile is 1201 × 1201, 3601 × 3601 or 1801 × 3601; the file may be cut short",
        ));
    };
    let mut header = Header::new(shape, Storage::Integers);
    if let Some([west, south]) = corner(file_name(&input.path)) {
        let across = 1.0 / (shape.columns - 1) as f64;
        let down = 1.0 / (shape.rows - 1) as f64;
        header.placing = Some(Placing::north_up([west + 0.5, south + 0.5], across, down));
        header.crs = Crs::degrees();
    }
    let value = |pair| match i16::from_be_bytes(pair) {
        i16::MIN => f32::NAN,
        metres => metres.into(),
    };
    Ok(RasterFile { header, pixels: Box::new(Raw { bytes: input.bytes.clone(), shape, value }) })
}

/// The longitude and the latitude that a name gives.
fn corner(name: &str) -> Option<[f64; 2]> {
    let name = name.to_ascii_uppercase();
    for (at, letters) in name.as_bytes().windows(4).enumerate() {
        let [pole @ (b'N' | b'S'), tens @ b'0'..=b'8', ones @ b'0'..=b'9', side @ (b'E' | b'W')] =
            *letters
        else {
            continue;
        };
        let latitude = f64::from((tens - b'0') * 10 + ones - b'0');
        let digits = name.get(at + 4..at + 7);
        let longitude = digits.and_then(|digits| digits.parse::<u8>().ok()).map_or(0.0, f64::from);
        return Some([
            if side == b'E' { longitude } else { -longitude },
            if pole == b'N' { latitude } else { -latitude },
        ]);
    }
    None
}
