//! The top-level keys of a region file and of a library.

use std::sync::LazyLock;

use super::layer::layer;
use super::pattern::{anchor, patterns, signal_bounds};
use super::{Key, Kind, Number, Referent, Shorthand, choice, enabled, id, list, range, record};
use crate::base::limits;
use crate::spec::model::{Axis, SIGNALS, Stage, Word};

pub(crate) static REGION: LazyLock<Kind> = LazyLock::new(|| {
    record(vec![
        Key::new(
            "edition",
            Number::count(1, 1_000_000),
            "Fixes what keys mean and which world they make.",
        )
        .or(1),
        meta(),
        include(),
        terrain(),
        water(),
        climate(),
        biomes(),
        traits(),
        Key::new("anchors", list(anchor(), 256), "Single places, found by the shape of the land."),
        Key::new("features", patterns(), "Patterns, placed by chance."),
        sprites(),
        chunks(),
        grade(),
        expect(),
    ])
});

pub(crate) static LIBRARY: LazyLock<Kind> = LazyLock::new(|| {
    let patterns = Key::new("patterns", patterns(), "Patterns for a region to `use`.");
    record(vec![include(), traits(), biomes(), sprites(), patterns])
});

fn meta() -> Key {
    let keys = vec![
        Key::new("name", Kind::Id, "The region's id.").required(),
        Key::new("title", Kind::Text, "Its name for people.").derived("from the name"),
        Key::new("genome", Kind::Genome, "The seed of everything.").derived("from the name"),
        Key::new("description", Kind::Prose, "A note for readers."),
        Key::new(
            "coordinate_space",
            Kind::Text,
            "For snapshots: `local`, `world` or `named:<space>`.",
        )
        .or("local"),
    ];
    Key::section("meta", "The region's name and genome.", keys).required()
}

fn include() -> Key {
    Key::new("include", list(Kind::Path, limits::INCLUDES), "Shared libraries. Later ones win.")
}

fn terrain() -> Key {
    let resolution = Number::count(2, limits::RESOLUTION).usually(129.0, 2049.0);
    let side = Number::new(0.01, 1e9).usually(1000.0, 100_000.0).unit("m");
    let erosion = record(vec![
        Key::new("strength", Number::SHARE, "How deeply rivers cut.").or(0.6),
        Key::new("talus", Number::new(5.0, 85.0).unit("°"), "The steepest slope that stands.")
            .or(35),
        Key::new("floodplains", Number::SHARE, "How wide valley floors grow downstream.").or(0.6),
        Key::new("inlets", Number::SHARE, "How far the sea floods the valleys.").or(0.5),
        Key::new("lakes", Number::SHARE, "How many natural hollows keep their water.").or(0.5),
    ]);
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
        Key::new(
            "sea_level",
            Number::HEIGHT.usually(-200.0, 400.0),
            "Everything at or below this is sea.",
        )
        .or(0),
        Key::new("wrap", Kind::Flag, "A planet, whose west and east edges join.").or(false),
        Key::new("erosion", erosion, "Carves valleys into the layers.").derived("no erosion"),
        Key::new("layers", list(layer(), limits::LAYERS), "Applied in order. Heights start at 0."),
    ];
    Key::section("terrain", "The ground.", keys).required()
}

fn water() -> Key {
    let catchment = Key::new("min_catchment", Number::AREA, "Drained before a stream is a river.");
    let area = Key::new("min_area", Number::AREA, "Covered before a hollow is a lake.");
    let keys = vec![
        Key::section("rivers", "Which streams count.", vec![catchment.derived("width² / 240")]),
        Key::section("lakes", "Which hollows count.", vec![area.derived("width² / 7200")]),
    ];
    Key::section("water", "Rivers and lakes.", keys)
}

fn climate() -> Key {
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
    ];
    Key::section("climate", "What the biome rules read.", keys)
}

fn biomes() -> Key {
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
        Key::section("when", "What must all hold.", signals.map(signal_bounds).collect()),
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
            choice(&["classic", "regional"]),
            "Rules for whole planets, or for small regions.",
        )
        .or("classic"),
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

fn traits() -> Key {
    let words = || list(Kind::Text, limits::TRAIT_VALUES);
    let one = record(vec![
        Key::new("levels", words(), "Ordered words, of which one holds at each place.")
            .derived("none"),
        Key::new("tags", words(), "Words of which any may hold at each place.").derived("none"),
        Key::new("range", range(Number::ANY), "The least and the most of a number."),
        Key::new("default", Kind::Amount, "What holds where nothing has influence.")
            .derived("the first level, no tags, or the least"),
        enabled(),
    ]);
    let help = "The keys that influence may use.";
    Key::new("traits", Kind::Dictionary(Box::new(one)), help).derived("inferred from the patterns")
}

fn sprites() -> Key {
    let keys = vec![
        Key::new("catalog", list(Kind::Path, 256), "Catalog files, or folders of a game's JSON."),
        Key::new("authored", Kind::Path, "The folder of authored art."),
        Key::new(
            "art",
            Kind::Dictionary(Box::new(Kind::Path)),
            "Art for single sprites, by `<group>/<id>`, which wins over any other.",
        ),
        Key::new(
            "procedural",
            list(Kind::Text, limits::CATALOG_ENTRIES),
            "Sprites, as `<group>/<id>`, that skip their authored art.",
        ),
    ];
    Key::section("sprites", "The game's units, buildings, wonders and cities.", keys)
}

fn chunks() -> Key {
    let keys = vec![
        Key::new(
            "size",
            Number::count(4, 1024).usually(16.0, 256.0),
            "Cells along a chunk's side.",
        )
        .or(64),
        Key::new(
            "view_distance",
            Number::LENGTH.usually(500.0, 50_000.0),
            "How far from the viewer chunks are loaded.",
        )
        .derived("the whole map"),
        Key::new(
            "memory",
            Number::count(1, 16_384).usually(16.0, 1024.0).unit("MiB"),
            "The most that the loaded meshes may take.",
        )
        .or(128),
    ];
    Key::section("chunks", "How the ground is cut up for 3D.", keys)
}

fn grade() -> Key {
    let waive =
        Key::new("waive", list(choice(Axis::NAMES), 16), "Shown, but left out of the verdict.");
    Key::section("grade", "The crummy radar.", vec![waive])
}

fn expect() -> Key {
    let count = Number::count(0, limits::INSTANCES).usually(0.0, 40.0);
    let expectation = record(vec![
        Key::new(
            "pattern",
            Kind::Reference(Referent::Pattern),
            "A pattern whose `count` is tested.",
        ),
        Key::new("count", range(count), "How many instances.").derived("at least 1"),
        Key::new("anchor", Kind::Reference(Referent::Anchor), "An anchor that must exist."),
        Key::new("biome", Kind::Reference(Referent::Biome), "A biome whose `share` is tested."),
        Key::new("share", range(Number::SHARE), "Its share of the land.").derived("any at all"),
        Key::new("axis", choice(Axis::NAMES), "An axis whose `score` is tested."),
        Key::new("score", range(Number::SHARE), "Its score.").derived("at least 0.6"),
        enabled(),
    ]);
    Key::new("expect", list(expectation, 1024), "What must be true; `check` fails otherwise.")
}
