//! The keys of a route, and those by which a pattern follows a line or levels the ground.

use super::pattern::distances;
use super::{
    Key, Kind, Number, Referent, Shorthand, choice, enabled, id, list, position, record, seed,
};
use crate::base::limits;
use crate::spec::model::{Edition, Route, Side, Word};

/// A record that may be written as just `true` or `false`.
fn switch(help: &'static str, mut keys: Vec<Key>) -> Kind {
    keys.insert(0, Key { help, ..enabled() });
    Kind::Record { keys, shorthand: Shorthand::First }
}

pub(super) fn routes() -> Key {
    let place = || Kind::Reference(Referent::Place);
    let points = || list(position(), limits::POINTS);
    let span = Number::new(1.0, 2000.0).usually(10.0, 200.0).unit("m");
    let bridges = switch(
        "Off keeps it from crossing any water.",
        vec![Key::new("max_span", span, "The longest bridge.").or(80)],
    );
    let route = record(vec![
        id("The route's name."),
        Key::new("use", choice(&Route::PRESETS), "A preset to start from."),
        Key::new("connect", list(place(), 256), "The anchors, patterns or types that it joins."),
        Key::new("via", points(), "Places that it passes through on its way."),
        Key::new("path", points(), "In place of `connect`: its line, drawn by hand."),
        Key::new("per", place(), "In place of `connect`: makes streets inside each of these."),
        Key::new(
            "branches",
            Number::count(1, 32).usually(1.0, 8.0),
            "With `per`: how many streets each gets.",
        )
        .derived("3"),
        Key::new("width", Number::new(0.5, 40.0).usually(1.0, 12.0).unit("m"), "Of its level bed.")
            .or(5),
        Key::new(
            "max_slope",
            Number::new(1.0, 45.0).usually(2.0, 25.0).unit("°"),
            "Its steepest grade.",
        )
        .or(10),
        Key::new(
            "max_cut",
            Number::new(0.5, 30.0).usually(1.0, 15.0).unit("m"),
            "The deepest cut or the highest fill.",
        )
        .or(8),
        Key::new(
            "loops",
            Number::SHARE,
            "0 makes a tree. More adds the short cuts that save most.",
        )
        .or(0),
        Key::new("avoid", distances(), "Stays farther than this from each of these."),
        Key::new("bridges", bridges, "How it crosses water.").or(serde_json::json!({})),
        Key { help: "Change it to lay its streets out another way.", ..seed() },
        enabled(),
    ]);
    let help = "Roads and streets, laid in order. Later ones share or meet the earlier.";
    Key::new("routes", list(route, limits::ROUTES), help).since(Edition::Second)
}

pub(super) fn along() -> Key {
    let metres = |least| Number::new(least, 1e6).usually(least, 60.0).unit("m");
    let keys = vec![
        Key::new(
            "of",
            Kind::Reference(Referent::Line),
            "A route, a course, `river`, `shore` or `bridges`.",
        )
        .required(),
        Key::new("every", metres(0.5), "From one slot to the next.")
            .derived("as close as the shapes allow, or 25"),
        Key::new(
            "offset",
            metres(0.0),
            "From the line to each centre. 0 makes one row, on the line.",
        )
        .derived("just clear of the line"),
        Key::new(
            "side",
            choice(Side::NAMES),
            "Looking along a road, downstream, or with the sea on the right.",
        )
        .or("both"),
        Key::new(
            "jitter",
            Number::DISTANCE.usually(0.0, 10.0),
            "How far each may stray from its slot.",
        )
        .or(0),
    ];
    let kind = Kind::Record { keys, shorthand: Shorthand::First };
    Key::new("along", kind, "Fills the slots beside a line.").since(Edition::Second)
}

pub(super) fn level() -> Key {
    let margin = Number::new(0.0, 1000.0).usually(0.0, 40.0).unit("m");
    let keys = vec![Key::new("margin", margin, "How far the pad reaches beyond the shape.").or(2)];
    Key::new(
        "level",
        switch("Off leaves the ground as it is.", keys),
        "Makes a level pad under each shape.",
    )
    .since(Edition::Second)
}
