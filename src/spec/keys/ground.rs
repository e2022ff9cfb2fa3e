//! The keys that make the ground: its terrain, water, climate, biomes and materials.

use super::drawn::courses;
use super::layer::{layer, mask};
use super::pattern::ranges_of;
use super::{Key, Kind, Number, Referent, Shorthand, choice, enabled, id, list, range, record};
use crate::base::limits;
use crate::spec::model::Earthwork;
use crate::spec::model::Edition::Second;
use crate::spec::model::{BiomePreset, Landscape, SIGNALS, SeaExtent, Stage, Symmetry, Word};

pub(super) fn terrain() -> Key {
    let resolution = Number::count(2, limits::RESOLUTION).usually(129.0, 2049.0);
    let side = Number::new(0.01, 1e9).usually(1000.0, 100_000.0).unit("m");
    let erosion = record(vec![
        Key::new("landscape", choice(Landscape::NAMES), "The kind of land that it makes.")
            .or("mountain")
            .since(Second),
        Key::new("strength", Number::SHARE, "How deeply rivers cut.").or(0.6),
        Key::new("talus", Number::new(5.0, 85.0).unit("°"), "The steepest slope that stands.")
            .or(35),
        Key::new("floodplains", Number::SHARE, "How wide valley floors grow downstream.").or(0.6),
        Key::new("inlets", Number::SHARE, "How far the sea floods the valleys.").or(0.5),
        Key::new("lakes", Number::SHARE, "How many natural hollows keep their water.").or(0.5),
        Key::new("mask", mask(), "Where it works. Elsewhere the layers stay as they are drawn.")
            .derived("everywhere")
            .since(Second),
    ]);
    let sea = "Which ground at or below `sea_level` is sea: what is open to the map's edge, all of it, or none.";
    let finish = "More layers, with the keys of `layers`. They are applied exactly, after erosion.";
    let detail = "How much the surface adds between samples. 0 is smooth interpolation alone.";
    let keys = vec![
        Key::new("genome", Kind::Genome, "Keeps the ground while `meta.genome` re-rolls the rest.")
            .derived("`meta.genome`"),
        Key::new("size", list(side, 2), "The west-east extent, or [width, depth].")
            .derived("12000, or the heightmap's"),
        Key::new("resolution", resolution, "Samples from west to east.")
            .derived("513, or the heightmap's"),
        Key::new(
            "elevation",
            range(Number::HEIGHT),
            "The relief budget that grades are scaled against.",
        )
        .derived("-120 to 700, or the heightmap's"),
        Key::new("sea_level", Number::HEIGHT.usually(-200.0, 400.0), "The height of the sea.")
            .or(0),
        Key::new("sea", choice(SeaExtent::NAMES), sea)
            .derived("`open`, or `all` if the first layer is a heightmap")
            .since(Second),
        Key::new("detail", Number::new(0.0, 2.0), detail).or(1).since(Second),
        Key::new(
            "symmetry",
            choice(Symmetry::NAMES),
            "Copies the west, the north or the north-west over the rest of the map.",
        )
        .since(Second),
        Key::new("wrap", Kind::Flag, "A planet, whose west and east edges join.").or(false),
        Key::new("erosion", erosion, "Carves valleys into the layers.").derived("no erosion"),
        Key::new("layers", list(layer(), limits::LAYERS), "Applied in order. Heights start at 0."),
        Key::new("finish", list(layer(), limits::LAYERS), finish).since(Second),
    ];
    Key::section("terrain", "The ground.", keys).required()
}

pub(super) fn water() -> Key {
    let catchment = Key::new("min_catchment", Number::AREA, "Drained before a stream is a river.");
    let area = Key::new("min_area", Number::AREA, "Covered before a hollow is a lake.");
    let meander =
        Key::new("meander", Number::new(0.0, 1.5), "How far rivers wind on their floors.")
            .derived("1, or 0 with a `terrain.detail` of 0")
            .since(Second);
    let depth = Key::new(
        "min_depth",
        Number::RISE.usually(0.0, 20.0),
        "Reached before a hollow is a lake.",
    )
    .derived("1 with erosion, else 0")
    .since(Second);
    let keys = vec![
        Key::section(
            "rivers",
            "Which streams count.",
            vec![catchment.derived("width² / 240"), meander],
        ),
        Key::section("lakes", "Which hollows count.", vec![area.derived("width² / 7200"), depth]),
        courses(),
    ];
    Key::section("water", "Rivers and lakes.", keys)
}

