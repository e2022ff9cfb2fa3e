//! The keys of a terrain layer.

use super::drawn::layer_kinds;
use super::{
    Key, Kind, Number, Referent, Shorthand, channel, choice, enabled, id, list, position, range,
    reading, record, seed,
};
use crate::base::limits;
use crate::spec::model::{Edition, HeightEncoding, HeightUnit, Word};

/// Samples along one side of a survey that is cropped.
const MOST_TO_CROP: usize = 10_000_000;

pub(super) fn layer() -> Kind {
    let mut kinds = kinds();
    kinds.extend(layer_kinds());
    let names: Vec<_> = kinds.iter().map(|kind| kind.name).collect();
    let blends = choice(&["add", "max", "min", "multiply", "replace"]);
    let common = vec![
        id("The layer's name."),
        Key::new("kind", choice(&names), "What the layer draws.").required(),
        Key::new("blend", blends, "How it combines with the layers before it.").or("add"),
        Key::new("mask", mask(), "Where it applies. Every part given must hold.")
            .derived("everywhere"),
        Key::new("keep", Number::SHARE, "How much of its drawn shape survives erosion.")
            .derived("1 for `plateau`, `terrace` and `level`, else 0")
            .since(Edition::Second),
        seed(),
        reading(),
        enabled(),
    ];
    Kind::Tagged { common, kinds }
}

fn kinds() -> Vec<Key> {
    let kind = |name, help, parts: &[&[Key]]| Key::new(name, record(parts.concat()), help);
    let land = |share: f64| {
        Key::new("land", Number::SHARE, "The share of the map that is land.").or(share)
    };
    let sea_side =
        Key::new("facing", Number::YAW, "Where the sea lies, clockwise from north.").or(0);
    let bays = Key::new("wavelength", Number::LENGTH, "The size of the largest bays.");
    let masses = Key::new("wavelength", Number::LENGTH, "The size of a continent.");
    let island_radius = radius().derived("0.36 of the shorter side");
    let crater = [
        Key::new("crater", Number::DISTANCE, "The radius of the crater.")
            .derived("an eighth of the radius"),
        Key::new("crater_depth", Number::RISE, "From the rim to the crater's floor.")
            .derived("half the crater's radius"),
    ];
    let edge =
        Key::new("edge", Number::new(0.01, 1.0), "The share of the radius that slopes.").or(0.3);
    let deep = "How deep it sinks. With `min` or `replace`, the height of its floor.";
    vec![
        kind("noise", "Fractal relief.", &[&noise()]),
        kind("heightmap", "An imported raster.", &[&heightmap()]),
        kind("island", "Land with sea all round.", &[&shore(), &[at(), island_radius]]),
        kind(
            "coast",
            "Land on one side and sea on the other.",
            &[&shore(), &[sea_side, land(0.7), bays.derived("half the width")]],
        ),
        kind(
            "continents",
            "Several land masses.",
            &[&shore(), &[land(0.4), masses.derived("a third of the width")]],
        ),
        kind("ridge", "A range along a path.", &[&along("How high its crest rises.", 400)]),
        kind("valley", "A trough along a path.", &[&along(deep, 150)]),
        kind("peak", "One mountain.", &[&landform("How high it rises.", 400)]),
        kind(
            "volcano",
            "A cone with a crater, and volcanic ground.",
            &[&landform("How high its rim rises.", 600), &crater],
        ),
        kind("basin", "A hollow, which holds a lake.", &[&landform(deep, 100)]),
        kind(
            "plateau",
            "A table of high ground.",
            &[&landform("How high it rises.", 200), &[edge]],
        ),
        kind("terrace", "Cuts the ground below into steps.", &[&terrace()]),
        kind("remap", "Sends the heights below through a curve.", &[&[remap()]]),
    ]
}

fn at() -> Key {
    Key::new("at", position(), "Its centre.").derived("the middle of the map")
}

fn radius() -> Key {
    Key::new("radius", Number::LENGTH, "From its centre to its foot.")
        .derived("a sixth of the width")
}

fn ruggedness() -> Key {
    Key::new("ruggedness", Number::SHARE, "0 is geometric; 1 is wild.").or(0.5)
}

fn shore() -> [Key; 3] {
    [
        Key::new("height", Number::RISE, "How high the interior rises.").or(120),
        Key::new("depth", Number::RISE, "How deep the open sea is.").or(100),
        ruggedness(),
    ]
}

fn landform(help: &'static str, height: i32) -> [Key; 4] {
    [at(), radius(), Key::new("height", Number::HEIGHT, help).or(height), ruggedness()]
}

fn along(help: &'static str, height: i32) -> [Key; 4] {
    [
        Key::new("path", list(position(), 256), "The points that it runs through.")
            .derived("across the map"),
        Key::new("width", Number::LENGTH, "From foot to foot.").derived("a quarter of the width"),
        Key::new("height", Number::HEIGHT, help).or(height),
        ruggedness(),
    ]
}

