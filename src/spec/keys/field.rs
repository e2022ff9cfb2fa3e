//! The keys of a region's own fields, and those by which other entries read them.

use super::drawn::{area, feather, paint_strokes};
use super::{Key, Kind, Number, Referent, Shorthand, channel, enabled, id, list, record, seed};
use crate::base::limits;
use crate::spec::model::Edition;

pub(super) fn fields() -> Key {
    let noise = record(vec![
        Key::new("wavelength", Number::LENGTH, "The size of the largest patches.")
            .derived("a tenth of the width"),
        Key::new("octaves", Number::count(1, limits::OCTAVES), "How many finer sizes it has.")
            .or(4),
    ]);
    let above = Number::RISE.usually(0.0, 100.0);
    let sight = vec![
        Key::new("from", Kind::Reference(Referent::Landmark), "Where the eyes are.").required(),
        Key::new("eye", above, "How far above the ground they are.").or(2),
        Key::new("target", above, "The height of what they look for.").or(0),
    ];
    let sight = Kind::Record { keys: sight, shorthand: Shorthand::First };
    let field = record(vec![
        id("The field's name."),
        Key { help: "1 inside these corners, and 0 beyond the `feather`.", ..area() }
            .derived("none"),
        feather().derived("0"),
        paint_strokes().derived("none"),
        Key::new(
            "ruggedness",
            Number::SHARE,
            "How ragged the strokes' or the feather's edges are.",
        )
        .derived("0"),
        Key::new("image", Kind::Path, "Stretched over the map: 0 where black, and 1 where white."),
        channel(),
        Key::new("noise", noise, "Natural patches, from 0 to 1."),
        Key::new("distance", Kind::Reference(Referent::Landmark), "Metres to the edge of this."),
        Key::new("walk", walk(), "The metres of the shortest walk."),
        Key::new("visible", sight, "1 where the ground can be seen, and 0 where it cannot."),
        Key::new("expr", Kind::Expression, "Arithmetic over signals and other fields."),
        seed(),
        Key { help: "Off makes it 0 everywhere.", ..enabled() },
    ]);
    let help = "Named values over the map, which go wherever a signal does. Each has one source.";
    Key::new("fields", list(field, limits::FIELDS), help).since(Edition::Second)
}

/// The keys of a walk, with `more` among them.
pub(super) fn walk_keys(more: Vec<Key>) -> Vec<Key> {
    let obstacles = list(Kind::Reference(Referent::Obstacle), 32);
    let mut keys = vec![
        Key::new("from", Kind::Reference(Referent::Landmark), "Where the walk starts.").required(),
        Key::new("max_slope", Number::SLOPE, "The steepest ground that can be walked.").or(30),
    ];
    keys.extend(more);
    keys.push(
        Key::new("blocked_by", obstacles, "Waters, biomes or patterns in the way.")
            .or(vec!["sea", "lake"]),
    );
    keys
}

pub(super) fn walk() -> Kind {
    Kind::Record { keys: walk_keys(Vec::new()), shorthand: Shorthand::First }
}

/// A mapping from the ids of fields to values of one kind.
pub(super) fn by_field(kind: Kind, help: &'static str) -> Key {
    Key::new("fields", Kind::Dictionary(Box::new(kind)), help).since(Edition::Second)
}
