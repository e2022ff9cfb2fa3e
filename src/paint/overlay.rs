//! See-through pictures that lie over a map, with a pixel for each sample.

use image::RgbaImage;

use super::palette::Palette;
use crate::base::color::Color;
use crate::base::grid::{Grid, Shape};
use crate::spec::{Scale, Trait};
use crate::terrain::{Custom, Field};

/// The most pixels along an overlay's longer side.
const LARGEST: usize = 1025;
/// Allowed ground is rare if it is less than one sample in this many.
const RARE: usize = 50;
/// The glow around rare ground reaches the map's width divided by this.
const GLOWS_ACROSS: usize = 250;
const CLEAR: [u8; 4] = [0; 4];

pub(crate) struct Overlay {
    pub picture: RgbaImage,
    /// What each colour stands for.
    pub key: Vec<(String, Color)>,
}

fn tinted(Color([red, green, blue]): Color, opacity: f32) -> [u8; 4] {
    [red, green, blue, (255.0 * opacity) as u8]
}

/// How many samples go to one pixel.
fn stride(shape: Shape) -> usize {
    shape.columns.max(shape.rows).div_ceil(LARGEST)
}

fn picture(shape: Shape, color: impl Fn(usize) -> [u8; 4] + Sync) -> RgbaImage {
    let open = shape.unwrapped();
    let [columns, rows] =
        [open.columns, open.rows].map(|samples| (samples - 1).div_ceil(stride(shape)) + 1);
    let pixels = Grid::from_index(shape, color);
    let size = Shape::flat(columns, rows);
    to_picture(if size == shape { pixels } else { pixels.nearest_resampled(size) })
}

/// With a wrapped grid's first column repeated at the east edge.
pub(crate) fn to_picture(pixels: Grid<[u8; 4]>) -> RgbaImage {
    let pixels = if pixels.shape().wrap { pixels.unwrapped() } else { pixels };
    let Shape { columns, rows, .. } = pixels.shape();
    RgbaImage::from_raw(columns as u32, rows as u32, pixels.values().as_flattened().to_vec())
        .expect("there is a pixel for each sample")
}

/// An even mix of the colours of the tags whose bits are set.
fn color_of_tags(bits: u32, tags: usize, palette: &Palette) -> Color {
    let mut mixed = Color::BLACK;
    let mut count = 0_u8;
    for tag in 0..tags {
        if (bits >> tag) & 1 == 1 {
            count += 1;
            mixed = mixed.mix(palette.category(tag), 1.0 / f32::from(count));
        }
    }
    mixed
}

impl Overlay {
    /// Where a pattern may go, as a rim around a veil through which the ground shows, and which is
    /// stronger where it is likelier. A thin strip or a lone sample gets a glow, or it would be too small to see.
    pub fn likelihood(field: &Grid<f32>, palette: &Palette) -> Self {
        let shape = field.shape();
        let allowed = field.values().iter().filter(|&&weight| weight > 0.0).count();
        let is_rare = RARE * allowed < shape.len();
        let radius =
            if is_rare { (shape.columns / GLOWS_ACROSS).max(1) } else { stride(shape) / 2 };
        let glow = field.dilated(radius);
        let beyond = glow.map(|weight| if weight > 0.0 { 0.0 } else { 1.0 }).dilated(stride(shape));
        let tints: [Color; 256] =
            std::array::from_fn(|step| palette.allowed.at(step as f32 / 255.0));
        let color = |sample: usize| {
            if glow[sample] == 0.0 {
                return CLEAR;
            }
            // Weights span orders of magnitude.
            let liking = glow[sample].sqrt().sqrt();
            let is_rim = field[sample] == 0.0 || beyond[sample] > 0.0;
            let opacity = match (is_rare, is_rim) {
                (true, _) => 0.3 + 0.4 * liking,
                (false, true) => 0.42,
                (false, false) => 0.06 + 0.14 * liking,
            };
            tinted(tints[usize::from((255.0 * liking) as u8)], opacity)
        };
        let key = [("May go here", 0.4), ("Likeliest", 1.0)]
            .map(|(name, liking)| (name.to_owned(), palette.allowed.at(liking)));
        Self { picture: picture(shape, color), key: key.to_vec() }
    }

