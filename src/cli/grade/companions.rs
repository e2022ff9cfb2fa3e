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
        checked_shape(width.max(2) as usize, height.max(2) as usize)?;
        Ok(())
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
    let pixel_at = |index: usize| {
        let (column, row) = shape.column_row(index);
        let x = nearest(column, shape.columns, picture.width());
        let y = nearest(row, shape.rows, picture.height());
        picture[(x, y)].0
    };
    let land = (0..shape.len()).filter(|&index| relief.height[index] > relief.sea_level);
    let biomes = shares(land.map(pixel_at));
    if biomes.len() > BIOMES {
        let why = "it has over 255 colours; give each biome one flat colour or index, in a PNG";
        return Err(unusable(path, why));
    }
    Ok(biomes)
}

/// Each colour with its share. In a picture, that is its share of the pixels. In a list, it is its share
/// of the land if `biomes` are indices into the list, and otherwise all the shares are equal.
pub(super) fn palette(
    path: &Path,
    biomes: Option<&[(f32, Color)]>,
) -> Result<Vec<(f32, Color)>, Failure> {
    let bytes = read(path)?;
    if image::guess_format(&bytes).is_ok() {
        return Ok(shares(picture(path, &bytes)?.pixels().map(|pixel| pixel.0)));
    }
    let colors = listed_colors(&decode(&bytes).0);
    if colors.is_empty() {
        let why = "it has no colours; write each as #rrggbb, or as three numbers to 255";
        return Err(unusable(path, why));
    }
    let is_index = |(_, Color([red, green, blue])): &(f32, Color)| {
        red == green && green == blue && usize::from(*red) < colors.len()
    };
    if let Some(biomes) = biomes
        && biomes.iter().all(is_index)
    {
        let colored =
            |&(share, Color([index, ..])): &(f32, Color)| (share, colors[usize::from(index)]);
        return Ok(biomes.iter().map(colored).collect());
    }
    let share = 1.0 / colors.len() as f32;
    Ok(colors.iter().map(|&color| (share, color)).collect())
}

/// As `#rrggbb` anywhere, as bare hex on each line, or as a line or a bracket that starts with three numbers.
fn listed_colors(text: &str) -> Vec<Color> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '#');
    let marked: Vec<Color> =
        words.filter(|word| word.starts_with('#')).filter_map(|word| word.parse().ok()).collect();
    if !marked.is_empty() {
        return marked;
    }
    let separator = if text.contains('[') { '[' } else { '\n' };
    let pieces = text.split(separator);
    pieces
        .filter_map(|piece| color_of_numbers(piece).or_else(|| color_of_bare_hex(piece)))
        .collect()
}

/// The colour of text that starts with three numbers.
fn color_of_numbers(text: &str) -> Option<Color> {
    let mut words = text.split([',', ' ', '\t']).map(str::trim).filter(|word| !word.is_empty());
    let mut channels = [0; 3];
    for channel in &mut channels {
        *channel = words.next()?.trim_end_matches([']', '}']).parse().ok()?;
    }
    Some(Color(channels))
}

fn color_of_bare_hex(text: &str) -> Option<Color> {
    let hex = text.trim();
    if hex.len() == 6 { hex.parse().ok() } else { None }
}

/// Angles in degrees, separated by spaces, punctuation or brackets.
pub(super) fn skyline(path: &Path) -> Result<Vec<f32>, Failure> {
    let text = decode(&read(path)?).0;
    let words = text.split(|letter: char| letter.is_whitespace() || ",;[]{}:".contains(letter));
    let angles: Vec<f32> = words.filter_map(|word| word.parse().ok()).collect();
    if angles.len() >= 2 && angles.iter().all(|angle| (-90.0..=90.0).contains(angle)) {
        return Ok(angles);
    }
    let why = "it must hold two or more angles of the horizon, in degrees from -90 to 90";
    Err(unusable(path, why))
}
