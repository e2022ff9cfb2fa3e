use std::io::Cursor;

use image::{GrayImage, ImageBuffer, Luma, Rgba, RgbaImage};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, colortype};
use tiff::tags::Tag;

use super::*;

fn read(path: &str, bytes: &[u8]) -> Raster {
    decode(path, bytes, RawLayout::default()).unwrap()
}

#[test]
fn sixteen_bits_stay_sixteen_bits() {
    let samples = vec![0_u16, 1, 32_769, 65_535];
    let png = encode_png(ImageBuffer::<Luma<u16>, _>::from_raw(2, 2, samples.clone()).unwrap());
    let little: Vec<u8> = samples.iter().flat_map(|value| value.to_le_bytes()).collect();
    let big: Vec<u8> = samples.iter().flat_map(|value| value.to_be_bytes()).collect();
    let big = decode("a.raw", &big, RawLayout { columns: None, endian: Endian::Big }).unwrap();
    for raster in [read("a.PNG", &png), read("a.R16", &little), big] {
        assert_eq!(raster.values.map(|value| (value * 65_535.0).round() as u16).values(), samples);
    }
}

#[test]
fn grey_in_colour_and_jpeg_read_as_grey() {
    let grey = GrayImage::from_fn(16, 16, |x, y| Luma([(8 * x + y) as u8]));
    let colour = RgbaImage::from_fn(16, 16, |x, y| {
        let v = grey[(x, y)][0];
        Rgba([v, v, v, 7])
    });
    let mut jpeg = Cursor::new(Vec::new());
    grey.write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    let expected = read("a.png", &encode_png(grey)).values;
    assert_eq!(read("a.png", &encode_png(colour)).values, expected);
    let lossy = read("misnamed.png", jpeg.get_ref()).values;
    assert!(lossy.values().iter().zip(expected.values()).all(|(a, b)| (a - b).abs() < 0.02));
}

#[test]
fn a_geotiff_in_degrees_gives_metres_and_fills_its_gaps() {
    for compression in [Compression::Lzw, Compression::Deflate(DeflateLevel::Fast)] {
        let mut bytes = Cursor::new(Vec::new());
        let mut tiff = TiffEncoder::new(&mut bytes).unwrap().with_compression(compression);
        let mut image = tiff.new_image::<colortype::Gray32Float>(3, 2).unwrap();
        let tags = image.encoder();
        tags.write_tag(Tag::ModelPixelScaleTag, &[0.001, 0.001, 0.0][..]).unwrap();
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 10.0, 60.001, 0.0][..]).unwrap();
        tags.write_tag(Tag::GeoKeyDirectoryTag, &[1_u16, 1, 0, 1, 1024, 0, 1, 2][..]).unwrap();
        tags.write_tag(Tag::GdalNodata, "-9999").unwrap();
        image.write_data(&[-4.5, -9999.0, 20.0, 5.0, 6.0, 7.0]).unwrap();

        let raster = read("a.tif", bytes.get_ref());
        let (across, down) = raster.cell.unwrap();
        assert!((across - 55.66).abs() < 1e-6 && (down - 111.32).abs() < 1e-6);
        assert_eq!(
            (raster.filled, raster.values[0], raster.values.extent()),
            (1, -4.5, (-4.5, 20.0))
        );
    }
}

#[test]
fn an_rgb_exr_keeps_its_floats_and_its_rows() {
    use exr::prelude::{Image, SpecificChannels, Vec2, WritableImage};
    let pixel = |Vec2(x, y): Vec2<usize>| {
        let v = x as f32 + 100.5 * y as f32;
        (v, v, v)
    };
    let mut bytes = Cursor::new(Vec::new());
    Image::from_channels((2, 2), SpecificChannels::rgb(pixel))
        .write()
        .to_buffered(&mut bytes)
        .unwrap();
    assert_eq!(read("a.exr", bytes.get_ref()).values.values(), [0.0, 1.0, 100.5, 101.5]);
}

