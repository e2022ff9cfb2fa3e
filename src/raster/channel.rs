//! Which of a file's channels hold the heights, and what suggests that the choice is wrong.

use std::collections::BTreeSet;

use super::file::{Channel, Header, Storage};
use super::roughness::{mean, probes, roughness};
use super::{Options, RasterError};
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::Grid;
use crate::base::words::suggest;
use crate::spec::{HeightEncoding, Word};

/// What programs call a channel of heights.
const HEIGHT_NAMES: [&str; 8] =
    ["height", "heights", "heightmap", "heightfield", "elevation", "elev", "altitude", "dem"];
/// Each colour's name and its letter in OpenEXR.
const COLORS: [[&str; 2]; 3] = [["red", "R"], ["green", "G"], ["blue", "B"]];
/// Channels that differ by less than this share of their span are one grey, as a JPEG's are.
const NEARLY_GREY: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice {
    One(usize),
    /// Red, green and blue.
    Color([usize; 3]),
}

/// The brightness of a colour (Rec. 709). A grey keeps its exact value.
pub(super) fn brightness(red: f32, green: f32, blue: f32) -> f32 {
    green + 0.2126 * (red - green) + 0.0722 * (blue - green)
}

/// The metres that an 8-bit colour stands for.
pub(super) fn decoded(encoding: HeightEncoding, [red, green, blue]: [f32; 3]) -> f32 {
    let number = f64::from(65_536.0 * red + 256.0 * green + blue);
    match encoding {
        HeightEncoding::TerrainRgb => (number / 10.0 - 10_000.0) as f32,
        HeightEncoding::Terrarium => (number / 256.0 - 32_768.0) as f32,
    }
}

/// The first channel that has one of these names, perhaps within a layer, as `rgba.R` has.
fn ending_in(channels: &[Channel], names: &[&str]) -> Option<usize> {
    channels.iter().position(|channel| {
        let own_name = channel.name.rsplit('.').next().unwrap_or_default();
        names.contains(&own_name)
    })
}

pub(super) fn alpha(channels: &[Channel]) -> Option<usize> {
    ending_in(channels, &["alpha", "A"])
}

fn colors(channels: &[Channel]) -> Option<[usize; 3]> {
    let [red, green, blue] = COLORS.map(|names| ending_in(channels, &names));
    Some([red?, green?, blue?])
}

/// A channel that its name, or its layer's, marks as heights.
pub(super) fn of_heights(channels: &[Channel]) -> Option<usize> {
    let in_layer = |name: &str| name.split('.').any(|part| HEIGHT_NAMES.contains(&part));
    let marked = |channel: &Channel| in_layer(&channel.name.to_lowercase());
    let first = channels.iter().position(marked)?;
    // A layer of colours starts with alpha or blue, and red is the one that is always used.
    let red = channels.iter().position(|channel| marked(channel) && channel.name.ends_with(".R"));
    Some(red.unwrap_or(first))
}

fn by_name(channels: &[Channel], name: &str) -> Option<usize> {
    let name = name.trim().to_lowercase();
    let has_name = |channel: &Channel| channel.name.to_lowercase() == name;
    let has_name_as_part =
        |channel: &Channel| channel.name.to_lowercase().split('.').any(|part| part == name);
    channels
        .iter()
        .position(has_name)
        .or_else(|| by_role(channels, &name))
        .or_else(|| channels.iter().position(has_name_as_part))
}

/// The channel that a colour's name, or a number counted from 1, stands for.
fn by_role(channels: &[Channel], role: &str) -> Option<usize> {
    let color = |names: &[&str]| ending_in(channels, names).or_else(|| lone_grey(channels));
    match role {
        "red" | "r" => color(&COLORS[0]),
        "green" | "g" => color(&COLORS[1]),
        "blue" | "b" => color(&COLORS[2]),
        "alpha" | "a" => alpha(channels),
        "grey" | "gray" => lone_grey(channels),
        number => {
            let index = number.parse::<usize>().ok()?.checked_sub(1)?;
            if index < channels.len() { Some(index) } else { None }
        }
    }
}

/// The grey channel of a file that has at most one other, such as alpha.
fn lone_grey(channels: &[Channel]) -> Option<usize> {
    if channels.len() > 2 {
        return None;
    }
    ending_in(channels, &["grey", "Y", "1"])
}

pub(super) fn choose(header: &Header, options: &Options) -> Result<Choice, RasterError> {
    let channels = &header.channels;
    if let Some(encoding) = options.encoding {
        let is_8_bit = matches!(header.storage, Storage::Levels { white: 255.0, .. });
        if is_8_bit && let Some(colors) = colors(channels) {
            return Ok(Choice::Color(colors));
        }
        let cause = format!("it is not 8-bit colour, as `{}` is", encoding.name());
        return Err(RasterError::new(cause, "remove `encoding`"));
    }
    if let Some(name) = &options.channel {
        if let Some(index) = by_name(channels, name) {
            return Ok(Choice::One(index));
        }
        let names = channels.iter().map(|channel| channel.name.as_str());
        return Err(RasterError::new(format!("it has no channel `{name}`"), suggest(name, names)));
    }
    if !options.is_mask
        && let Some(index) = of_heights(channels)
    {
        return Ok(Choice::One(index));
    }
    if let Some(colors) = colors(channels) {
        return Ok(Choice::Color(colors));
    }
    let red = ending_in(channels, &COLORS[0]);
    let luminance = ending_in(channels, &["Y"]);
    let not_alpha = channels.iter().position(|channel| channel.name != "A");
    Ok(Choice::One(red.or(luminance).or(not_alpha).unwrap_or(0)))
}

