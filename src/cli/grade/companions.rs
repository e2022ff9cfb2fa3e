//! The files that give a bare heightmap its biomes, its colours and its horizon.

use std::collections::BTreeMap;
use std::path::Path;

use image::RgbImage;

use crate::base::color::Color;
use crate::base::files::{Bytes, FileSource};
use crate::base::limits::{ASSET_BYTES, BIOMES};
use crate::cli::Failure;
use crate::disk::{DiskError, Folder};
use crate::raster::{checked_shape, decode_picture};
use crate::terrain::Relief;
use crate::yaml::decode;

fn read(path: &Path) -> Result<Bytes, DiskError> {
    Folder::default()
        .read(&path.to_string_lossy(), ASSET_BYTES)
        .map_err(|error| DiskError::new("read", path, &error))
}

fn unusable(path: &Path, why: &str) -> Failure {
    Failure::Other(format!("cannot use {}: {why}", path.display()))
}

fn picture(path: &Path, bytes: &[u8]) -> Result<RgbImage, Failure> {
    let decoded = decode_picture(bytes, |width, height| {
        checked_shape(width.max(2) as usize, height.max(2) as usize).map(drop)
    });
    let picture = decoded.map_err(|error| unusable(path, &error.cause))?;
    // Indices of 16 bits would all be black in 8.
    Ok(match picture.as_luma16() {
        Some(wide) => RgbImage::from_fn(wide.width(), wide.height(), |x, y| {
            let [high, low] = wide[(x, y)][0].to_be_bytes();
            image::Rgb([low, low, low ^ high])
        }),
        None => picture.into_rgb8(),
    })
}

fn shares(pixels: impl Iterator<Item = [u8; 3]>) -> Vec<(f32, Color)> {
    let mut counts: BTreeMap<[u8; 3], f64> = BTreeMap::new();
    for pixel in pixels {
        *counts.entry(pixel).or_default() += 1.0;
    }
    let total: f64 = counts.values().sum();
    counts.into_iter().map(|(pixel, count)| ((count / total) as f32, Color(pixel))).collect()
}

/// Each value of a picture, which is stretched over the map, with its share of the land.
pub(super) fn biome_map(path: &Path, relief: &Relief) -> Result<Vec<(f32, Color)>, Failure> {
    let picture = picture(path, &read(path)?)?;
    let shape = relief.lattice.shape;
    let nearest = |at: usize, samples: usize, pixels: u32| {
        (at as f64 / (samples - 1) as f64 * f64::from(pixels - 1)).round() as u32
    };
    let land = (0..shape.len())
        .filter(|&index| relief.height[index] > relief.sea_level)
        .map(|index| shape.column_row(index));
    let biomes = shares(land.map(|(column, row)| {
        picture[(
            nearest(column, shape.columns, picture.width()),
            nearest(row, shape.rows, picture.height()),
        )]
            .0
    }));
    if biomes.len() <= BIOMES {
        Ok(biomes)
    } else {
        Err(unusable(
            path,
            "it has over 255 colours; give each biome one flat colour or index, in a PNG",
        ))
    }
}

/// Each colour with its share: of a picture, of the land that a map of indices gives it, or else an equal one.
pub(super) fn palette(
    path: &Path,
    biomes: Option<&[(f32, Color)]>,
) -> Result<Vec<(f32, Color)>, Failure> {
    let bytes = read(path)?;
    if image::guess_format(&bytes).is_ok() {
        return Ok(shares(picture(path, &bytes)?.pixels().map(|pixel| pixel.0)));
    }
    let colors = listed_colors(&decode(&bytes).0);
    let is_index = |(_, Color([red, green, blue])): &(f32, Color)| {
        red == green && green == blue && usize::from(*red) < colors.len()
    };
    match biomes.filter(|biomes| biomes.iter().all(is_index)) {
        _ if colors.is_empty() => Err(unusable(
            path,
            "it has no colours; write each as #rrggbb, or as three numbers to 255",
        )),
        Some(indices) => Ok(indices
            .iter()
            .map(|&(share, Color([index, ..]))| (share, colors[usize::from(index)]))
            .collect()),
        None => Ok(colors.iter().map(|&color| (1.0 / colors.len() as f32, color)).collect()),
    }
}

/// As `#rrggbb` anywhere, as bare hex on each line, or as a line or a bracket that starts with three numbers.
fn listed_colors(text: &str) -> Vec<Color> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '#');
    let marked: Vec<Color> =
        words.filter(|word| word.starts_with('#')).filter_map(|word| word.parse().ok()).collect();
    let of_piece = |piece: &str| {
        let mut numbers = piece
            .split([',', ' ', '\t'])
            .filter(|word| !word.trim().is_empty())
            .map(|word| word.trim().trim_end_matches([']', '}']).parse().ok());
        let triple = (|| Some(Color([numbers.next()??, numbers.next()??, numbers.next()??])))();
        triple.or(Some(piece.trim()).filter(|hex| hex.len() == 6).and_then(|hex| hex.parse().ok()))
    };
    let separator = if text.contains('[') { '[' } else { '\n' };
    if marked.is_empty() { text.split(separator).filter_map(of_piece).collect() } else { marked }
}

/// Angles in degrees, parted by anything.
pub(super) fn skyline(path: &Path) -> Result<Vec<f32>, Failure> {
    let text = decode(&read(path)?).0;
    let words = text.split(|letter: char| letter.is_whitespace() || ",;[]{}:".contains(letter));
    let angles: Vec<f32> = words.filter_map(|word| word.parse().ok()).collect();
    if angles.len() >= 2 && angles.iter().all(|angle| (-90.0..=90.0).contains(angle)) {
        Ok(angles)
    } else {
        Err(unusable(
            path,
            "it must hold two or more angles of the horizon, in degrees from -90 to 90",
        ))
    }
}