pub(super) fn climate() -> Key {
    let degrees = Number::new(-90.0, 90.0).unit("°");
    let edges = vec![
        Key::new("north", degrees, "At the first row.").required(),
        Key::new("south", degrees, "At the last row.").required(),
    ];
    let waters = list(choice(&["sea", "lakes", "rivers"]), 8);
    let keys = vec![
        Key::new(
            "latitude",
            Kind::Record { keys: edges, shorthand: Shorthand::BothEnds },
            "Sets the temperature.",
        )
        .derived("45, or 90 to -90 with `wrap`"),
        Key::new("water", waters, "What `water_dist` is measured to.")
            .derived("all three, or the sea with `wrap`"),
        Key::new("step", Number::LENGTH.usually(1.0, 200.0), "One step of `water_dist`.")
            .derived("width / 512"),
        Key::new("wind", Number::YAW, "Where the wind comes from, clockwise from north.")
            .or(270)
            .since(Second),
        Key::new(
            "rainfall",
            Number::SHARE,
            "The usual `rain`, before the ground raises or lowers it.",
        )
        .derived("from the latitude")
        .since(Second),
    ];
    Key::section("climate", "What the biome rules read.", keys)
}

pub(super) fn biomes() -> Key {
    let cost = Number::count(0, 60_000).usually(0.0, 1000.0).unit("%");
    let biome = record(vec![
        id("A built-in biome to change, or a new one."),
        Key::new("color", Kind::Color, "Its colour on maps and in exports.").or("#b08fb0"),
        Key::new("cost", cost, "Its base build cost, in percent of flat grassland.").or(100),
    ]);
    let signals = SIGNALS.iter().filter(|signal| signal.stage < Stage::Biomes);
    let rule = record(vec![
        id("A preset's rule to change, or a new one."),
        Key::new("biome", Kind::Reference(Referent::Biome), "The biome that it gives.")
            .derived("the id"),
        Key::section("when", "What must all hold.", ranges_of(signals)),
        Key::new(
            "before",
            Kind::Reference(Referent::BiomeRule),
            "The rule that it is tried before.",
        )
        .derived("new rules go first"),
        enabled(),
    ]);
    let keys = vec![
        Key::new(
            "preset",
            choice(BiomePreset::NAMES),
            "Rules for whole planets, for small regions, or, from edition 2, for any size by warmth and rain.",
        )
        .or("classic"),
        Key::new("min_patch", Number::AREA, "A smaller patch of a biome joins the one around it.")
            .derived("width² / 10000 with `climate`, else 0")
            .since(Second),
        Key::new(
            "rules",
            list(rule, 1024),
            "The first that matches wins. Merged with the preset's by id.",
        ),
        Key::new(
            "types",
            list(biome, limits::BIOMES),
            "Colours and costs. Merged with the built-in ones by id.",
        ),
    ];
    Key::section("biomes", "Which biome grows where.", keys)
}

pub(super) fn materials() -> Key {
    let material = record(vec![
        id("A built-in material or a biome's soil to change, or a new one."),
        Key::new("color", Kind::Color, "Its colour on maps and in exports.").or("#b08fb0"),
    ]);
    let biomes = list(Kind::Reference(Referent::Biome), limits::BIOMES);
    let rule = record(vec![
        id("A built-in rule to change, or a new one."),
        Key::new("material", Kind::Reference(Referent::Material), "The material that it gives.")
            .derived("the id"),
        Key::section("when", "What must all hold.", ranges_of(SIGNALS.iter())),
        Key::new("biomes", biomes, "Only on any of these biomes.").derived("any"),
        Key::new("riverbed", Kind::Flag, "Only in the bed of a river.").or(false),
        Key::new("earthwork", choice(Earthwork::NAMES), "Only on a road, or only on a pad.")
            .derived("anywhere"),
        Key::new("feather", Number::SHARE, "How softly it ends.").or(0.5),
        Key::new(
            "before",
            Kind::Reference(Referent::MaterialRule),
            "The rule that it comes before.",
        )
        .derived("new rules go first"),
        enabled(),
    ]);
    let rules =
        "Each covers its share of what those before it leave. Merged with the built-in ones by id.";
    let types = "Colours. Merged with the built-in ones by id.";
    let keys = vec![
        Key::new("rules", list(rule, limits::MATERIALS), rules),
        Key::new("types", list(material, limits::MATERIALS), types),
    ];
    Key::section("materials", "What the surface is made of.", keys).since(Second)
}