    /// The samples of an area, on any grid that covers the map.
    pub fn of_area(area: &Grid<bool>, palette: &Palette) -> Self {
        let color = palette.allowed.at(0.6);
        Self {
            picture: picture(
                area.shape(),
                |sample| if area[sample] { tinted(color, 0.55) } else { CLEAR },
            ),
            key: vec![(String::new(), color)],
        }
    }

    /// A colour for each owner, who are numbered from 1.
    pub fn of_territories(owners: &Grid<u32>, palette: &Palette) -> Self {
        let color = |sample: usize| match owners[sample] {
            0 => CLEAR,
            owner => tinted(palette.category(owner as usize - 1), 0.5),
        };
        Self { picture: picture(owners.shape(), color), key: Vec::new() }
    }

    /// Where the ground has risen and where it has sunk.
    pub fn of_rise(rise: &Grid<f32>, palette: &Palette) -> Self {
        let (low, high) = rise.extent();
        let [up, down] = [0, 5].map(|number| palette.category(number));
        let greatest = high.max(-low).max(1e-6);
        let color = |sample: usize| {
            let hue = if rise[sample] > 0.0 { up } else { down };
            tinted(hue, 0.95 * (rise[sample].abs() / greatest).sqrt())
        };
        Self {
            picture: picture(rise.shape(), color),
            key: vec![
                (format!("Lower, by up to {:.1} m", (-low).max(0.0)), down),
                (format!("Higher, by up to {:.1} m", high.max(0.0)), up),
            ],
        }
    }

    /// One of the region's own fields, or a walk: clear where it is infinite, and for a share where it is 0.
    pub fn of_values(values: &Grid<f32>, custom: Custom, palette: &Palette) -> Self {
        let (low, high) = custom.extent;
        let (low, high) =
            if custom.is_a_share { (low.min(0.0), high.max(1.0)) } else { (low, high) };
        let position = |value: f32| (value - low) / (high - low).max(1e-9);
        let pixel = |sample: usize| match values[sample] {
            value if !value.is_finite() => CLEAR,
            value if custom.is_a_share => {
                tinted(palette.signal.at(position(value)), 0.75 * value.abs().min(1.0).sqrt())
            }
            value => tinted(palette.signal.at(position(value)), 0.7),
        };
        let step = |step: u8| {
            let share = f32::from(step) / 3.0;
            (custom.notation.show(low + (high - low) * share), palette.signal.at(share))
        };
        Self {
            picture: picture(values.shape(), pixel),
            key: (u8::from(custom.is_a_share)..4).map(step).collect(),
        }
    }

    /// A trait's field, clear wherever it has its default.
    pub fn of_trait(field: &Field, declared: &Trait, palette: &Palette) -> Self {
        let field = field.to_grid();
        let scale = &declared.scale;
        let (low, high) = field.extent();
        let color = |value: f32| match scale {
            Scale::Range { .. } => palette.signal.at((value - low) / (high - low).max(1e-9)),
            Scale::Levels { .. } => palette.category(value as usize),
            Scale::Tags(names) => color_of_tags(value as u32, names.len(), palette),
        };
        let mut values: Vec<f32> = match scale {
            Scale::Range { .. } => {
                (0..4_u8).map(|step| low + (high - low) * f32::from(step) / 3.0).collect()
            }
            Scale::Levels { names, .. } => (0..names.len()).map(|level| level as f32).collect(),
            Scale::Tags(names) => (0..names.len()).map(|bit| (1 << bit) as f32).collect(),
        };
        values.dedup();
        let entries = values
            .into_iter()
            .filter(|&value| value != declared.default)
            .map(|value| (scale.show(value), color(value)));
        let usual = (format!("{} (default)", scale.show(declared.default)), palette.plain);
        let pixel = |sample: usize| {
            if field[sample] == declared.default {
                CLEAR
            } else {
                tinted(color(field[sample]), 0.88)
            }
        };
        Self {
            picture: picture(field.shape(), pixel),
            key: [usual].into_iter().chain(entries).collect(),
        }
    }
}
