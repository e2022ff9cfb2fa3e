//! Files that are nothing but samples: `.r16`, `.raw` and `.r32`.
//!
//! Such a file cannot say how it is laid out. Ground is smooth, so a layout that turns it into noise
//! is not the right one, and that decides which hint is given.

use crate::base::diagnostic::Diagnostic;
use crate::base::files::Bytes;
use crate::base::grid::{Grid, Shape};
use crate::base::words::grouped;
use crate::raster::file::{Header, Pixels, RasterFile, SampleRect, Storage};
use crate::raster::roughness::noisiness;
use crate::raster::{Options, RasterError, checked_shape};
use crate::spec::{Endian, Word};

/// A layout this many times as noisy as another is taken for the wrong one.
const CLEARLY_WORSE: f64 = 3.0;
/// Layouts within this factor of the smoothest are all offered.
const AS_GOOD: f64 = 1.2;
/// The most that a likely heightmap is longer than it is wide.
const LONGEST: usize = 16;
/// Fewer samples than this say nothing about how smooth a layout is.
const FEWEST_TO_JUDGE: usize = 64;

/// Samples of `N` bytes each.
pub(super) struct Raw<const N: usize> {
    pub bytes: Bytes,
    pub shape: Shape,
    pub value: fn([u8; N]) -> f32,
}

impl<const N: usize> Pixels for Raw<N> {
    fn read(&self, _channel: usize, window: &SampleRect) -> Result<Grid<f32>, RasterError> {
        let samples = self.bytes.as_chunks().0;
        Ok(window.gather(self.shape, |index| (self.value)(samples[index])))
    }
}

pub(super) fn open_r16(bytes: &Bytes, options: &Options) -> Result<RasterFile, RasterError> {
    let shape = fit(bytes, 2, options)?;
    let value: fn([u8; 2]) -> f32 = match options.endian {
        Endian::Little => |pair| u16::from_le_bytes(pair).into(),
        Endian::Big => |pair| u16::from_be_bytes(pair).into(),
    };
    let header = Header::new(shape, Storage::Levels { bits: 16, white: 65_535.0 });
    Ok(RasterFile { header, pixels: Box::new(Raw { bytes: bytes.clone(), shape, value }) })
}

pub(super) fn open_r32(bytes: &Bytes, options: &Options) -> Result<RasterFile, RasterError> {
    let shape = fit(bytes, 4, options)?;
    let value = match options.endian {
        Endian::Little => f32::from_le_bytes,
        Endian::Big => f32::from_be_bytes,
    };
    let header = Header::new(shape, Storage::Floats);
    Ok(RasterFile { header, pixels: Box::new(Raw { bytes: bytes.clone(), shape, value }) })
}

/// One way of reading the bytes.
#[derive(Clone, Copy)]
struct RawLayout {
    shape: Shape,
    sample_bytes: usize,
    channels: usize,
    endian: Endian,
}

impl RawLayout {
    fn grey(shape: Shape, sample_bytes: usize, endian: Endian) -> Self {
        Self { shape, sample_bytes, channels: 1, endian }
    }

    /// The noisiness of the first channel. A float's bits rise with its size, so they serve in its place.
    fn noisiness(self, bytes: &[u8]) -> f64 {
        noisiness(self.shape, |index| {
            let sample = &bytes[index * self.channels * self.sample_bytes..][..self.sample_bytes];
            let append = |number: f64, &byte: &u8| number * 256.0 + f64::from(byte);
            match self.endian {
                Endian::Big => sample.iter().fold(0.0, append),
                Endian::Little => sample.iter().rev().fold(0.0, append),
            }
        })
    }

    /// The likely shapes of one channel with this many samples, the squarest first.
    fn of_every_shape(count: usize, sample_bytes: usize, endian: Endian) -> Vec<Self> {
        let shorter = (2..=count.isqrt()).rev().take_while(|&side| count / side <= LONGEST * side);
        let sides = shorter.filter(|&side| count.is_multiple_of(side));
        let mut layouts = Vec::new();
        for side in sides {
            layouts.push(Self::grey(Shape::flat(count / side, side), sample_bytes, endian));
            layouts.push(Self::grey(Shape::flat(side, count / side), sample_bytes, endian));
        }
        layouts
    }

    fn size(self) -> String {
        format!("{} × {}", self.shape.columns, self.shape.rows)
    }
}