/// A warning if nothing says that the channel which was read is the one that was meant.
pub(super) fn doubt_about_one(path: &str, channels: &[Channel], read: usize) -> Option<Diagnostic> {
    let others =
        (0..channels.len()).filter(|&other| other != read && Some(other) != alpha(channels));
    let others: Vec<_> =
        others.take(8).map(|other| format!("`{}`", channels[other].name)).collect();
    if others.is_empty() || of_heights(channels) == Some(read) {
        return None;
    }
    let name = &channels[read].name;
    let message = format!("`{path}` has several channels, and `{name}` is read");
    let hint = format!("set `channel: {name}` if that is right; it also has {}", others.join(", "));
    Some(Diagnostic::warning(message).with_hint(hint))
}

/// A warning if a picture that is read as brightness is not grey.
pub(super) fn doubt_about_color(
    path: &str,
    planes: &[Grid<f32>; 3],
    storage: Storage,
    options: &Options,
) -> Option<Diagnostic> {
    let shape = planes[0].shape();
    let color = |index: usize| planes.each_ref().map(|plane| plane[index]);
    let span = planes.iter().map(Grid::extent).map(|(low, high)| high - low).fold(0.0, f32::max);
    let tint = |index: usize| {
        let [red, green, blue] = color(index);
        f64::from((red - green).abs().max((blue - green).abs()))
    };
    let usual_tint = mean(probes(shape).map(tint));
    let strongest_tint = (0..shape.len()).map(tint).fold(0.0, f64::max);
    let span = f64::from(span);
    let is_nearly_grey = usual_tint <= NEARLY_GREY * span && strongest_tint <= span / 2.0;
    if span == 0.0 || is_nearly_grey {
        return None;
    }
    let is_8_bit = matches!(storage, Storage::Levels { white: 255.0, .. });
    if is_8_bit
        && !options.is_mask
        && let Some(encoding) = likely_encoding(planes)
    {
        let message =
            format!("`{path}` is read as brightness, but its colours seem to encode metres");
        let hint = format!("set `encoding: {}`", encoding.name());
        return Some(Diagnostic::warning(message).with_hint(hint));
    }
    // Heights take many values, and a mask beside them takes few.
    let variety = |color: &usize| {
        let values = probes(shape).map(|index| planes[*color][index].to_bits());
        let (low, high) = planes[*color].extent();
        (values.collect::<BTreeSet<_>>().len(), low < high)
    };
    let likeliest = (0..3).rev().max_by_key(variety).unwrap_or(0);
    let message = format!("`{path}` is in colour, and its channels are mixed into one brightness");
    let hint = format!("to read one alone, set `channel: {}`", COLORS[likeliest][0]);
    Some(Diagnostic::warning(message).with_hint(hint))
}

/// An encoding under which every colour is a height on Earth, and the ground is no rougher than the
/// green channel alone.
fn likely_encoding(planes: &[Grid<f32>; 3]) -> Option<HeightEncoding> {
    /// In both encodings, green holds the middle byte, and a step of it is this many metres.
    fn green_step(encoding: HeightEncoding) -> f64 {
        f64::from(decoded(encoding, [0.0, 1.0, 0.0]) - decoded(encoding, [0.0; 3]))
    }
    let shape = planes[0].shape();
    let green_roughness = roughness(shape, |index| planes[1][index].into());
    // No red at all is 3,400 m under the sea or more, and far likelier to be a plain green picture.
    let (_, most_red) = planes[0].extent();
    let has_red = most_red > 0.0;
    HeightEncoding::ALL.iter().copied().find(|&encoding| {
        let height = |index: usize| {
            f64::from(decoded(encoding, planes.each_ref().map(|plane| plane[index])))
        };
        let is_on_earth = |index: usize| (-11_100.0..9_000.0).contains(&height(index));
        has_red
            && probes(shape).all(is_on_earth)
            && roughness(shape, height) <= (2.0 * green_roughness + 1.0) * green_step(encoding)
    })
}

/// A warning if the shape of a picture lies in its transparency, which is not read unless it is asked for.
pub(super) fn doubt_about_alpha(
    path: &str,
    values: &Grid<f32>,
    alpha: &Grid<f32>,
    options: &Options,
) -> Option<Diagnostic> {
    let (clearest, most_opaque) = alpha.extent();
    let (low, high) = values.extent();
    let is_hidden_paint =
        |index: usize| alpha[index] < most_opaque / 2.0 && values[index] > high / 2.0;
    let shows_through = options.is_mask && (0..alpha.shape().len()).any(is_hidden_paint);
    let has_shape_without_alpha = low < high && !shows_through;
    if clearest == most_opaque || has_shape_without_alpha {
        return None;
    }
    let message = format!("`{path}` is partly transparent, and its transparency is not read");
    Some(Diagnostic::warning(message).with_hint("to read that, set `channel: alpha`"))
}
