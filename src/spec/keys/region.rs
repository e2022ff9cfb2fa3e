//! The top-level keys of a region file and of a library.

use std::sync::LazyLock;

use super::catalog::sprites;
use super::fairness::{board, comparisons};
use super::field::{fields, walk};
use super::ground::{biomes, climate, materials, terrain, water};
use super::pattern::{anchor, patterns};
use super::route::routes;
use super::{Key, Kind, Number, Referent, choice, enabled, list, range, record};
use super::{id, position};
use crate::base::limits;
use crate::spec::model::{Axis, Edition, Word};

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
        materials(),
        fields(),
        traits(),
        Key::new("anchors", list(anchor(), 256), "Single places, found by the shape of the land."),
        Key::new("features", patterns(), "Patterns, placed by chance."),
        routes(),
        board(),
        sprites(),
        chunks(),
        viewpoints(),
        grade(),
        expect(),
    ])
});

pub(crate) static LIBRARY: LazyLock<Kind> = LazyLock::new(|| {
    let patterns = Key::new("patterns", patterns(), "Patterns for a region to `use`.");
    record(vec![include(), traits(), biomes(), materials(), sprites(), patterns])
});

fn meta() -> Key {
    let keys = vec![
        Key::new("name", Kind::Id, "The region's id.").required(),
        Key::new("title", Kind::Text, "Its name for people.").derived("from the name"),
        Key::new("genome", Kind::Genome, "The seed of everything.").derived("from the name"),
        Key::new(
            "attempts",
            Number::count(1, limits::ATTEMPTS).usually(1.0, 50.0),
            "How many genomes are derived from it and tried, until the expectations hold.",
        )
        .or(1)
        .since(Edition::Second),
        Key::new(
            "attempt",
            Number::count(0, limits::ATTEMPTS - 1).usually(0.0, 50.0),
            "Fixes one of them, from 0, for the genome that is written here.",
        )
        .derived("the first that passes")
        .since(Edition::Second),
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

fn viewpoints() -> Key {
    let one = record(vec![
        id("The viewpoint's name."),
        Key::new("at", position(), "The place under the eye.").required(),
        Key::new("height", Number::LENGTH.usually(2.0, 2000.0), "From the ground up to the eye.")
            .derived("that of someone who stands there"),
        Key::new("yaw", Number::YAW, "The way that it looks, clockwise from north.").or(0),
        Key::new("pitch", Number::new(-89.0, 89.0).unit("°"), "How far it looks down.").or(0),
        Key::new(
            "orbit",
            Number::LENGTH.usually(100.0, 10_000.0),
            "How far ahead the place is that the camera orbits.",
        )
        .derived("none: it flies or stands"),
        Key::new("hour", Number::new(5.0, 19.0), "The time of day, which places the sun.").or(16),
    ]);
    Key::new("viewpoints", list(one, limits::VIEWS), "Named views, for the 3D pane and the report.")
        .since(Edition::Second)
}

fn grade() -> Key {
    let waive =
        Key::new("waive", list(choice(Axis::NAMES), 16), "Shown, but left out of the verdict.");
    Key::section("grade", "The crummy radar.", vec![waive])
}

fn expect() -> Key {
    let count = Number::count(0, limits::INSTANCES).usually(0.0, 40.0);
    let subjects = vec![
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
        Key::new("enclosed", walk(), "A walk that must not reach the edge of the map.")
            .since(Edition::Second),
        Key::new(
            "connected",
            Kind::Reference(Referent::Route),
            "A route that must join all its places.",
        )
        .since(Edition::Second),
    ];
    let expectation = record([subjects, comparisons(), vec![enabled()]].concat());
    Key::new("expect", list(expectation, 1024), "What must be true; `check` fails otherwise.")
}
