//! The keys of an anchor and of a feature pattern.

use std::sync::LazyLock;

use super::fairness::sharing;
use super::field::{by_field, walk_keys};
use super::route::{along, level};
use super::{
    Key, Kind, Number, Referent, Shorthand, bounds, channel, choice, enabled, id, list, position,
    range, reading, record, seed,
};
use crate::base::limits;
use crate::spec::model::Edition::Second;
use crate::spec::model::{AnchorKind, SIGNALS, Signal, Word};

/// What a pattern's `where` holds.
pub(in crate::spec) static RULES: LazyLock<Kind> = LazyLock::new(|| record(rules()));

pub(super) fn anchor() -> Kind {
    record(vec![
        id("The anchor's name."),
        Key::new("kind", choice(AnchorKind::NAMES), "What to look for.").derived("the id"),
        Key::new("rank", Number::count(1, 64).usually(1.0, 8.0), "2 takes the second-best site.")
            .or(1),
        Key::new("radius", Number::LENGTH, "Its domain, in which its patterns stay.")
            .derived("a tenth of the width"),
        Key::new("at", position(), "Where a `point` is."),
        Key { help: "Change it to lay the streets around it out another way.", ..seed() },
        enabled(),
        Key::new("features", patterns(), "Patterns placed inside its domain."),
    ])
}

pub(super) fn patterns() -> Kind {
    list(
        record([identity(), count(), siting(), sharing(), looks(), effects()].concat()),
        limits::PATTERNS,
    )
}

fn identity() -> Vec<Key> {
    vec![
        id("The pattern's name, unique in the region."),
        Key::new(
            "use",
            Kind::Reference(Referent::Template),
            "A library pattern or preset to start from.",
        ),
        Key::new("type", Kind::TypeName, "Supplies the default shape and sprite.")
            .or("feature.generic"),
    ]
}

fn count() -> Vec<Key> {
    let instances = Number::count(0, limits::INSTANCES).usually(0.0, 40.0);
    let density = Number::new(0.0, 1e9).usually(0.0, 1000.0).unit("/km²");
    let keys = vec![
        Key::new(
            "of",
            Kind::Reference(Referent::Pattern),
            "The parent pattern or, from edition 2, a type.",
        )
        .required(),
        Key::new("within", Number::LENGTH, "How far from the parent's edge.").or(500),
    ];
    let per = Kind::Record { keys, shorthand: Shorthand::First };
    vec![
        Key::new("presence", Number::SHARE, "The chance that the pattern appears at all.").or(1),
        Key::new("instances", range(instances), "How many.").derived("exactly one"),
        Key::new(
            "density",
            density,
            "In place of `instances`: how many per km² that passes the rules.",
        ),
        Key::new("per", per, "Draws the count for each instance of another pattern."),
        along(),
    ]
}

fn siting() -> Vec<Key> {
    let ends = || choice(&["low", "high"]);
    let leaning = |signal: &Signal| Key::new(signal.name, ends(), signal.help).since(signal.since);
    let thin = "A field from 0 to 1: the share of scatter that is kept, or how likely a site is.";
    let cluster = record(vec![
        Key::new("size", Number::LENGTH, "The size of a cluster.").or(800),
        Key::new("strength", Number::SHARE, "1 leaves the gaps empty.").or(0.8),
    ]);
    vec![
        Key::new("spacing", Number::DISTANCE, "The least distance between centres.")
            .derived("so that shapes do not overlap"),
        Key::section("where", "Rules that must all hold at the centre.", rules()),
        Key::section(
            "prefer",
            "Soft weights on any signal.",
            SIGNALS.iter().map(leaning).chain([by_field(ends(), "By field.")]).collect(),
        ),
        Key::new("cluster", cluster, "Gathers instances in natural patches."),
        Key::new("thin", Kind::Reference(Referent::Field), thin).since(Second),
    ]
}

/// A range for each of these signals, and for any of the region's own fields.
pub(super) fn ranges_of<'a>(signals: impl Iterator<Item = &'a Signal>) -> Vec<Key> {
    let range = |signal: &Signal| {
        Key::new(signal.name, bounds(signal.number), signal.help).since(signal.since)
    };
    let fields = by_field(bounds(Number::ANY), "By field: `{min, max, above, below}`.");
    signals.map(range).chain([fields]).collect()
}

/// A list of things, each with a distance.
pub(super) fn distances() -> Kind {
    let of = Key::new(
        "of",
        Kind::Reference(Referent::Landmark),
        "A water, anchor, course, route, pattern or type.",
    );
    let within = Key::new(
        "within",
        Number::DISTANCE,
        "Measured to the edge of its shape, or to the middle of a line.",
    );
    list(record(vec![of.required(), within.or(500)]), 32)
}

