//! The keys of a sprite catalog, and of a region's `sprites`.

use std::sync::LazyLock;

use super::{Key, Kind, Number, Shorthand, choice, id, list, record};
use crate::base::limits::{CATALOG_ENTRIES, SHEETS, SPRITE_FRAMES, SPRITE_SIDE};
use crate::spec::model::{Family, Gender, Role, Version, Word};

pub(crate) static CATALOG: LazyLock<Kind> = LazyLock::new(|| {
    let race = vec![
        id("Its name."),
        Key::new("color", Kind::Color, "The colour of its units.").derived("from the id"),
    ];
    let unit = vec![
        Key::new("race", Kind::Text, "Gives the disk its colour."),
        Key::new("gender", choice(Gender::NAMES), "The insignia.").or("neutral"),
        Key::new("role", choice(Role::NAMES), "The silhouette.").derived("from the id"),
    ];
    record(vec![
        Key::new("races", list(record(race), CATALOG_ENTRIES), "The peoples of the game."),
        group("units", "Things that move.", unit),
        group(
            "buildings",
            "Things that cities build.",
            vec![Key::new("category", Kind::Text, "Gives the roof its colour.")],
        ),
        group(
            "wonders",
            "Unique buildings.",
            vec![
                Key::new("family", choice(Family::NAMES), "The silhouette.").derived("from the id"),
            ],
        ),
        group(
            "cities",
            "Settlements by size.",
            vec![Key::new("tier", Number::count(1, 5), "Its size.").derived("from the id, else 1")],
        ),
        sheets(),
    ])
});

/// What any other top-level key of a catalog holds.
pub(crate) static OWN_GROUP: LazyLock<Key> = LazyLock::new(|| {
    let keys = vec![
        Key::new("color", Kind::Color, "The colour of its badge.").derived("from the id"),
        Key::new("symbol", Kind::Id, "A marker's or a role's silhouette, such as `mine`.")
            .derived("the id's own, or else a pattern of dots"),
    ];
    group("<group>", "A group of the game's own, under a name such as `resources`.", keys)
});

fn group(name: &'static str, help: &'static str, own: Vec<Key>) -> Key {
    let art = vec![
        Key::new("sprite", Kind::Path, "Its authored art.")
            .derived("`<authored>/<group>/<id>.png`"),
        Key::new("frames", frames(), "How many frames its art has, side by side.")
            .derived("1, unless the art is a row of four or more squares"),
        pivot().derived("the middle"),
    ];
    let keys = [vec![id("Its name.")], own, art].concat();
    Key::new(name, list(record(keys), CATALOG_ENTRIES), help)
}

fn frames() -> Number {
    Number::count(1, SPRITE_FRAMES).usually(1.0, 16.0)
}

fn pivot() -> Key {
    let help =
        "The point that stands on its place, as shares of its width and height from the top left.";
    Key::new("pivot", Kind::Pair(Number::SHARE), help)
}

fn pixels(least: usize) -> Number {
    Number::count(least, SPRITE_SIDE as usize).usually(least as f64, 128.0).unit("px")
}

fn sheets() -> Key {
    let sides = vec![
        Key::new("x", pixels(0), "From the sheet's left edge.").required(),
        Key::new("y", pixels(0), "From its top edge.").required(),
        Key::new("width", pixels(1), "Its width.").required(),
        Key::new("height", pixels(1), "Its height.").required(),
    ];
    let rectangle = Kind::Record { keys: sides, shorthand: Shorthand::InOrder };
    let cell = Number::count(0, 1 << 24).usually(0.0, 64.0);
    let keys = vec![
        Key::new("id", Kind::Text, "The sprite. If no catalog has it, it is added.").required(),
        Key::new("cell", cell, "Its cell of the grid, counted from 0 along the rows.")
            .derived("the one after the last"),
        Key::new("rect", rectangle, "Its own rectangle, in the place of a cell."),
        pivot().derived("the sheet's"),
    ];
    let sprite = Kind::Record { keys, shorthand: Shorthand::First };
    let sheet = record(vec![
        Key::new("image", Kind::Path, "The picture.").required(),
        Key::new("group", Kind::Id, "The group of its sprites.").or("units"),
        Key::new("grid", Kind::Pair(pixels(1)), "The width and the height of a cell.")
            .derived("squares as high as the picture"),
        Key::new("margin", pixels(0), "Around the grid.").or(0),
        Key::new("spacing", pixels(0), "Between its cells.").or(0),
        pivot().derived("the middle"),
        Key::new("sprites", list(sprite, CATALOG_ENTRIES), "What is on it, in order."),
    ]);
    Key::new("sheets", list(sheet, SHEETS), "Pictures that hold several sprites.")
}

pub(super) fn sprites() -> Key {
    let by_sprite = |kind: Kind| Kind::Dictionary(Box::new(kind));
    let atlas = vec![
        Key::new("native", Kind::Flag, "Keeps the size, the shape and the frames of authored art.")
            .or(false),
        Key::new("extrude", Kind::Flag, "Repeats each sprite's edge around it, opacity and all.")
            .derived("as `native`; the colour alone is always repeated"),
    ];
    let keys = vec![
        Key::new("catalog", list(Kind::Path, 256), "Catalog files, or folders of a game's JSON."),
        Key::new(
            "groups",
            list(Kind::Text, 64),
            "Further folders to read in a game's JSON, such as `resources`.",
        ),
        Key::new("authored", Kind::Path, "The folder of authored art."),
        Key::new("alternative", Kind::Path, "A second folder of art, to compare with the first."),
        Key::new(
            "art",
            by_sprite(Kind::Path),
            "Art for single sprites, by `<group>/<id>`, which wins over any other.",
        ),
        sheets(),
        Key::new(
            "frames",
            by_sprite(frames().into()),
            "How many frames stand side by side in a sprite's art, by `<group>/<id>`.",
        ),
        Key::new("pivots", by_sprite(pivot().kind), "The pivots of sprites, by `<group>/<id>`."),
        Key::new(
            "winners",
            by_sprite(choice(Version::NAMES)),
            "Which version of a sprite is used, by `<group>/<id>`.",
        ),
        Key::new(
            "procedural",
            list(Kind::Text, CATALOG_ENTRIES),
            "Sprites, as `<group>/<id>`, that skip their authored art.",
        ),
        Key::section("atlas", "How a bundle's atlas is laid out.", atlas),
    ];
    Key::section("sprites", "The game's units, buildings, wonders and cities.", keys)
}
