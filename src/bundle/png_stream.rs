//! Writes a PNG a row at a time, so that no whole picture is held in memory.

use std::io::{self, Write};

use png::{BitDepth, ColorType, DeflateCompression, StreamWriter, Writer};

use crate::base::grid::Shape;

#[derive(Clone, Copy)]
pub(super) enum Pixels {
    Grey8,
    /// Each sample has its high byte first.
    Grey16,
    Rgb,
    Rgba,
}

/// Writes the header. The pixels go to [`rows`], and both must then be finished.
pub(super) fn begin<W: Write>(file: W, shape: Shape, pixels: Pixels) -> io::Result<Writer<W>> {
    let (color, depth) = match pixels {
        Pixels::Grey8 => (ColorType::Grayscale, BitDepth::Eight),
        Pixels::Grey16 => (ColorType::Grayscale, BitDepth::Sixteen),
        Pixels::Rgb => (ColorType::Rgb, BitDepth::Eight),
        Pixels::Rgba => (ColorType::Rgba, BitDepth::Eight),
    };
    let mut encoder = png::Encoder::new(file, shape.columns as u32, shape.rows as u32);
    encoder.set_color(color);
    encoder.set_depth(depth);
    // Heights, colours and normals are too noisy to gain much by a search for repeats.
    let is_noisy = matches!(pixels, Pixels::Rgb | Pixels::Grey16);
    encoder.set_deflate_compression(if is_noisy {
        DeflateCompression::FdeflateUltraFast
    } else {
        DeflateCompression::Level(2)
    });
    encoder.set_filter(png::Filter::Adaptive);
    Ok(encoder.write_header()?)
}

pub(super) fn rows<W: Write>(picture: &mut Writer<W>) -> io::Result<StreamWriter<'_, W>> {
    Ok(picture.stream_writer_with_size(1 << 16)?)
}

/// `bytes_of_row` is asked for each row in turn, from the top.
pub(super) fn write(
    file: &mut dyn Write,
    shape: Shape,
    pixels: Pixels,
    mut bytes_of_row: impl FnMut(usize) -> Vec<u8>,
) -> io::Result<()> {
    let mut picture = begin(file, shape, pixels)?;
    let mut rows = rows(&mut picture)?;
    for row in 0..shape.rows {
        rows.write_all(&bytes_of_row(row))?;
    }
    rows.finish()?;
    Ok(picture.finish()?)
}
