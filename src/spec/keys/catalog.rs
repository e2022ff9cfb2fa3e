//! The keys of a sprite catalog.

use std::sync::LazyLock;

use super::{Key, Kind, Number, choice, id, list, record};
use crate::base::limits::CATALOG_ENTRIES;
use crate::spec::model::{Family, Gender, Role, Word};

pub(crate) static CATALOG: LazyLock<Kind> = LazyLock::new(|| {
    let group = |name, help, own: Vec<Key>| {
        let art = Key::new("sprite", Kind::Path, "Its authored art.");
        let keys = [vec![id("Its name.")], own, vec![art.derived("`<authored>/<group>/<id>.png`")]];
        Key::new(name, list(record(keys.concat()), CATALOG_ENTRIES), help)
    };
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
    ])
});
