//! The keys that share a map out evenly and test that it is, and those of the board.

use super::field::walk_keys;
use super::{Key, Kind, Number, Referent, Shorthand, choice, range, record};
use crate::base::limits;
use crate::spec::model::Edition::Second;
use crate::spec::model::{BoardKind, Word};

const SPREAD: Number = Number::new(0.0, 1000.0).usually(0.0, 1.0);

/// The keys of a walk from each instance of something, which the first of them names.
fn walks_from_each(name: &'static str, more: Vec<Key>) -> Vec<Key> {
    let help = "An anchor, pattern or type. A walk starts from each of its instances.";
    let mut keys = walk_keys(more);
    keys[0] = Key::new(name, Kind::Reference(Referent::Place), help).required();
    keys
}

/// Those of a pattern.
pub(super) fn sharing() -> Vec<Key> {
    let ring = record(vec![
        Key::new(
            "around",
            Kind::Reference(Referent::Place),
            "`centre`, an anchor, or a pattern's first instance.",
        )
        .derived("its parent, its anchor, or the centre of the map"),
        Key::new("radius", Number::LENGTH, "From there to the instances.").required(),
    ]);
    let arrangements = Kind::OneOf(vec![
        Key::new("spread", record(vec![]), "Far apart, with even shares of the land."),
        Key::new("ring", ring, "At even angles around a place."),
    ]);
    let spread =
        Key::new("spread", SPREAD, "The most that (longest - shortest) / shortest may be.").or(0.1);
    let balance =
        Kind::Record { keys: walks_from_each("of", vec![spread]), shorthand: Shorthand::First };
    let keys = [
        Key::new("arrange", arrangements, "Chooses all the sites together.").derived("one by one"),
        Key::new(
            "balance",
            balance,
            "Evens out the walks from each of something to the nearest of these.",
        ),
        Key::new(
            "symmetric",
            Kind::Flag,
            "Copies each instance to every sector of `terrain.symmetry`.",
        )
        .derived("where the count divides, or the parents are copied"),
        Key::new("exclusive", Kind::Id, "Patterns with the same name here never overlap."),
        Key::new("snap", Kind::Flag, "Stands in the middle of a tile of its own on the `board`.")
            .derived("false"),
    ];
    keys.map(|key| key.since(Second)).into()
}

/// Those of an expectation.
pub(super) fn comparisons() -> Vec<Key> {
    let to = Key::new(
        "to",
        Kind::Reference(Referent::Landmark),
        "The walk ends at the nearest of these.",
    );
    let mut walk = walks_from_each("from", Vec::new());
    walk.insert(1, to.required());
    let territory =
        Kind::Record { keys: walks_from_each("of", Vec::new()), shorthand: Shorthand::First };
    let keys = [
        Key::new(
            "per",
            Kind::Reference(Referent::Place),
            "With `pattern`: tests the `count` for each of these.",
        ),
        Key::new(
            "walk",
            record(walk),
            "Walks that must all be possible, and whose `spread` is tested.",
        ),
        Key::new(
            "territory",
            territory,
            "The land that is nearest to each by walking, whose `spread` is tested.",
        ),
        Key::new(
            "spread",
            range(SPREAD),
            "(largest - smallest) / smallest. One number is the most.",
        )
        .derived("any"),
    ];
    keys.map(|key| key.since(Second)).into()
}

pub(super) fn board() -> Key {
    let columns = Number::count(2, limits::BOARD_COLUMNS).usually(16.0, 160.0);
    let keys = vec![
        Key::new("kind", choice(BoardKind::NAMES), "The shape of a tile.").or("hex"),
        Key::new("columns", columns, "Tiles from west to east.").or(64),
        Key::new(
            "max_slope",
            Number::SLOPE,
            "A tile is passable if half of it is dry and no steeper.",
        )
        .or(30),
    ];
    Key::new("board", record(keys), "A game's tiles, laid over the map.")
        .derived("no board")
        .since(Second)
}
