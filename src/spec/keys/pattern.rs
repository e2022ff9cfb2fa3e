//! The keys of an anchor and of a feature pattern.

use std::sync::LazyLock;

use super::{
    Key, Kind, Number, Referent, Shorthand, bounds, channel, choice, enabled, id, list, position,
    range, reading, record, seed,
};
use crate::base::limits;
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
        seed(),
        enabled(),
        Key::new("features", patterns(), "Patterns placed inside its domain."),
    ])
}

pub(super) fn patterns() -> Kind {
    list(record([identity(), count(), siting(), looks(), effects()].concat()), limits::PATTERNS)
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
    let per = record(vec![
        Key::new("of", Kind::Reference(Referent::Pattern), "The parent pattern.").required(),
        Key::new("within", Number::LENGTH, "How far from the parent's edge.").or(500),
    ]);
    vec![
        Key::new("presence", Number::SHARE, "The chance that the pattern appears at all.").or(1),
        Key::new("instances", range(instances), "How many.").derived("exactly one"),
        Key::new(
            "density",
            density,
            "In place of `instances`: how many per km² that passes the rules.",
        ),
        Key::new("per", per, "Draws the count for each instance of another pattern."),
    ]
}

fn siting() -> Vec<Key> {
    let leaning = |signal: &Signal| {
        Key::new(signal.name, choice(&["low", "high"]), signal.help).since(signal.since)
    };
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
            SIGNALS.iter().map(leaning).collect(),
        ),
        Key::new("cluster", cluster, "Gathers instances in natural patches."),
    ]
}

pub(super) fn signal_bounds(signal: &Signal) -> Key {
    Key::new(signal.name, bounds(signal.number), signal.help).since(signal.since)
}

fn rules() -> Vec<Key> {
    let waters = ["sea", "lake", "river"];
    let surfaces = list(choice(&["land", "shore", "sea", "lake", "river"]), 8);
    let distances = || {
        let of = Key::new(
            "of",
            Kind::Reference(Referent::Landmark),
            "A water, anchor, pattern or type.",
        );
        let within = Key::new("within", Number::DISTANCE, "Measured to the edge of its shape.");
        list(record(vec![of.required(), within.or(500)]), 32)
    };
    let reach = record(vec![
        Key::new("from", Kind::Reference(Referent::Landmark), "Where the walk starts.").required(),
        Key::new("max_slope", Number::SLOPE, "The steepest ground that can be walked.").or(30),
        Key::new("within", Number::DISTANCE.usually(0.0, 20_000.0), "The longest walk.")
            .derived("any length"),
        Key::new(
            "blocked_by",
            list(Kind::Reference(Referent::Obstacle), 32),
            "Waters, biomes or patterns in the way.",
        )
        .or(vec!["sea", "lake"]),
    ]);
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
    place.into_iter().chain(SIGNALS.iter().map(signal_bounds)).chain(relations).collect()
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
    let facings = choice(&["random", "water", "uphill", "downhill", "parent"]);
    vec![
        Key::new("geometry", shapes, "The ground that each instance covers.")
            .derived("from the type"),
        Key::new("facing", facings, "Which way it turns.")
            .derived("from the type; `water` on the shore"),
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
    ]
}

fn effects() -> Vec<Key> {
    let index = || Number::count(0, limits::INSTANCES).usually(0.0, 40.0);
    let pin = record(vec![
        Key::new("index", index(), "The instance that is pinned.").required(),
        Key::new("at", position(), "Where it stands.").required(),
        Key::new("yaw", Number::YAW, "Which way it faces.").derived("as the pattern says"),
        Key::new("from", position(), "The site that it was moved from, which stays empty."),
        Key::new("parent", index(), "With `per`: the index of the instance that it belongs to.")
            .derived("the nearest"),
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
            "export",
            choice(&["snapshots", "table"]),
            "A JSON file for each instance, or one CSV.",
        )
        .derived("`table` with `density`"),
        seed(),
        enabled(),
    ]
}
