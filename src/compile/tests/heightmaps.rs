//! Heightmaps as surveys and terrain tools store them. `tests/heightmaps` has the same ground in each way.

use image::{ImageBuffer, Luma, Rgba, RgbaImage};

use super::*;
use crate::base::grid::{Grid, Shape};
use crate::disk::Folder;
use crate::raster::encode_png;

fn surveys() -> Folder {
    Folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/heightmaps").into())
}

fn truth() -> Grid<f32> {
    let bytes = surveys().read("truth.r32", 1 << 20).unwrap();
    let heights = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes);
    Grid::from_values(Shape::flat(41, 33), heights.collect())
}

fn region(keys: &str) -> String {
    format!("meta: {{name: t}}\nterrain: {{layers: [{{id: a, kind: heightmap, {keys}}}]}}")
}

/// Of samples outside the gap that some files have.
fn largest_error(world: &World, expected: &Grid<f32>) -> f32 {
    let heights = &world.ground.relief().height;
    assert_eq!(heights.shape(), expected.shape());
    let is_given = |&index: &usize| !matches!(heights.shape().column_row(index), (0..16, 16..32));
    let errors =
        (0..heights.shape().len()).filter(is_given).map(|at| (heights[at] - expected[at]).abs());
    errors.fold(0.0, f32::max)
}

#[test]
fn every_way_of_storing_a_survey_gives_the_same_ground() {
    // Each with whether the first release misread it, and whether it has the gap.
    for (keys, was_misread, has_gap) in [
        ("path: scaled.tif", true, false),
        ("path: feet_by_code.tif", true, false),
        ("path: feet_plan.tif, unit: ftUS", false, false),
        ("path: feet.asc", true, false),
        ("path: band_unit.tif", true, false),
        ("path: mercator.tif", true, false),
        ("path: own_mercator.tif", true, false),
        ("path: plate_carree.tif", true, false),
        ("path: turned.tif", true, false),
        ("path: upside_down.tif", true, false),
        ("path: degrees_no_crs.tif", true, false),
        ("path: world_file.tif", true, false),
        ("path: described.png", true, false),
        ("path: bands.tif", true, false),
        ("path: bands.tif, channel: 2", false, false),
        ("path: zstd.tif", false, false),
        ("path: lerc.tif", false, false),
        ("path: tiled_lzw.tif", false, false),
        ("path: sparse.tif", true, true),
        ("path: alpha.tif", true, true),
        ("path: mask_band.tif", true, true),
        ("path: mask_file.tif", true, true),
        ("path: undeclared.tif, nodata: -9999", false, true),
    ] {
        let (world, said) = compiled(&region(keys), surveys());
        let world = world.unwrap_or_else(|| panic!("{keys}: {said}"));
        assert!(largest_error(&world, &truth()) < 0.01, "{keys}");
        assert!((world.ground.lattice().cell - 40.0).abs() < 0.01, "{keys}");
        assert!(
            world.ground.relief().extent.0 > 100.0 && !said.contains("warning"),
            "{keys}: {said}"
        );
        assert_eq!(said.contains("`reading: 1`"), was_misread, "{keys}: {said}");
        assert_eq!(said.contains("256 samples with no data"), has_gap, "{keys}: {said}");
    }
}

#[test]
fn what_is_in_doubt_gets_a_message_that_names_the_key() {
    for (keys, words) in [
        ("path: feet_plan.tif", "`unit: us_feet`"),
        ("path: undeclared.tif", "`nodata: -9999`"),
        ("path: degrees_no_crs.tif", "`terrain.size`"),
        ("path: turned.tif", "turned 25° clockwise"),
        ("path: lzma.tif", "compressed with LZMA, which cannot be read; save it with Deflate"),
        ("path: zstd.tif, crop: [30, 0, 12, 9]", "beyond its 41 × 33 samples"),
        ("path: zstd.tif, encoding: terrarium", "not 8-bit colour"),
        ("path: scaled.tif, reading: 1, nodata: 5", "does not know `nodata`"),
        ("path: '*.hgt'", "no file matches"),
        ("path: [zstd.tif, mercator.tif]", "another coordinate system"),
    ] {
        let said = compiled(&region(keys), surveys()).1;
        assert!(said.contains(words), "{keys}: {said}");
    }
    let below = MemoryFiles::default().with("a.asc", "ncols 2 nrows 2 -90 -80 -70 -60");
    assert!(compiled(&region("path: a.asc"), below).1.contains("set `terrain.sea_level` to -91"));
}

#[test]
fn a_correction_is_told_only_where_it_changes_the_world() {
    let said = |text: &str| compiled(text, surveys()).1;
    assert_eq!(said(&region("path: scaled.tif, reading: 2")), "");
    let sized = region("path: mercator.tif").replace("{layers", "{size: [900, 700], layers");
    assert_eq!(said(&sized), "");
}