fn noise() -> [Key; 7] {
    let amplitude = "`fbm` swings this far up and down; the others rise this far.";
    let offshore = "How much reaches the sea of an earlier island, coast or continents layer of the same list.";
    [
        Key::new("style", choice(&["fbm", "ridged", "billow"]), "Rolling, crested or rounded.")
            .or("fbm"),
        Key::new("wavelength", Number::LENGTH, "The size of the largest shapes.")
            .derived("a quarter of the width"),
        Key::new("amplitude", Number::HEIGHT.usually(0.0, 1500.0), amplitude).or(200),
        Key::new(
            "octaves",
            Number::count(1, limits::OCTAVES),
            "How many ever finer sizes are added.",
        )
        .or(8),
        Key::new("roughness", Number::new(0.1, 0.9), "How strong each octave is beside the last.")
            .or(0.5),
        Key::new(
            "warp",
            Number::new(0.0, 1e6).usually(0.0, 1.0),
            "Bends the shapes: up to 2, a share of half the wavelength; above that, metres.",
        )
        .or(0.25),
        Key::new("offshore", Number::SHARE, offshore).or(0),
    ]
}

fn heightmap() -> [Key; 11] {
    let columns = Number::count(2, MOST_TO_CROP).usually(2.0, limits::RESOLUTION as f64);
    let path = "A picture, a GeoTIFF, an EXR, or a raw, Esri, XYZ or SRTM file. A list, or a pattern with `*`, names tiles.";
    let unit = "What the file's heights are in. With it, a picture's levels are heights too.";
    let nodata = Number::new(-1e39, 1e39).usually(-9999.0, 0.0);
    [
        Key::new("path", list(Kind::Path, limits::TILES), path).required(),
        Key::new("range", range(Number::HEIGHT), "The metres that black and white stand for.")
            .derived("from the file, or `terrain.elevation`"),
        Key::new("unit", choice(HeightUnit::NAMES), unit).derived("from the file, or metres"),
        channel().derived("the one named for heights, or brightness"),
        Key::new("encoding", choice(HeightEncoding::NAMES), "How its colours encode metres."),
        Key::new("nodata", nodata, "The number that marks samples with no data, which are filled.")
            .derived("from the file"),
        Key::new("crop", crop(), "The part to take, in samples from the north-west corner.")
            .derived("all of it"),
        Key::new("flip", Kind::Flag, "On if the file stores its south row first.").or(false),
        Key::new("smooth", Kind::Flag, "Smooths away the steps of an 8-bit or whole-metre file.")
            .or(false),
        Key::new("columns", columns, "Samples in each row of a raw file.").derived("a square"),
        Key::new("endian", choice(&["little", "big"]), "The byte order of a raw file.")
            .or("little"),
    ]
}

fn crop() -> Kind {
    let start = Number::count(0, MOST_TO_CROP).usually(0.0, 4096.0);
    let size = Number::count(2, MOST_TO_CROP).usually(2.0, 4097.0);
    let keys = vec![
        Key::new("column", start, "The first column, from 0.").or(0),
        Key::new("row", start, "The first row, from 0.").or(0),
        Key::new("columns", size, "How many columns.").derived("to the east edge"),
        Key::new("rows", size, "How many rows.").derived("to the south edge"),
    ];
    Kind::Record { keys, shorthand: Shorthand::InOrder }
}

fn terrace() -> [Key; 2] {
    [
        Key::new("step", Number::LENGTH.usually(5.0, 300.0), "The height of each step.").or(60),
        Key::new("sharpness", Number::SHARE, "0 changes nothing; 1 gives flat treads and cliffs.")
            .or(0.7),
    ]
}

fn remap() -> Key {
    let help = "Pairs of [old height, new height], joined smoothly.";
    Key::new("curve", list(Kind::Pair(Number::HEIGHT), 64), help)
}

pub(super) fn mask() -> Kind {
    let patches = record(vec![
        Key::new("wavelength", Number::LENGTH, "The size of the patches.")
            .derived("a third of the width"),
        Key::new("cover", Number::SHARE, "About how much of the map they cover.").or(0.5),
    ]);
    record(vec![
        Key::new("height", range(Number::HEIGHT), "Where the ground so far is this high."),
        Key::new("slope", range(Number::SLOPE), "Where the ground so far is this steep."),
        Key::new("noise", patches, "In natural patches."),
        Key::new("image", Kind::Path, "Where this image, stretched over the map, is white."),
        channel(),
        Key::new("field", Kind::Reference(Referent::Field), "As far as this field is 1.")
            .since(Edition::Second),
        Key::new("feather", Number::SHARE, "How softly the mask ends.").or(0.3),
        Key::new("invert", Kind::Flag, "Applies the layer everywhere else instead.").or(false),
    ])
}
