//! Esri ASCII grids, usually `.asc`.

use std::collections::BTreeMap;

use super::{decodable_shape, opening_text};
use crate::base::words::grouped;
use crate::raster::file::RasterFile;
use crate::raster::georeference::Placing;
use crate::raster::{Options, RasterError};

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

/// What the format takes for no data when its header does not say.
const USUAL_NO_DATA: f64 = -9999.0;

fn is_key(word: &str) -> bool {
    HEADER.iter().any(|key| key.eq_ignore_ascii_case(word))
}

pub(super) fn starts(bytes: &[u8]) -> bool {
    opening_text(bytes).split_whitespace().next().is_some_and(is_key)
}

fn parse_number(word: &str, line: usize) -> Result<f64, RasterError> {
    // Values are separated by spaces, so a comma can only be a decimal comma.
    let parsed = word.parse::<f64>().or_else(|_| word.replace(',', ".").parse());
    parsed.map_err(|_| RasterError::damaged(format!("`{word}` on line {line} is not a number")))
}

pub(super) fn open(bytes: &[u8], options: &Options) -> Result<RasterFile, RasterError> {
    let (text, _) = crate::yaml::decode(bytes);
    let lines = (1..).zip(text.lines());
    let mut words = lines
        .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)))
        .peekable();
    let mut header = BTreeMap::new();
    while let Some((_, key)) = words.next_if(|(_, word)| is_key(word)) {
        let value = match words.next() {
            Some((line, word)) => parse_number(word, line)?,
            None => f64::NAN,
        };
        header.insert(key.to_lowercase(), value);
    }
    let get = |keys: &[&str]| keys.iter().find_map(|&key| header.get(key).copied());
    let need =
        |key| get(&[key]).ok_or_else(|| RasterError::damaged(format!("its header has no `{key}`")));
    let shape = decodable_shape(need("ncols")? as usize, need("nrows")? as usize, options)?;

    let no_data = get(&["nodata_value"]).unwrap_or(USUAL_NO_DATA);
    let mut values = Vec::new();
    for (line, word) in words {
        let value = parse_number(word, line)?;
        values.push(if value == no_data { f32::NAN } else { value as f32 });
    }
    if values.len() != shape.len() {
        let found = grouped(values.len());
        let stated = grouped(shape.len());
        return Err(RasterError::damaged(format!(
            "it has {found} values, and its header says {stated}"
        )));
    }

    let mut file = RasterFile::of_heights(shape, values);
    if let (Some(across), Some(down)) = (get(&["cellsize", "dx"]), get(&["cellsize", "dy"]))
        && across > 0.0
        && down > 0.0
    {
        let west = get(&["xllcorner", "xllcenter"]).unwrap_or(0.0);
        let south = get(&["yllcorner", "yllcenter"]).unwrap_or(0.0);
        let centre =
            [west + across * shape.columns as f64 / 2.0, south + down * shape.rows as f64 / 2.0];
        file.header.placing = Some(Placing::north_up(centre, across, down));
    }
    Ok(file)
}
