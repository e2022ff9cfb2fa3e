//! Esri ASCII grids (`.asc`).

use std::collections::BTreeMap;

use super::{Raster, RasterError, Samples, cell_from_degrees, checked_shape};
use crate::base::words::grouped;

const HEADER: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

pub(super) fn decode(bytes: &[u8]) -> Result<Raster, RasterError> {
    let (text, _) = crate::yaml::decode(bytes);
    let lines = (1..).zip(text.lines());
    let mut words = lines
        .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)))
        .peekable();
    // Values are parted by spaces, so a comma can only be a decimal comma.
    let number = |(line, word): (usize, &str)| {
        let parsed = word.parse::<f64>().or_else(|_| word.replace(',', ".").parse());
        parsed.map_err(|_| RasterError::damaged(format!("`{word}` on line {line} is not a number")))
    };
    let mut header = BTreeMap::new();
    while let Some((_, key)) = words.next_if(|(_, word)| HEADER.contains(&&*word.to_lowercase())) {
        header.insert(key.to_lowercase(), words.next().map_or(Ok(f64::NAN), number)?);
    }
    let get = |keys: &[&str]| keys.iter().find_map(|&key| header.get(key).copied());
    let need =
        |key| get(&[key]).ok_or_else(|| RasterError::damaged(format!("its header has no `{key}`")));
    let shape = checked_shape(need("ncols")? as usize, need("nrows")? as usize)?;

    let no_data = get(&["nodata_value"]).unwrap_or(-9999.0);
    let height = |value: f64| if value == no_data { f32::NAN } else { value as f32 };
    let values = words.map(|word| number(word).map(height)).collect::<Result<Vec<_>, _>>()?;
    if values.len() != shape.len() {
        let (found, promised) = (grouped(values.len()), grouped(shape.len()));
        return Err(RasterError::damaged(format!(
            "it has {found} values, and its header says {promised}"
        )));
    }

    let cell = get(&["cellsize", "dx"])
        .zip(get(&["cellsize", "dy"]))
        .filter(|cell| cell.0 > 0.0 && cell.1 > 0.0);
    let cell = cell.map(|(across, down)| {
        let middle =
            get(&["yllcorner", "yllcenter"]).unwrap_or(0.0) + down * shape.rows as f64 / 2.0;
        // The format names no unit; no survey in metres has cells of under 5 cm by the origin.
        let in_degrees = across < 0.05 && middle.abs() < 90.0;
        if in_degrees { cell_from_degrees((across, down), middle) } else { (across, down) }
    });
    let whole = values.iter().all(|value| value.is_nan() || value.fract() == 0.0);
    let samples = if whole { Samples::WholeMetres } else { Samples::Floats };
    Ok(Raster { cell, ..Raster::new(shape, values, samples) })
}