#[test]
fn an_ascii_grid_reads_in_any_case_and_with_decimal_commas() {
    let raster = read("a.asc", b"NCOLS 2\r\nnrows 2\r\nCellSize 10\r\n1,5 2\r\n3 4\r\n");
    assert_eq!(
        (raster.values.values(), raster.cell),
        (&[1.5, 2.0, 3.0, 4.0][..], Some((10.0, 10.0)))
    );
    let vast = decode("a.asc", b"ncols 2 nrows 2 cellsize 1e305 1 2 3 4", RawLayout::default());
    assert!(vast.unwrap_err().cause.contains("its cells are 1.000e305"));
    let bad = decode("a.asc", b"ncols 2\nnrows 2\n1 2\n3 x", RawLayout::default());
    assert_eq!(bad.unwrap_err().cause, "`x` on line 4 is not a number");
}

#[test]
fn a_raw_file_of_the_wrong_length_says_what_would_fit() {
    let error = decode("a.r16", &vec![0; 2 * 513 * 257], RawLayout::default()).unwrap_err();
    assert!(error.hint.contains("513 × 257"), "{}", error.hint);
    let floats = decode("a.raw", &vec![0; 4 * 65 * 65], RawLayout::default()).unwrap_err();
    assert!(floats.hint.contains("65 × 65 as floats"), "{}", floats.hint);
}

#[test]
fn files_cut_short_are_errors() {
    let png = encode_png(GrayImage::from_fn(32, 32, |x, y| Luma([(x * y) as u8])));
    for (path, bytes) in [
        ("a.png", &png[..60]),
        ("a.tif", b"II*\0\x08"),
        ("a.exr", b"v/1\x01"),
        ("a.hgt", b""),
        ("a.r32", b"abc"),
        ("a.txt", b"hello"),
    ] {
        assert!(decode(path, bytes, RawLayout::default()).is_err(), "{path}");
    }
}

#[test]
fn smoothing_restores_a_ramp_without_leaving_its_steps() {
    let steps = Grid::from_fn(Shape::flat(96, 8), |column, _| (column as f32 / 8.0).round());
    let smooth = without_steps(&steps, 1.0);
    assert!(
        (24..72)
            .all(|column| (smooth.at(column + 1, 4) - smooth.at(column, 4) - 0.125).abs() < 0.05)
    );
    assert!((0..steps.shape().len()).all(|index| (smooth[index] - steps[index]).abs() <= 0.5));
}

/// Each outside file has the size, the extremes and two samples off its axes of symmetry
/// that independent readers give.
#[test]
#[ignore = "needs the outside heightmaps, in the folder that LANDWRIGHT_DATA names"]
fn outside_files_decode_as_their_sources_say() {
    let folder = std::path::PathBuf::from(std::env::var("LANDWRIGHT_DATA").unwrap());
    for line in include_str!("outside_files.txt").lines().filter(|line| !line.starts_with('#')) {
        let (path, numbers) = line.split_once(' ').unwrap();
        let expected: Vec<f32> = numbers.split(' ').map(|word| word.parse().unwrap()).collect();
        let values = read(path, &std::fs::read(folder.join(path)).unwrap()).values;
        let (Shape { columns, rows, .. }, (low, high)) = (values.shape(), values.extent());
        let probe = |column: usize, row: usize| values.at(column as isize, row as isize);
        let heights =
            [low, high, probe(columns * 5 / 6, rows * 2 / 5), probe(columns * 3 / 5, rows * 2 / 3)];
        assert_eq!([columns as f32, rows as f32], expected[..2], "{path}");
        for (found, wanted) in heights.into_iter().zip(&expected[2..]) {
            assert!(
                (found - wanted).abs() < 2e-6 * wanted.abs().max(1.0),
                "{path}: {found} is not {wanted}"
            );
        }
    }
}