#[test]
fn a_crop_is_counted_from_the_north_west_of_the_map() {
    let whole = truth();
    let part = |row_of: fn(usize) -> usize| {
        Grid::from_fn(Shape::flat(20, 10), |column, row| whole.row(row_of(row))[column + 17])
    };
    for path in ["tiled_lzw.tif", "upside_down.tif", "feet.asc", "described.png", "mask_band.tif"] {
        for (keys, expected) in [
            ("crop: [17, 9, 20, 10]", part(|row| row + 9)),
            ("crop: {column: 17, row: 23, columns: 20}, flip: true", part(|row| 9 - row)),
        ] {
            let (world, said) = compiled(&region(&format!("path: {path}, {keys}")), surveys());
            let world = world.unwrap_or_else(|| panic!("{said}"));
            assert!(largest_error(&world, &expected) < 0.01, "{path}, {keys}");
            assert!((world.ground.lattice().width() - 760.0).abs() < 0.1);
        }
    }
}

#[test]
fn a_crop_does_not_change_what_the_numbers_mean() {
    // Only its summit is over 9,000, so the whole is a picture, and a corner alone might be metres.
    let files = MemoryFiles::default()
        .with("a.png", png(&truth().map(|height| 20.0 * height)))
        .with("a.pgw", "40 0 0 -40 5000 9000")
        .with("a.tif", surveys().read("tiled_lzw.tif", 1 << 20).unwrap());
    for keys in ["path: a.png", "path: a.tif, range: {min: 0, max: 50}"] {
        let heights = |keys: &str| {
            compiled(&region(keys), files.clone()).0.unwrap().ground.relief().height.clone()
        };
        assert_eq!(
            heights(&format!("{keys}, crop: [0, 0, 4, 3]")).row(2),
            &heights(keys).row(2)[..4]
        );
    }
}

#[test]
fn a_mask_does_not_apply_where_it_has_no_data() {
    let files = MemoryFiles::default().with("m.asc", "ncols 2 nrows 2 nodata_value 0 1 0 1 0");
    let raised = |keys: &str| {
        let layer = format!(
            "{{id: up, kind: remap, curve: [[-1, 9], [1, 9]], mask: {{image: m.asc}}{keys}}}"
        );
        let text = format!("meta: {{name: t}}\nterrain: {{resolution: 2, layers: [{layer}]}}");
        let (world, said) = compiled(&text, files.clone());
        (world.unwrap().ground.relief().extent, said.contains("count as black"))
    };
    assert_eq!([raised(""), raised(", reading: 1")], [((0.0, 9.0), true), ((9.0, 9.0), false)]);
}

#[test]
fn what_is_transparent_in_a_placed_picture_has_no_data() {
    let picture =
        RgbaImage::from_fn(4, 4, |x, y| Rgba(if x == y { [0; 4] } else { [99 + x as u8; 4] }));
    let files = MemoryFiles::default().with("a.png", encode_png(picture));
    assert!(!compiled(&region("path: a.png"), files.clone()).1.contains("no data"));
    let placed = files.with("a.pgw", "40 0 0 -40 5000 9000");
    assert!(compiled(&region("path: a.png"), placed).1.contains("4 samples with no data"));
}

/// Four tiles of the ground, each given its column and row among them, with an edge shared or not.
fn in_tiles(
    shared: usize,
    file: impl Fn([usize; 2], [usize; 2], Grid<f32>) -> (String, Vec<u8>),
) -> MemoryFiles {
    let whole = truth();
    let mut files = MemoryFiles::default();
    for place @ [across, down] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
        let columns = [0..20 + shared, 20..41][across].clone();
        let rows = [0..16 + shared, 16..33][down].clone();
        let shape = Shape::flat(columns.len(), rows.len());
        let tile = Grid::from_fn(shape, |x, z| whole.row(rows.start + z)[columns.start + x]);
        let (path, bytes) = file(place, [columns.start, rows.end], tile);
        files = files.with(&path, bytes);
    }
    files
}

fn png(heights: &Grid<f32>) -> Vec<u8> {
    let Shape { columns, rows, .. } = heights.shape();
    let levels = heights.values().iter().map(|&height| height as u16).collect();
    encode_png(
        ImageBuffer::<Luma<u16>, Vec<u16>>::from_raw(columns as u32, rows as u32, levels).unwrap(),
    )
}

