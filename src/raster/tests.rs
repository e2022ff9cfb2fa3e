use std::io::Cursor;

use image::{GrayImage, ImageBuffer, Luma, Rgba, RgbaImage};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, colortype};
use tiff::tags::Tag;

use super::*;

fn read(path: &str, bytes: &[u8]) -> Raster {
    decode(path, bytes, &Options::default()).unwrap()
}

#[test]
fn sixteen_bits_stay_sixteen_bits() {
    let samples = vec![0_u16, 1, 32_769, 65_535];
    let png = encode_png(ImageBuffer::<Luma<u16>, _>::from_raw(2, 2, samples.clone()).unwrap());
    let little: Vec<u8> = samples.iter().flat_map(|value| value.to_le_bytes()).collect();
    let big: Vec<u8> = samples.iter().flat_map(|value| value.to_be_bytes()).collect();
    let big =
        decode("a.raw", &big, &Options { endian: Endian::Big, ..Options::default() }).unwrap();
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
    let vast = decode("a.asc", b"ncols 2 nrows 2 cellsize 1e305 1 2 3 4", &Options::default());
    assert!(vast.unwrap_err().cause.contains("its cells are 1.000e305"));
    let bad = decode("a.asc", b"ncols 2\nnrows 2\n1 2\n3 x", &Options::default());
    assert_eq!(bad.unwrap_err().cause, "`x` on line 4 is not a number");
}

#[test]
fn a_raw_file_of_the_wrong_length_says_what_would_fit() {
    let error = decode("a.r16", &vec![0; 2 * 513 * 257], &Options::default()).unwrap_err();
    assert!(error.hint.contains("513 × 257"), "{}", error.hint);
    let floats = decode("a.raw", &vec![0; 4 * 65 * 65], &Options::default()).unwrap_err();
    assert!(floats.hint.contains("65 × 65 as floats"), "{}", floats.hint);
}

/// Smooth, and unlike itself under any turn or mirror.
fn ground(columns: usize, rows: usize) -> Vec<u16> {
    let height = |x: f32, z: f32| {
        20_000.0 + 9000.0 * (0.11 * x).sin() * (0.07 * z).cos() + 83.0 * x + 31.0 * z
    };
    (0..columns * rows)
        .map(|at| height((at % columns) as f32, (at / columns) as f32) as u16)
        .collect()
}

fn little_endian(samples: &[u16]) -> Vec<u8> {
    samples.iter().flat_map(|sample| sample.to_le_bytes()).collect()
}

fn hints(raster: &Raster) -> String {
    Vec::from_iter(raster.remarks.iter().filter_map(|remark| remark.hint.clone())).join("\n")
}

#[test]
fn a_raw_file_that_reads_as_noise_names_the_key_that_mends_it() {
    let square = ground(64, 64);
    assert_eq!(hints(&read("a.r16", &little_endian(&square))), "");
    let big = Vec::from_iter(square.iter().flat_map(|sample| sample.to_be_bytes()));
    assert!(hints(&read("a.r16", &big)).ends_with("`endian: big`"));
    let floats =
        Vec::from_iter(square.iter().flat_map(|&sample| (f32::from(sample) / 7.0).to_be_bytes()));
    assert!(hints(&read("a.r32", &floats)).ends_with("`endian: big`"));
    assert!(hints(&read("a.r16", &little_endian(&ground(128, 32)))).ends_with("`columns: 128`"));

    // Eight bits in either byte are as smooth one way as the other.
    let coarse = Vec::from_iter(square.iter().map(|sample| sample & 0xff00));
    assert_eq!(hints(&read("a.r16", &little_endian(&coarse))), "");
}

#[test]
fn the_hint_for_a_raw_file_of_another_layout_is_the_true_one() {
    let hint = |bytes: &[u8]| decode("a.raw", bytes, &Options::default()).unwrap_err().hint;
    assert_eq!(hint(&little_endian(&ground(48, 80))), "it would be 48 × 80; set `columns: 48`");
    let colors = ground(40, 40).into_iter().flat_map(|sample| [(sample >> 8) as u8; 3]);
    let hint = hint(&Vec::from_iter(colors));
    assert!(
        hint.starts_with("it would be 40 × 40 as three 8-bit") && !hint.contains("columns"),
        "{hint}"
    );
}

#[test]
fn a_narrow_srtm_tile_has_twice_as_many_rows_as_columns() {
    let heights = (0..3601_i16).flat_map(|row| [row.to_be_bytes(); 1801]);
    let raster = read("N59E010.hgt", Vec::from_iter(heights).as_flattened());
    let (across, down) = raster.cell.unwrap();
    assert_eq!(
        (raster.values.shape(), raster.values.at(1800, 3600)),
        (Shape::flat(1801, 3601), 3600.0)
    );
    assert!((across - 31.388).abs() < 1e-3 && (down - 30.922).abs() < 1e-3, "{across} {down}");
}