fn rules() -> Vec<Key> {
    let waters = ["sea", "lake", "river"];
    let surfaces = list(choice(&["land", "shore", "sea", "lake", "river"]), 8);
    let longest = Key::new("within", Number::DISTANCE.usually(0.0, 20_000.0), "The longest walk.");
    let reach = record(walk_keys(vec![longest.derived("any length")]));
    let relief = "From the lowest to the highest ground under the whole shape.";
    let place = [
        Key::new("surface", surfaces, "What lies under the centre. `land` includes the shore.")
            .or(vec!["land"]),
        Key::new(
            "biomes",
            list(Kind::Reference(Referent::Biome), limits::BIOMES),
            "Any of these biomes.",
        )
        .derived("any"),
    ];
    let image = Key::new("image", Kind::Path, "The file.").required();
    let mask =
        Kind::Record { keys: vec![image, channel(), reading()], shorthand: Shorthand::First };
    let relations = [
        Key::new("relief", bounds(Number::RISE.usually(0.0, 60.0)), relief).since(Second),
        Key::new("near", distances(), "Must be near each of these."),
        Key::new("avoid", distances(), "Must be farther than this from each of these."),
        Key::new("reach", reach, "Can be walked to."),
        Key::new(
            "traits",
            Kind::Dictionary(Box::new(Kind::Anything)),
            "By trait: `low`, `[low, high]`, `{not: high}` or `{min, max}`.",
        ),
        Key::new("mask", mask, "An image stretched over the map. Black forbids; grey thins."),
        Key::new("clear_of", list(choice(&waters), 8), "Waters that the whole shape stays out of.")
            .derived("sea and lake, for a pattern on `land` alone"),
    ];
    place.into_iter().chain(ranges_of(SIGNALS.iter())).chain(relations).collect()
}

fn looks() -> Vec<Key> {
    let size =
        |name, help| Key::new(name, range(Number::LENGTH.usually(1.0, 600.0)), help).required();
    let sides =
        vec![size("width", "Across the way it faces."), size("height", "Along the way it faces.")];
    let shapes = Kind::OneOf(vec![
        Key::new("point", record(vec![]), "No extent."),
        Key::new("circle", record(vec![size("radius", "One number, or a range.")]), "A disk."),
        Key::new("rectangle", record(sides), "A rectangle that turns with the yaw."),
    ]);
    let facings = choice(&["random", "water", "uphill", "downhill", "parent", "line"]);
    vec![
        Key::new("geometry", shapes, "The ground that each instance covers.")
            .derived("from the type"),
        Key::new("facing", facings, "Which way it turns.")
            .derived("from the type; `water` on the shore, and `line` with `along`"),
        Key::new("yaw", range(Number::YAW), "Added to `facing`; alone, clockwise from north."),
        Key::new(
            "scale",
            range(Number::new(0.001, 1000.0).usually(0.2, 3.0)),
            "For the game's model; the shape keeps its size.",
        )
        .derived("1"),
        Key::new(
            "origin",
            Kind::Pair(Number::POSITION.usually(-100.0, 100.0)),
            "The model's origin offset, exported as `geometry.anchor`.",
        ),
        Key::new("sprite", Kind::Id, "A catalog entry or marker to show.").derived("from the type"),
        Key::new("model", Kind::Path, "A glTF file that stands for each instance in 3D.")
            .derived("a procedural model, from the type")
            .since(Second),
    ]
}

fn effects() -> Vec<Key> {
    let index = || Number::count(0, limits::INDEX).usually(0.0, 40.0);
    let pin = record(vec![
        Key::new("index", index(), "The instance that is pinned.").required(),
        Key::new("at", position(), "Where it stands or, with `follows`, its offset.")
            .derived("required, or [0, 0] with `follows`"),
        Key::new(
            "follows",
            Kind::Reference(Referent::Followed),
            "A layer or an anchor to move with.",
        )
        .since(Second),
        Key::new("yaw", Number::YAW, "Which way it faces.").derived("as the pattern says"),
        Key::new("from", position(), "The site that it was moved from, which stays empty."),
        Key::new("parent", index(), "With `per`: the index of the instance that it belongs to.")
            .derived("the nearest"),
        Key::new(
            "properties",
            Kind::Dictionary(Box::new(Kind::Anything)),
            "Its own, which win over the pattern's and over `vary`.",
        )
        .since(Second),
    ]);
    vec![
        Key::new(
            "influence",
            Kind::Dictionary(Box::new(Kind::Amount)),
            "The traits that it writes over its shape.",
        ),
        Key::new(
            "falloff",
            Number::DISTANCE.usually(0.0, 1000.0),
            "How far influence fades beyond the shape.",
        )
        .derived("the shape's radius, or one cell"),
        Key::new("biome", Kind::Reference(Referent::Biome), "Repaints the land under its shapes.")
            .since(Second),
        level(),
        Key::new(
            "over_built",
            Kind::Flag,
            "Lets scatter stay on roads, pads, river channels and buildings.",
        )
        .derived("false")
        .since(Second),
        Key::new("pins", list(pin, 100_000), "Instances that always exist, where you put them."),
        Key::new(
            "drop",
            list(position(), 100_000),
            "Sites to leave empty. The others keep their ids.",
        ),
        Key::new(
            "properties",
            Kind::Dictionary(Box::new(Kind::Anything)),
            "The game's own data, passed through to exports.",
        ),
        Key::new(
            "vary",
            Kind::Dictionary(Box::new(variation())),
            "Properties that are drawn for each instance.",
        )
        .since(Second),
        Key::new(
            "export",
            choice(&["snapshots", "table"]),
            "A JSON file for each instance, or one CSV.",
        )
        .derived("`table` with `density`"),
        seed(),
        enabled(),
    ]
}

fn variation() -> Kind {
    let amount = Number::new(-1e15, 1e15).usually(0.0, 1000.0);
    record(vec![
        Key::new(
            "pick",
            list(Kind::Anything, limits::PICKS),
            "Values of which each instance gets one.",
        ),
        Key::new("min", amount, "In place of `pick`: the least amount."),
        Key::new("max", amount, "The greatest amount."),
        Key::new(
            "step",
            Number::new(1e-9, 1e15).usually(0.01, 100.0),
            "Between one amount and the next.",
        )
        .derived("1 if both ends are whole and more than 1 apart, else a fine step"),
        Key::new("unique", Kind::Flag, "No two instances get the same.").derived("false"),
    ])
}