/// A warning if another byte order or another width gives far smoother ground.
pub(in crate::raster) fn doubt(
    path: &str,
    bytes: &[u8],
    shape: Shape,
    options: &Options,
) -> Option<Diagnostic> {
    if shape.len() < FEWEST_TO_JUDGE {
        return None;
    }
    let own = RawLayout::grey(shape, bytes.len() / shape.len(), options.endian);
    let limit = own.noisiness(bytes) / CLEARLY_WORSE;
    let other_end = if options.endian == Endian::Big { Endian::Little } else { Endian::Big };
    let turned = RawLayout { endian: other_end, ..own };
    let hint = if turned.noisiness(bytes) < limit {
        format!("its bytes seem to be in the other order; set `endian: {}`", other_end.name())
    } else {
        let others = RawLayout::of_every_shape(shape.len(), own.sample_bytes, options.endian);
        let scored = others.into_iter().map(|layout| (layout.noisiness(bytes), layout));
        let (noise, best) = scored.min_by(|a, b| a.0.total_cmp(&b.0))?;
        if noise >= limit {
            return None;
        }
        format!("it seems to be {}; set `columns: {}`", best.size(), best.shape.columns)
    };
    let hint = if options.is_mask { "save the mask as a PNG".to_owned() } else { hint };
    Some(Diagnostic::warning(format!("`{path}` reads as noise")).with_hint(hint))
}

/// The shape of the samples, or an error that says which layouts would fit.
fn fit(bytes: &[u8], sample_bytes: usize, options: &Options) -> Result<Shape, RasterError> {
    let count = bytes.len() / sample_bytes;
    let columns = options.columns.unwrap_or(count.isqrt()).max(1);
    let rows = count / columns;
    let uses_every_byte = columns * rows * sample_bytes == bytes.len();
    if uses_every_byte && (options.columns.is_some() || columns == rows) {
        // The limit on size applies to what is left after a crop.
        if options.crop.is_some() && columns.min(rows) >= 2 {
            return Ok(Shape::flat(columns, rows));
        }
        return checked_shape(columns, rows);
    }
    let wanted = match options.columns {
        Some(columns) => format!("rows of {columns}"),
        None => "a square of".to_owned(),
    };
    let length = grouped(bytes.len());
    let cause = format!("its {length} bytes do not make {wanted} {}-bit samples", 8 * sample_bytes);
    Err(RasterError::new(cause, fitting_layouts(bytes, sample_bytes, options.endian)))
}

/// A layout that the file's length allows.
struct Candidate {
    noise: f64,
    hint: String,
}

fn least_noise(candidates: &[Candidate]) -> f64 {
    candidates.iter().map(|candidate| candidate.noise).fold(f64::INFINITY, f64::min)
}

/// A hint that names the smoothest of the layouts that the file's length allows.
fn fitting_layouts(bytes: &[u8], sample_bytes: usize, endian: Endian) -> String {
    /// The bytes in a sample, the number of channels, and what to say about them.
    const SQUARES: [(usize, usize, &str); 6] = [
        (1, 1, "8-bit samples; save it as 16-bit"),
        (1, 3, "three 8-bit channels; save it as a PNG, or as one 16-bit channel"),
        (2, 1, "16-bit samples; name it .r16"),
        (4, 1, "floats; name it .r32"),
        (1, 4, "four 8-bit channels; save it as a PNG, or as one 16-bit channel"),
        (2, 3, "three 16-bit channels; save it as a PNG, or as one channel"),
    ];
    let mut found = Vec::new();
    for (other_bytes, channels, words) in SQUARES {
        let side = (bytes.len() / (other_bytes * channels)).isqrt();
        let fits = side >= 2 && side * side * other_bytes * channels == bytes.len();
        if fits && (other_bytes, channels) != (sample_bytes, 1) {
            let shape = Shape::flat(side, side);
            let layout = RawLayout { shape, sample_bytes: other_bytes, channels, endian };
            let hint = format!("it would be {} as {words}", layout.size());
            found.push(Candidate { noise: layout.noisiness(bytes), hint });
        }
    }
    // A square is far likelier than any one oblong, so an oblong must be clearly smoother than it.
    let squares_best = least_noise(&found);
    let count = bytes.len() / sample_bytes;
    if bytes.len().is_multiple_of(sample_bytes) {
        for layout in RawLayout::of_every_shape(count, sample_bytes, endian) {
            let noise = layout.noisiness(bytes);
            if noise * CLEARLY_WORSE <= squares_best {
                let columns = layout.shape.columns;
                let hint = format!("it would be {}; set `columns: {columns}`", layout.size());
                found.push(Candidate { noise, hint });
            }
        }
    }
    let best = least_noise(&found);
    found.retain(|candidate| candidate.noise <= best * AS_GOOD);
    if found.is_empty() {
        let side = count.isqrt() + 1;
        let expected = grouped(side * side * sample_bytes);
        return format!("it may be cut short: {side} × {side} takes {expected} bytes");
    }
    let hints: Vec<String> = found.into_iter().take(4).map(|candidate| candidate.hint).collect();
    hints.join("; or ")
}