#[test]
fn a_list_of_points_is_read_in_any_order_and_with_any_separator() {
    for (path, text) in [
        ("a.xyz", "10 0 4\n15 0 5.5\n20 0 6\n10 5 1\n15 5 2\n20 5 3\n"),
        ("a.csv", "X,Y,Z\r\n20,5,3\r\n10,0,4\r\n15,0,5.5\r\n20,0,6\r\n10,5,1\r\n15,5,2\r\n"),
        (
            "a.csv",
            "Survey\nid,Height,Lat,Lon\nA,1,5,10\nB,2,5,15\nC,3,5,20\n,,,\nD,4,0,10\nE,5.5,0,15\nF,6,0,20",
        ),
        ("a.txt", "10,0;5;1\n10;0;4\n15;5;2\n15;0;5,5\n20;5;3\n20;0;6"),
        ("a.asc", "# survey\n10\t5\t1\n15\t5\t2\n20\t5\t3\n\n10\t0\t4\n15\t0\t5,5\n20\t0\t6"),
    ] {
        let raster = read(path, text.as_bytes());
        assert_eq!(raster.values.values(), [1.0, 2.0, 3.0, 4.0, 5.5, 6.0], "{path}");
        assert_eq!(raster.cell, Some((5.0, 5.0)), "{path}");
    }
    assert_eq!(read("a.xyz", b"0 0 1\n1 0 1\n0 1 1").filled, 1);
    let scattered = decode("a.xyz", b"0 0 1\n1 7 1\n2.4 3 1\n9 1.3 1", &Options::default());
    assert!(scattered.unwrap_err().cause.contains("even grid"));
}

#[test]
fn a_grid_and_a_picture_are_known_by_their_contents_and_anything_else_gets_the_list() {
    assert_eq!(read("a.dem", b"ncols 2\nnrows 2\n1 2 3 4").values.values(), [1.0, 2.0, 3.0, 4.0]);
    let grey = GrayImage::from_fn(4, 4, |x, y| Luma([(60 * x + y) as u8]));
    for format in [image::ImageFormat::Bmp, image::ImageFormat::WebP] {
        let mut bytes = Cursor::new(Vec::new());
        grey.write_to(&mut bytes, format).unwrap();
        assert_eq!(
            read("a.x", bytes.get_ref()).values,
            read("a.png", &encode_png(grey.clone())).values
        );
    }
    let unknown = decode("a.bt", b"binterr1.3\0\0", &Options::default()).unwrap_err();
    assert!(unknown.hint.contains("tif, tiff, exr"), "{}", unknown.hint);
}

#[test]
fn metres_in_colours_are_suggested_and_then_read() {
    let metres =
        Vec::from_iter(ground(48, 48).into_iter().map(|sample| f32::from(sample / 32) - 700.0));
    type Encode = fn(f32) -> f32;
    let encodings: [(HeightEncoding, &str, Encode); 2] = [
        (HeightEncoding::TerrainRgb, "terrain_rgb", |metres| (metres + 10_000.0) * 10.0),
        (HeightEncoding::Terrarium, "terrarium", |metres| (metres + 32_768.0) * 256.0),
    ];
    for (encoding, name, encode) in encodings {
        let png = encode_png(RgbaImage::from_fn(48, 48, |x, y| {
            let [_, red, green, blue] =
                (encode(metres[(48 * y + x) as usize]) as u32).to_be_bytes();
            Rgba([red, green, blue, 255])
        }));
        assert_eq!(hints(&read("a.png", &png)), format!("set `encoding: {name}`"));
        let raster =
            decode("a.png", &png, &Options { encoding: Some(encoding), ..Options::default() })
                .unwrap();
        assert_eq!((raster.values.values(), hints(&raster)), (&metres[..], String::new()));
    }
}

#[test]
fn an_exr_s_channel_is_the_one_named_for_heights_or_the_one_asked_for() {
    use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};
    let exr = |channels: &[(&str, [f32; 4])]| {
        let channel = |&(name, values): &(&str, [f32; 4])| {
            AnyChannel::new(name, FlatSamples::F32(values.into()))
        };
        let mut bytes = Cursor::new(Vec::new());
        let channels = AnyChannels::sort(channels.iter().map(channel).collect());
        Image::from_channels((2, 2), channels).write().to_buffered(&mut bytes).unwrap();
        bytes.into_inner()
    };
    let with = |bytes: &[u8], options: Options| {
        decode("a.exr", bytes, &options).map(|raster| raster.values[0])
    };
    let channel = |name: &str| Options { channel: Some(name.to_owned()), ..Options::default() };
    let heights = [100.0, 200.0, 300.0, 450.0];
    let other = [1.0, 0.0, 0.0, 1.0];

    let named = exr(&[("flow", other), ("Height", heights)]);
    assert_eq!(with(&named, channel("flow")), Ok(1.0));
    let named = exr(&[("flow", other), ("height", heights)]);
    assert_eq!(with(&named, Options::default()), Ok(100.0));
    assert_eq!(with(&named, Options { reading: Reading::First, ..Options::default() }), Ok(1.0));
    assert_eq!(with(&named, channel("flw")).unwrap_err().hint, "did you mean `flow`?");

    let packed = exr(&[("R", other), ("G", heights), ("B", [0.0; 4])]);
    assert!(hints(&read("a.exr", &packed)).ends_with("`channel: green`"));
    assert_eq!(with(&packed, channel("green")), Ok(100.0));
    assert!(
        hints(&read("a.exr", &exr(&[("first", other), ("second", heights)]))).contains("`second`")
    );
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
        assert!(decode(path, bytes, &Options::default()).is_err(), "{path}");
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
        let Shape { columns, rows, .. } = values.shape();
        let (low, high) = values.extent();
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