#[test]
fn tiles_with_no_coordinates_are_joined_by_their_names_and_their_edges() {
    type Naming = fn([usize; 2]) -> String;
    let namings: [(&str, Naming); 6] = [
        ("'t/isle_x*_y*.png'", |[x, y]| format!("t/isle_x{x}_y{y}.png")),
        ("'t/*'", |[x, y]| format!("t/v2 Y{}X{}.PNG", 10 - y, x + 9)),
        ("'t/*.png'", |[x, y]| format!("t/i-{y}-{x}.png")),
        ("'t/*.png'", |[x, y]| format!("t/x{}_z{}.png", x as i32 - 1, y as i32 - 1)),
        ("'t/part?.png'", |[x, y]| format!("t/part{}.png", 2 * y + x)),
        ("[t/nw.png, t/ne.png, t/sw.png, t/se.png]", |[x, y]| {
            format!("t/{}{}.png", ["n", "s"][y], ["w", "e"][x])
        }),
    ];
    for (path, naming) in namings {
        for shared in [0, 1] {
            let files = in_tiles(shared, |place, _, tile| (naming(place), png(&tile)));
            let files = files.with("t/isle_x0_y0.png.import", "[remap]").with("t/._a.png", "\0");
            let (world, said) = compiled(&region(&format!("path: {path}, unit: m")), files);
            let heights = world.map(|world| world.ground.relief().height.clone());
            assert!(
                heights == Some(truth()) && !said.contains("warning"),
                "{}: {said}",
                naming([1, 0])
            );
        }
    }
    let each_stretched = in_tiles(0, |[x, y], _, tile| {
        (format!("t/x{x}_y{y}.png"), png(&tile.map(|height| height * (1 + 9 * x + 30 * y) as f32)))
    });
    assert!(compiled(&region("path: 't/*'"), each_stretched).1.contains("the edges do not meet"));
}

#[test]
fn the_sea_round_an_island_does_not_pass_for_its_seams() {
    let island = Grid::from_fn(Shape::flat(40, 40), |x, z| {
        let (x, z) = (x as f32 - 21.0, z as f32 - 18.0);
        (900.0 - 4.0 * x * x - 3.0 * z * z + x * z).max(0.0)
    });
    type Naming = fn(usize, usize) -> String;
    let namings: [Naming; 4] = [
        |x, y| format!("t/x{x}_y{y}.png"),
        |x, y| format!("t/x{x}_y{}.png", 1 - y),
        |x, y| format!("t/{y}_{x}.png"),
        |x, y| format!("t/{}.png", 2 * x + y),
    ];
    for naming in namings {
        let mut files = MemoryFiles::default();
        for [x, y] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
            let tile = Grid::from_fn(Shape::flat(20, 20), |column, row| {
                island.row(20 * y + row)[20 * x + column]
            });
            files = files.with(&naming(x, y), png(&tile));
        }
        let (world, said) = compiled(&region("path: 't/*', unit: m"), files);
        assert!(world.unwrap().ground.relief().height == island, "{}: {said}", naming(1, 0));
    }
}

#[test]
fn tiles_with_coordinates_are_joined_where_they_lie() {
    for shared in [0, 1] {
        let mut files = in_tiles(shared, |[x, y], [west, south], tile| {
            let Shape { columns, rows, .. } = tile.shape();
            let heights = Vec::from_iter(tile.values().iter().map(f32::to_string)).join(" ");
            let corner = format!("xllcorner {} yllcorner {}", 5000 + 40 * west, 9000 - 40 * south);
            let text = format!("ncols {columns} nrows {rows} {corner} cellsize 40\n{heights}");
            (format!("t/{}.asc", ["d", "a", "c", "b"][2 * y + x]), text.into())
        });
        let (world, said) = compiled(&region("path: 't/*.asc'"), files.clone());
        let world = world.unwrap();
        assert!(world.ground.relief().height == truth() && said.is_empty(), "{said}");
        assert_eq!(world.ground.lattice().cell, 40.0);

        let world =
            compiled(&region("path: 't/*.asc', crop: [18, 14, 5, 4]"), files.clone()).0.unwrap();
        assert_eq!(world.ground.relief().height.row(3), &truth().row(17)[18..23]);
        files.0.remove("t/c.asc");
        assert!(compiled(&region("path: 't/*.asc'"), files).1.contains("with no data"));
    }
}

#[test]
fn a_mask_s_channel_is_suggested_and_then_read() {
    type Paint = fn(u8) -> [u8; 4];
    let paints: [(&str, Paint); 4] = [
        ("red", |level| [level, 0, 0, 255]),
        ("blue", |level| [0, 0, level, 255]),
        ("alpha", |level| [255, 255, 255, level]),
        ("alpha", |level| [0, 0, 0, level]),
    ];
    for (channel, paint) in paints {
        let picture = RgbaImage::from_fn(9, 9, |x, _| Rgba(paint(if x > 4 { 255 } else { 0 })));
        let files = MemoryFiles::default().with("m.png", encode_png(picture));
        let region = |mask: &str| {
            format!("meta: {{name: t}}\nfeatures: [{{id: a, instances: 20, where: {{surface: [land, river], mask: {mask}}}}}]
terrain: {{size: 800, resolution: 9, sea_level: -1, layers: [{{id: up, kind: remap, curve: [[-1, 100], [1, 100]], mask: {mask}}}]}}")
        };
        let said = compiled(&region("{image: m.png}"), files.clone()).1;
        assert_eq!(said.matches(&format!("set `channel: {channel}`")).count(), 2, "{said}");

        let (world, said) =
            compiled(&region(&format!("{{image: m.png, channel: {channel}}}")), files);
        let world = world.unwrap();
        assert_eq!((world.ground.relief().extent, said.as_str()), ((0.0, 100.0), ""));
        assert!(world.instances("a").iter().all(|one| one.at().x > 450.0));
    }
}
